/** The page as a person uses it: everything is found by its role and name. */

import { test as base, expect, type Page } from "@playwright/test";
import { serveSite } from "./site";

export class Playground {
  constructor(
    readonly page: Page,
    readonly address: string,
  ) {}

  region = (name: string) => this.page.getByRole("region", { name, exact: true });
  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  tab = (name: string) => this.page.getByRole("tab", { name });
  text = () => this.region("Editor").getByRole("textbox", { name: /^Text of/ });
  rows = () => this.region("Social state").locator("tbody tr");
  scrubber = () => this.page.getByRole("slider");
  lit = () => this.region("Editor").locator(".lit");

  /** Opens an example and pauses it at a step, or else at its end. */
  async open(example: string, cursor?: number) {
    await this.page.goto(`${this.address}#example=${example}`);
    await this.settled();
    await this.seek(cursor);
  }

  async seek(cursor?: number) {
    await this.button(cursor === undefined ? "To the end" : "Reset").click();
    if (cursor) await this.scrubber().fill(String(cursor));
    await this.settled();
  }

  async settled() {
    await expect(this.page.locator(".run")).toHaveAttribute("aria-busy", "false");
  }

  /** Replaces the whole of the open file. */
  async write(text: string) {
    await this.text().press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Types at the end of the first line that holds `words`, after rubbing out some characters. */
  async typeAfter(words: string, typed: string, rubbedOut = 0) {
    await this.text().locator(".cm-line", { hasText: words }).first().click();
    await this.page.keyboard.press("End");
    for (let count = 0; count < rubbedOut; count++) await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(typed);
  }

  async setStepLimit(limit: number) {
    await this.button("Options").click();
    await this.page.getByLabel("Limit of steps").fill(String(limit));
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("Escape");
  }
}

export const test = base.extend<{ playground: Playground }, { address: string }>({
  address: [
    async ({ browserName: _ }, use) => {
      const site = await serveSite();
      await use(site.address);
      site.close();
    },
    { scope: "worker" },
  ],
  playground: async ({ page, address }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => void (error.message.includes("on purpose") || faults.push(error.message)));
    page.on("request", (request) => void (request.url().startsWith(address) || faults.push(request.url())));
    await use(new Playground(page, address));
    expect(faults, "errors, and requests that leave the site").toEqual([]);
  },
});

export { expect };
