/** The stage: the agents, what passes between them, and the values that the author wants watched. */

import type { Stage } from "../api";
import { html, svg } from "../dom";
import type { Seat } from "./curve";
import { drawFigure, partsOf, type Tints } from "./figures";
import { drawHeadlines } from "./gauges";
import { BATCH, finish, inBatches, keepOnly, renew, type Work } from "./redrawing";
import { seating } from "./seating";
import { drawWires, travel } from "./wires";

/** With more agents than this, a step can be too much work for one frame. */
const CROWD = 12;

const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

const nextFrame = () => new Promise(requestAnimationFrame);
const stages = new WeakMap<Element, Scenery>();

/** `hue` may be called only until this returns. */
export function showStage(host: Element, json: string, hue: (agent: number) => number): void {
  const [stage, scenery]: [Stage, Scenery] = [JSON.parse(json), stages.get(host) ?? new Scenery(host)];
  stages.set(host, scenery);
  scenery.show(stage, new Map(stage.cast.map(({ figure }) => [figure.agent, `--hue: ${hue(figure.agent)};`])));
}

class Scenery {
  private readonly headlines = html("ul", { class: "gauges" });
  private readonly sky = html("div", { class: "sky", "aria-hidden": "true" });
  private readonly figures = html("ul");
  private readonly lines = svg("g", {});
  private readonly labels = svg("g", {});
  private readonly signs = html("div");
  private readonly wires = html(
    "div",
    { class: "wires", "aria-hidden": "true" },
    svg("svg", {}, this.lines, this.labels),
    this.signs,
  );
  private readonly cast = html("div", { class: "cast" }, this.sky, this.figures, this.wires);
  private readonly boards = html("div", { class: "boards", tabindex: 0 }, this.cast);
  private readonly offstage = html("p", { class: "hint" });
  private shown?: [Stage, Tints];
  /** What is to be shown next, while a crowd is being drawn. */
  private awaited?: [Stage, Tints];
  /** The parts of each figure, as JSON. */
  private drawn: string[] = [];
  private seated = "";
  private width = 0;

  constructor(host: Element) {
    host.replaceChildren(this.headlines, this.boards, this.offstage);
    new ResizeObserver(() => requestAnimationFrame(() => this.refit())).observe(this.boards);
  }

  show(stage: Stage, tints: Tints): void {
    if (this.awaited) this.awaited = [stage, tints];
    else if (this.shown && stage.cast.length > CROWD) this.showOverFrames([stage, tints]);
    else finish(this.draw(stage, tints));
  }

  /** The rest of the page has the present frame. */
  private async showOverFrames(first: [Stage, Tints]): Promise<void> {
    this.awaited = first;
    await nextFrame();
    while (this.awaited[0] !== this.shown?.[0]) {
      await nextFrame();
      for (const _ of this.draw(...this.awaited)) await nextFrame();
    }
    this.awaited = undefined;
  }

  private *draw(stage: Stage, tints: Tints): Work {
    const before = this.shown?.[0];
    this.shown = [stage, tints];
    const names = (it?: Stage) => JSON.stringify([it?.arrangement, it?.cast.map(({ name }) => name)]);
    if (names(before) !== names(stage)) this.boards.style.minHeight = "";
    yield* this.place(stage, tints);
    yield;
    yield* this.connect(stage, tints, before?.step?.position !== stage.step?.position);
  }

  private *place(stage: Stage, tints: Tints): Work {
    const { shape, style, seats } = seating(stage);
    if (this.seated !== shape + style) Object.assign(this.cast, { className: `cast ${shape}`, style });
    this.seated = shape + style;
    renew(this.headlines, drawHeadlines(stage));
    this.offstage.textContent = stage.offstage
      ? `${stage.offstage.toLocaleString("en")} more agents are off the stage.`
      : "";
    const parts = stage.cast.map((player, place) => partsOf(player, stage, tints, seats[place]));
    const [old, drawn] = [[...this.figures.children], this.drawn];
    this.drawn = parts.map((own) => JSON.stringify(own));
    for (const extra of old.slice(parts.length)) extra.remove();
    // Few of a large cast change in one step, and the rest need not be made or laid out again.
    const changed = [...parts.entries()].filter(([place]) => drawn[place] !== this.drawn[place]);
    yield* inBatches(changed, ([place, own]) => {
      if (old[place]) old[place].replaceWith(drawFigure(own));
      else this.figures.append(drawFigure(own));
    });
  }

  private refit(): void {
    if (!this.shown || this.width === this.boards.clientWidth) return;
    if (this.awaited) return void requestAnimationFrame(() => this.refit());
    this.boards.style.minHeight = "";
    finish(this.connect(...this.shown, false));
  }

  /** Draws what depends on where the figures have come to stand. */
  private *connect(stage: Stage, tints: Tints, isNewStep: boolean): Work {
    const origin = this.cast.getBoundingClientRect();
    const seat = (figure: Element): Seat => {
      const [disc, words] = [...figure.children].map((part) => part.getBoundingClientRect()) as [DOMRect, DOMRect];
      const radius = disc.width / 2;
      const [x, y] = [disc.x - origin.x + radius, disc.y - origin.y + radius];
      const hasOverhang = figure.matches(".east, .west") && words.top >= disc.bottom;
      const overhang = hasOverhang ? (Math.sign(origin.width / 2 - x) * words.width) / 2 : undefined;
      return { x, y, radius, foot: words.bottom - origin.y, overhang };
    };
    const seats = new Map([...this.figures.children].map((it, at) => [stage.cast[at]?.figure.agent ?? -1, seat(it)]));
    const [floor, actor] = [origin.height, seats.get(stage.step?.agent ?? -1)];
    const isRow = this.cast.classList.contains("row");
    const { lines, labels, journeys, depth } = drawWires(stage, seats, tints, isRow ? floor : undefined);
    const dwell = Number.parseFloat(getComputedStyle(this.wires).getPropertyValue("--dwell"));
    const height = Math.max(this.boards.offsetHeight, Math.ceil(depth));
    this.width = this.boards.clientWidth;
    if (actor && Math.abs(actor.x - this.boards.scrollLeft - this.width / 2) > this.width / 2 - actor.radius)
      this.boards.scrollLeft = actor.x - this.width / 2;
    // The stage only grows during a run, so that what is under it does not bob.
    this.boards.style.minHeight = `${height}px`;
    renew(this.sky, speech(stage, seats, tints));
    this.lines.append(...keepOnly(this.lines, lines));
    renew(this.labels, labels);
    const moving = isNewStep && dwell > 0 && !STILLNESS.matches ? journeys.filter((it) => it.from !== it.to) : [];
    const resting = journeys.filter((it) => !moving.includes(it)).map(({ sign }) => sign);
    yield* inBatches(keepOnly(this.signs, resting), (sign) => this.signs.append(sign));
    if (moving.length > BATCH) yield;
    yield* inBatches(moving, (journey) => {
      this.signs.append(journey.sign);
      travel(journey, dwell);
    });
  }
}

/** The latest step's subject, over whoever said or did it. */
function speech({ step }: Stage, seats: Map<number, Seat>, tints: Tints): Element[] {
  const speaker = (step?.kind === "receive" ? step.peers[0] : step?.agent) ?? -1;
  const seat = seats.get(speaker);
  if (!step || !seat) return [];
  const isSilent = step.kind === "receive" || (step.peers.length === 0 && step.kind !== "send");
  const classes = ["label tinted", isSilent ? "silent" : "", step.violation ? "violating" : ""];
  const style = `${tints.get(speaker)} --middle: ${seat.x}px`;
  return [html(step.is_phrased ? "span" : "code", { class: classes.join(" "), style }, step.subject)];
}
