import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "@playwright/test";
import type { Playground } from "../tests/support/playground";
import { measure } from "./process";

export function compileForSpin(name: string, size: number, cwd: string, ...flags: string[]): string {
  mkdirSync(cwd, { recursive: true });
  execFileSync("spin", [`-DN=${size}`, "-a", resolve(`reference/${name}.pml`)], { cwd });
  execFileSync("cc", ["-O2", "-DSAFETY", ...flags, "-o", "pan", "pan.c"], { cwd });
  return join(cwd, "pan");
}

export function compileForRumur(name: string, size: number, cwd: string): string {
  mkdirSync(cwd, { recursive: true });
  writeFileSync(
    join(cwd, "model.m"),
    readFileSync(`reference/${name}.m`, "utf8").replace(/const N: \d+/, `const N: ${size}`),
  );
  // With schedules, which only make traces easier to read, it does not finish for 20.
  const flags = ["--threads", "1", "--deadlock-detection", "off", "--scalarset-schedules", "off"];
  execFileSync("rumur", [...flags, "-o", "model.c", "model.m"], { cwd });
  execFileSync("cc", ["-O3", "-march=native", "-mcx16", "-o", "model", "model.c", "-lpthread"], { cwd });
  return join(cwd, "model");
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

export async function timeSearch(playground: Playground, page: Page, button: string) {
  const watch = await page.evaluateHandle(() => ({ seconds: Promise.resolve(0) }));
  await watch.evaluate(timeToVerdicts);
  await playground.button(button).click();
  const seconds = await watch.evaluate((it) => it.seconds);
  return { seconds, printed: await playground.region("Verification").innerText() };
}

/** Opens a link to the files, and verifies them once. */
export async function openVerified(playground: Playground, page: Page, paths: string[]) {
  await page.goto(measure("target/release/colloquy", "share", "--base", playground.address, ...paths).printed.trim());
  await playground.seek();
  return timeSearch(playground, page, "Verify");
}
