import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { median, report } from "./figures";
import { GROWING } from "./growing";
import { measure } from "./process";

const ROUNDS = 5;

for (const { what, size, write, command = () => ["run", "--quiet"], prints } of GROWING) {
  test(`growth: ${what}`, () => {
    const cost = (size: number) => {
      const [folder, [verb = "", ...flags]] = [test.info().outputPath(`${size}`), command(size)];
      mkdirSync(folder, { recursive: true });
      for (const { name, text } of write(size)) writeFileSync(`${folder}/${name}`, text);
      const rounds = Array.from({ length: ROUNDS }, () => measure("target/release/colloquy", verb, folder, ...flags));
      expect(rounds[0]?.printed).toContain(prints(size));
      return { seconds: median(rounds.map((it) => it.seconds)), megabytes: median(rounds.map((it) => it.megabytes)) };
    };
    const [third, whole] = [cost(Math.round(size / 3)), cost(size)];
    const times = (whole.seconds / third.seconds).toFixed(1);
    const figure = `${(whole.seconds * 1000).toFixed(0)} ms, ${whole.megabytes.toFixed(0)} MB, ${times} times`;
    report(`${size} ${what}`, figure, "3 times a third of the size, or less");
  });
}
