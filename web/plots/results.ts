/** What the engine says of a study. The Rust is in `crates/engine/src/simulation`. */

export type Estimate = { value: number; low: number; high: number };
export type Sample = { number: number } | null;
export type Share = {
  name: string;
  runs: number;
  estimate: Estimate;
  sample: Sample;
  exception: Sample;
  cut_off: number;
  vacuity: string | null;
  reason: string | null;
};
export type Bar = { label: string; runs: number; sample: Sample };
export type Measured = { name: string; runs: number; mean: Estimate | null; bars: Bar[] };
export type Summary = {
  runs: number;
  params: [string, string][];
  outcomes: Share[];
  properties: Share[];
  measures: Measured[];
};
export type Series = { project: string; param: string | null; points: { value: number | null; summary: Summary }[] };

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
