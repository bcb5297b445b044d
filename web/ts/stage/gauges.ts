/** The clock, the timers, and the values that the author wants watched. */

import type { Gauge, Stage, Timer } from "../api";
import { html, svg } from "../dom";

const CLOCK = "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM10 6v4l3 2";
const MOST_PIPS = 12;
const FULL = 1000;

export const icon = (path: string) =>
  svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: path }));

/** Those that are no agent's own. */
export function drawHeadlines({ gauges, timers, clock, step }: Stage): Element[] {
  const time = html("li", { class: step?.kind === "tick" ? "clock active" : "clock" }, icon(CLOCK), `time ${clock}`);
  return [
    ...gauges.filter(({ agent }) => agent === null).map((gauge) => drawGauge("li", gauge)),
    ...timers.filter(({ agent }) => agent === null).map((timer) => drawTimer("li", timer)),
    ...(clock === null ? [] : [time]),
  ];
}

export function drawGauge(tag: "li" | "span", { kind, label, value, heights }: Gauge): Element {
  if (kind === "badge") return html(tag, { class: "badge own" }, label, value && ` ${value}`);
  const bar = html("i", { class: "level", style: `--level: ${(heights[0] ?? 0) / FULL}` });
  const graphic = { bar, plot: plot(heights), number: "" }[kind];
  return html(tag, { class: "gauge" }, html("small", {}, label), " ", html("b", {}, value), graphic);
}

export function drawTimer(tag: "li" | "span", { label, ticks_left }: Timer): Element {
  const pips = Array.from({ length: ticks_left > MOST_PIPS ? 0 : ticks_left }, () => html("i"));
  const left = [html("small", {}, label), " ", html("b", {}, `${ticks_left} left`)];
  return html(tag, { class: "gauge timer" }, ...left, html("span", { class: "pips" }, ...pips));
}

function plot(heights: (number | null)[]): Element {
  const across = (at: number) => (FULL * at) / Math.max(1, heights.length - 1);
  // A value holds until the next, and one with no solution leaves a gap.
  const line = heights.map((height, at) => {
    if (height === null) return "";
    return typeof heights[at - 1] === "number"
      ? `H${across(at)}V${FULL - height}`
      : `M${across(at)} ${FULL - height}h0`;
  });
  const frame = {
    class: "sparkline",
    viewBox: `0 0 ${FULL} ${FULL}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  return svg("svg", frame, svg("path", { d: line.join("") }));
}
