/** Every state of a small search, from the top down. */

import type { GraphState, Tone } from "../api";
import { arrowhead, route } from "../arrows";
import { choosable, html, svg } from "../dom";
import { layOut } from "../layout";
import { FONT, width } from "../scenes/layout";
import type { Page } from "./page";

/** With more arrows than this, their words would hide the shape, and show only on pointing. */
const MOST_LABELLED = 40;
const KEY =
  "Each arrow is a step, in its agent's colour. Square corners mark a deadlock, unread mail, an error or a broken " +
  "property. An “eventually” or a “whenever” is marked where its failing run ends or loops. Choose a state to see a shortest run to it.";

const cornerOf = (tone: Tone) => (tone === "bad" ? 2 : 12);

export async function graph(states: GraphState[], page: Page): Promise<Element[]> {
  const arrows = states.flatMap(({ arrows }, from) => arrows.map((arrow) => ({ from, ...arrow })));
  const isLabelled = arrows.length <= MOST_LABELLED;
  const captions = states.map(({ notes }, state) => [state === 0 ? "start" : state, ...notes].join(" · "));
  const layout = await layOut({
    direction: "down",
    bends: "slanted",
    spacing: 14,
    nodes: states.map(({ tone }, state) => ({
      width: Math.max(26, width(captions[state] ?? "", FONT.label) + 14),
      height: 24,
      corner: cornerOf(tone),
    })),
    edges: arrows.map(({ from, to, label }) => ({
      from,
      to,
      label: isLabelled ? { width: width(label, FONT.label) + 4, height: FONT.line } : undefined,
    })),
  });

  const lines = arrows.map(({ agent, label }, position) => {
    const { points = [], label: box } = layout.routes[position] ?? {};
    const path = svg("path", { d: route(points), "marker-end": "url(#state-arrow)" });
    const words = box ? [svg("text", { x: box.x + 2, y: box.y + FONT.line - 3 }, label)] : [];
    return svg("g", { class: "arrow tinted", style: page.tint(agent) }, svg("title", {}, label), path, ...words);
  });
  const boxes = states.map(({ tone, run }, state) => {
    const { x = 0, y = 0, width = 0, height = 0 } = layout.boxes[state] ?? {};
    const caption = captions[state] ?? "";
    const box = svg("rect", { x, y, width, height, rx: cornerOf(tone) });
    const group = svg("g", { class: `state ${tone}` }, box, svg("text", { x: x + width / 2, y: y + 16 }, caption));
    return choosable(group, `State ${caption}`, () => page.choose(run));
  });
  const head = arrowhead("state-arrow");
  const { width: across, height: down } = layout;
  const frame = { viewBox: `0 0 ${across} ${down}`, style: `--width: ${across}px`, "font-size": FONT.label };
  const told = arrows.map(({ from, to, label }) =>
    html("li", {}, `From ${captions[from]}, ${label}, to ${captions[to]}`),
  );
  const picture = svg("svg", frame, head, ...lines, ...boxes);
  const scroller = html("div", { class: "states", role: "group", "aria-label": "State graph" }, picture);
  const { x: left = 0, width: breadth = 0 } = layout.boxes[0] ?? {};
  // By then it is in the page. A wide graph opens on its start.
  requestAnimationFrame(() => {
    scroller.scrollLeft = (scroller.scrollWidth * (left + breadth / 2)) / across - scroller.clientWidth / 2;
  });
  return [
    html("p", { class: "hint" }, KEY),
    scroller,
    html("details", {}, html("summary", {}, "The graph as text"), html("ul", {}, ...told)),
  ];
}
