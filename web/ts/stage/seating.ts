/** Where the figures stand. Each has cells of a grid to itself, so none can cover another. */

import type { Stage } from "../api";

const MOST_IN_A_ROW = 8;
const LARGEST_RING = 12;
/** How far a figure at the top or the bottom of a ring stands in from its side, in per cent of that side's column. */
const INSET = 40;

export interface Place {
  side: string;
  style: string;
}

export function seating({ cast, arrangement }: Stage): { shape: string; style: string; seats: Place[] } {
  const longest = Math.max(0, ...cast.map(({ name }) => name.length));
  const style = `--columns: ${Math.max(1, cast.length)}; --letters: ${longest};`;
  if (arrangement === "Row" || cast.length < 3 || cast.length > LARGEST_RING)
    return { shape: cast.length > MOST_IN_A_ROW ? "crowd" : "row", style, seats: [] };
  const hub = typeof arrangement === "object" ? cast.findIndex(({ figure }) => figure.agent === arrangement.Hub) : -1;
  const around = cast.length - Number(hub >= 0);
  const [east, west] = [Math.ceil(around / 2), Math.floor(around / 2)];
  const rows = east * west;
  const place = (side: string, column: number, count: number, rank: number): Place => {
    const height = count === 1 ? 0 : (2 * rank + 1) / count - 1;
    const inset = INSET * (1 - Math.sqrt(1 - height ** 2));
    const area = `${(rank * rows) / count + 1} / ${column} / span ${rows / count}`;
    return { side, style: `grid-area: ${area}; --inset: ${inset.toFixed(0)}%;` };
  };
  // They go round clockwise, from the top of the east side.
  const seats = Array.from({ length: around }, (_, at) =>
    at < east ? place("east", 3, east, at) : place("west", 1, west, around - 1 - at),
  );
  if (hub >= 0) seats.splice(hub, 0, place("middle", 2, 1, 0));
  return { shape: hub < 0 ? "ring" : "ring hub", style, seats };
}
