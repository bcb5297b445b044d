/** Has dagre put nodes and labels in layers, and place them across each. Its own routes cut through nodes, so they are not used. */

import { type EdgeLabel, type GraphLabel, graphlib, layout, type NodeLabel } from "@dagrejs/dagre";
import { group } from "d3-array";
import { gather, type Stop } from "./gather";
import type { Edge, Graph, Size } from "./graph";
import { item } from "./lists";
import { goesBack } from "./structure";
import { type Cell, untangle } from "./untangle";

/** An edge from the top down, with a stop in each layer from one node's to the other's. */
export type Chain = { edge: Edge; upper: number; lower: number; stops: Stop[] };

export type Layers = { places: Stop[]; chains: Chain[] };

type Layered = graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>;
type Link = Omit<Chain, "stops">;

const EDGE_SPACING = 8;

/** dagre makes room for a label at the middle stop. */
export const labelStop = (stops: Stop[]) => item(stops, Math.floor(stops.length / 2));

/** Unseen edges, which hold the pinned nodes at the two ends. */
function ties({ nodes }: Graph, links: Link[]): [number, number][] {
  const pinned = (pin?: string) => [...nodes.keys()].filter((node) => item(nodes, node).pin === pin);
  const sources = pinned().filter((node) => !links.some(({ lower }) => lower === node));
  const sinks = pinned().filter((node) => !links.some(({ upper }) => upper === node));
  const join = (uppers: number[], lowers: number[]) =>
    uppers.flatMap((upper) => lowers.map((lower): [number, number] => [upper, lower]));
  return [...join(pinned("first"), sources), ...join(sinks, pinned("last"))];
}

/** In `layered`, each edge has a node in every layer that it passes through. */
function reorder(layered: Layered): void {
  const nodes = layered.nodes().sort((a, b) => (layered.node(a).order ?? 0) - (layered.node(b).order ?? 0));
  const cells = new Map(nodes.map((node): [string, Cell] => [node, { order: 0, above: [], below: [] }]));
  for (const { v, w } of layered.edges()) {
    const [upper, lower] = [cells.get(v), cells.get(w)];
    if (!upper || !lower) continue;
    upper.below.push(lower);
    lower.above.push(upper);
  }
  const rows = [...group(cells, ([node]) => layered.node(node).rank ?? 0)].sort(([a], [b]) => a - b);
  untangle(rows.map(([, row]) => row.map(([, cell]) => cell)));
  for (const [node, cell] of cells) layered.node(node).order = cell.order;
}

/** `rooms` are the nodes with their loops, which have no chains. */
export function layersOf(graph: Graph, rooms: Size[]): Layers {
  const isBack = goesBack(graph);
  const links = graph.edges
    .filter(({ from, to }) => from !== to)
    .map((edge) =>
      isBack(edge) ? { edge, upper: edge.to, lower: edge.from } : { edge, upper: edge.from, lower: edge.to },
    );
  const dagre: Layered = new graphlib.Graph({ multigraph: true });
  dagre.setGraph({ nodesep: graph.spacing, edgesep: EDGE_SPACING });
  for (const [node, room] of rooms.entries()) dagre.setNode(String(node), { ...room });
  const lines = links.map(({ edge, upper, lower }, position) => {
    const line: EdgeLabel = { ...edge.label, labelpos: "c" };
    dagre.setEdge(String(upper), String(lower), line, String(position));
    return line;
  });
  for (const [upper, lower] of ties(graph, links)) dagre.setEdge(String(upper), String(lower), {}, "tie");
  const loops = group(
    graph.edges.filter(({ from, to }) => from === to),
    ({ from }) => from,
  );
  layout(dagre, {
    customOrder(layered, order) {
      order(layered, { disableOptimalOrderHeuristic: true });
      reorder(layered);
      // A room is as wide on both sides. A lone loop is on the left, so at the start of a layer it needs none.
      for (const [node, { length }] of loops) {
        const placed = layered.node(String(node));
        if (length === 1 && placed.order === 0) placed.width = item(graph.nodes, node).width;
      }
    },
  });

  // Every second layer is for labels. If there are none, it would only add bends.
  const stride = links.some(({ edge }) => edge.label) ? 1 : 2;
  const places = rooms.map(({ width }, node) => {
    const { rank = 0, x = 0 } = dagre.node(String(node));
    return { layer: rank / stride, x, width: width + graph.spacing };
  });
  const chains = links.map((link, position) => {
    const [top, bottom] = [item(places, link.upper), item(places, link.lower)];
    const between = (item(lines, position).points ?? []).filter((_, step) => step % stride === 0).slice(1, -1);
    const stops = [
      top,
      ...between.map(({ x }, step) => ({ layer: top.layer + 1 + step, x, width: EDGE_SPACING })),
      bottom,
    ];
    labelStop(stops).width += link.edge.label?.width ?? 0;
    return { ...link, stops };
  });
  if (graph.bends === "slanted")
    gather(
      places,
      chains.map(({ stops }) => stops),
    );
  // Each edge is to have ends of its own.
  return { places, chains: chains.map((chain) => ({ ...chain, stops: chain.stops.map((stop) => ({ ...stop })) })) };
}
