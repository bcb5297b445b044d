/** The engine's own tests of its limits, tried again in the built workers, where the stack is small. */

import type { JSHandle, Page } from "@playwright/test";
import type * as api from "../web/ts/api";
import { fixture } from "./support/command";
import { expect, test } from "./support/playground";
import { startWorker } from "./support/workers";

type Objection = { words: string; place: string | null };
type Case = { name: string; setup: api.Setup; typed?: api.Move; is_searched: boolean; objection: Objection | null };

const END = 2 ** 32 - 1;
const SOCIAL = { Social: { page: 0, keeps_unchanged: true } };
const WINDOWS: api.Window[] = [SOCIAL, { Sequence: { first: null } }, { Agents: { page: 0 } }, "Scenes"];
const FORMATS: api.Format[] = ["Svg", "Mermaid", "Csv", "Latex", "Itf"];

function cases(group: string): Case[] {
  const found = JSON.parse(fixture("extremes"))[group];
  expect(found.length).toBeGreaterThan(1);
  return found;
}

/** Gives what the reply has under the first of these keys, with any file as its size. */
async function ask<Reply>(
  worker: JSHandle<Worker>,
  request: api.Request | api.AnalysisRequest | api.ExportRequest,
  ...keys: string[]
): Promise<Reply> {
  const reply = await worker.evaluate(
    (worker, { request, keys }) =>
      new Promise<string>((resolve, reject) => {
        const asJson = (_: string, value: unknown) =>
          value instanceof Uint8Array ? value.length : typeof value === "bigint" ? Number(value) : value;
        worker.onerror = (error) => reject(new Error(`the worker died: ${error.message}`));
        worker.onmessage = ({ data }) => keys.some((key) => data?.[key]) && resolve(JSON.stringify(data, asJson));
        worker.postMessage(JSON.parse(request));
      }),
    { request: JSON.stringify(request), keys },
  );
  expect(Object.keys(JSON.parse(reply)), reply.slice(0, 400)).toEqual(keys.slice(0, 1));
  return JSON.parse(reply)[keys[0] ?? ""];
}

/** Each use has a new worker, since code that has yet to be optimised takes the most stack. */
async function using<T>(starting: Promise<JSHandle<Worker>>, use: (worker: JSHandle<Worker>) => Promise<T>) {
  const worker = await starting;
  return use(worker).finally(() => worker.evaluate((worker) => worker.terminate()));
}

function objectionIn({ problems, choices, view }: api.Response): Objection | null {
  const at = (words?: string | null, place?: api.Place | null) =>
    words ? { words, place: place ? `${place.file}:${place.line}` : null } : null;
  const error = problems?.find((problem) => problem.severity === "error");
  const refusal = choices && "Err" in choices ? JSON.stringify(choices.Err) : null;
  const remark = view?.verdict.remarks[0];
  const ending =
    view?.verdict.outcome === "completed"
      ? at(view.step?.refusal)
      : at(remark?.text ?? view?.verdict.summary, remark?.place);
  return at(error?.message, error?.place) ?? at(refusal) ?? ending;
}

/** Runs a case and looks through each window. Gives its setup, with any move that was typed. */
async function play(engine: JSHandle<Worker>, { setup, typed, objection }: Case): Promise<api.Setup> {
  const handle = (action: api.Action, cursor = END, window: api.Window = SOCIAL) =>
    ask<api.Response>(engine, { action, focus: { cursor, window, breadth: 8, watch: null } }, "Answer");
  const opened = await handle({ Open: setup });
  const answer = typed ? await handle({ Choose: typed }) : opened;
  expect(objectionIn(answer)).toEqual(objection && { ...objection, words: expect.stringContaining(objection.words) });
  for (const window of objection ? [] : WINDOWS) {
    for (const cursor of [0, END]) expect((await handle("Look", cursor, window)).view).toBeDefined();
  }
  return { ...setup, choices: answer.choices && "Ok" in answer.choices ? answer.choices.Ok : [] };
}

function verify(page: Page, { files }: api.Setup): Promise<api.Verified> {
  const request: api.AnalysisRequest = {
    Begin: { Verify: [files, { max_states: 5_000_000, assume: false, from: null }] },
  };
  return using(startWorker(page, "analysis"), (worker) => ask<api.Verified>(worker, request, "Verified", "Refused"));
}

async function exportAndZip(worker: JSHandle<Worker>, setup: api.Setup): Promise<void> {
  const { files, ...moment } = setup;
  const exports = FORMATS.map((format): api.ExportRequest => ({ Export: [setup, format] }));
  for (const request of [...exports, { Zip: { files, moment } as api.Snapshot }]) {
    expect((await ask<{ Ok?: { File: number } }>(worker, request, "Done")).Ok?.File).toBeGreaterThan(0);
  }
}

test.describe.configure({ timeout: 900_000 });
test.beforeEach(({ playground }) => playground.open("hello"));

async function tryCase(page: Page, tried: Case): Promise<void> {
  const setup = await using(startWorker(page, "engine"), (engine) => play(engine, tried));
  if (tried.objection) return;
  await using(startWorker(page, "export"), (worker) => exportAndZip(worker, setup));
  // An institution here is given its content by the script alone, or by a guard with thousands of solutions.
  if (tried.is_searched) expect([undefined, "content", "choices"]).toContain((await verify(page, setup)).cut?.[0]);
}

for (const group of ["nesting", "counts", "lengths"]) {
  test(`wasm keeps the limits on ${group}`, { tag: group === "nesting" ? [] : "@full" }, async ({ page }) => {
    const failures: string[] = [];
    for (const tried of cases(group)) {
      await tryCase(page, tried).catch((error) => failures.push(`${tried.name}: ${error.message}`));
    }
    expect(failures).toEqual([]);
  });
}

test("wasm keeps the limit on states", { tag: "@full" }, async ({ page }) => {
  for (const tried of cases("states")) {
    const advice = (await verify(page, tried.setup)).cut?.[1].text;
    expect(advice).toEqual(tried.objection ? expect.stringContaining(tried.objection.words) : undefined);
  }
});
