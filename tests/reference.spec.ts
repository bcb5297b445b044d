import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, Playground, test } from "./support/playground";
import { serveSite } from "./support/site";

const field = (page: Page) => page.getByRole("searchbox", { name: "Search the reference" });
const results = (page: Page) => page.getByRole("list", { name: "Matching sections" }).getByRole("link");
const status = (page: Page) => page.getByRole("search").getByRole("status");

test.describe("the search", () => {
  test.beforeEach(({ page, playground }) => page.goto(`${playground.address}reference.html`));

  test("lists headings before text, and Enter goes to the first", async ({ page }) => {
    await field(page).pressSequentially("DEADLINE");
    await expect(results(page).first()).toHaveAccessibleName(/^LCC Deadlines .*counts over a whole block/);
    await expect(results(page).last().locator("span mark").first()).toHaveText(/deadline/i);
    await expect(status(page)).toHaveText(/^\d+ sections match\./);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/#lcc-deadlines$/);
    await expect(page.getByRole("heading", { name: "Deadlines", exact: true })).toBeInViewport();
  });

  test("finds code, and words in any order", async ({ page }) => {
    await field(page).fill("label([P])");
    await expect(results(page).first().locator("mark")).toHaveText(["label([P])"]);
    await results(page).first().click();
    await expect(page).toHaveURL(/#lcc-finite-domains$/);
    await field(page).fill("  checks   acl ");
    await expect(results(page).first()).toHaveAttribute("href", "#acl-checks");
  });

  test("has the focus after /, is walked by the arrows, and is cleared by Escape", async ({ page }) => {
    await page.keyboard.press("/");
    await expect(field(page)).toBeFocused();
    await page.keyboard.type("deadline/1");
    await expect(field(page)).toHaveValue("deadline/1");
    await page.keyboard.press("ArrowDown");
    await expect(results(page).first()).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(field(page)).toBeFocused();
    await expect(field(page)).toHaveValue("");
    await expect(results(page)).toHaveCount(0);
    await expect(status(page)).toBeEmpty();
  });

  test("says when nothing matches, and takes markup and patterns as text", async ({ page }) => {
    for (const typed of ["<img src=x><b>bold</b>", "(.*[\\", "z+$&"]) {
      await field(page).fill(typed);
      await expect(status(page)).toHaveText(`Nothing matches “${typed}”.`);
      await expect(results(page)).toHaveCount(0);
    }
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/reference\.html$/);
    await field(page).fill("<script");
    await expect(results(page).first().locator("mark").first()).toHaveText("<script");
    await expect(page.getByRole("search").locator("script")).toHaveCount(0);
  });

  test("gives axe nothing to find, and fits 360 px", async ({ page }) => {
    for (const [colorScheme, width] of [
      ["light", 1366],
      ["dark", 360],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 740 });
      for (const typed of ["x".repeat(150), "clock"]) {
        await field(page).fill(typed);
        await expect(status(page)).toContainText("match");
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      }
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().include("nav").analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} ${target}`))).toEqual([]);
    }
  });
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the search works with no network", { tag: "@full" }, async ({ page }) => {
    const site = await serveSite();
    await new Playground(page, site.address).open("hello");
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
    site.close();
    await page.goto(`${site.address}reference.html`);
    await field(page).fill("invitations");
    await expect(results(page).first()).toHaveAttribute("href", "#lcc-invitations");
  });
});

test.describe("the theme", () => {
  const switchTheme = (page: Page) => page.evaluate("Colloquy.switchTheme()");
  const expectTheme = (page: Page, theme: string) => expect(page.locator("html")).toHaveCSS("color-scheme", theme);

  /** Opens an address, and gives the theme that was set when the body began, before which nothing is painted. */
  async function firstTheme(page: Page, address: string) {
    await page.addInitScript(() => {
      new MutationObserver((_, observer) => {
        if (!document.body) return;
        Object.assign(window, { firstTheme: document.documentElement.dataset.theme });
        observer.disconnect();
      }).observe(document, { childList: true, subtree: true });
    });
    await page.goto(address);
    return page.evaluate("window.firstTheme");
  }

  test("is remembered, and set before either page is painted", async ({ page, playground }) => {
    await playground.open("hello");
    await switchTheme(page);
    for (const name of ["reference.html", ""]) {
      expect(await firstTheme(page, playground.address + name)).toBe("dark");
      await expectTheme(page, "dark");
    }
  });

  test("is remembered when the header's button switches it", async ({ page, playground }) => {
    await playground.open("hello");
    await playground.button("Switch between light and dark").click();
    await page.reload();
    await expectTheme(page, "dark");
  });

  test("starts as the system's, and is followed by other tabs", async ({ page, playground, context }) => {
    await page.emulateMedia({ colorScheme: "dark" });
    await playground.open("hello");
    const [other, reference] = [await playground.newTab(), await context.newPage()];
    await reference.goto(`${playground.address}reference.html`);
    const expectAll = (theme: string) => Promise.all([page, other.page, reference].map((it) => expectTheme(it, theme)));
    await expectAll("light dark");
    await switchTheme(page);
    await expectAll("light");
    await switchTheme(other.page);
    await expectAll("dark");
    await page.evaluate(() => localStorage.setItem("colloquy.theme", "pink"));
    await expectTheme(reference, "light dark");
  });

  test("gives way to an embed's own", async ({ page, playground, context }) => {
    await playground.open("hello");
    await switchTheme(page);
    const [own, plain] = [await context.newPage(), await context.newPage()];
    expect(await firstTheme(own, `${playground.address}?embed&theme=light#example=hello`)).toBe("light");
    expect(await firstTheme(plain, `${playground.address}?embed#example=hello`)).toBe("dark");
    await own.evaluate(() =>
      addEventListener(
        "storage",
        ({ key, newValue }) => key === "colloquy.theme" && Object.assign(window, { heard: newValue }),
      ),
    );
    await switchTheme(page);
    await switchTheme(page);
    await expect.poll(() => own.evaluate("window.heard")).toBe("dark");
    await expectTheme(own, "light");
  });

  test("still switches with storage denied, and the search still works", async ({ page, playground }) => {
    await page.addInitScript(() => {
      const deny = () => {
        throw new DOMException("denied", "SecurityError");
      };
      Object.defineProperty(window, "localStorage", { get: deny });
    });
    await playground.open("hello");
    for (const theme of ["dark", "light"]) {
      await switchTheme(page);
      await expectTheme(page, theme);
    }
    await page.goto(`${playground.address}reference.html`);
    await field(page).fill("clock");
    await expect(results(page).first()).toBeVisible();
  });
});
