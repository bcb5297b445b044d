/** Lays a graph out from the top down: gives its layers their depths, and its edges their routes. */

import { group, max } from "d3-array";
import type { Stop } from "./gather";
import type { Box, Edge, Graph, Point, Route } from "./graph";
import { lanes, type Shift } from "./lanes";
import { type Chain, labelStop, layersOf } from "./layers";
import { item, pairs } from "./lists";
import { loopsOf } from "./loops";
import { movedRoute, type Picture } from "./picture";
import { ports, sunk } from "./ports";

/** The space beside a layer of nodes, which holds the arrowheads, and beside one of labels. */
const MARGINS = { square: { nodes: 12, labels: 6 }, slanted: { nodes: 11, labels: 0 } };
const LANE = 6;
/** A bend nearer than this to an edge's end would turn its arrowhead away from the line. */
const HEAD = 8;
/** A gap deepens with its longest slant, so that the slants can be told apart. */
const [SLOPE, DEEPEST] = [0.08, 70];

/** A layer, and the gap under it, which ends at `bottom`. */
type Band = { top: number; height: number; bottom: number; lanes: Map<Shift, number>; firstLane: number };

/** Moves the ends of the chains from their nodes' middles to ports of their own. */
function attach({ nodes }: Graph, chains: Chain[]): void {
  for (const [side, end, next] of [
    ["upper", 0, 1],
    ["lower", -1, -2],
  ] as const) {
    for (const [node, meeting] of group(chains, (chain) => chain[side])) {
      const ends = meeting.map(({ stops }) => ({ stop: item(stops, end), aim: item(stops, next).x }));
      ends.sort((a, b) => a.aim - b.aim);
      const places = ports(
        item(nodes, node),
        ends.map(({ stop, aim }) => aim - stop.x),
      );
      for (const [position, { stop }] of ends.entries()) stop.x += item(places, position);
    }
  }
}

/** `nodes` and `labels` have the heights of what is in each layer. */
function bandsOf({ bends }: Graph, nodes: number[], labels: number[], shifts: Shift[][]): Band[] {
  const margin = (layer: number) => (nodes[layer] ? MARGINS[bends].nodes : MARGINS[bends].labels);
  let top = 0;
  return Array.from(nodes, (tallest = 0, layer) => {
    const [height, passing] = [Math.max(tallest, labels[layer] ?? 0), shifts[layer] ?? []];
    const given = bends === "square" ? lanes(passing) : new Map<Shift, number>();
    const longest = max(passing, ({ from, to }) => Math.abs(to - from)) ?? 0;
    const depth = bends === "square" ? (max(given.values()) ?? 0) * LANE : Math.min(DEEPEST, longest * SLOPE);
    const firstLane = top + height + margin(layer);
    const band = { top, height, bottom: firstLane + depth + margin(layer + 1), lanes: given, firstLane };
    top = band.bottom;
    return band;
  });
}

/** A shift with no lane slants across the whole gap. */
function bendsOf(shift: Shift, { top, height, bottom, lanes, firstLane }: Band): Point[] {
  if (Math.abs(shift.from - shift.to) < 0.01) return [];
  const lane = lanes.get(shift);
  const level = lane === undefined ? undefined : firstLane + lane * LANE;
  return [
    { x: shift.from, y: level ?? top + height },
    { x: shift.to, y: level ?? bottom },
  ];
}

export function downwards(graph: Graph): Picture {
  const { nodes, edges } = graph;
  const looping = nodes.map((_, node) => edges.filter(({ from, to }) => from === node && to === node));
  const loops = nodes.map((node, at) =>
    loopsOf(
      node,
      item(looping, at).map(({ label }) => label),
    ),
  );
  const { places, chains } = layersOf(
    graph,
    loops.map(({ room }) => room),
  );
  attach(graph, chains);

  const [nodeHeights, labelHeights, gaps]: [number[], number[], Shift[][]] = [[], [], []];
  const hold = (heights: number[], { layer }: Stop, height = 0) => {
    heights[layer] = Math.max(heights[layer] ?? 0, height);
  };
  for (const [node, place] of places.entries()) hold(nodeHeights, place, item(loops, node).room.height);
  for (const chain of chains) hold(labelHeights, labelStop(chain.stops), chain.edge.label?.height);
  const shifts = chains.map(({ stops }) =>
    pairs(stops).map(([{ layer, x }, below]) => ({ layer, from: x, to: below.x })),
  );
  for (const [layer, passing] of group(shifts.flat(), ({ layer }) => layer)) gaps[layer] = passing;
  const bands = bandsOf(graph, nodeHeights, labelHeights, gaps);

  const routes = new Map<Edge, Route>();
  const boxes = nodes.map(({ width, height }, node): Box => {
    const [{ layer, x }, { room, routes: rings }] = [item(places, node), item(loops, node)];
    const band = item(bands, layer);
    // Branches read best when their first lines are level.
    const y = band.top + (graph.direction === "down" ? room.height : band.height) / 2;
    for (const [ring, edge] of item(looping, node).entries()) routes.set(edge, movedRoute(item(rings, ring), { x, y }));
    return { x: x - width / 2, y: y - height / 2, width, height };
  });
  const onOutline = (node: number, { x }: Stop, isTop: boolean): Point => {
    const box = item(boxes, node);
    const inset = sunk(item(nodes, node).corner, Math.min(x - box.x, box.x + box.width - x));
    return { x, y: isTop ? box.y + inset : box.y + box.height - inset };
  };
  for (const [position, chain] of chains.entries()) {
    const { edge, upper, lower, stops } = chain;
    const bends = item(shifts, position).flatMap((shift) => bendsOf(shift, item(bands, shift.layer)));
    const [start, end] = [onOutline(upper, item(stops, 0), false), onOutline(lower, item(stops, -1), true)];
    const points = [start, ...bends.filter(({ y }) => y > start.y + HEAD && y < end.y - HEAD), end];
    const { layer, x } = labelStop(stops);
    const { top, height } = item(bands, layer);
    const label = edge.label && {
      ...edge.label,
      x: x - edge.label.width / 2,
      y: top + (height - edge.label.height) / 2,
    };
    routes.set(edge, { points: upper === edge.from ? points : points.reverse(), label });
  }
  return { boxes, routes: edges.map((edge) => routes.get(edge) ?? { points: [] }) };
}
