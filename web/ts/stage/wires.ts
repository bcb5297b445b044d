/** The lines between agents: the latest message, the letters that wait, and what is owed. */

import type { Letter, Stage, Tie } from "../api";
import { svg } from "../dom";
import { Curve, type Seat } from "./curve";
import type { Tints } from "./figures";

const ENVELOPE = "M-8-6h16v12h-16v-12l8 7 8-7";
const CROSS = "M-6-6l12 12m0-12l-12 12";
/** How far along its line a letter rests while it is on its way. */
const ON_ITS_WAY = 0.45;
/** With more letters than this, the lines that they came by would run together. */
const MOST_TRAILS = 8;
/** With more ties than this, their words would cover one another. */
const MOST_NAMED_TIES = 6;
const LOWEST_LEVEL = 3;
/** A sign follows its curve in so many straight legs. */
const LEGS = 12;

/** A sign that rests at `to` on its line, having come from `from` in this share of the time that a step is shown. */
interface Journey {
  sign: Element;
  line: Curve;
  from: number;
  to: number;
  dwells: number;
}

/** It rests beside its reader however long its line is, behind those that are ahead of it. */
const inTheMail = (line: Curve, ahead: number) =>
  1 - Math.min(0.16, line.shareOf(26)) - ahead * Math.min(0.11, line.shareOf(22));

const position = (line: Curve, share: number) => {
  const { x, y } = line.at(share);
  return `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) scale(${line.scale})`;
};

/** Each sign is a picture of its own, and only its transform changes, so the browser moves it without drawing the page. */
export function travel({ sign, line, from, to, dwells }: Journey, dwell: number): void {
  const point = (_: unknown, leg: number) => ({
    transform: position(line, from + ((to - from) * leg) / LEGS),
    opacity: 1,
  });
  sign.animate(Array.from({ length: LEGS + 1 }, point), { duration: dwell * dwells, easing: "ease-in-out" });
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
  const journeys: Journey[] = [];
  const carry = (classes: string, agent: number, way: Omit<Journey, "sign">, ...parts: Element[]) => {
    const style = `${tints.get(agent) ?? ""} transform: ${position(way.line, way.to)}`;
    journeys.push({ ...way, sign: svg("svg", { class: `carried tinted ${classes}`, style }, ...parts) });
  };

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
      depth = Math.max(depth, line.at(0.5).y + from.radius / 2);
      const title = () => svg("title", {}, own.text.replaceAll("`", ""));
      if (ties.length <= MOST_NAMED_TIES)
        labels.push(
          svg("g", { class: own.standing }, title(), svg("text", { class: "tie-label", ...line.at(0.5) }, own.label)),
        );
      return svg("g", { class: `tie ${own.standing}` }, title(), ...line.arrow());
    });

  const letter = ({ from, to, text, sent_at, ticks_left, is_lost }: Letter, at: number) => {
    const ahead = letters.slice(0, at).filter((other) => other.from === from && other.to === to).length;
    const isNew = sent_at === step?.position;
    const sign = [svg("title", {}, text), envelope()];
    if (is_lost) sign.push(svg("path", { class: "line", d: CROSS, transform: "scale(1.6)" }));
    else if (ticks_left > 0) sign.push(svg("text", { y: -16 }, `in ${ticks_left}`));
    const mood = is_lost ? "lost" : "";
    return curve(from, to).flatMap((line) => {
      const rest = ticks_left > 0 || is_lost ? ON_ITS_WAY - ahead * 0.11 : inTheMail(line, ahead);
      carry(`letter ${mood}`, from, { line, from: isNew ? 0 : rest, to: rest, dwells: 0.7 }, ...sign);
      return isNew || letters.length > MOST_TRAILS
        ? []
        : [group(mood, from, svg("path", { class: "line trail", d: line.path }))];
    });
  };

  const flight = (peer: number) => {
    if (!step || step.agent === null || step.kind === "fault") return [];
    const isTaken = step.kind === "receive";
    const [from, to] = isTaken ? [peer, step.agent] : [step.agent, peer];
    const waits = letters.some((it) => it.sent_at === step.position && it.to === to);
    const mood = step.violation ? "violating" : "";
    return curve(from, to).map((line) => {
      const way = isTaken ? { from: inTheMail(line, 0), to: 1, dwells: 0.4 } : { from: 0, to: 1, dwells: 0.7 };
      if (!waits) carry(`passing ${mood}`, from, { line, ...way }, envelope());
      return group(`flight ${step.kind} ${mood}`, from, ...line.arrow());
    });
  };

  const lines = [...ties.flatMap(tie), ...(step?.peers ?? []).flatMap(flight), ...letters.flatMap(letter)];
  return { lines, labels, journeys, depth };
}
