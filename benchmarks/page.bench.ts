import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, test } from "../tests/support/playground";
import { isForClasses } from "../web/site/classroom";
import { median, report } from "./figures";
import { timeKey } from "./keys";

function gzipped(files: string[]): string {
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file || "index.html"}`)).length, 0);
  return `${Math.round(bytes / 1000).toLocaleString("en")} KB`;
}

test("the whole site's download", () => {
  const names = readdirSync("dist");
  const own = (page: string) => [
    ...names.filter((name) => isForClasses(name) && name.startsWith(page)),
    "icon-192.png",
  ];
  report("the whole playground, gzipped", gzipped(names.filter((name) => !isForClasses(name))), "3,000 or less");
  report("a player's page, gzipped", gzipped(own("play")), "300 or less");
  report("a host's page, gzipped, beside the playground's tools", gzipped(own("host")));
});

for (const example of ["table1", "lcc-auction", "fish-market"]) {
  test(`a first visit's download, to ${example}`, async ({ page, playground }) => {
    // What is fetched for use offline comes after the run has started, as `tests/offline.spec.ts` checks.
    await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
    const fetched: string[] = [];
    page.context().on("request", (request) => fetched.push(request.url().slice(playground.address.length)));
    // Holding back the engine shows what is asked for before any run.
    let release = () => {};
    const isReleased = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route("**/engine-*.bin", (route) => isReleased.then(() => route.continue()));
    await page.goto(`${playground.address}#example=${example}`, { waitUntil: "commit" });
    await expect(playground.region("Editor")).toBeVisible();
    await expect.poll(() => fetched).toContainEqual(expect.stringMatching(/^engine.*bin$/));
    const awaited = [...new Set(fetched)];
    release();
    await expect(playground.region("Stage")).toBeVisible();
    report(`first visit to ${example}, gzipped`, gzipped(awaited), "900 or less");
  });
}

/** For each example: a file, a line of it, and how many characters of that line follow a word that the run shows. */
const EDITS: [example: string, file: string, line: string, tail: number][] = [
  ["table1", "table1.script", "price=46", ", 6, 5".length],
  ["table1-as-printed", "table1.script", "price=40", ", timeout=3}, 6, 1".length],
  ["query", "query.script", "raining", ", 1, 1".length],
  ["lcc-auction", "auction.scenario", "min(R + 3, 46)", ").".length],
  ["lcc-low-bids", "auction.scenario", "bid_at(book, _, 35)", ").".length],
  ["kqml-tell", "tell.lcc", "b(ann, raining)", ").".length],
  ["hello", "hello.lcc", "name('Ann')", "').".length],
];

for (const [example, file, line, tail] of EDITS) {
  test(`a keystroke in ${example}`, async ({ page, playground }) => {
    await playground.open(example);
    await playground.tab(file).click();
    await playground.typeAfter(line, "");
    for (let count = 0; count < tail; count++) await page.keyboard.press("ArrowLeft");
    const times: number[] = [];
    for (let round = 0; round < 20; round++)
      times.push((await timeKey(page, round % 2 ? "Backspace" : "1", "[role=tabpanel]")).change);
    const figure = `median ${median(times).toFixed(0)}, worst ${Math.max(...times).toFixed(0)} ms`;
    report(`keystroke to trace, ${example}`, figure, "median under 50");
  });
}

test("scrubbing and scrolling 100,000 steps", async ({ browser, page, playground }) => {
  await playground.open("hello");
  await playground.write(readFileSync("reference/rally.lcc", "utf8"));
  await playground.setStepLimit(100_000);
  await expect(playground.scrubber()).toHaveValue("100000");

  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  for (const view of ["Agents", "Sequence"]) {
    await playground.tab(view).click();
    const track = await playground.scrubber().boundingBox();
    if (!track) throw new Error("the scrubber is not on screen");
    await playground.scrubber().hover();
    await page.mouse.down();
    for (const end of [0, 1, 0.5]) await page.mouse.move(track.x + end * track.width, track.y + 5, { steps: 40 });
    await page.mouse.up();
    await playground.settled();
  }
  await playground.region("Sequence").hover();
  for (let turn = 0; turn < 120; turn++) await page.mouse.wheel(0, turn < 60 ? 400 : -25_000);
  await playground.settled();

  const tasks = mainThreadTasks(await browser.stopTracing());
  expect(tasks.length).toBeGreaterThan(100);
  const longest = tasks.reduce((most, task) => Math.max(most, task.dur ?? 0), 0) / 1000;
  report(`longest of ${tasks.length} main-thread tasks`, `${longest.toFixed(0)} ms`, "100 or less");
});

test("a frame of the stage with 30 agents", async ({ browser, page, playground }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await playground.open("hello");
  await playground.write(`a(hub, H) :: ping => a(node, All) <- peers(node, All) then a(counter(All), H).
    a(counter(Left), H) :: (pong <= a(node, N) <- select(N, Left, Rest) then a(counter(Rest), H)) or a(hub, H) <- Left = [].
    a(node, N) :: ping <= a(hub, H) then pong => a(counter(_), H) then a(node, N).
    agent hub plays hub. agents 29 play node. show badge("answered") on N :: waiting(hub, pong), sent(N, pong, _).`);
  await expect(playground.region("Stage").locator(".figure")).toHaveCount(30);
  await playground.seek(0);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("4×");

  // Playwright's own searches of the page would be traced too, so the page plays and waits by itself.
  const [play, scrubber] = await Promise.all(
    [playground.button("Play"), playground.scrubber()].map((it) => it.elementHandle()),
  );
  await browser.startTracing(page, { categories: ["toplevel", "__metadata", "blink.user_timing"] });
  await page.evaluate(
    async ([play, scrubber]) => {
      performance.mark("play");
      (play as HTMLElement).click();
      while (Number((scrubber as HTMLInputElement).value) <= 70) await new Promise((go) => setTimeout(go, 200));
      performance.mark("played");
    },
    [play, scrubber],
  );
  const trace = await browser.stopTracing();
  const [start = 0, end = 0] = ["play", "played"].map((mark) => eventsOf(trace).find(({ name }) => name === mark)?.ts);
  const tasks = mainThreadTasks(trace).filter(({ ts }) => start < ts && ts < end);
  expect(tasks.length).toBeGreaterThan(100);
  // A frame's work is the task that draws it, and every other since the frame before.
  const frames: TraceEvent[][] = [[]];
  for (const task of tasks.toSorted((one, other) => one.ts - other.ts)) {
    frames.at(-1)?.push(task);
    if (task.args?.src_func === "ScheduledActionSendBeginMainFrame") frames.push([]);
  }
  expect(frames.length).toBeGreaterThan(100);
  for (const [clock, length] of [
    ["processor time", "tdur"],
    ["elapsed time", "dur"],
  ] as const) {
    const work = frames.map((tasks) => tasks.reduce((sum, task) => sum + (task[length] ?? 0) / 1000, 0));
    const sorted = work.toSorted((one, other) => one - other);
    const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1);
    report(
      `each of ${work.length} frames, ${clock}`,
      `median ${at(0.5)}, 99% ${at(0.99)}, worst ${at(1)} ms, ${work.filter((it) => it > 16).length} over`,
      "16 or less",
    );
  }
});

type TraceEvent = {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args?: { name?: string; src_func?: string };
};
const eventsOf = (trace: Buffer): TraceEvent[] => JSON.parse(trace.toString()).traceEvents;

function mainThreadTasks(trace: Buffer) {
  const events = eventsOf(trace);
  const threads = events.filter((event) => event.args?.name === "CrRendererMain");
  const isOnMain = (event: TraceEvent) => threads.some(({ pid, tid }) => pid === event.pid && tid === event.tid);
  return events.filter((event) => event.name.endsWith("RunTask") && isOnMain(event));
}
