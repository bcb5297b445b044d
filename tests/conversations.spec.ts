import { expect, test } from "./support/playground";
import { playOn, Room } from "./support/room";

test("the sequence names each message's conversation, and can show just one", async ({ page, playground }) => {
  await playground.open("invitation");
  const sequence = playground.region("Sequence");
  await expect(sequence).toContainText("in ann_1");
  await expect(sequence).toContainText("busy");
  await expect(playground.region("Stage").getByText("no role", { exact: true })).toBeVisible();
  await page.getByLabel("Conversations to show").selectOption("ann_1");
  await expect(sequence).not.toContainText("busy");
  await expect(sequence).toContainText("coming");
});

test("the table can show a sub-conversation alone", async ({ page, playground }) => {
  await playground.open("credit-check");
  await expect(playground.rows()).toHaveCount(4);
  await page.getByLabel("Conversations to show").selectOption("credit_1");
  await expect(playground.rows()).toHaveText([/query/, /approve/]);
});

test("each stage of a commitment's life leads to its row", async ({ page, playground }) => {
  await playground.open("netbill");
  const life = page.getByRole("list", { name: "Commitments" }).getByRole("listitem").filter({ hasText: "then pay" });
  await expect(life.getByRole("button")).toHaveText(["3 conditional", "4 detached", "5 discharged"]);
  await life.getByRole("button", { name: "4 detached" }).click();
  await expect(playground.scrubber()).toHaveValue("4");
});

test("a guest's new tab joins a room that is already running", { tag: "@full" }, async ({ playground }) => {
  await playground.open("invitation");
  const room = await Room.open(playground, 3);
  await playground.button("Pause").click();
  await expect(playground.region("Stage")).toContainText("Paused");
  const address = room.of("cat").page.url();
  await room.of("cat").page.close();
  await playground.button("Start again").click();
  await playOn(playground);
  await expect(playground.scrubber()).not.toHaveValue("0");
  await expect(playground.region("Stage")).not.toContainText("Completed");
  await expect((await playground.newTab(address)).region("Stage")).toContainText("Completed");
});

test("an institution with a cast and no script runs, in one page and in tabs", { tag: "@full" }, async ({
  playground,
}) => {
  await playground.open("fish-market");
  await playground.tab("fish.script").click();
  await playground.button("Delete this file").click();
  await playground.settled();
  await playground.seek();
  const length = await playground.scrubber().inputValue();
  expect(Number(length)).toBeGreaterThan(10);
  const room = await Room.open(playground, await playground.region("Stage").locator(".figure").count());
  await playOn(playground);
  await room.expectInEach(".position", `${length} / ${length}`);
});

test("an ontology gives a person a menu and a number field", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write(`type item = [clock, vase]. type price = 1..3. message offer(item, price).
    a(seller, S) :: offer(Item, Price) => a(buyer, B) <- sells(Item, Price). a(buyer, B) :: offer(_, _) <= a(seller, S).`);
  const [item, price] = [page.getByRole("combobox", { name: "Item" }), page.getByRole("spinbutton", { name: "Price" })];
  await expect(item.getByRole("option")).toHaveText(["Choose…", "clock", "vase"]);
  await expect(price).toHaveAttribute("max", "3");
  await item.selectOption("vase");
  await price.fill("2");
  await playground.button("Yes").click();
  await expect(playground.region("Sequence")).toContainText("seller sends offer(vase,2)");
});
