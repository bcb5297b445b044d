import { expect, type Playground, test } from "./support/playground";

const stage = (playground: Playground) => playground.region("Stage");
const tour = (playground: Playground) => playground.page.getByRole("group", { name: "Tour" });

async function writeProject(playground: Playground, text: string) {
  await playground.open("hello");
  await playground.assisted();
  await playground.write(text);
  await playground.settled();
}

test("the front page is a tour of five stops, which ends by telling who bought what", async ({ playground }) => {
  await playground.page.goto(playground.address);
  await playground.page.getByRole("combobox", { name: "Speed" }).selectOption("16×");
  for (const words of ["Joe is auctioning a book", "Bob accepts 40", "Pat accepts 43", "nobody has accepted 46"]) {
    await expect(tour(playground)).toContainText(words);
    await playground.button("Go on").click();
  }
  await expect(tour(playground)).toContainText("5 of 5 Pat buys the book from Joe for 43");
  await expect(stage(playground)).toContainText("To pay 43");
});

test("the suggested edit says what it changed, and marks it in sight", async ({ playground }) => {
  await playground.page.goto(playground.address);
  await expect(tour(playground)).toContainText("1 of 5");
  await playground.tab("table1.script").click();
  await playground.caretOn("price=43", 8);
  await playground.page.keyboard.press("Backspace");
  await playground.page.keyboard.type("5");
  await expect(playground.page.getByText("“To pay” ends as 45, not 43.")).toBeVisible();
  await expect(playground.rows().filter({ hasText: "changed" }).first()).toBeInViewport();
  await expect(stage(playground)).toContainText("Do I hear 45?");
});

test("a link keeps the choice of notation", async ({ playground }) => {
  await playground.page.goto(`${playground.address}#example=table1`);
  await playground.settled();
  await playground.seek(5);
  const [inWords, inNotation] = ["Joe wants to know whether Pat intends to buy", "D Joe K Joe I {Pat}"];
  await expect((await playground.newTab(await playground.share())).region("Social state")).toContainText(inWords);
  await playground.page.getByLabel("Notation").check();
  await expect((await playground.newTab(await playground.share())).region("Social state")).toContainText(inNotation);
});

test("an author's words stay text", async ({ playground }) => {
  const markup = "<img src=x>";
  await writeProject(
    playground,
    `a(p, A) :: hi => a(q, B). a(q, B) :: hi <= a(p, A). agent ann plays p. agent ben plays q.
     phrase hi :: "${markup}". show badge("${markup}") on ann :: true. caption 1 :: "${markup}".`,
  );
  await playground.seek(1);
  await expect(tour(playground)).toContainText(markup);
  await expect(stage(playground).locator(".badge.own")).toHaveText(markup);
  await expect(playground.page.locator(".run img")).toHaveCount(0);
});

test("thirty agents are all in sight, and no name covers another", async ({ playground }) => {
  await playground.page.setViewportSize({ width: 1366, height: 768 });
  await writeProject(
    playground,
    `a(p, A) :: hi => a(q, All) <- peers(q, All). a(q, B) :: hi <= a(p, A). agent ann plays p. agents 29 play q.`,
  );
  await playground.seek(1);
  const names = stage(playground).locator(".figure strong");
  await expect(names).toHaveCount(30);
  await expect(names.last()).toBeInViewport({ ratio: 1 });
  await expect(stage(playground).locator(".letter")).toHaveCount(29);
  const overlaps = await names.evaluateAll((all) => {
    const boxes = all.map((name) => name.getBoundingClientRect());
    const meet = (a: DOMRect, b: DOMRect) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((one) => boxes.some((other) => one !== other && meet(one, other))).length;
  });
  expect(overlaps).toBe(0);
});

test("on a phone, a line down a ring's side goes round the words in its way", async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await playground.open("leader-election", 9);
  const line = await stage(playground).locator(".flight .line").boundingBox();
  const words = await stage(playground).locator(".figure > div").first().boundingBox();
  expect(line?.x).toBeLessThan(words?.x ?? 0);
});

test("a crowd that has been played looks as it does when drawn afresh", async ({ playground }) => {
  await writeProject(
    playground,
    `a(p, A) :: hi => a(q, All) <- peers(q, All). a(q, B) :: hi <= a(p, A) then ho => a(p, A).
     agent ann plays p. agents 29 play q.`,
  );
  await playground.seek(0);
  for (let step = 0; step < 7; step++) await playground.button("Step").click();
  await expect(playground.scrubber()).toHaveValue("7");
  const parts = (it: Playground) =>
    stage(it)
      .locator(".figure, .letter, .trail, .flight")
      .evaluateAll((all) => all.map((part) => part.outerHTML).sort());
  const fresh = await playground.newTab(await playground.share());
  await expect(stage(fresh).locator(".letter")).toHaveCount(23);
  await expect.poll(() => parts(playground)).toEqual(await parts(fresh));
});

test("the presenter's mode has large type, and steps with a clicker's keys", async ({ playground }) => {
  const { page } = playground;
  await page.setViewportSize({ width: 1920, height: 1080 });
  await playground.open("lcc-auction", 1);
  await playground.button("Present").click();
  await expect(playground.region("Editor")).toBeHidden();
  expect(await stage(playground).evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize))).toBeGreaterThan(
    28,
  );
  for (const key of ["PageDown", "PageDown", "PageUp"]) await page.keyboard.press(key);
  await expect(playground.scrubber()).toHaveValue("2");
  await page.keyboard.press("Escape");
  await expect(playground.region("Editor")).toBeVisible();
  await expect(playground.button("Present")).toBeFocused();
});

test("the gallery opens on ten examples with pictures", async ({ playground }) => {
  await playground.open("hello");
  await playground.button("Examples").click();
  const gallery = playground.page.getByRole("navigation", { name: "Examples" });
  await expect(gallery.getByRole("link")).toHaveCount(10);
  await expect(gallery.locator("img").first()).toHaveJSProperty("naturalWidth", 800);
  await playground.button("Show all").click();
  await expect(gallery.getByRole("link", { name: "Hello" })).toBeVisible();
});

test("the animation moves, and stands at its end under reduced motion", async ({ playground, context }) => {
  await playground.open("table1");
  await playground.button("Share").click();
  const { buffer } = await playground.download("Animation");
  const page = await context.newPage();
  await page.setContent(buffer.toString());
  await expect(page.getByText("Step 1 of 10", { exact: true })).toBeVisible();
  await expect(page.getByText("Step 2 of 10")).toBeVisible();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.getByText("Step 10 of 10")).toBeVisible();
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});
