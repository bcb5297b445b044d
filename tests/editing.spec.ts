import { expect, test } from "./support/playground";

test("an edit to the price changes the table and keeps the cursor", async ({ playground }) => {
  await playground.open("table1", 5);
  await playground.tab("table1.script").click();
  await playground.typeAfter("price=43", "55, 6, 3", "43, 6, 3".length);
  await expect(playground.rows().last()).toContainText("proposal=Buy(book,Joe,55)");
  await expect(playground.scrubber()).toHaveValue("5");
});

test("a broken edit is located, and keeps the last good run", async ({ page, playground }) => {
  await playground.open("table1");
  await playground.typeAfter("if #time > #timer", ")");
  await expect(playground.region("Problems")).toContainText("auction.acl:11:18");
  await expect(playground.region("Editor").locator(".cm-lintRange-error")).toHaveText(")");
  await expect(page.getByText("This is the last run that worked")).toBeVisible();
  await expect(playground.region("Stage")).toHaveCSS("filter", "grayscale(1)");
  await expect(playground.rows()).toHaveCount(7);
  await playground.button("Back").click();
  await expect(playground.rows()).toHaveCount(6);

  await playground.text().press("ControlOrMeta+z");
  await expect(playground.region("Problems")).toHaveText("Problems none");
  await expect(playground.region("Stage")).toHaveCSS("filter", "none");
});

test("each error is listed, and is found after wide characters", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write("a(p, A) :: '😀漢' => ].\na(q, B) :: x <= a(p, A) y.");
  await expect(playground.region("Problems").getByRole("listitem")).toHaveCount(2);
  await expect(playground.region("Editor").locator(".cm-lintRange-error")).toHaveText(["]", "y"]);
  await playground.button(/hello.lcc:2:25/).click();
  await page.keyboard.type("then null <- true ; ");
  await expect(playground.text()).toContainText("a(p, A) then null <- true ; y.");
});

test("files are added, renamed, deleted and brought back", async ({ page, playground }) => {
  const submitName = async (name: string) => {
    await page.getByLabel("File name").fill(name);
    await page.keyboard.press("Enter");
  };
  await playground.open("hello");
  await playground.button("Add a file").click();
  await submitName("cast.txt");
  await expect(page.getByRole("alert")).toContainText("must end in");
  await submitName("cast.scenario");
  await playground.write("agent cat plays listener.");
  await expect(playground.region("Stage")).toContainText("cat");

  await playground.button("Rename this file").click();
  await submitName("more.scenario");
  await expect(playground.tab("more.scenario")).toBeVisible();
  await playground.button("Delete this file").click();
  await expect(playground.region("Stage")).not.toContainText("cat");
  await playground.button("Recover more.scenario").click();
  await expect(playground.text()).toHaveText("agent cat plays listener.");
});

test("edits outlast a visit to another example, and can be put aside", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.typeAfter("name('Ann')", " % mine");
  await page.evaluate(() => location.assign("#example=query"));
  await expect(playground.tab("query.acl")).toBeVisible();
  await page.goBack();
  await expect(playground.text()).toContainText("% mine");
  await playground.button("Restore the original").click();
  await expect(playground.text()).not.toContainText("% mine");
  await playground.typeAfter("name('Ann')", " % later");
  await playground.button("Recover hello.lcc").click();
  await expect(playground.text()).toContainText("% mine");
});

test("the source is coloured, and markup in it stays text", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write("a(p, A) :: '<img src=x>' => a(p, A) then null.");
  await expect(playground.text().locator(".token-keyword").first()).toHaveText("then");
  await expect(playground.region("Sequence")).toContainText("'<img src=x>'");
  await expect(page.locator(".run img")).toHaveCount(0);
});
