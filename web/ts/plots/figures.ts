/** A study's figures as people read them. */

import type { Estimate } from "../api";

/** To so many places or, where that would make it one of the ends and it is not, to as many as it takes. */
function shortOf(value: number, places: number, ends: number[]): string {
  const MOST_PLACES = 12;
  const rounded = Number(value.toFixed(places));
  if (rounded !== value && ends.includes(rounded) && places < MOST_PLACES) return shortOf(value, places + 1, ends);
  return value.toLocaleString("en", { maximumFractionDigits: places });
}

export const number = (value: number) => shortOf(value, Math.abs(value) < 1 ? 3 : 2, [0, 1]);

export const percent = (value: number) => `${shortOf(100 * value, 1, [0, 100])}%`;

export const interval = ({ low, high }: Estimate, spell = number) => `${spell(low)} to ${spell(high)}`;
