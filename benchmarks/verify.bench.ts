import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "../tests/support/playground";
import { median, report } from "./figures";
import { measure } from "./process";
import { compileForSpin, openVerified, timeSearch } from "./verifying";

const ROUNDS = 9;
const UNREDUCED = ["target/release/colloquy", "verify", "--no-reduction"];
const CASES = [
  { name: "commit", size: 8, files: ["commit.lcc", "commit-8.scenario"], flags: [] },
  { name: "commit", size: 9, files: ["commit.lcc", "commit-9.scenario"], flags: [] },
  // SPIN searches depth first, and these runs are long.
  { name: "dining", size: 6, files: ["dining.lcc"], flags: ["-m2000000"] },
];

for (const { name, size, files, flags } of CASES) {
  test(`${name} for ${size}, beside SPIN`, async ({ page, playground }, { outputDir }) => {
    const [pan, paths] = [compileForSpin(name, size, outputDir), files.map((file) => `reference/${file}`)];
    await openVerified(playground, page, paths);
    await page.getByLabel("Use reductions").uncheck();
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const [ours, theirs] = [measure(...UNREDUCED, ...paths), measure(pan, "-w24", ...flags)];
      rounds.push({ ours, theirs, shown: await timeSearch(playground, page, "Search again") });
    }

    for (const { ours, theirs, shown } of rounds) {
      for (const { printed } of [ours, shown]) expect(printed).toContain("No run ends in a deadlock");
      expect(theirs.printed).toContain("errors: 0");
      expect(theirs.printed).not.toContain("too small");
    }
    const seconds: Record<string, number> = {};
    for (const [who, label] of [
      ["ours", "colloquy verify"],
      ["theirs", "SPIN"],
      ["shown", "the page"],
    ] as const) {
      const runs = rounds.map((round) => round[who]);
      const states = runs[0]?.printed.match(/([\d,]+) states,/)?.[1]?.replaceAll(",", "");
      const memory = runs.flatMap((run) => ("megabytes" in run ? [`, ${run.megabytes.toFixed(0)} MB`] : []))[0] ?? "";
      seconds[who] = median(runs.map((run) => run.seconds));
      report(`${name} ${size}: ${label}, ${states} states`, `${seconds[who].toFixed(2)} s${memory}`);
    }
    const { ours = 0, theirs = 0, shown = 0 } = seconds;
    report(`${name} ${size}: SPIN's time over the command's`, (theirs / ours).toFixed(1), "1 or more, and toward 3");
    report(`${name} ${size}: the page's time over the command's`, (shown / ours).toFixed(2), "2 or less");
  });
}

/** Each leaves the states as they are. */
const ELSES: [where: string, written: string, ranked: string][] = [
  ["each participant", "decide(_) <= a(coordinator, C).", "(decide(_) <= a(coordinator, C) else (null <- fail))."],
  ["the coordinator, who has all the votes in its mail", ") or\n", ") else\n"],
  ["the coordinator, with the votes in its later branch", "(   vote(V)", "(null <- fail) else (   vote(V)"],
];

for (const [where, written, ranked] of ELSES) {
  test(`commit for 8, with an else in ${where}`, () => {
    const [plain, changed] = ["reference/commit.lcc", test.info().outputPath("commit.lcc")];
    expect(readFileSync(plain, "utf8")).toContain(written);
    writeFileSync(changed, readFileSync(plain, "utf8").replace(written, ranked));
    const seconds = (file: string) => {
      const { seconds, printed } = measure(...UNREDUCED, file, "reference/commit-8.scenario");
      expect(printed).toContain("716,226 states");
      return seconds;
    };
    const ratios = Array.from({ length: 3 }, () => seconds(changed) / seconds(plain));
    report(`an else in ${where}, over none`, median(ratios).toFixed(1), "2 or less");
  });
}
