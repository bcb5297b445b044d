/** Orders each layer so that few edges cross. dagre tries only one start, and leaves crossings that are easy to undo. */

import { mean, shuffler, sum } from "d3-array";
import { pairs } from "./lists";

/** A node, or an edge's way through a layer, with what it is joined to in the layers on each side. */
export type Cell = { order: number; above: Cell[]; below: Cell[] };

const SWEEPS = 4;
/** A graph gets as many starts as this has room for its cells, within these bounds. */
const [EFFORT, FEWEST_STARTS, MOST_STARTS] = [4000, 1, 40];

function number(row: Cell[]): void {
  for (const [order, cell] of row.entries()) cell.order = order;
}

function inversions(lefts: Cell[], rights: Cell[]): number {
  let count = 0;
  for (const left of lefts) for (const right of rights) if (left.order > right.order) count++;
  return count;
}

const between = (left: Cell, right: Cell) => inversions(left.above, right.above) + inversions(left.below, right.below);

const crossings = (rows: Cell[][]) =>
  sum(
    rows.flatMap((row) =>
      row.map((left) => sum(row.slice(left.order + 1), (right) => inversions(left.below, right.below))),
    ),
  );

/** Sorts each layer by where its cells' neighbours are in the one before. */
function sweep(rows: Cell[][], side: "above" | "below"): void {
  for (const row of side === "above" ? rows : rows.toReversed()) {
    const pulls = new Map(row.map((cell) => [cell, mean(cell[side], ({ order }) => order) ?? cell.order]));
    number(row.sort((a, b) => (pulls.get(a) ?? 0) - (pulls.get(b) ?? 0)));
  }
}

function swapNeighbours(rows: Cell[][]): void {
  for (const row of rows) {
    for (let hasSwapped = true; hasSwapped; ) {
      hasSwapped = false;
      for (const [left, right] of pairs(row)) {
        if (right.order !== left.order + 1 || between(right, left) >= between(left, right)) continue;
        [left.order, right.order] = [right.order, left.order];
        [row[left.order], row[right.order], hasSwapped] = [left, right, true];
      }
    }
  }
}

/** The rows' own order stays unless another is better, so branches are read in the order in which they are written. */
export function untangle(rows: Cell[][]): void {
  const starts = Math.min(MOST_STARTS, Math.max(FEWEST_STARTS, EFFORT / rows.flat().length));
  // The same graph must always give the same picture.
  let seed = 1;
  const shuffle = shuffler(() => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed / 0x7fffffff;
  });
  rows.forEach(number);
  let best = { rows: rows.map((row) => [...row]), count: crossings(rows) };
  for (let start = 0; start < starts && best.count > 0; start++) {
    if (start > 0) for (const row of rows) number(shuffle(row));
    for (let turn = 0; turn < SWEEPS; turn++) {
      sweep(rows, (start + turn) % 2 ? "below" : "above");
      swapNeighbours(rows);
      const count = crossings(rows);
      if (count < best.count) best = { rows: rows.map((row) => [...row]), count };
    }
  }
  best.rows.forEach(number);
}
