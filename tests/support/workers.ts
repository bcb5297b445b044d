/** The page's workers, found by the names that it gives them. */

import type { JSHandle, Page, Worker as PageWorker } from "@playwright/test";
import { fixture } from "./command";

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
function startWorker(page: Page, name: Name): Promise<JSHandle<Worker>> {
  return page.evaluateHandle(async (name) => {
    const module = document.querySelector<HTMLMetaElement>(`[name=colloquy-${name === "engine" ? name : "tools"}]`);
    const worker = new Worker(module?.content ?? "", { name });
    await new Promise((ready) => worker.addEventListener("message", ready));
    return worker;
  }, name);
}

/** As `crates/suite/examples/recording` writes it. */
type Recording = {
  name: string;
  worker: Name;
  asides: number[];
  exchanges: { request: string; length: number; hash: number }[];
};

export function recordings(program: string, ...words: string[]): Recording[] {
  const lines = fixture(program, ...words).trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}

/** Says where wasm's replies differ from native code's. The worker is new, since unoptimised code takes the most stack. */
export async function replay(page: Page, recording: Recording): Promise<string[]> {
  return (await startWorker(page, recording.worker)).evaluate(async (worker, json) => {
    const { name, worker: kind, asides, exchanges }: Recording = JSON.parse(json);
    const differences: string[] = [];
    for (const [position, { request, length, hash }] of exchanges.entries()) {
      const reply = await new Promise<Uint8Array>((resolve, reject) => {
        worker.onerror = (error) => reject(new Error(`${name}: the ${kind} worker died: ${error.message}`));
        worker.onmessage = ({ data }) => asides.includes(data[0]) || resolve(data);
        worker.postMessage(Uint8Array.from(request, (character) => character.charCodeAt(0)));
      });
      const found = reply.subarray(-length).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
      const text = new TextDecoder().decode(reply.subarray(0, 400));
      if (found !== hash) differences.push(`${name}, ${kind} reply ${position}: ${text}`);
    }
    worker.terminate();
    return differences;
  }, JSON.stringify(recording));
}
