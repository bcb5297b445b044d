import { readFileSync } from "node:fs";
import { colloquy } from "./support/command";
import { expect, test } from "./support/playground";

const golden = JSON.parse(readFileSync("tests/golden/links.json", "utf8"));
const TABS = { whole_state: "Social state", sequence: "Sequence", agents: "Agents", scenes: "Scenes" };

test("a link opens the project, the seed, the moves, the cursor and the view", async ({ page, playground }) => {
  await playground.open("lcc-auction", 3);
  await playground.typeAfter("% Robertson", " é漢😀");
  await playground.button("Options").click();
  await page.getByLabel("Agents move at random").check();
  await page.keyboard.press("Escape");
  await playground.seek(3);
  await playground.region("Next moves").locator(".move:not(.planned)").first().click();
  await expect(playground.scrubber()).toHaveValue("4");
  await playground.button("Step").click();
  await playground.tab("Agents").click();
  await expect(playground.region("Agents")).toBeVisible();
  await playground.settled();
  const [run, link] = [await page.locator(".run").textContent(), await playground.share()];
  expect(link).toMatch(/\/courses\/agents\/#project=[0-9A-Za-z]+$/);

  await page.evaluate(() => localStorage.clear());
  const reader = await playground.newTab(link);
  await expect(reader.page.locator(".run")).toHaveText(run ?? "");
  await expect(reader.text()).toContainText("é漢😀");
  await expect(reader.button("Play")).toBeVisible();
  expect(await reader.share()).toBe(link);
});

test("an unedited example is shared by its name", async ({ page, playground }) => {
  await playground.open("table1", 5);
  await page.getByLabel("Notation").uncheck();
  const link = await playground.share();
  expect(link).toMatch(/#example=table1&moves=[0-9A-Za-z]{1,120}$/);
  await expect((await playground.newTab(link)).scrubber()).toHaveValue("5");
  await page.bringToFront();
  await playground.button("Share").click();
  await page.getByLabel("Play from the start").check();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(`${playground.address}#example=table1`);
});

test("each golden link opens at its moment", async ({ page, playground }) => {
  await playground.open("hello");
  for (const { link, moment } of golden.filter(({ moment }: (typeof golden)[0]) => !moment.plays)) {
    await playground.paste(link);
    const position = [moment.cursor, moment.length].map((count) => count.toLocaleString("en")).join(" / ");
    await expect(page.locator(".position")).toHaveText(position);
    await expect(playground.region("Stage")).toContainText(moment.subject);
    // "social" is what a link leaves unsaid: the project's first view.
    const first = page.getByRole("tablist", { name: "Views" }).getByRole("tab").first();
    const view = moment.view === "social" ? first : playground.tab(TABS[moment.view as keyof typeof TABS]);
    for (const tab of [playground.tab(moment.file), view]) await expect(tab).toHaveAttribute("aria-selected", "true");
  }
});

test("the command's link plays from the start", async ({ page, playground }) => {
  await page.goto(colloquy("share", "--base", playground.address, "examples/query").trim());
  await expect(playground.rows()).toHaveCount(2);
  await expect(playground.region("Stage")).toContainText("Completed");
});

test("an edit keeps a file's line ends and byte-order mark, and errors are still found", async ({
  playground,
}, info) => {
  await playground.page.goto(playground.address + golden[0].link);
  await playground.tab("thé.lcc").click();
  await playground.typeAfter("a(guest, B) ::", " ]");
  await expect(playground.region("Editor").locator(".cm-lintRange-error")).toHaveText("]");
  colloquy("unshare", await playground.share(), "--into", info.outputPath());
  expect(readFileSync(info.outputPath("thé.lcc"), "utf8")).toBe(`${golden[0].files[0].text} ]`);
});

test("a link that cannot open says why, and leaves the work alone", async ({ page, playground }) => {
  const { link } = golden[0];
  await playground.open("hello");
  await playground.typeAfter("name('Ann')", " % mine");
  for (const [bad, words] of [
    [link.slice(0, -1), "cut short"],
    [`${link.slice(0, 99)}QQQ${link.slice(102)}`, "damaged"],
    [link.replace(/x\d+x/, "x99000000x"), "too large"],
    [link.replace("=1x", "=2x"), "newer release"],
  ]) {
    await playground.paste(bad);
    await expect(page.locator(".notice")).toContainText(words);
    await expect(playground.text()).toContainText("% mine");
  }
  await expect(await playground.drafts()).toHaveCount(1);
});

test("a long link comes with a warning and the offer of a file", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.button("Share").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveCount(0);
  await playground.button("Close").click();
  await playground.write(
    `${Array.from({ length: 400 }, (_, count) => `% ${Math.sqrt(count)}`).join("\n")}\na(p, A) :: null.`,
  );
  await playground.button("Share").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cut a link after 2,000");
  await expect(playground.button("Download it as a file")).toBeVisible();
});
