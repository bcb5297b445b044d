/** A room as a person uses it. */

import { expect, Playground } from "./playground";

export class Room {
  private constructor(
    readonly watcher: Playground,
    readonly tabs: Map<string, Playground>,
  ) {}

  /** Opens what the playground has in tabs, and waits for the run to start. Each tab goes by its first agent's name. */
  static async open(watcher: Playground, tabCount: number, button = "Open in tabs"): Promise<Room> {
    const context = watcher.page.context();
    const before = context.pages();
    await watcher.button(button).click();
    await expect.poll(() => context.pages().length).toBe(before.length + tabCount);
    const tabs = new Map<string, Playground>();
    for (const page of context.pages().filter((page) => !before.includes(page))) {
      await page.waitForURL(/agent=/);
      tabs.set(new URLSearchParams(page.url().split("#")[1]).get("agent") ?? "", new Playground(page, watcher.address));
    }
    await expect(presence(watcher)).toBeVisible();
    await expect(presence(watcher)).not.toContainText("no tab yet");
    return new Room(watcher, tabs);
  }

  /** The same, and then makes exactly so many steps of a new run. */
  static async openAt(watcher: Playground, example: string, tabCount: number, steps: number): Promise<Room> {
    await watcher.open(example);
    const room = await Room.open(watcher, tabCount);
    await watcher.button("Pause").click();
    await expect(watcher.region("Stage")).toContainText("Paused");
    await watcher.button("Start again").click();
    await room.expectInEach(".position", "0 / 0");
    await expect(watcher.region("Stage")).toContainText("Paused");
    for (let step = 1; step <= steps; step++) {
      await watcher.button("Step").click();
      await room.expectInEach(".position", `${step} / ${step}`);
    }
    return room;
  }

  of(agent: string): Playground {
    const tab = this.tabs.get(agent);
    if (!tab) throw new Error(`${agent} has no tab`);
    return tab;
  }

  all = () => [this.watcher, ...this.tabs.values()].filter((tab) => !tab.page.isClosed());

  async expectInEach(selector: string, text: string | RegExp) {
    for (const tab of this.all()) await expect(tab.page.locator(selector).last()).toContainText(text);
  }

  /** The auction has been won once, with no message lost or repeated. */
  async expectSold() {
    await this.expectInEach(".stage", "Completed");
    await this.expectInEach(".position", "35 / 35");
    await this.expectInEach(".sequence", "pat receives sold(book,46)");
  }
}

export const presence = (tab: Playground) => tab.page.getByRole("list", { name: "Who is present" });

/** Sets the room's pace, and plays if it is paused. */
export async function playOn(tab: Playground, pace = "16×") {
  const isPaused = await tab.button("Play").isVisible();
  await tab.page.getByLabel("Speed").selectOption(pace);
  if (isPaused) await tab.button("Play").click();
}
