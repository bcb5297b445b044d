/** Draws each layer together. dagre spreads a graph out to make edges upright, which slanted ones need not be. */

import { group, mean } from "d3-array";
import { item, pairs } from "./lists";

/** Where a node's middle is, or where an edge passes through a layer. Its width includes the space around it. */
export type Stop = { layer: number; x: number; width: number };

const ROUNDS = 100;

/** Puts each stop as near to its wish as the others allow. Stops that would overlap move as one block. */
function settle(row: Stop[], wish: (stop: Stop) => number): void {
  const blocks: { stops: Stop[]; left: number; width: number }[] = [];
  for (const stop of row) {
    let block = { stops: [stop], left: wish(stop) - stop.width / 2, width: stop.width };
    for (let last = blocks.at(-1); last && last.left + last.width > block.left; last = blocks.at(-1)) {
      const stops = [...last.stops, ...block.stops];
      const left = (last.left * last.stops.length + (block.left - last.width) * block.stops.length) / stops.length;
      block = { stops, left, width: last.width + block.width };
      blocks.pop();
    }
    blocks.push(block);
  }
  for (let { stops, left } of blocks) {
    for (const stop of stops) {
      stop.x = left + stop.width / 2;
      left += stop.width;
    }
  }
}

/** Each of `chains` is the stops of one edge. */
export function gather(places: Stop[], chains: Stop[][]): void {
  const steps = chains.flatMap(pairs).flatMap((step) => [step, step.toReversed()]);
  const stepsFrom = group(steps, ([stop]) => stop);
  const stops = [...new Set([...places, ...chains.flat()])].sort((a, b) => a.layer - b.layer || a.x - b.x);
  const rows = [...group(stops, ({ layer }) => layer).values()];
  for (const row of rows) settle(row, () => 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const row of rows.reverse())
      settle(row, (stop) => mean(stepsFrom.get(stop) ?? [], (step) => item(step, 1).x) ?? stop.x);
  }
}
