/** Two tabs do things at random, and after each every text that was typed must still be in reach of some screen. */

import { expect, type Playground, test } from "./support/playground";

/** Park and Miller's generator. */
function dice(seed: number) {
  let state = seed * 7919;
  return (sides: number) => {
    state = (state * 48271) % 2147483647;
    return state % sides;
  };
}

const wordsIn = (text: string): string[] => text.match(/typed\d+x/g) ?? [];

/** For each draft that My projects links to, the words in its files and in what can be recovered there. */
async function reachable(tab: Playground): Promise<string[][]> {
  const links = await (await tab.drafts()).evaluateAll((links) => links.map((link) => link.getAttribute("href") ?? ""));
  await tab.page.keyboard.press("Escape");
  const ids = links.map((link) => link.replace("#draft=", "").replace("#lesson=", "lesson-"));
  const texts = await tab.page.evaluate(
    (ids) => ids.map((id) => localStorage.getItem(`colloquy.draft.${id}`) ?? ""),
    ids,
  );
  return texts.map(wordsIn);
}

async function arrived(tab: Playground) {
  await tab.settled();
  await expect(tab.text()).toBeVisible();
  // A lesson is fetched, and until then the last project stays on screen.
  if (tab.page.url().includes("#lesson=")) await expect(tab.panel()).toBeVisible();
  if (tab.page.url().includes("#room=")) await expect(tab.region("Room")).toBeVisible();
}

function actions(
  typed: Set<string>,
): Record<string, (tab: Playground, other: Playground, turn: number) => Promise<unknown>> {
  const type = async (tab: Playground, _: Playground, turn: number) => {
    await tab.text().press("ControlOrMeta+Home");
    await tab.page.keyboard.insertText(`% typed${turn}x\n`);
    typed.add(`typed${turn}x`);
  };
  return {
    type,
    "type more": type,
    "type again": type,
    reload: (tab) => tab.page.reload(),
    async back(tab) {
      await tab.page.goBack();
      if (!tab.page.url().startsWith(tab.address)) await tab.page.goForward();
    },
    "open the other's address": (tab, other) => tab.paste(other.page.url()),
    "open the other's link": async (tab, other) => tab.paste(await other.share()),
    "open a lesson": (tab) => tab.paste("#lesson=roles"),
    async "open or leave a room"(tab) {
      const isInRoom = await tab.button("Leave room").isVisible();
      await tab.button(isInRoom ? "Leave room" : "Open in tabs").click();
      await expect(tab.button(isInRoom ? "Open in tabs" : "Leave room")).toBeVisible();
    },
    /** Only what no other draft or screen has is meant to go. */
    async delete(tab, other) {
      const [doomed] = await reachable(tab);
      if (!doomed) return;
      const wasSaved = await other.page.getByText("Saved", { exact: true }).isVisible();
      const onOthersScreen = wasSaved ? wordsIn(await other.source()) : [];
      await tab.drafts();
      await tab.page
        .getByRole("navigation", { name: "My projects" })
        .getByRole("button", { name: /^Delete/ })
        .first()
        .click();
      await tab.page.keyboard.press("Escape");
      for (const word of doomed) if (!onOthersScreen.includes(word)) typed.delete(word);
    },
  };
}

for (const seed of [1, 2, 3, 4, 5]) {
  test(`two tabs lose no text, with seed ${seed}`, { tag: seed > 1 ? "@full" : [] }, async ({
    context,
    playground,
  }) => {
    test.setTimeout(300_000);
    await context.addInitScript(() => Reflect.set(window, "open", () => null));
    await playground.open("hello");
    const tabs = [playground, await playground.newTab(playground.page.url())] as [Playground, Playground];
    const [roll, typed, done] = [dice(seed), new Set<string>(), [] as string[]];
    const all = Object.entries(actions(typed));
    for (let turn = 0; turn < (seed > 1 ? 40 : 20); turn++) {
      const [tab, other] = roll(2) ? tabs : (tabs.toReversed() as typeof tabs);
      const [name, act] = all[roll(all.length)] ?? [];
      done.push(`${tabs.indexOf(tab)}: ${name}`);
      await test.step(done.join(", "), async () => {
        await act?.(tab, other, turn);
        await arrived(tab);
        await expect(async () => {
          if (await other.button("Save it again").isVisible()) await other.button("Save it again").click();
          expect((await reachable(tab)).flat()).toEqual(expect.arrayContaining([...typed]));
        }).toPass({ timeout: 10_000 });
      });
    }
    expect(done.filter((name) => name.includes("type")).length).toBeGreaterThan(2);
  });
}
