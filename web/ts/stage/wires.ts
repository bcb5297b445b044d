/** The lines between agents: the latest message, the letters that wait, and what is owed. */

import type { Letter, Stage, Tie } from "../api";
import { svg } from "../dom";
import type { Tints } from "./figures";

interface Point {
  x: number;
  y: number;
}

export interface Seat extends Point {
  radius: number;
  /** Where the words under it end. */
  foot: number;
}

const ENVELOPE = "M-8-6h16v12h-16v-12l8 7 8-7";
const CROSS = "M-6-6l12 12m0-12l-12 12";
/** How far along its line a letter rests: on its way, and in the mail. */
const [ON_ITS_WAY, IN_THE_MAIL] = [0.45, 0.84];
/** With more ties than this, their words would cover one another. */
const MOST_NAMED_TIES = 6;
const LOWEST_LEVEL = 3;

/** A quadratic curve. `scale` makes its signs grow with the type. */
class Curve {
  constructor(
    private readonly points: [Point, Point, Point],
    readonly scale: number,
    /** If it is hung, the heights to which its two ends rise. */
    private readonly feet?: [number, number],
  ) {}

  /** From the edge of one disc to that of another. It bends to one side of its way, so that two which cross stay apart. */
  static between(from: Seat, to: Seat, bend: number, isOverARow: boolean): Curve {
    const [across, down, { radius }] = [to.x - from.x, to.y - from.y, from];
    const length = Math.hypot(across, down) || 1;
    const lift = radius * (3 + Math.min(1, length / radius / 30) + Math.sign(across) * 0.5);
    const [x, y] = isOverARow ? [0, -lift] : [(down * bend * radius) / length, (-across * bend * radius) / length];
    const control = { x: (from.x + to.x) / 2 + x, y: from === to ? from.y - 3.5 * radius : (from.y + to.y) / 2 + y };
    // A line to oneself is a loop over the disc.
    const [start, end] = from === to ? [-1, 1].map((side) => ({ x: from.x + side * radius, y: from.y - radius })) : [];
    const edge = (seat: Seat, towards = control) => {
      const share = (1.2 * radius) / (Math.hypot(towards.x - seat.x, towards.y - seat.y) || 1);
      return { x: seat.x + (towards.x - seat.x) * share, y: seat.y + (towards.y - seat.y) * share };
    };
    return new Curve([edge(from, start), control, edge(to, end)], radius / 18);
  }

  /** Hung from the floor of a row, under this many others. */
  static under(from: Seat, to: Seat, floor: number, level: number): Curve {
    const { radius } = from;
    const inset = Math.sign(to.x - from.x) * radius * (1 - 0.6 * level);
    const [start, end] = [from.x + inset, to.x - inset].map((x) => ({ x, y: floor + 0.6 * radius })) as [Point, Point];
    return new Curve([start, { x: (from.x + to.x) / 2, y: floor + radius * (1.2 + 1.6 * level) }, end], radius / 18, [
      from.foot + 3,
      to.foot + 3,
    ]);
  }

  get path(): string {
    const [from, control, to] = this.points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
    const curve = `${from}Q${control} ${to}`;
    return this.feet ? `M${this.points[0].x} ${this.feet[0]}L${curve}V${this.feet[1]}` : `M${curve}`;
  }

  get middle(): Point {
    const [from, control, to] = this.points;
    return { x: (from.x + 2 * control.x + to.x) / 4, y: (from.y + 2 * control.y + to.y) / 4 };
  }

  arrow(): Element[] {
    const [, control, { x, y }] = this.points;
    const degrees = this.feet ? -90 : (Math.atan2(y - control.y, x - control.x) * 180) / Math.PI;
    const transform = `translate(${x} ${this.feet?.[1] ?? y}) rotate(${degrees}) scale(${this.scale})`;
    return [
      svg("path", { class: "line", d: this.path }),
      svg("path", { class: "tip", d: "M1 0l-10-5v10z", transform }),
    ];
  }

  /** A sign that rests at `to`, having come from `from` if the stage is moving. */
  carry(classes: string, from: number, to: number, ...sign: Element[]): Element {
    const style = `offset-path: path("${this.path}"); --from: ${from * 100}%; offset-distance: ${to * 100}%`;
    return svg("g", { class: `carried ${classes}`, style }, svg("g", { transform: `scale(${this.scale})` }, ...sign));
  }
}

/** `floor` is given for a row, and is where it ends. What is said then passes over the row, and what is owed under it. */
export function drawWires(stage: Stage, seats: Map<number, Seat>, tints: Tints, floor?: number) {
  const { step, letters } = stage;
  const ends = (from: number, to: number): [Seat, Seat][] => {
    const [start, end] = [seats.get(from), seats.get(to)];
    return start && end ? [[start, end]] : [];
  };
  const curve = (from: number, to: number) =>
    ends(from, to).map((it) => Curve.between(...it, 1.4, floor !== undefined));
  const group = (classes: string, agent: number, ...parts: Element[]) =>
    svg("g", { class: `tinted ${classes}`, style: tints.get(agent) ?? "" }, ...parts);
  const envelope = () => svg("path", { class: "envelope", d: ENVELOPE });

  const isPair = (one: Tie) => (other: Tie) => other.debtor === one.debtor && other.creditor === one.creditor;
  const span = ({ debtor, creditor }: Tie) => [Math.min(debtor, creditor), Math.max(debtor, creditor)] as const;
  const ties = stage.ties.toSorted((one, other) => span(one)[1] - span(one)[0] - (span(other)[1] - span(other)[0]));
  let depth = 0;
  // They are drawn last, so that no line crosses them.
  const labels: Element[] = [];
  const tie = (own: Tie, at: number) =>
    ends(own.debtor, own.creditor).map(([from, to]) => {
      const [earlier, [left, right]] = [ties.slice(0, at), span(own)];
      const level = Math.min(earlier.filter((it) => span(it)[0] < right && left < span(it)[1]).length, LOWEST_LEVEL);
      const line =
        floor === undefined || seats.size === 2
          ? Curve.between(from, to, (floor === undefined ? 3.6 : 0.9) + earlier.filter(isPair(own)).length * 2, false)
          : Curve.under(from, to, floor, level);
      depth = Math.max(depth, line.middle.y + from.radius / 2);
      const title = () => svg("title", {}, own.text.replaceAll("`", ""));
      if (ties.length <= MOST_NAMED_TIES)
        labels.push(
          svg("g", { class: own.standing }, title(), svg("text", { class: "tie-label", ...line.middle }, own.label)),
        );
      return svg("g", { class: `tie ${own.standing}` }, title(), ...line.arrow());
    });

  const letter = ({ from, to, text, sent_at, ticks_left, is_lost }: Letter, at: number) => {
    const ahead = letters.slice(0, at).filter((other) => other.from === from && other.to === to).length;
    const rest = (ticks_left > 0 || is_lost ? ON_ITS_WAY : IN_THE_MAIL) - ahead * 0.11;
    const isNew = sent_at === step?.position;
    const sign = [svg("title", {}, text), envelope()];
    if (is_lost) sign.push(svg("path", { class: "line", d: CROSS, transform: "scale(1.6)" }));
    else if (ticks_left > 0) sign.push(svg("text", { y: -16 }, `in ${ticks_left}`));
    return curve(from, to).map((it) => {
      const trail = isNew ? [] : [svg("path", { class: "line trail", d: it.path })];
      return group(is_lost ? "letter lost" : "letter", from, ...trail, it.carry("", isNew ? 0 : rest, rest, ...sign));
    });
  };

  const flight = (peer: number) => {
    if (!step || step.agent === null || step.kind === "fault") return [];
    const isTaken = step.kind === "receive";
    const [from, to] = isTaken ? [peer, step.agent] : [step.agent, peer];
    const waits = letters.some((it) => it.sent_at === step.position && it.to === to);
    const classes = `flight ${step.kind} ${step.violation ? "violating" : ""}`;
    return curve(from, to).map((it) => {
      const passing = waits ? [] : [it.carry("passing", isTaken ? IN_THE_MAIL : 0, 1, envelope())];
      return group(classes, from, ...it.arrow(), ...passing);
    });
  };

  const lines = [...ties.flatMap(tie), ...(step?.peers ?? []).flatMap(flight), ...letters.flatMap(letter)];
  return { lines: [...lines, ...labels], depth };
}
