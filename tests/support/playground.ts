/** The page as a person uses it: everything is found by its role and name. */

import { readFileSync } from "node:fs";
import { test as base, expect, type Frame, type Page } from "@playwright/test";
import { serveSite } from "./site";

export class Playground {
  /** `frame` is an embed's, if this is one. */
  constructor(
    readonly page: Page,
    readonly address: string,
    readonly frame: Page | Frame = page,
  ) {}

  region = (name: string) => this.frame.getByRole("region", { name, exact: true });
  button = (name: string | RegExp) => this.frame.getByRole("button", { name, exact: true });
  tab = (name: string) => this.frame.getByRole("tab", { name });
  text = () => this.region("Editor").getByRole("textbox", { name: /^Text of/ });
  rows = () => this.region("Social state").locator("tbody tr");
  scrubber = () => this.frame.getByRole("slider");
  lit = () => this.region("Editor").locator(".lit");

  /** The lines on screen, which in a short file are all. */
  source = async () => (await this.text().locator(".cm-line").allTextContents()).join("\n");

  panel = () => this.region("Exercise");

  async openLesson(name: string) {
    await this.page.goto(`${this.address}#lesson=${name}`);
    await expect(this.button("Check my answer")).toBeVisible();
    await this.settled();
  }

  /** Opens an example in its notation, and pauses it at a step or else at its end. */
  async open(example: string, cursor?: number) {
    await this.page.goto(`${this.address}#example=${example}`);
    await this.settled();
    await this.useNotation();
    await this.seek(cursor);
  }

  /** Only a project that has plain words has the switch. */
  async useNotation() {
    for (const box of await this.frame.getByLabel("Notation").all()) await box.check();
    await this.settled();
  }

  async seek(cursor?: number) {
    await this.button(cursor === undefined ? "To the end" : "Reset").click();
    if (cursor) await this.scrubber().fill(String(cursor));
    await this.settled();
  }

  async settled() {
    await expect(this.frame.locator(".run")).toHaveAttribute("aria-busy", "false");
  }

  /** Replaces the whole of the open file. */
  async write(text: string) {
    await this.text().press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Types at the end of the first line that holds `words`, after rubbing out some characters. */
  async typeAfter(words: string, typed: string, rubbedOut = 0) {
    // On taking the focus, CodeMirror undoes a scroll that it has yet to hear of, and the click would miss.
    await this.text().focus();
    await this.text().locator(".cm-line", { hasText: words }).first().click();
    await this.page.keyboard.press("End");
    for (let count = 0; count < rubbedOut; count++) await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(typed);
  }

  /** Waits for the editor's help, which loads after the first run. */
  async assisted() {
    await expect(this.frame.locator(".code")).toHaveAttribute("data-assisted");
  }

  /** Puts the caret this far into the first text like this, in the lines on screen. */
  async caretOn(words: string, offset = 0) {
    const line = this.text().locator(".cm-line", { hasText: words }).first();
    await this.text().focus();
    await line.click({ position: { x: 1, y: 5 } });
    const column = (await line.textContent())?.indexOf(words) ?? 0;
    for (let count = 0; count < column + offset; count++) await this.page.keyboard.press("ArrowRight");
  }

  async command(name: string) {
    await this.button("Code").click();
    await this.button(name).click();
  }

  /** Says yes to the open question, with a value for one field. */
  async answer(field: string, value: string) {
    await this.frame.getByRole("textbox", { name: field, exact: true }).fill(value);
    await this.button("Yes").click();
  }

  /** Another tab of the same browser. */
  async newTab(address = this.address) {
    const other = new Playground(await this.page.context().newPage(), this.address);
    await other.page.goto(address);
    await other.settled();
    return other;
  }

  /** As if the link were pasted into the address bar. */
  async paste(link: string) {
    await this.page.evaluate((link) => location.assign(link), link);
  }

  async share() {
    await this.button("Share").click();
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await this.button("Close").click();
    return link;
  }

  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
  }

  /** Opens the menu, and gives its links. */
  async drop(name: string, text: string) {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await this.text().dispatchEvent("drop", { dataTransfer });
  }

  async drafts() {
    await this.button("My projects").click();
    return this.page.getByRole("navigation", { name: "My projects" }).getByRole("link");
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
    // A page that hosts an embed is on localhost.
    const isOurs = (url: string) =>
      [address, "blob:", "data:", "http://localhost:"].some((start) => url.startsWith(start));
    page.on("request", (request) => void (isOurs(request.url()) || faults.push(request.url())));
    await use(new Playground(page, address));
    expect(faults, "errors, and requests that leave the site").toEqual([]);
  },
});

export { expect };
