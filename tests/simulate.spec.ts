import { parse } from "csv-parse/sync";
import { colloquy } from "./support/command";
import { expect, type Playground, test } from "./support/playground";

async function simulate(playground: Playground, example: string) {
  await playground.open(example);
  await playground.button("Simulate").click();
  await expect(playground.region("Simulation")).toContainText("1,000 runs, in");
}

async function compare(playground: Playground) {
  const { page } = playground;
  await simulate(playground, "share-by-queue");
  await page.getByLabel("Runs", { exact: true }).fill("40");
  await page.locator("[name=param]").selectOption("demand");
  await page.getByLabel("Sweep over").fill("2..4");
  await page.getByLabel("Compare with").selectOption("Sharing by lot");
  await playground.button("Make the runs").click();
  await expect(playground.region("Simulation")).toContainText("240 runs, in");
}

test("choosing a bar opens a run that belongs in it", async ({ page, playground }) => {
  await simulate(playground, "two-phase-commit");
  const bar = playground.button(/^steps \d+: /).first();
  const steps = (await bar.getAttribute("aria-label"))?.match(/\d+/)?.[0];
  await bar.click();
  await expect(playground.region("Sequence").getByRole("listitem")).toHaveCount(Number(steps));
  await expect(page.getByText(`This run is from the bar steps ${steps}: `)).toBeVisible();
  await playground.typeAfter("% All commit", "!");
  await expect(page.getByText("This run is from the bar")).toBeHidden();

  await playground.button("Simulate").click();
  await playground.button(/^deadlock: /).click();
  await expect(playground.region("Stage")).toContainText("Deadlock");
});

test("a run of an ACL alone can be opened too", { tag: "@full" }, async ({ playground }) => {
  await simulate(playground, "auction-flaws");
  await playground.button(/^has_buyer failed: /).click();
  await expect(playground.region("Social state")).toContainText("obliged null");
});

test("a sweep draws a line for each project, and its CSV has the command's figures", async ({ playground }) => {
  await compare(playground);
  const plot = playground.region("Simulation").getByRole("figure", { name: "Mean steps" });
  await expect(plot.locator("polyline")).toHaveCount(2);
  await expect(plot.getByRole("button")).toHaveCount(6);

  const { buffer } = await playground.download("Download CSV");
  const flags = ["--runs", "40", "--set", "demand=2..4", "--csv", "--against", "examples/share-by-lot"];
  const figures = (csv: Buffer | string) => parse(csv, { bom: true }).map((row: string[]) => row.slice(1));
  expect(figures(buffer)).toEqual(figures(colloquy("simulate", "examples/share-by-queue", ...flags)));
});

test("a bar of a sweep sets the param, and one of the other project opens that", { tag: "@full" }, async ({
  page,
  playground,
}) => {
  await compare(playground);
  const stepsOf = (project: string) =>
    page.getByRole("group", { name: project }).getByRole("button", { name: /^steps / });
  await page.getByLabel("In detail").selectOption("2");
  await stepsOf("Sharing by queue").first().click();
  await playground.tab("queue.scenario").click();
  await expect(playground.text()).toContainText("param(demand, 2).");

  await playground.button("Simulate").click();
  await stepsOf("Sharing by lot").first().click();
  await playground.tab("lot.scenario").click();
  await expect(playground.text()).toContainText("param(demand, 4).");
  await playground.button("Simulate").click();
  await expect(playground.region("Simulation")).toContainText("240 runs, in");

  await page.getByLabel("Runs", { exact: true }).fill("1e1");
  await playground.button("Make the runs").click();
  await expect(playground.region("Simulation")).toContainText("60 runs, in");
  await expect(playground.region("Simulation").getByRole("heading")).toHaveText(["Sharing by queue", "Sharing by lot"]);
});

test("a param that is set in its field applies to both sides", { tag: "@full" }, async ({ page, playground }) => {
  await simulate(playground, "share-by-queue");
  await page.getByRole("textbox", { name: "supply" }).fill("7");
  await page.getByLabel("Compare with").focus();
  await page.getByLabel("Compare with").selectOption("Sharing by lot");
  await playground.settled();
  await playground.button("Make the runs").click();
  await expect(playground.region("Simulation").locator(".params")).toHaveText([/supply = 7/, /supply = 7/]);
});

test("a rare failure is not rounded away, and a run that ends in error has its reason", async ({
  page,
  playground,
}) => {
  await playground.open("hello");
  const draw = "null <- between(0, 13, A) then null <- between(0, 13, B) then null <- between(0, 13, C)";
  await playground.write(`a(p, P) :: ${draw} then null <- _ is 1 div (A + B + C).\n`);
  await playground.button("Simulate").click();
  await page.getByLabel("Runs", { exact: true }).fill("9000");
  await playground.button("Make the runs").click();
  await expect(playground.region("Simulation")).toContainText("9,000 runs, in");
  await expect(playground.region("Simulation").getByRole("row", { name: /^completed/ })).toContainText(/99\.9\d+% /);
  await expect(playground.region("Simulation")).toContainText(/One that ends error: .*zero/);
});

test("Stop keeps the runs that were made", async ({ page, playground }) => {
  await simulate(playground, "two-phase-commit");
  await page.getByLabel("Runs", { exact: true }).fill("10000000");
  await playground.button("Make the runs").click();
  await expect(playground.region("Simulation")).toContainText("of 10,000,000 runs");
  await playground.button("Stop").click();
  await expect(playground.region("Simulation")).toContainText("Stopped after");
  await expect(playground.button(/^completed: /)).toBeVisible();
});

test("two params are swept, over a list and over decimals, and a bar opens its own run", { tag: "@full" }, async ({
  page,
  playground,
}) => {
  await playground.open("hello");
  await playground.write(`param(kind, low). param(noise, 0.0).
    a(p, P) :: m(K, X) => a(q, _) <- param(kind, K) and param(noise, N) and weighted(X, [wrong-N, right-(1-N)]).
    a(q, Q) :: _ <= a(p, _).
    measure errors(N) :: sent(_, m(_, wrong), _) -> N = 1 ; N = 0.`);
  await playground.button("Simulate").click();
  await page.locator("[name=param]").selectOption("noise");
  await page.getByLabel("Sweep over").fill("0.0..1.0 by 0.5");
  await page.locator("[name=second]").selectOption("kind");
  await page.getByLabel("And over").fill("low, high");
  await playground.button("Make the runs").click();
  await expect(playground.region("Simulation")).toContainText("6,000 runs, in");
  await page
    .getByRole("group", { name: /kind = high$/ })
    .getByRole("button", { name: /^errors 1: / })
    .click();
  await expect(playground.region("Sequence")).toContainText("m(high,wrong)");
  await expect(playground.text()).toContainText("param(kind, high). param(noise, 1.0).");
});
