/** The page's workers, found by the names that it gives them. */

import type { JSHandle, Page, Worker as PageWorker } from "@playwright/test";

type Name = "engine" | "analysis" | "editor" | "export" | "room";

export const isCalled = async (worker: PageWorker, name: Name) =>
  (await worker.evaluate(() => self.name).catch(() => "")) === name;

/** It is known by its script, since it may be too busy to answer. */
export const engineOf = (page: Page) => page.workers().find((worker) => worker.url().includes("engine-"));

export async function workerCalled(page: Page, name: Name): Promise<PageWorker | undefined> {
  for (const worker of page.workers().filter((it) => it.url().includes("tools-"))) {
    if (await isCalled(worker, name)) return worker;
  }
}

/** A worker of the test's own, once it is ready. */
export function startWorker(page: Page, name: Name): Promise<JSHandle<Worker>> {
  return page.evaluateHandle(async (name) => {
    const module = document.querySelector<HTMLMetaElement>(`[name=colloquy-${name === "engine" ? name : "tools"}]`);
    const worker = new Worker(module?.content ?? "", { name });
    await new Promise((ready) => worker.addEventListener("message", ready));
    return worker;
  }, name);
}
