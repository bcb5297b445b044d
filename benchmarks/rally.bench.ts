import { expect, test } from "@playwright/test";
import { median, report } from "./figures";
import { measure } from "./process";

const RALLY = "reference/rally.lcc";
const ROUNDS = 5;
/** A shared machine changes speed from second to second, so each side of a round should take about as long as the other. */
const OUR_RUNS = 25;

const colloquy = (steps: number) =>
  measure("target/release/colloquy", "run", "--quiet", "--max-steps", String(steps), RALLY);

test("the rally, beside SWI-Prolog", () => {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: Array.from({ length: OUR_RUNS }, () => colloquy(3_000_000)),
    theirs: measure("swipl", "-O", "reference/lcc.pl", "time", RALLY),
  }));
  for (const { ours, theirs } of rounds) expect(ours[0]?.printed.replaceAll(",", "")).toBe(theirs.printed);
  const ours = median(rounds.map((round) => round.ours.reduce((sum, run) => sum + run.seconds, 0) / OUR_RUNS));
  const theirs = median(rounds.map((round) => round.theirs.seconds));
  report("colloquy run", `${ours.toFixed(3)} s`);
  report("lcc.pl time", `${theirs.toFixed(3)} s`);
  report("ratio", `${(theirs / ours).toFixed(1)} times`, "30 or more");
  for (const steps of [20_000, 200_000, 3_000_000]) {
    report(`peak memory, at most ${steps} steps`, `${colloquy(steps).megabytes.toFixed(1)} MB`, "flat, under 50");
  }
});
