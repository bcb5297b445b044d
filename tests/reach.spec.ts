/** What a person needs is in sight, and the keyboard's focus is where they left it. */

import { expect, test } from "./support/playground";

test.use({ viewport: { width: 1366, height: 768 } });

test("a refused operation's reason is in the window, and no move is in a scroller", async ({ playground }) => {
  await playground.open("fish-market", 27);
  const moves = playground.region("Next moves").locator(".moves").first();
  expect(await moves.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
  await playground.page.getByText("Type an operation").click();
  await playground.page.getByLabel("Operation").fill("quit(mary)");
  await playground.page.keyboard.press("Enter");
  await expect(playground.region("Next moves").getByRole("alert")).toBeInViewport({ ratio: 0.95 });
});

test("a new file's tab is in sight, and its text has the focus", async ({ playground }) => {
  await playground.open("table1");
  await playground.button("Add a file").click();
  await playground.page.getByLabel("File name").fill("fifth.scenario");
  await playground.page.keyboard.press("Enter");
  await expect(playground.tab("fifth.scenario")).toBeInViewport({ ratio: 1 });
  await expect(playground.text()).toBeFocused();
});

test("a param's field keeps the focus", async ({ playground }) => {
  await playground.open("two-phase-commit");
  await playground.button("Options").click();
  const field = playground.page.getByLabel("sites");
  await field.fill("2");
  await field.press("Enter");
  await expect(playground.region("Stage").locator(".figure")).toHaveCount(3);
  await expect(field).toBeFocused();
});

test("a project with no run shows its editor, whatever came before", async ({ playground }) => {
  await playground.open("hello");
  await playground.button("Give the run the whole width").click();
  await playground.paste("#example=figure7-as-printed");
  await expect(playground.text()).toBeVisible();

  await playground.open("lcc-auction");
  await playground.page.getByText("Be an agent").click();
  await playground.button("Play bob").click();
  await expect(playground.region("Editor")).toBeHidden();
  await playground.paste("#example=figure7-as-printed");
  await expect(playground.text()).toBeVisible();
});

test("Tab after a snippet's last part goes to its end", async ({ playground }) => {
  const { keyboard } = playground.page;
  await playground.open("hello");
  await playground.assisted();
  await playground.write("");
  await keyboard.type("sometim");
  await playground.page.getByRole("option", { name: /sometimes/ }).click();
  for (const part of ["Aa", "Bb"]) {
    await keyboard.insertText(part);
    await keyboard.press("Tab");
  }
  await keyboard.insertText(" % end");
  expect(await playground.source()).toBe("sometimes Aa :: Bb. % end");
});
