import { expect, test } from "@playwright/test";
import { arrange } from "../web/ts/layout/arrange";
import type { Box, Graph, Layout, Point } from "../web/ts/layout/graph";
import { item, pairs } from "../web/ts/layout/lists";

/** It has loops, edges that share both ends, and nodes with no edges. */
function randomGraph(seed: number): Graph {
  let state = seed;
  const below = (bound: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const [count, direction] = [1 + below(10), seed % 2 ? ("down" as const) : ("right" as const)];
  const pins = direction === "right" && seed % 3 ? (["first", "last"] as const) : [];
  return {
    direction,
    bends: seed % 7 ? "square" : "slanted",
    spacing: 14,
    nodes: Array.from({ length: count }, (_, node) => ({
      width: 26 + below(90),
      height: 24 + below(50),
      corner: 0,
      pin: pins[node],
    })),
    edges: Array.from({ length: below(22) }, () => ({
      from: below(count),
      to: below(count),
      label: seed % 5 && below(5) ? { width: 10 + below(90), height: 14 + below(40) } : undefined,
    })),
  };
}

/** Whether they share more than their outlines. A negative `depth` counts those too. */
const meet = (a: Box, b: Box, depth = 0.5) =>
  Math.min(a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y) > depth;

const dot = (point: Point): Box => ({ ...point, width: 0, height: 0 });

function along([from, to]: [Point, Point]): Box[] {
  const count = 1 + Math.floor(Math.hypot(to.x - from.x, to.y - from.y) / 4);
  const at = (share: number) => dot({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  return Array.from({ length: count + 1 }, (_, step) => at(step / count));
}

function flaws({ nodes, edges }: Graph, { boxes, routes, width, height }: Layout): string[] {
  const found = new Set<string>();
  const all = [...boxes, ...routes.flatMap(({ label }) => label ?? [])];
  if (all.some((box, position) => all.slice(0, position).some((other) => meet(box, other)))) found.add("an overlap");
  for (const [position, { from, to }] of edges.entries()) {
    const { points, label } = item(routes, position);
    const line = pairs(points).flatMap(along);
    const touches = (end: number, node: number) => meet(dot(item(points, end)), item(boxes, node), -0.5);
    if (!touches(0, from) || !touches(-1, to)) found.add("a loose end");
    if (line.some((point) => all.some((box) => box !== label && meet(point, box)))) found.add("an edge through a box");
    if (label && !line.some((point) => meet(point, label, -4))) found.add("a stray label");
    if (!line.every((point) => meet(point, { x: 0, y: 0, width, height }))) found.add("an edge outside");
  }
  if (new Set(routes.map(({ points }) => JSON.stringify(points))).size < routes.length) found.add("a hidden edge");
  for (const [node, { pin }] of nodes.entries()) {
    const isBefore = (box: Box) => box.x < item(boxes, node).x;
    if (pin && boxes.filter(isBefore).length !== (pin === "first" ? 0 : boxes.length - 1)) found.add("a loose pin");
  }
  return [...found];
}

test("in any graph, each edge joins its nodes and nothing collides", () => {
  const found = Array.from({ length: 300 }, (_, seed) => {
    const graph = randomGraph(seed);
    return flaws(graph, arrange(graph)).map((flaw) => `${flaw} in graph ${seed}`);
  });
  expect(found.flat()).toEqual([]);
});

test("branches keep their order, and separate parts go one under another", () => {
  const { boxes } = arrange({
    direction: "down",
    bends: "square",
    spacing: 20,
    nodes: Array.from({ length: 5 }, () => ({ width: 60, height: 30, corner: 0 })),
    edges: [1, 2, 3].map((to) => ({ from: 0, to })),
  });
  for (const [left, right] of pairs(boxes.slice(1, 4))) expect(left.x).toBeLessThan(right.x);
  expect(item(boxes, 4).y).toBeGreaterThan(item(boxes, 3).y + 30);
});
