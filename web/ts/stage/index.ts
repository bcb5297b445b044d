/** The stage: the agents, what passes between them, and the values that the author wants watched. */

import type { Stage } from "../api";
import { html, svg } from "../dom";
import type { Seat } from "./curve";
import { drawFigure, partsOf, type Tints } from "./figures";
import { drawHeadlines } from "./gauges";
import { seating } from "./seating";
import { drawWires, travel } from "./wires";

/** With more agents than this, a step can be too much work for one frame. */
const MOST_DRAWN_AT_ONCE = 12;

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
  private readonly wires = html("div", { class: "wires", "aria-hidden": "true" });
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
    else if (this.shown && stage.cast.length > MOST_DRAWN_AT_ONCE) this.showOverFrames([stage, tints]);
    else this.draw(this.place(stage, tints));
  }

  /** The rest of the page has the present frame, the figures have the next, and the lines the one after. */
  private async showOverFrames(first: [Stage, Tints]): Promise<void> {
    this.awaited = first;
    await nextFrame();
    while (this.awaited[0] !== this.shown?.[0]) {
      await nextFrame();
      const isMoving = this.place(...this.awaited);
      await nextFrame();
      this.draw(isMoving);
    }
    this.awaited = undefined;
  }

  /** Puts the figures in their places, and returns whether the step is a new one. */
  private place(stage: Stage, tints: Tints): boolean {
    const before = this.shown?.[0];
    this.shown = [stage, tints];
    const { shape, style, seats } = seating(stage);
    const names = (it?: Stage) => JSON.stringify([it?.arrangement, it?.cast.map(({ name }) => name)]);
    if (names(before) !== names(stage)) this.boards.style.minHeight = "";
    if (this.seated !== shape + style) Object.assign(this.cast, { className: `cast ${shape}`, style });
    this.seated = shape + style;
    this.headlines.replaceChildren(...drawHeadlines(stage));
    this.offstage.textContent = stage.offstage
      ? `${stage.offstage.toLocaleString("en")} more agents are off the stage.`
      : "";
    const parts = stage.cast.map((player, place) => partsOf(player, stage, tints, seats[place]));
    // Few of a large cast change in one step, and the rest need not be made or laid out again.
    const old = [...this.figures.children];
    this.drawn = parts.map((own, place) => {
      const json = JSON.stringify(own);
      if (!old[place]) this.figures.append(drawFigure(own));
      else if (this.drawn[place] !== json) old[place].replaceWith(drawFigure(own));
      return json;
    });
    for (const extra of old.slice(parts.length)) extra.remove();
    return before?.step?.position !== stage.step?.position;
  }

  private refit(): void {
    if (this.width === this.boards.clientWidth) return;
    this.boards.style.minHeight = "";
    this.draw(false);
  }

  /** What depends on where the figures have come to stand. */
  private draw(isMoving: boolean): void {
    if (!this.shown) return;
    const [stage, tints] = this.shown;
    const origin = this.cast.getBoundingClientRect();
    const seat = (figure: Element): Seat => {
      const [disc, words] = [...figure.children].map((part) => part.getBoundingClientRect()) as [DOMRect, DOMRect];
      const radius = disc.width / 2;
      return { x: disc.x - origin.x + radius, y: disc.y - origin.y + radius, radius, foot: words.bottom - origin.y };
    };
    const seats = new Map([...this.figures.children].map((it, at) => [stage.cast[at]?.figure.agent ?? -1, seat(it)]));
    const [floor, actor] = [origin.height, seats.get(stage.step?.agent ?? -1)];
    const isRow = this.cast.classList.contains("row");
    const { lines, journeys, depth } = drawWires(stage, seats, tints, isRow ? floor : undefined);
    const dwell = Number.parseFloat(getComputedStyle(this.wires).getPropertyValue("--dwell"));
    const height = Math.max(this.boards.offsetHeight, Math.ceil(depth));
    this.width = this.boards.clientWidth;
    if (actor && Math.abs(actor.x - this.boards.scrollLeft - this.width / 2) > this.width / 2 - actor.radius)
      this.boards.scrollLeft = actor.x - this.width / 2;
    // The stage only grows during a run, so that what is under it does not bob.
    this.boards.style.minHeight = `${height}px`;
    this.wires.replaceChildren(svg("svg", {}, ...lines), ...journeys.map(({ sign }) => sign));
    if (isMoving && dwell > 0 && !STILLNESS.matches)
      for (const it of journeys) if (it.from !== it.to) travel(it, dwell);
    this.sky.replaceChildren(...speech(stage, seats, tints));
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
