import { spawnSync } from "node:child_process";
import { colloquy } from "./support/command";
import { expect, type Playground, test } from "./support/playground";
import { isCalled } from "./support/workers";

/** Its search never ends. */
const COUNTER = `a(counter(N), C) :: tick => a(sink, S) then ack <= a(sink, S) then a(counter(M), C) <- M is N + 1 and slow.
a(sink, S) :: tick <= a(counter, C) then ack => a(counter, C) then a(sink, S).
slow :- forall(between(1, 2000, _), true).
agent c plays counter(0).
agent s plays sink.
sometimes acked :: sent(s, ack, c).
`;

const verdict = (playground: Playground, words: string) =>
  playground.region("Verification").getByRole("listitem").filter({ hasText: words });

async function verify(playground: Playground, example: string) {
  await playground.open(example);
  await playground.button("Verify").click();
  await expect(playground.page.getByRole("list", { name: "Verdicts" })).toBeVisible();
}

test("one button finds the auction's three flaws, and none in its repair", async ({ playground }) => {
  await verify(playground, "auction-flaws");
  await expect(playground.region("Verification").locator(".fails", { hasText: "can fail after" })).toHaveCount(3);
  await expect(playground.region("Verification")).toContainText("A bound left out");
  await verdict(playground, "can fail after").first().getByRole("button").click();
  await expect(playground.region("Stage")).toContainText("Counterexample. This run breaks");
  await expect(playground.rows().last()).toContainText("obliged null");

  await verify(playground, "auction-repaired");
  await expect(playground.region("Verification")).not.toContainText("can fail");
});

test("the front page's first Verify searches on from the opening act", async ({ page, playground }) => {
  await page.goto(playground.address);
  await playground.settled();
  await playground.button("Verify").click();
  await expect(verdict(playground, "no_deadlock")).toContainText("holds up to time 41");
  await verdict(playground, "has_buyer can fail").getByRole("button").click();
  await expect(playground.rows().last()).toContainText("nobody is committed to buy");
});

test("where only the script was tried, a click tries every run, and another adds a property", { tag: "@full" }, async ({
  playground,
}) => {
  await verify(playground, "out-of-turn");
  await expect(verdict(playground, "Only the script's run was tried")).toHaveCount(3);
  await playground.button(/^Add sometimes/).click();
  await expect(playground.tab(".scenario")).toHaveAttribute("aria-selected", "true");
  await expect(verdict(playground, "Only the script's run was tried")).toHaveCount(4);
  await playground.page.getByLabel("Limit of states").fill("3e2");
  await playground.button("Search again").click();
  await playground.button("Try every run from the opening act").click();
  await expect(playground.region("Verification")).toContainText("The search went on from step");
  await expect(verdict(playground, "Only the script's run was tried")).toHaveCount(0);
});

test("a search goes on from the cursor", async ({ playground }) => {
  await playground.open("dining-philosophers", 2);
  await playground.button("Verify").click();
  await playground.button("Search from the cursor, step 2").click();
  await expect(verdict(playground, "no_error")).toContainText("in the runs that go on from step 2");
  await playground.button("Search from the usual start").click();
  await expect(verdict(playground, "No run meets an error.")).toBeVisible();
});

test("an unknown shows the run that was cut off, and its fix settles it", async ({ playground }) => {
  await playground.open("hello");
  await playground.write("a(p, A) :: after(3) or after(4) then null.\nclock(2).\neventually never :: fail.\n");
  await playground.button("Verify").click();
  await verdict(playground, "a run is cut off").getByRole("button").click();
  await expect(playground.region("Stage")).toContainText("Cut off. This run was followed only to step 2");
  await playground.button("Verify").click();
  await playground.button("Change the clock's last time to forever").click();
  await expect(playground.text()).toContainText("clock(forever).");
  await expect(verdict(playground, "never fails")).toBeVisible();
});

test("a vacuous verdict says why, and has no tick", async ({ playground }) => {
  await playground.open("hello");
  await playground.write("a(p, A) :: x => a(q, B).\na(q, B) :: x <= a(p, A).\nalways odd :: not(sent(q, x, p)).\n");
  await playground.button("Verify").click();
  await expect(verdict(playground, "q has no such send")).toHaveClass("vacuous");
});

test("a project with nothing to try gets no verdicts, and a fix", async ({ page, playground }) => {
  await playground.open("query");
  await playground.tab(".script").click();
  await playground.write("% Nothing yet.\n");
  await playground.button("Verify").click();
  await expect(playground.region("Verification")).toContainText("There is nothing to try");
  await expect(page.getByRole("list", { name: "Verdicts" })).toHaveCount(0);
  await playground.button(/^Add Ann, Ben/).click();
  await expect(page.getByRole("list", { name: "Verdicts" })).toBeVisible();
});

test("a deadlock plays like any other run", async ({ playground }) => {
  await verify(playground, "dining-philosophers");
  await verdict(playground, "There can be a deadlock").getByRole("button").click();
  await expect(playground.region("Stage")).toContainText("Nobody can move");
  await playground.button("Back").click();
  await expect(playground.region("Stage")).not.toContainText("Nobody can move");
  await playground.button("Play").click();
  await expect(playground.region("Stage")).toContainText("Nobody can move");
});

test("a loop is marked, a link shares it, and an edit drops the claim", async ({ playground }) => {
  await verify(playground, "lcc-endless-tie");
  await verdict(playground, "go round a loop").getByRole("button").click();
  const reader = await playground.newTab(await playground.share());
  for (const tab of [playground, reader]) {
    await expect(tab.region("Stage")).toContainText(/Steps \d+ to \d+ can repeat for ever/);
    await expect(tab.region("Sequence").getByRole("button", { name: /loop starts$/ })).toHaveCount(1);
    await expect(tab.region("Sequence").getByRole("listitem").last()).toContainText("loop repeats");
  }
  await reader.typeAfter("%", " and more");
  await expect(reader.region("Stage")).not.toContainText("Counterexample");
});

test("a crash is a step of a counterexample and of its link", { tag: "@full" }, async ({ playground }) => {
  await verify(playground, "two-phase-commit");
  await verdict(playground, "There can be a deadlock").getByRole("button").click();
  const reader = await playground.newTab(await playground.share());
  await expect(reader.region("Sequence").getByRole("button", { name: /crashes/ })).toHaveCount(1);
  await expect(reader.region("Stage")).toContainText("crashed");
});

test("a param's field edits the text, and the edit can be undone", async ({ page, playground }) => {
  await verify(playground, "two-phase-commit");
  await playground.tab("commit.scenario").click();
  await page.getByRole("textbox", { name: "crashes" }).fill("0");
  await page.keyboard.press("Enter");
  await expect(playground.text()).toContainText("param(crashes, 0).");
  await expect(verdict(playground, "No run ends in a deadlock")).toBeVisible();
  await playground.text().press("ControlOrMeta+z");
  await expect(playground.text()).toContainText("param(crashes, 1).");
  await expect(playground.region("Verification")).toContainText("before your last edit");
});

test("counts are live, editing goes on, and Stop leaves what is undecided unknown", async ({ playground }) => {
  await playground.open("hello");
  await playground.write(COUNTER);
  await playground.button("Verify").click();
  const counts = playground.region("Verification").locator(".counts");
  await expect(counts).toContainText("states");
  await expect(counts).not.toHaveText(await counts.innerText());
  await playground.typeAfter("agent s plays", " oops");
  await expect(playground.region("Problems")).toContainText("error");
  await playground.button("Stop").click();
  await expect(playground.region("Verification")).toContainText("The search was stopped");
  await expect(playground.region("Verification")).toContainText("unknown whether a run can end in a deadlock");
  await expect(playground.region("Verification")).toContainText("acked can hold after 3 steps");
});

test("a search that cannot finish says what grows, and its bound ends it", { tag: "@full" }, async ({
  page,
  playground,
}) => {
  await playground.open("hello");
  await playground.write(COUNTER.replace(" and slow", ""));
  await playground.button("Verify").click();
  await page.getByLabel("Limit of states").fill("5000");
  await playground.button("Search again").click();
  await expect(playground.region("Verification")).toContainText("X in the role counter(X) of c reached");
  await playground.region("Verification").getByRole("button", { name: "Add bound" }).click();
  await expect(verdict(playground, "no_deadlock holds within the bound")).toBeVisible();
});

test("an endless search says so while it goes on", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write(COUNTER.replace(" and slow", ""));
  await playground.button("Verify").click();
  await page.getByLabel("Limit of states").fill("100000000");
  await playground.button("Search again").click();
  const region = playground.region("Verification");
  await expect(region).toContainText("This seems to have no end");
  await expect(region.locator(".counts")).not.toHaveText(await region.locator(".counts").innerText());
  await region.getByRole("button", { name: "Add bound" }).click();
  await expect(verdict(playground, "no_deadlock holds within the bound")).toBeVisible();
});

test("a limit of states gives unknown, and says what to try", async ({ page, playground }) => {
  await verify(playground, "lcc-auction");
  await page.getByLabel("Limit of states").fill("10");
  await playground.button("Search again").click();
  await expect(playground.region("Verification")).toContainText("reached its limit of 10 states. Raise the limit");
  await expect(playground.region("Verification").locator(".holds")).toHaveCount(0);
});

test("a verdict shows as soon as a run settles it, and outlasts a worker that dies", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write(COUNTER);
  const started = page.waitForEvent("worker", (worker) => isCalled(worker, "analysis"));
  await playground.button("Verify").click();
  const worker = await started;
  await expect(verdict(playground, "acked can hold after 3 steps")).toBeVisible();
  await expect(playground.region("Verification").getByRole("progressbar")).toBeVisible();
  await worker.evaluate(() => reportError(new Error("on purpose")));
  await expect(playground.region("Verification")).toContainText("whatever it had not settled is unknown");
  await expect(playground.region("Verification").getByRole("listitem")).toHaveCount(1);
  await verdict(playground, "acked can hold").getByRole("button").click();
  await expect(playground.region("Stage")).toBeVisible();
});

test("a slip in a property is an error, not a proof", async ({ playground }) => {
  await playground.open("hello");
  await playground.write(`${COUNTER}always quiet :: not(sent(z, _, _)).`);
  await playground.button("Verify").click();
  await expect(playground.region("Verification")).toContainText("No agent is called z");
  await expect(playground.page.getByRole("list", { name: "Verdicts" })).toHaveCount(0);
});

test("unreached steps are marked, and a small graph's states open their runs", async ({ playground }) => {
  await playground.open("hello");
  await playground.write("a(p, A) :: x => a(q, B).\na(q, B) :: x <= a(p, A) or null <- 1 > 2.\n");
  await playground.button("Verify").click();
  await expect(playground.text().locator(".cm-lintRange-hint")).toHaveText(/^null/);
  await expect(playground.button(/^State /)).toHaveCount(3);
  await playground.button("State 1").click();
  await expect(playground.region("Sequence").getByRole("listitem")).toHaveText([/p sends x to q/]);
  await playground.typeAfter("a(p, A) ::", " ");
  await expect(playground.text().locator(".cm-lintRange-hint")).toHaveCount(0);
});

test("the page finds what the command finds, and gives the same Promela", async ({ playground }) => {
  await verify(playground, "charged-twice");
  const { stdout } = spawnSync("target/debug/colloquy", ["verify", "--json", "examples/charged-twice"], {
    encoding: "utf8",
  });
  const { states, results } = JSON.parse(stdout);
  await expect(playground.region("Verification")).toContainText(`${states} states`);
  const sentences = results.map(({ message }: { message: string }) => message.replaceAll("`", ""));
  await expect(playground.page.getByRole("list", { name: "Verdicts" }).getByRole("listitem")).toContainText(sentences);
  const { buffer } = await playground.download("Download Promela");
  const exported = colloquy("export", "--format", "promela", "examples/charged-twice");
  expect(buffer.toString()).toBe(exported.replaceAll("examples/charged-twice/", ""));
});

test("a large search says which reductions it used, and they can be turned off", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write(`a(voter, V) :: yes => a(chair, _) or no => a(chair, _).
a(chair, C) :: _ <= a(voter, _) then a(chair, C).
agents 8 play voter. agent boss plays chair.`);
  await playground.button("Verify").click();
  const panel = playground.region("Verification");
  await expect(panel).toContainText("Symmetry was used among voter1, voter2");
  await expect(panel).toContainText("No run ends in a deadlock");
  await page.getByLabel("Use reductions").uncheck();
  await playground.button("Search again").click();
  await expect(panel).toContainText("65,536 states");
  await expect(panel).not.toContainText("Symmetry");
});
