import { expect, test } from "./support/playground";

test("a person wins the auction, and their answers travel in a link", async ({ page, playground }) => {
  await playground.open("lcc-your-bid");
  await playground.answer("Vb", "47");
  await playground.seek();
  await expect(playground.region("Next moves")).toContainText("bid_at(book,47,Vb)");
  await playground.answer("Vb", "47");
  await playground.seek();
  await expect(playground.region("Stage")).toContainText("bob receives sold(book,47)");

  const reader = await playground.newTab(await playground.share());
  await expect(reader.region("Stage")).toContainText("bob receives sold(book,47)");
  await reader.button(/bob is told that bid_at\(book,47,47\) holds/).click();
  await reader.button("Back").click();
  await reader.button("No").click();
  await reader.seek();
  await expect(reader.region("Stage")).toContainText("Deadlock");
  await expect(page).toHaveTitle("Your bid · Colloquy");
});

test("a value that does not parse is explained beside its field, and kept", async ({ page, playground }) => {
  await playground.open("lcc-your-bid");
  await playground.answer("Vb", "forty two");
  await expect(playground.region("Next moves").getByRole("alert")).toContainText("more than one value");
  await expect(page.getByRole("textbox", { name: "Vb" })).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByRole("textbox", { name: "Vb" })).toHaveValue("forty two");
  await expect(page.getByRole("textbox", { name: "Vb" })).toBeFocused();
});

test("a person sees only what their agent knows, and the title gives their turn", async ({ page, playground }) => {
  await playground.open("lcc-auction", 0);
  await page.getByText("Be an agent").click();
  await playground.button("Play bob").click();
  await expect(page).toHaveTitle(/^● Your turn, bob/);
  await expect(playground.region("Editor")).toBeHidden();
  await playground.button("bob receives invite_bid(book,40) from joe").click();
  await playground.button("bob sends bid(book,41) to joe").click();
  await playground.seek();
  await expect(playground.region("Sequence")).toContainText("pat moves, unseen");
  await expect(playground.region("Sequence")).not.toContainText("sends bid(book,43)");

  await playground.button("Hand back bob").click();
  await playground.seek();
  await expect(playground.region("Stage")).toContainText("pat receives sold(book,46)");
  await expect(playground.region("Editor")).toBeVisible();
});
