/** Edges move sideways only in the gap between two layers, where there is nothing to hit. With square bends, each does so in a lane. */

import { max } from "d3-array";
import { item } from "./lists";

/** An edge's place across the layer above a gap, and across the one below. */
export type Shift = { from: number; to: number };

const NEAR = 4;

const overlap = (one: Shift, other: Shift) =>
  Math.min(one.from, one.to) < Math.max(other.from, other.to) + NEAR &&
  Math.min(other.from, other.to) < Math.max(one.from, one.to) + NEAR;

/** The lanes are numbered from the top. A shift that is too small for two bends has none. */
export function lanes(shifts: Shift[]): Map<Shift, number> {
  // Of two that go the same way, the one in front turns first, and so they do not cross.
  const waiting = [
    ...shifts.filter(({ from, to }) => to - from >= NEAR).sort((a, b) => b.from - a.from),
    ...shifts.filter(({ from, to }) => from - to >= NEAR).sort((a, b) => a.from - b.from),
  ];
  // One that came down on a line which another has yet to leave would seem to join it.
  const isClear = (shift: Shift) => !waiting.some((other) => other !== shift && Math.abs(other.from - shift.to) < NEAR);
  const given = new Map<Shift, number>();
  while (waiting.length > 0) {
    const shift = item(waiting.splice(Math.max(0, waiting.findIndex(isClear)), 1), 0);
    given.set(shift, max(given, ([other, lane]) => (overlap(shift, other) ? lane + 1 : 0)) ?? 0);
  }
  return given;
}
