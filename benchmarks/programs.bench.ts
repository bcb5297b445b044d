import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { median, report } from "./figures";
import { SHOP, shopLog } from "./logs";
import { measure } from "./process";

const COLLOQUY = "target/release/colloquy";
const ROUNDS = 5;
const TURNS = 50_000;

function saved(name: string, text: string): string {
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(test.info().outputPath(name), text);
  return test.info().outputPath(name);
}

const rate = (count: number, seconds: number) => Math.round(count / seconds).toLocaleString("en");

for (const waiting of [10, 90]) {
  test(`checking a log of 100 agents, with ${waiting} waiting`, () => {
    const project = saved("shop.lcc", SHOP);
    const [short, long] = [100_000, 1_000_000].map((lines) => {
      const log = saved("shop.jsonl", [...shopLog(lines, waiting)].join(""));
      const rounds = Array.from({ length: 3 }, () => measure(COLLOQUY, "conform", project, "--log", log, "--json"));
      const { conforms, messages } = JSON.parse(rounds[0]?.printed ?? "");
      expect([conforms, messages >= lines]).toEqual([true, true]);
      return { seconds: median(rounds.map((it) => it.seconds)), megabytes: median(rounds.map((it) => it.megabytes)) };
    });
    report(`lines a second, with ${waiting} waiting`, rate(1_000_000, long?.seconds ?? 0), "100,000 or more");
    report(
      "memory for 100,000 lines, and a million",
      `${short?.megabytes.toFixed(1)}, ${long?.megabytes.toFixed(1)} MB`,
      "flat",
    );
  });
}

test("a program's seat, against a bare echo", () => {
  const project = saved(
    "rally.lcc",
    `a(server, A) :: ping => a(returner, B) then pong <= a(returner, B) then a(server, A).
     a(returner, B) :: ping <= a(server, A) then pong => a(server, A) then a(returner, B).`,
  );
  const program = ["python3", "programs/bidder.py"];
  const turn = spawnSync(COLLOQUY, ["run", project, "--play", "server", "--json"], {
    input: '{"turn":1,"move":0}\n{"turn":2,"move":0}\n',
    encoding: "utf8",
  }).stdout.split("\n")[1];
  const [seat, echo] = [[] as number[], [] as number[]];
  for (let round = 0; round < ROUNDS; round++) {
    const flags = ["--quiet", "--max-steps", `${2 * TURNS}`, "--program", `server=${program.join(" ")}`];
    const played = measure(COLLOQUY, "run", project, ...flags);
    expect(played.printed).toContain("limit after 100,000 steps");
    const echoed = measure("target/release/examples/echo", `${TURNS}`, turn ?? "", ...program);
    expect(echoed.printed).toBe(`${TURNS}\n`);
    seat.push(played.seconds);
    echo.push(echoed.seconds);
  }
  report("a seat's turns a second", rate(TURNS, median(seat)));
  report("a bare echo's", rate(TURNS, median(echo)));
  report("ratio", median(seat.map((it, round) => (echo[round] ?? 0) / it)).toFixed(2), "0.5 or more");
});
