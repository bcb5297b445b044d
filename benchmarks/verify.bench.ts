import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "../tests/support/playground";
import { median, report } from "./figures";
import { measure } from "./process";

const ROUNDS = 9;
const CASES = [
  { name: "commit", size: 8, files: ["commit.lcc", "commit-8.scenario"], flags: [] },
  { name: "commit", size: 9, files: ["commit.lcc", "commit-9.scenario"], flags: [] },
  // SPIN searches depth first, and these runs are long.
  { name: "dining", size: 6, files: ["dining.lcc"], flags: ["-m2000000"] },
];

function compile(name: string, size: number, cwd: string): string {
  mkdirSync(cwd, { recursive: true });
  execFileSync("spin", [`-DN=${size}`, "-a", resolve(`reference/${name}.pml`)], { cwd });
  execFileSync("cc", ["-O2", "-DSAFETY", "-o", "pan", "pan.c"], { cwd });
  return join(cwd, "pan");
}

/** From the next click to the frame that shows the final verdicts. It runs in the page, so the driver's delays do not count. */
function timeToVerdicts(watch: { seconds: Promise<number> }) {
  const change = () =>
    new Promise((resolve) => new MutationObserver(resolve).observe(document, { childList: true, subtree: true }));
  const click = new Promise<Event>((resolve) => addEventListener("click", resolve, { once: true, capture: true }));
  watch.seconds = click.then(async ({ timeStamp }) => {
    while (document.querySelector(".results .heading")) await change();
    while (!document.querySelector(".results .heading")) await change();
    await new Promise(requestAnimationFrame);
    return (performance.now() - timeStamp) / 1000;
  });
}

for (const { name, size, files, flags } of CASES) {
  test(`${name} for ${size}, beside SPIN`, async ({ page, playground }, { outputDir }) => {
    const [pan, paths] = [compile(name, size, outputDir), files.map((file) => `reference/${file}`)];
    await page.goto(measure("target/release/colloquy", "share", "--base", playground.address, ...paths).printed.trim());
    await playground.seek();
    const inPage = async (button: string) => {
      const watch = await page.evaluateHandle(() => ({ seconds: Promise.resolve(0) }));
      await watch.evaluate(timeToVerdicts);
      await playground.button(button).click();
      const seconds = await watch.evaluate((it) => it.seconds);
      const printed = await playground.region("Verification").innerText();
      return { seconds, printed };
    };
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const [ours, theirs] = [measure("target/release/colloquy", "verify", ...paths), measure(pan, "-w24", ...flags)];
      rounds.push({ ours, theirs, shown: await inPage(round === 0 ? "Verify" : "Search again") });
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
];

for (const [where, written, ranked] of ELSES) {
  test(`commit for 8, with an else in ${where}`, () => {
    const [plain, changed] = ["reference/commit.lcc", test.info().outputPath("commit.lcc")];
    expect(readFileSync(plain, "utf8")).toContain(written);
    writeFileSync(changed, readFileSync(plain, "utf8").replace(written, ranked));
    const seconds = (file: string) => {
      const { seconds, printed } = measure("target/release/colloquy", "verify", file, "reference/commit-8.scenario");
      expect(printed).toContain("716,226 states");
      return seconds;
    };
    const ratios = Array.from({ length: 3 }, () => seconds(changed) / seconds(plain));
    report(`an else in ${where}, over none`, median(ratios).toFixed(1), "2 or less");
  });
}
