import { readLessons } from "../web/site/lessons";
import { expect, test } from "./support/playground";

for (const reducedMotion of ["no-preference", "reduce"] as const) {
  test(`a first visit plays Table 1 to its last row, with motion ${reducedMotion}`, {
    tag: reducedMotion === "reduce" ? "@full" : [],
  }, async ({ page, playground }) => {
    await page.emulateMedia({ reducedMotion });
    await page.goto(playground.address);
    await expect(playground.button("Pause")).toBeVisible();
    const moved = await page.evaluateHandle(() => {
      const seen = new Set<Animation>();
      const note = () =>
        document
          .querySelector(".carried")
          ?.getAnimations()
          .map((it) => seen.add(it));
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
      return seen;
    });
    for (let stop = 1; stop < 5; stop++) {
      await expect(page.getByRole("group", { name: "Tour" })).toContainText(new RegExp(`^${stop} of 5`));
      await playground.button("Go on").click();
    }
    await expect(playground.rows()).toHaveCount(7);
    await expect(playground.rows().last()).toContainText("Joe is committed to sell the book to Pat for 43");
    await expect(playground.rows().last()).toBeInViewport();
    await expect(playground.button("Play")).toBeVisible();
    expect(await moved.evaluate((seen) => seen.size > 0)).toBe(reducedMotion !== "reduce");
  });
}

test("every example opens from the menu and runs", async ({ page, playground }) => {
  const endings = {
    "Table 1 as printed": "Completed",
    "A query": "Completed",
    "An auction in LCC": "Completed",
    "Low bids deadlock the auction": "Deadlock",
    "Your bid": "Needs input",
    "KQML's tell": "Completed",
    Hello: "Completed",
    "An English auction": "Completed",
  };
  await page.goto(playground.address);
  for (const [title, ending] of Object.entries(endings)) {
    await playground.button("Examples").click();
    await page.getByRole("searchbox").fill(title);
    await page.getByRole("link", { name: title }).click();
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
    await playground.settled();
    await playground.seek();
    await expect(playground.region("Stage")).toContainText(ending);
    await expect(playground.region("Problems")).toHaveText("Problems none");
  }
});

test("the front page's title, sentence and rules can be read before any wasm comes", async ({ page, playground }) => {
  await page.route("**/*.{wasm,bin}", () => {});
  await page.goto(playground.address, { waitUntil: "domcontentloaded" });
  await expect(page.getByRole("heading", { name: "An English auction" })).toBeVisible();
  await expect(page.getByText("Joe auctions a book")).toBeVisible();
  await expect(page.getByText("converse-function")).toBeVisible();

  await page.goto("about:blank");
  await page.goto(`${playground.address}#example=hello`, { waitUntil: "domcontentloaded" });
  await expect(page.getByText("Colloquy is loading")).toBeVisible();
  await expect(page.getByText("Joe auctions a book")).toBeHidden();
});

test("a run waits for neither the editor nor the tools", async ({ page, playground }) => {
  await page.route(/\/(editor|tools)-/, () => {});
  await playground.open("hello");
  await expect(playground.region("Stage")).toContainText("Completed");
  await expect(playground.region("Editor")).toContainText("name('Ann')");
  await expect(playground.text()).toHaveCount(0);
});

test("an embed of a stage fetches the page and the engine, and no more", async ({ page, playground }) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await page.goto(`${playground.address}?embed&panes=stage&autoplay#example=hello`);
  await expect(playground.region("Stage")).toContainText("Completed");
  expect(fetched).toContainEqual(expect.stringMatching(/engine-.*(wasm|bin)/));
  expect(fetched.filter((address) => /\/(editor|tools|assist|layout|service-worker)/.test(address))).toEqual([]);
});

test("an unknown example is named, and the first one opens", async ({ page, playground }) => {
  await playground.open("nonesuch");
  await expect(page.getByText("There is no example called “nonesuch”")).toBeVisible();
  await expect(playground.rows()).toHaveCount(7);
});

for (const example of ["table1", "lcc-auction"]) {
  test(`at 360 px the panes of ${example} fit, one below another`, async ({ page, playground }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await playground.open(example);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    let bottom = 0;
    for (const name of ["Stage", example === "table1" ? "Social state" : "Sequence", "Next moves", "Editor"]) {
      const box = await playground.region(name).boundingBox();
      expect(box?.y, name).toBeGreaterThanOrEqual(bottom - 1);
      bottom = (box?.y ?? 0) + (box?.height ?? 0);
    }
  });
}

test("at 360 px the notice that there is no run leaves the files in sight", async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${playground.address}#example=figure7-as-printed`);
  const notice = page.getByText("The run will appear once the errors are mended.");
  await expect(notice).toBeVisible();
  const bottom = await notice.evaluate((it) => it.getBoundingClientRect().bottom);
  expect((await playground.tab("auction.acl").boundingBox())?.y).toBeGreaterThanOrEqual(bottom);
});

test("the examples are browsed by language, by topic and by words", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.button("Examples").click();
  const found = page.getByRole("navigation", { name: "Examples" }).getByRole("link");
  await playground.button("Show all").click();
  await expect.poll(() => found.count()).toBeGreaterThanOrEqual(20);
  await playground.button("Institution").click();
  await playground.button("Auctions").click();
  await expect(found.filter({ hasText: "An auction in LCC" })).toHaveCount(0);
  await page.getByRole("searchbox").fill("FISH noriega");
  await expect(found).toHaveCount(1);
  await playground.button("ACL").click();
  await expect(found).toHaveCount(0);
  await playground.button("ACL").click();
  await found.click();
  await expect(page).toHaveURL(/#example=fish-market$/);
});

test("every link in the reference leads to a heading or a file", async ({ page, playground, request }) => {
  await page.goto(`${playground.address}reference.html`);
  const links = await page.locator("a").evaluateAll((links) => links.map((link) => link.getAttribute("href") ?? ""));
  const taught = readLessons().flatMap(({ text }) => text.match(/(?<=reference\.html)#[\w-]+/g) ?? []);
  const ids = await page.locator("[id]").evaluateAll((headings) => headings.map(({ id }) => `#${id}`));
  expect([...links, ...taught].filter((link) => link.startsWith("#") && !ids.includes(link))).toEqual([]);
  for (const path of new Set(links.filter((link) => !/^(#|https:)/.test(link)).map((link) => link.split("#")[0])))
    expect((await request.get(playground.address + path)).ok(), path).toBe(true);
});
