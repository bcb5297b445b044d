import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, type Playground, test } from "./support/playground";
import { Room } from "./support/room";

type Look = (view: string, page?: Page) => Promise<void>;

/** Each goes through some views, and has each looked at. */
const TOURS: Record<string, (playground: Playground, look: Look) => Promise<void>> = {
  async "a run, and the menus"(playground, look) {
    await playground.open("table1-as-printed");
    await look("the social state");
    await playground.seek(5);
    for (const view of ["Sequence", "Agents"]) {
      await playground.tab(view).click();
      await expect(playground.region(view)).toBeVisible();
      await look(view);
    }
    for (const menu of ["Examples", "My projects", "Options", "Help", "Code", "Choose who plays", "Share"]) {
      await playground.button(menu).click();
      await look(menu);
      await playground.page.keyboard.press("Escape");
    }
  },
  async "the tour, a hub and the presenter's mode"(playground, look) {
    await playground.page.goto(playground.address);
    await expect(playground.button("Go on")).toBeVisible();
    await playground.seek();
    await look("the tour's last stop");
    await playground.tab("table1.script").click();
    await playground.typeAfter("time 41", "2", 1);
    await expect(playground.page.getByText("Your edit changed")).toBeVisible();
    await look("an edit's effect");
    await playground.open("contract-net", 7);
    await look("a hub with ties");
    await playground.page.evaluate(() => document.documentElement.toggleAttribute("data-presenting"));
    await look("presenting");
  },
  async "problems and questions"(playground, look) {
    await playground.open("lcc-your-bid");
    await look("a question");
    await playground.open("lcc-low-bids");
    await playground.page.getByText("Why not…?").click();
    await look("a deadlock");
    await playground.assisted();
    await playground.write("a(p, P) :: hello => a(qq, Q) then");
    await expect(playground.region("Problems")).toContainText("error");
    await look("a stale run");
  },
  async "an institution, and diagrams @full"(playground, look) {
    await playground.open("fish-market", 20);
    await expect(playground.region("Scenes").locator("svg").first()).toBeVisible();
    await look("scenes");
    await playground.open("lcc-auction");
    await playground.button("Diagram").click();
    await expect(playground.region("Diagrams").locator("svg")).toBeVisible();
    await look("a diagram");
  },
  async "analyses @full"(playground, look) {
    await playground.open("charged-twice");
    await playground.button("Verify").click();
    await expect(playground.region("Verification").locator(".plot svg").first()).toBeVisible();
    await look("verdicts");
    await playground.typeAfter("%", "x");
    await look("stale verdicts");
    await playground.open("share-by-lot");
    await playground.button("Simulate").click();
    await expect(playground.region("Simulation")).toContainText("1,000 runs, in");
    await expect(playground.region("Simulation").locator(".plot button").first()).toBeVisible();
    await look("a simulation");
  },
  async "a lesson, and an exercise's author @full"(playground, look) {
    await playground.openLesson("deadlock");
    await playground.page.getByText("Solution", { exact: true }).click();
    await playground.button("Check my answer").click();
    await expect(playground.region("Stage")).toContainText("Counterexample");
    await look("a failure");
    await playground.button(/^Lesson/).click();
    await look("the contents");
    await playground.button("My projects").click();
    await playground.button("Write an exercise").click();
    await expect(playground.button("Check the starter")).toBeVisible();
    await look("the author's desk");
  },
  async "a room @full"(playground, look) {
    await playground.open("hello");
    const room = await Room.open(playground, 2);
    await room.expectInEach(".stage", "Completed");
    for (const { page } of room.all()) await look("a tab", page);
  },
  async "an embed"(playground, look) {
    await playground.page.goto(`${playground.address}?embed#lesson=table1`);
    await expect(playground.button("Check my answer")).toBeVisible();
    await playground.settled();
    await look("an embed");
  },
  async "the reference @full"(playground, look) {
    await playground.page.goto(`${playground.address}reference.html`);
    await look("the reference");
  },
};

// A scan takes seconds, so the quick tests make only the narrow one.
const IS_FULL = Boolean(process.env.COLLOQUY_FULL);

// The first is what a laptop's screen comes to at 200%.
const NARROW = [
  { width: 683, height: 384 },
  { width: 360, height: 740 },
];

for (const [name, tour] of Object.entries(TOURS)) {
  test(`axe finds nothing, and nothing overflows, in ${name}`, async ({ page: first, playground }) => {
    test.setTimeout(300_000);
    await tour(playground, async (view, page = first) => {
      const wide = page.viewportSize() ?? { width: 0, height: 0 };
      const scan = async (manner: string) => {
        // Colours are judged once they have stopped changing.
        await page.waitForFunction(() => document.getAnimations().every(({ playState }) => playState !== "running"));
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.slice(0, 3).map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
        );
        expect.soft(found, `${view}, ${manner}`).toEqual([]);
      };
      await page.bringToFront();
      for (const colorScheme of IS_FULL ? (["dark", "light"] as const) : []) {
        await page.emulateMedia({ colorScheme });
        await scan(colorScheme);
      }
      for (const size of NARROW) {
        await page.setViewportSize(size);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(size.width);
      }
      await scan("at 360 px");
      await page.setViewportSize(wide);
    });
  });
}

test("a lesson is passed with the keyboard alone, and steps and marks are announced", async ({ page, playground }) => {
  const tabTo = async (name: string, key = "Tab") => {
    const focused = page.locator(":focus").and(page.getByText(name, { exact: true }));
    for (let presses = 0; presses < 40 && !(await focused.count()); presses++) await page.keyboard.press(key);
    await expect(focused).toHaveCount(1);
    await page.keyboard.press("Enter");
  };
  await playground.open("hello", 0);
  await page.keyboard.press("ArrowRight");
  await expect(playground.region("Stage").locator("[aria-live=polite]")).toContainText("ann sends");
  await tabTo("Tutorial", "Shift+Tab");
  await expect(playground.panel().getByRole("heading", { level: 2 })).toBeFocused();
  await tabTo("Solution");
  await tabTo("Put this in the editor");
  await tabTo("Check my answer", "Shift+Tab");
  await expect(playground.panel().getByRole("status")).toContainText("Passed");
});
