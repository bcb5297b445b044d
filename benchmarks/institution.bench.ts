import { execFileSync } from "node:child_process";
import { test } from "@playwright/test";
import { median, report } from "./figures";

type Costs = Record<"single" | "broadcast" | "early" | "late", number>;

function market(buyers: number): Costs {
  const words = [
    "run",
    "--quiet",
    "--release",
    "--package",
    "colloquy-institution",
    "--example",
    "market",
    String(buyers),
  ];
  return JSON.parse(execFileSync("cargo", words, { encoding: "utf8" }));
}

test("a fish market, with 90 and with 900 buyers", () => {
  const rounds = [1, 2, 3].map(() => ({ few: market(90), many: market(900) }));
  for (const [kind, what, target] of [
    ["single", "reaches one agent or none", "about 1"],
    ["broadcast", "reaches every buyer", "10 or less"],
  ] as const) {
    const [few, many] = [median(rounds.map(({ few }) => few[kind])), median(rounds.map(({ many }) => many[kind]))];
    report(
      `an operation that ${what}`,
      `${few.toFixed(1)} and ${many.toFixed(1)} µs: ${(many / few).toFixed(2)}`,
      target,
    );
  }
  report(
    "last tenth of 100,000 over first, 900 buyers",
    median(rounds.map(({ many }) => many.late / many.early)).toFixed(2),
    "about 1",
  );
});
