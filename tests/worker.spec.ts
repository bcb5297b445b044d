import { expect, test } from "./support/playground";
import { engineOf, recordings, replay, workerCalled } from "./support/workers";

/** Each of its 10,000 steps works for a good part of a second. */
const SLOW = "a(r, A) :: null <- not((between(1, 300000, X), X < 0)) then a(r, A). agent slow plays r.";

test("Stop ends a long computation, and the last run still works", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write(SLOW);
  await expect(page.getByText("The engine is working")).toBeVisible();
  const closed = engineOf(page)?.waitForEvent("close");
  await playground.button("Stop").click();
  expect(await closed).toBeDefined();
  await expect(page.getByText("The engine was stopped")).toBeVisible();
  await playground.button("Back").click();
  await expect(playground.region("Stage")).toContainText("ben sends welcome('Ann') to ann");
  await expect(playground.text()).toHaveText(SLOW);
});

test("an edit does not wait for a long computation", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write(SLOW);
  await expect(page.getByText("The engine is working")).toBeVisible();
  await playground.write("a(r, A) :: null. agent quick plays r.");
  await expect(playground.region("Stage")).toContainText("quick");
});

const deaths = {
  "with an error": () => void setTimeout(() => reportError(new Error("on purpose"))),
  silently: () => void setTimeout(close),
};
for (const [how, die] of Object.entries(deaths)) {
  test(`a worker that dies ${how} is replaced`, async ({ page, playground }) => {
    await playground.open("hello");
    await playground.typeAfter("name('Ann')", "Eve').", "Ann').".length);
    await expect(playground.region("Stage")).toContainText("welcome('Eve')");
    const worker = engineOf(page);
    await Promise.all([worker?.waitForEvent("close"), worker?.evaluate(die)]);
    await playground.button("Back").click();
    await expect(playground.region("Stage")).toContainText("ben sends welcome('Eve') to ann");
    await expect(playground.text()).toContainText("name('Eve').");
  });
}

test("workers that have gathered many names are replaced, and the run goes on", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.assisted();
  const first = [engineOf(page), await workerCalled(page, "editor")];
  const closed = Promise.all(first.map((worker) => worker?.waitForEvent("close", { timeout: 80_000 })));
  // Typing megabytes would take minutes, so each version is pasted.
  for (const round of ["a", "b", "c"]) {
    const names = Array.from({ length: 7_000 }, (_, number) => `${round.repeat(240)}${number}`);
    const text = `a(r, A) :: hi(${round}) => a(r, A).\nagent p plays r.\nk([${names.join(",\n")}]).`;
    await playground.text().press("ControlOrMeta+a");
    await playground.text().evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await expect(playground.region("Stage")).toContainText(`hi(${round})`);
    await expect(playground.region("Problems")).toContainText(`Nobody receives hi(${round})`);
  }
  expect(await closed).toEqual(first.map(() => expect.anything()));
  await playground.seek(0);
  await playground.button("Step").click();
  await expect(playground.region("Stage")).toContainText("p sends hi(c)");
});

test("an engine that cannot load says so, and can be tried again", async ({ page, playground }) => {
  await page.route("**/engine-*.{wasm,bin}", (route) => route.fulfill({ status: 404 }));
  await page.goto(playground.address);
  await expect(page.getByText("The engine could not load")).toBeVisible();
  await page.unrouteAll();
  await playground.button("Run again").click();
  await expect(playground.region("Stage")).toContainText("Joe");
});

test("wasm gives the same runs and views as native code", async ({ page, playground }) => {
  test.setTimeout(600_000);
  const all = recordings("transcript");
  expect(all.flatMap((recording) => recording.exchanges).length).toBeGreaterThan(300);
  await playground.open("hello");
  for (const recording of all) expect(await replay(page, recording)).toEqual([]);
});
