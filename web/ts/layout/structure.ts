/** What a graph's edges alone decide: its separate parts, and which edges go against the flow. */

import { graphlib } from "@dagrejs/dagre";
import type { Edge, Graph } from "./graph";
import { item } from "./lists";

function skeleton({ nodes, edges }: Graph): graphlib.Graph {
  const bare = new graphlib.Graph();
  for (const node of nodes.keys()) bare.setNode(String(node));
  for (const { from, to } of edges) bare.setEdge(String(from), String(to));
  return bare;
}

/** The nodes of each part that no edge joins to another. */
export const parts = (graph: Graph): number[][] =>
  graphlib.alg.components(skeleton(graph)).map((part) => part.map(Number).sort((a, b) => a - b));

/** Each node's turn in a breadth-first walk from the start. */
function turns({ nodes, edges }: Graph): number[] {
  const found: number[] = [];
  let turn = 0;
  const starts = [...nodes.keys()].filter((node) => item(nodes, node).pin === "first");
  for (const start of [...starts, ...nodes.keys()]) {
    const queue = [start];
    for (const node of queue) {
      if (node in found) continue;
      found[node] = turn++;
      queue.push(...edges.filter(({ from }) => from === node).map(({ to }) => to));
    }
  }
  return found;
}

/** Turning these edges round leaves no cycle. A depth-first walk, as dagre's is, would make a state graph very long. */
export function goesBack(graph: Graph): (edge: Edge) => boolean {
  const turn = turns(graph);
  const cycles = graphlib.alg.tarjan(skeleton(graph));
  const cycleOf = new Map(cycles.flatMap((cycle) => cycle.map((node) => [Number(node), cycle])));
  const place = (node: number) => ["first", undefined, "last"].indexOf(item(graph.nodes, node).pin);
  return ({ from, to }) => {
    if (place(from) !== place(to)) return place(from) > place(to);
    return cycleOf.get(from) === cycleOf.get(to) && item(turn, to) < item(turn, from);
  };
}
