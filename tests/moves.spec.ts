import { expect, test } from "./support/playground";

test("a chosen move changes the run, until it is forgotten", async ({ playground }) => {
  await playground.open("lcc-auction", 2);
  await expect(playground.button(/^3\. bob receives/)).toBeVisible();
  await playground.button("joe sends invite_bid(book,40) to pat").click();
  await expect(playground.button(/^3\. joe sends .* chosen$/)).toBeVisible();
  await playground.button("Forget my moves").click();
  await expect(playground.button(/^3\. bob receives/)).toBeVisible();
});

test("another bidder can win Table 1's auction", async ({ playground }) => {
  await playground.open("table1", 2);
  await playground.button(/^Pat says accept/).click();
  await playground.button(/^Joe says announce/).click();
  await playground.button("The clock moves to 38").click();
  await playground.button(/^Joe says declare/).click();
  await expect(playground.rows().last()).toContainText("obliged Pat, buy(book,Joe,40)");
});

test("an act out of turn is composed, and is a violation", async ({ page, playground }) => {
  await playground.open("table1", 2);
  await page.getByText("Compose an act").click();
  for (const [field, value] of Object.entries({ From: "Bob", To: "Joe, Pat", Performative: "declare" })) {
    await playground.region("Next moves").getByLabel(field, { exact: true }).fill(value);
  }
  await playground.button("Say it").click();
  await expect(playground.rows().last()).toContainText("Violation: Bob is neither obliged nor permitted to declare");

  await page.getByLabel("Time", { exact: true }).fill("3");
  await playground.button("Set the clock").click();
  await expect(page.getByRole("alert")).toContainText("never goes back");
});

test("why not says what blocks a step, and lights it", async ({ page, playground }) => {
  await playground.open("lcc-auction", 1);
  await page.getByText("Why not").click();
  await playground.button(/^joe cannot pass null/).click();
  await expect(playground.lit()).toHaveText("S = []");
});

test("an open constraint can be assumed", async ({ playground }) => {
  await playground.open("hello");
  await playground.write("a(p, A) :: null <- sunny.");
  await expect(playground.region("Stage")).toContainText("whether sunny holds");
  await playground.button("Assume it").click();
  await expect(playground.region("Stage")).toContainText("Completed");
});

for (const [example, cursor] of [
  ["fish-market", 44],
  ["fish-market", 64],
  ["table1", 10],
] as const) {
  test(`every next move of ${example} is in sight at step ${cursor}`, async ({ page, playground }) => {
    await page.goto(`${playground.address}#example=${example}`);
    await playground.settled();
    await playground.seek(cursor);
    await expect(playground.region("Next moves").locator("> .moves")).toBeInViewport({ ratio: 1 });
  });
}

test("an error under assumed constraints offers to stop assuming", async ({ page, playground }) => {
  await playground.open("lcc-your-bid");
  await playground.button("Options").click();
  await page.getByRole("checkbox", { name: /assume/i }).check();
  await page.keyboard.press("Escape");
  await playground.seek();
  await playground.button("Stop assuming open constraints").click();
  await expect(playground.region("Stage")).toContainText("Needs input");
});
