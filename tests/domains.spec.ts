import { expect, test } from "./support/playground";
import { playOn, Room } from "./support/room";

test("a price narrows in the Agents view", async ({ page, playground }) => {
  await playground.open("lcc-haggle", 1);
  await playground.tab("Agents").click();
  const [bea, sam] = [page.getByRole("article", { name: "bea" }), page.getByRole("article", { name: "sam" })];
  await expect(bea).toContainText(/Domains\s*P in 1\.\.100/);
  await expect(sam).toContainText("offer(bicycle,P in 1..100) from bea");
  await playground.seek(5);
  await expect(bea).toContainText(/Domains\s*P in 71\.\.88/);
  await expect(sam).toContainText(/Domains\s*P in 71\.\.100/);
  await playground.button("To the end").click();
  await expect(sam).toContainText("sold(bicycle,75)");
  await expect(sam).not.toContainText("Domains");
});

test("a link replays the value that a person chose", async ({ playground }) => {
  await playground.open("lcc-haggle", 8);
  await playground.button("bea sends deal(85) to sam").click();
  await playground.button("To the end").click();
  const reader = await playground.newTab(await playground.share());
  await expect(reader.region("Stage")).toContainText("sold(bicycle,85)");
});

test("in a room, a letter carries its domain", async ({ page, playground }) => {
  const room = await Room.openAt(playground, "lcc-haggle", 2, 3);
  await expect(room.of("sam").region("This tab's agents")).toContainText("P in 71..100");
  await playground.button("Open the envelope").click();
  await expect(page.getByRole("dialog")).toContainText("counter(P in 71..100)");
  await playground.button("Close").click();
  await playOn(playground);
  await room.expectInEach(".stage", /sold\(bicycle,75\).*Completed/);
});

test("by Method 2, a clause travels with its constraints", { tag: "@full" }, async ({ page, playground }) => {
  const room = await Room.openAt(playground, "lcc-haggle", 2, 0);
  await page.getByLabel("Method 2").click();
  await expect(page.getByRole("list", { name: "Who is present" })).toContainText("clause store");
  await playground.button("Step").click();
  await playground.button("Open the envelope").click();
  await expect(page.getByRole("dialog").locator(".clause")).toContainText("where [P in 1..100]");
  await playground.button("Close").click();
  await playOn(playground);
  await room.expectInEach(".stage", /sold\(bicycle,75\).*Completed/);
});
