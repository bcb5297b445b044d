/** The engine, for Node and browsers. Each result is the JSON that the `colloquy` command would print. */

import tools, { type RawRun } from "colloquy-tools";
import type * as api from "../web/ts/api.js";

export type File = api.File;
export type Diagnostic = api.JsonDiagnostic;
export type Problems = api.JsonProblems;
export type Step = api.JsonStep;
export type Report = api.JsonRun;
export type Verification = api.JsonVerification;
export type Conformance = api.JsonConformance;
export type Turn = api.ProgramTurn;
export type Answer = api.ProgramAnswer;
export type Format = Lowercase<api.Format>;
export type Event = { type: "step"; step: Step } | ({ type: "turn" } & Turn) | { type: "end"; outcome: api.Outcome };

export interface RunOptions {
  /** With no seed, agents take turns. */
  seed?: number;
  maxSteps?: number;
  /** Whether an open constraint is taken to hold. */
  assume?: boolean;
}

export interface VerifyOptions {
  maxStates?: number;
  /** Whether an open constraint is tried both ways. */
  assume?: boolean;
}

/** Bad input. If the project has errors, `diagnostics` lists them. */
export class ColloquyError extends Error {
  override name = "ColloquyError";

  constructor(
    message: string,
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}

function call<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { message, diagnostics } = JSON.parse(thrown);
    throw new ColloquyError(message, diagnostics);
  }
}

const text = (value: unknown) => JSON.stringify(value ?? null);

/** A run that goes forward only when it is asked to. */
export class Run {
  readonly #raw: RawRun;

  /** `seats` names the agents that the caller plays. */
  constructor(files: File[], { seats = [], seed, maxSteps, assume }: RunOptions & { seats?: string[] } = {}) {
    this.#raw = call(() => new tools.Run(text(files), text({ seed, max_steps: maxSteps, assume }), text(seats)));
  }

  /** Makes one step. At a seat's turn it makes none, and gives that turn until it has been answered. */
  next(): Event {
    return JSON.parse(this.#raw.advance());
  }

  /** Gives the step that the answer has made, if any. A refusal is thrown, and the turn stays open. */
  answer(answer: Answer): Step | null {
    return JSON.parse(call(() => this.#raw.answer(text(answer))));
  }

  /** Goes on to the end, with `play` answering each turn. With no `play`, it stops at a turn. */
  finish(play?: (turn: Turn) => Answer): Report {
    while (!this.#raw.finish() && play) this.answer(play(JSON.parse(this.#raw.advance())));
    return this.report();
  }

  /** Until the run is over, its outcome is `needs_input`. */
  report(): Report {
    return JSON.parse(this.#raw.report());
  }

  /** A link that plays the steps so far. `base` is the address of a Colloquy site. */
  share(base = ""): string {
    return base.replace(/#.*/s, "") + call(() => this.#raw.share());
  }

  /** The steps so far. */
  export(format: Format): string {
    return call(() => this.#raw.export(format));
  }

  /** Gives its memory back now, which otherwise waits for the garbage collector. */
  free(): void {
    this.#raw.free();
  }
}

/** The names that `example` takes. */
export const examples: string[] = Object.keys(EXAMPLES);

export function example(name: string): File[] {
  const files = examples.includes(name) && EXAMPLES[name];
  if (!files) throw new ColloquyError(`There is no example called \`${name}\`. There are: ${examples.join(", ")}.`);
  return structuredClone(files);
}

export function check(files: File[]): Problems {
  return JSON.parse(call(() => tools.check(text(files))));
}

export function run(files: File[], options: RunOptions = {}): Report {
  const whole = new Run(files, options);
  try {
    return whole.finish();
  } finally {
    whole.free();
  }
}

export function verify(files: File[], { maxStates, assume = false }: VerifyOptions = {}): Verification {
  if (maxStates !== undefined && !(Number.isInteger(maxStates) && maxStates > 0 && maxStates < 2 ** 32))
    throw new ColloquyError("`maxStates` is a whole number, from 1 to 4,294,967,295.");
  return JSON.parse(call(() => tools.verify(text(files), maxStates, assume)));
}

/** A log is the text or bytes of a file of JSON lines or CSV, or a list of what would be its lines. */
export function conform(files: File[], log: string | Uint8Array | object[]): Conformance {
  const whole = Array.isArray(log) ? log.map(text).join("\n") : log;
  const bytes = typeof whole === "string" ? new TextEncoder().encode(whole) : whole;
  if (!ArrayBuffer.isView(bytes)) throw new ColloquyError("A log is a string, a Uint8Array or an array of objects.");
  return JSON.parse(call(() => tools.conform(text(files), bytes)));
}

const address = new URL("./colloquy.wasm", import.meta.url);
await tools({ module_or_path: IS_NODE ? await (await import("node:fs/promises")).readFile(address) : address });
