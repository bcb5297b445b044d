/** A whole graph's layout. Every graph is laid out downwards, and one that goes to the right is turned before and after. */

import { downwards } from "./downwards";
import type { Graph, Layout } from "./graph";
import { item } from "./lists";
import { bounds, moved, type Picture, turned, turnedSize } from "./picture";
import { parts } from "./structure";

const MARGIN = 8;

function rightwards(graph: Graph): Picture {
  const edges = graph.edges.map((edge) => ({ ...edge, label: edge.label && turnedSize(edge.label) }));
  return turned(downwards({ ...graph, nodes: graph.nodes.map(turnedSize), edges }));
}

/** Separate parts, such as a role's clauses, go one under another, since a pane is short of width. */
function stacked(graph: Graph): Picture {
  const whole: Picture = { boxes: [], routes: [] };
  let top = 0;
  for (const members of parts(graph)) {
    const own = [...graph.edges.entries()].filter(([, { from }]) => members.includes(from));
    const edges = own.map(([, edge]) => ({ ...edge, from: members.indexOf(edge.from), to: members.indexOf(edge.to) }));
    const part = downwards({ ...graph, nodes: members.map((node) => item(graph.nodes, node)), edges });
    const { x, y, width, height } = bounds(part);
    const { boxes, routes } = moved(part, { x: -x - width / 2, y: top - y });
    for (const [position, node] of members.entries()) whole.boxes[node] = item(boxes, position);
    for (const [position, [edge]] of own.entries()) whole.routes[edge] = item(routes, position);
    top += height + graph.spacing;
  }
  return whole;
}

export function arrange(graph: Graph): Layout {
  const picture = graph.direction === "right" && graph.nodes.length > 0 ? rightwards(graph) : stacked(graph);
  const { x, y, width, height } = bounds(picture);
  const size = { width: Math.ceil(width) + 2 * MARGIN, height: Math.ceil(height) + 2 * MARGIN };
  return { ...size, ...moved(picture, { x: MARGIN - x, y: MARGIN - y }) };
}
