/** A relay for each test, and the people who play through it. */

import { type Browser, test as base, expect, type Page } from "@playwright/test";
import { openClassroom } from "./classroom";

export const test = base.extend<{ room: Awaited<ReturnType<typeof openClassroom>> }>({
  room: async ({ browserName }, use, info) => {
    const room = await openClassroom(info.outputPath(browserName));
    await use(room);
    await room.close();
  },
});

/** Notes every text that a page shows, and every frame that it sends or is sent. */
export async function watch(page: Page) {
  const record = { shown: "", frames: "", sockets: 0 };
  page.on("websocket", (socket) => {
    record.sockets++;
    for (const event of ["framereceived", "framesent"] as "framesent"[])
      socket.on(event, ({ payload }) => (record.frames += payload.toString("latin1")));
  });
  await page.exposeFunction("note", (text: string) => (record.shown += text));
  await page.addInitScript(`
    Object.defineProperty(crypto, "subtle", { value: undefined });
    new MutationObserver(() => note(document.querySelector("main")?.textContent)).observe(document, { subtree: true, childList: true });`);
  return record;
}

/** A browser profile of its own, in which someone has joined. */
export async function phone(browser: Browser, invitation: string, name: string) {
  const page = await (await browser.newContext({ viewport: { width: 360, height: 740 } })).newPage();
  const record = await watch(page);
  await page.goto(invitation);
  await page.getByLabel("Your name").fill(name);
  expect(record.sockets).toBe(0);
  await page.getByRole("button", { name: "Join" }).click();
  await expect(page.getByRole("status")).toHaveText(/have joined|your turn|Waiting for (?!the host)/);
  return { page, record, status: page.getByRole("status") };
}

export async function bid(page: Page, amount: string) {
  await page.getByLabel("V", { exact: true }).fill(amount);
  await page.getByRole("button", { name: "Send" }).click();
}
