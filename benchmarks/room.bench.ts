import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { BrowserContext } from "@playwright/test";
import { expect, type Playground, test } from "../tests/support/playground";
import { playOn, Room } from "../tests/support/room";
import { median, report } from "./figures";

const MESSAGES = 20_000;
const ROUNDS = 5;
const SCHEDULES = 10_002;

/** One end of the peer: it commits each number that it hears, and answers with the next. */
function echo(name: string, hops: number) {
  const opening = indexedDB.open(`echo ${hops}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("hops");
  opening.onsuccess = () => {
    const channel = new BroadcastChannel("echo");
    channel.onmessage = ({ data: hop }) => {
      if (hop === hops) return postMessage("done");
      const transaction = opening.result.transaction("hops", "readwrite");
      transaction.objectStore("hops").add(`ball(${hop})`, [name, hop]);
      transaction.oncomplete = () => channel.postMessage(hop + 1);
      transaction.commit();
    };
    addEventListener("message", () => channel.postMessage(0));
    postMessage("ready");
  };
}

/** Messages a second, between workers in two tabs. */
async function echoRate(context: BrowserContext, address: string): Promise<number> {
  const [ann, ben] = [await context.newPage(), await context.newPage()];
  const start = async (page: typeof ann) => {
    // This address has no content security policy, so a worker can be made from text.
    await page.goto(`${address}manifest.webmanifest`);
    return page.evaluateHandle(async (code) => {
      const worker = new Worker(URL.createObjectURL(new Blob([code])));
      const said = () => new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
      await said();
      return { worker, done: said() };
    }, `(${echo})("${Math.random()}", ${MESSAGES})`);
  };
  const [first, second] = [await start(ann), await start(ben)];
  const began = performance.now();
  await first.evaluate(({ worker }) => worker.postMessage("serve"));
  await second.evaluate(async ({ done }) => void (await done));
  const rate = MESSAGES / ((performance.now() - began) / 1000);
  await Promise.all([ann.close(), ben.close()]);
  return rate;
}

/** Messages a second in the whole of a new run, its first quarter and its last, from the times at which a tab shows its steps. */
async function rallyRates(tab: Playground): Promise<number[]> {
  await tab.button("Start again").click();
  await expect(tab.scrubber()).toHaveValue("0");
  const watch = await tab.page.locator(".position").evaluateHandle((position, last) => {
    const samples: [steps: number, time: number][] = [];
    const ended = new Promise<typeof samples>((resolve) => {
      const observer = new MutationObserver(() => {
        const steps = Number(position.textContent?.split("/")[1]?.replaceAll(",", ""));
        samples.push([steps, performance.now()]);
        if (steps < last) return;
        observer.disconnect();
        resolve(samples);
      });
      observer.observe(position, { subtree: true, childList: true, characterData: true });
    });
    return { ended };
  }, 2 * MESSAGES);
  await playOn(tab, "Unpaced");
  const samples = await watch.evaluate(({ ended }) => ended);
  const mark = (part: number) => samples.find(([steps]) => steps >= part * 2 * MESSAGES) ?? [0, 0];
  const rate = (from: number, to: number) => {
    const [[steps, time], [laterSteps, laterTime]] = [mark(from), mark(to)];
    return (laterSteps - steps) / 2 / ((laterTime - time) / 1000);
  };
  return [rate(0, 1), rate(0, 0.25), rate(0.75, 1)];
}

test("the rally between two tabs, beside a bare echo", async ({ context, playground }) => {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const first = await playground.newTab(`${playground.address}#example=hello`);
    await first.write(readFileSync("reference/rally.lcc", "utf8"));
    await first.setStepLimit(2 * MESSAGES);
    await first.settled();
    const room = await Room.open(first, 2);
    await first.button("Pause").click();
    await room.expectInEach(".stage", "Paused");
    await first.page.close();
    const [whole = 0, early = 0, late = 0] = await rallyRates(room.of("ann"));
    await Promise.all(room.all().map((tab) => tab.page.close()));
    rounds.push({ whole, early, late, theirs: await echoRate(context, playground.address) });
  }
  const [ours, theirs] = [median(rounds.map(({ whole }) => whole)), median(rounds.map(({ theirs }) => theirs))];
  report("a room, unpaced", `${ours.toFixed(0)} messages a second`);
  report("the echo", `${theirs.toFixed(0)} messages a second`);
  report("ratio", median(rounds.map(({ whole, theirs }) => whole / theirs)).toFixed(2), "0.5 or more");
  report(
    "a message's cost, last quarter over first",
    median(rounds.map(({ early, late }) => early / late)).toFixed(2),
    "about 1",
  );
});

test("seeded schedules of a room", () => {
  const { stdout, status } = spawnSync("cargo", ["test", "--package", "colloquy-room", "--lib"], {
    encoding: "utf8",
    env: { ...process.env, COLLOQUY_SCHEDULES: String(SCHEDULES) },
  });
  expect(status, stdout).toBe(0);
  report(`${SCHEDULES} schedules`, `all pass, in ${stdout.match(/finished in (.*)/)?.[1]}`, "10,000 or more");
});
