import { readFileSync } from "node:fs";
import { expect, type Playground, test } from "./support/playground";

async function editHello(playground: Playground, comment: string) {
  await playground.open("hello");
  await playground.typeAfter("name('Ann')", ` % ${comment}`);
  await expect(playground.text()).toContainText(comment);
}

/** What a new tab finds under My projects: the comment that each draft has. */
async function savedComments(playground: Playground) {
  const tab = await playground.newTab();
  const links = await tab.drafts();
  await expect(links.first()).toBeVisible();
  const comments: string[] = [];
  for (const address of await links.evaluateAll((links: HTMLAnchorElement[]) => links.map((link) => link.href))) {
    const draft = await playground.newTab(address);
    comments.push(
      (await draft.text().locator(".cm-line", { hasText: "name('Ann')" }).innerText()).split("% ")[1] ?? "",
    );
  }
  return comments.sort();
}

test("an edit outlasts a reload, and typing adds no history", async ({ page, playground }) => {
  await playground.open("hello", 2);
  const entries = await page.evaluate(() => history.length);
  await playground.typeAfter("name('Ann')", " % mine");
  await playground.tab("Agents").click();
  await expect(playground.region("Agents")).toBeVisible();
  await page.reload();
  await expect(playground.text()).toContainText("% mine");
  await expect(playground.scrubber()).toHaveValue("2");
  await expect(playground.region("Agents")).toBeVisible();
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("Back and Forward return to each project as it was left", async ({ page, playground }) => {
  await editHello(playground, "mine");
  await playground.paste("#example=table1");
  await expect(playground.tab("auction.acl")).toBeVisible();
  await playground.settled();
  await playground.seek(5);
  await playground.button(/clock moves to 40/).click();
  await expect(playground.scrubber()).toHaveValue("6");
  await page.evaluate(() => history.back());
  await expect(playground.text()).toContainText("% mine");
  await page.evaluate(() => history.forward());
  await expect(playground.region("Stage")).toContainText("time 40");
  await expect(playground.button("Forget my moves")).toBeVisible();

  await playground.button("Examples").click();
  await page.getByRole("link", { name: "An English auction" }).click();
  await expect(playground.button("Pause")).toBeVisible();
  await expect(playground.button("Forget my moves")).toHaveCount(0);
});

test("opening the example or a draft's own link again overwrites nothing", async ({ playground }) => {
  await editHello(playground, "first");
  const link = await playground.share();
  await playground.paste("#example=hello");
  await expect(playground.text()).not.toContainText("first");
  await playground.typeAfter("name('Ann')", " % second");
  await playground.paste(link);
  await expect(playground.text()).toContainText("first");
  await playground.typeAfter("name('Ann')", " again");
  expect(await savedComments(playground)).toEqual(["first", "first again", "second"]);
});

test("two tabs on one draft keep both versions", async ({ page, playground }) => {
  await editHello(playground, "both");
  const other = await playground.newTab(await page.evaluate(() => location.href));
  await other.typeAfter("name('Ann')", " right");
  await page.bringToFront();
  await playground.typeAfter("name('Ann')", " left");
  await expect(page.getByText("has changed this project")).toBeVisible();
  expect(await savedComments(playground)).toEqual(["both left", "both right"]);
});

test("a draft is renamed, deleted, brought back and opened", async ({ page, playground }) => {
  await editHello(playground, "mine");
  const drafts = await playground.drafts();
  await playground.button("Rename Hello").click();
  await page.getByLabel("Project name").fill("<b>Week 1</b>");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "<b>Week 1</b>" })).toBeVisible();
  await expect(drafts).toBeFocused();
  await playground.button("Delete <b>Week 1</b>").click();
  await expect(drafts).toHaveCount(0);
  await expect(playground.tab("auction.acl")).toBeVisible();
  await expect(playground.button("Undo deleting <b>Week 1</b>")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(drafts).toHaveCount(1);
  await page.reload();
  await (await playground.drafts()).filter({ hasText: "Week 1" }).click();
  await expect(playground.text()).toContainText("% mine");
});

test("a double click on Delete does one thing, which can be undone", async ({ browserName, playground }) => {
  test.skip(browserName === "firefox", "Its driver sends a double click as two single ones.");
  await editHello(playground, "first");
  await editHello(playground, "second");
  await playground.drafts();
  await playground.button("Delete Hello (2)").dblclick();
  expect(await savedComments(playground)).toEqual(["first"]);
  await expect(playground.button("Undo deleting Hello (2)")).toBeVisible();
});

test("the golden draft opens, and another browser's draft is explained", async ({ page, playground }) => {
  await page.goto(`${playground.address}#draft=old`);
  await expect(page.getByText("a draft that is not in this browser")).toBeVisible();
  await page.evaluate(
    (draft) => localStorage.setItem("colloquy.draft.old", draft),
    readFileSync("tests/golden/draft.json", "utf8"),
  );
  await page.reload();
  await expect(playground.region("Stage")).toContainText("offer('茶 😀')");
  await expect(playground.button("Recover old.lcc")).toBeVisible();
});

test("with storage denied, the page says so and all else works", async ({ page, playground }) => {
  await page.addInitScript(() => {
    const deny = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: deny });
  });
  await editHello(playground, "mine");
  await expect(page.getByRole("alert")).toContainText("Not saving");
  await playground.paste("#example=query");
  await expect(playground.tab("query.acl")).toBeVisible();
  await (await playground.drafts()).filter({ hasText: "Not saved" }).click();
  await expect(playground.text()).toContainText("% mine");
  await expect((await playground.newTab(await playground.share())).text()).toContainText("% mine");
});

test("with storage full, the page says so until there is room", async ({ page, playground }) => {
  await playground.open("hello");
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size > 0; count++) {
      try {
        localStorage.setItem(`filler${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await playground.typeAfter("name('Ann')", " % mine");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.evaluate(() => localStorage.clear());
  await page.keyboard.type("!");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await savedComments(playground)).toEqual(["mine!"]);
});

test("an edit is saved even while the browser holds timers back", async ({ page, playground }) => {
  await playground.open("hello");
  await page.evaluate(() => {
    // Every render then seems slow, which is when Yew leaves the rest of its work to a timer.
    let time = Date.now();
    Date.now = () => (time += 20);
    Reflect.set(window, "setTimeout", () => 0);
  });
  await playground.typeAfter("name('Ann')", " % mine");
  await page.reload();
  await expect(playground.text()).toContainText("% mine");
});
