/** What `crates/wasm/src/tools/classroom.rs` exports. Every string but a link and a subject is JSON. */

export type Letter = [subject: string, bytes: Uint8Array];

export interface ClassHost {
  hear(message: Uint8Array): Letter | undefined;
  wake(nowMs: number): void;
  obey(command: string): void;
  record(): Uint8Array | undefined;
  letters(): Letter[];
  projection(): string;
  results(): string;
  simulatedRun(number: number): string | undefined;
  free(): void;
}

interface Engine {
  casting(link: string): string;
  newGameKey(): string;
  invitation(key: string, relay: string): string;
  ClassHost: new (key: string, writer: number, hasWritten: boolean, terms: string, journal: Uint8Array[]) => ClassHost;
}

/** The build puts the tools' script in front of this worker's, and names their module. */
declare const wasm_bindgen: Engine & ((source: { module_or_path: string }) => Promise<unknown>);
declare const TOOLS_MODULE: string;

const loaded = wasm_bindgen({ module_or_path: TOOLS_MODULE });

/** Trying again would not help. */
export class Refusal extends Error {}

/** Calls the engine once it has loaded. */
export async function ask<T>(call: (engine: Engine) => T): Promise<T> {
  await loaded;
  return attempt(() => call(wasm_bindgen));
}

/** The engine throws what is wrong as JSON. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new Refusal(JSON.parse(thrown).message) : thrown;
  }
}
