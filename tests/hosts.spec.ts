/** What static hosts do to a site, and what other systems and browsers need of it. */

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, Playground, test } from "./support/playground";
import { type Quirk, serveSite } from "./support/site";

async function firstVisit(page: Page, quirk: Quirk) {
  const site = await serveSite("dist", quirk);
  const playground = new Playground(page, site.address);
  await playground.open("hello");
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  return { site, playground };
}

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("on a host that drops .html and adds to each page, the reference works offline", { tag: "@full" }, async ({
    page,
  }) => {
    const { site } = await firstVisit(page, ({ url = "" }, response) => {
      const name = url.endsWith("/") ? "index" : /\/(reference)$/.exec(url)?.[1];
      if (name)
        response.writeHead(200, { "Content-Type": "text/html" }).end(`${readFileSync(`dist/${name}.html`)}<!-- -->`);
      else if (url.endsWith(".html")) response.writeHead(308, { Location: url.replace(/\.html$/, "") }).end();
      return response.headersSent;
    });
    site.close();
    for (const name of ["reference.html", "reference"]) {
      await page.goto(`${site.address}${name}#lcc-steps`);
      await expect(page).toHaveTitle("Reference · Colloquy");
    }
  });

  for (const hasDraft of [false, true]) {
    test(`a visitor follows a site that has moved, ${hasDraft ? "with their work" : "at once"}`, async ({
      address,
      page,
    }) => {
      let hasMoved = false;
      const { site, playground } = await firstVisit(page, ({ url = "" }, response) => {
        if (hasMoved) response.writeHead(301, { Location: new URL(url, address).href }).end();
        return hasMoved;
      });
      if (hasDraft) await playground.typeAfter("name('Ann')", " % mine");
      hasMoved = true;
      await page.goto(`${site.address}?again#example=query`, { waitUntil: "commit" });
      if (hasDraft) expect((await playground.download("Download them and go")).buffer.toString()).toContain("% mine");
      await expect(page).toHaveURL(`${address}?again#example=query`);
      site.close();
    });
  }
});

test("a Mac is shown its own keys, and its key for Format types nothing", async ({ page, playground }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  await playground.open("hello");
  await playground.assisted();
  await playground.text().press("Meta+a");
  await page.keyboard.insertText("a(p,A)::null.");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", {
    type: "keyDown",
    modifiers: 9,
    code: "KeyF",
    key: "Ï",
    text: "Ï",
    windowsVirtualKeyCode: 70,
  });
  await expect(playground.text()).toHaveText("a(p, A) :: null.");
  for (const [menu, key] of [
    ["Code", "⇧ ⌥ F"],
    ["Help", "⌘ Return"],
  ] as const) {
    await playground.button(menu).click();
    await expect(page.locator(":popover-open")).toContainText(key);
    await expect(page.locator(":popover-open")).not.toContainText("Ctrl");
    await page.keyboard.press("Escape");
  }
});

test("a browser that is too old is told so, in the words of the README", async ({ page, playground }) => {
  await playground.open("hello");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.addInitScript(() => Reflect.set(CSS, "supports", () => false));
  await page.reload();
  await playground.settled();
  const oldest = /needs (.*)\.$/.exec(await page.getByRole("alert").innerText())?.[1];
  expect(readFileSync("README.md", "utf8").replaceAll("\n", " ")).toContain(oldest ?? "a notice");
});

test.describe(() => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } });

  test("on a touch screen no field's text is under 16 px", async ({ page, playground }) => {
    await playground.open("lcc-your-bid");
    await playground.text().waitFor();
    await playground.button("Share").click();
    await page.getByRole("dialog").waitFor();
    const fields = page.locator("input, select, textarea, .cm-content");
    const sizes = await fields.evaluateAll((all) => all.map((it) => Number.parseFloat(getComputedStyle(it).fontSize)));
    expect([sizes.length > 10, Math.min(...sizes)]).toEqual([true, 16]);
  });
});

test("every library in the notices has a licence's text", () => {
  const [list = "", ...texts] = readFileSync("dist/third-party-notices.txt", "utf8").split(/^===== Text \d+ =====$/m);
  const entries = list.trim().split("\n\n").slice(1);
  expect(entries.filter((entry) => !/Texts: \d/.test(entry))).toEqual([]);
  const number = /Texts: (\d+)/.exec(entries.find((entry) => entry.startsWith("yew ")) ?? "")?.[1];
  expect(texts[Number(number) - 1]).toContain("Permission is hereby granted");
});
