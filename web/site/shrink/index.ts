/** Makes a module, and the script that wasm-bindgen wrote for it, small enough to publish. `docs/performance.md` says what each step saves. */

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { places } from "./order";
import { trapAtOnce } from "./panics";
import { edit, type Parts } from "./sections";

export type Module = { wasm: Buffer; script: string };
export type Aim = keyof typeof PASSES;

const FEATURES = ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types", "simd"];
/** Inlining a function at its only call, and keeping a value in a local, each make code less like its neighbours. */
const FOR_GZIP = ["--one-caller-inline-max-function-size=30", "--skip-pass=local-cse"];
const PASSES = {
  size: ["--low-memory-unused", "--zero-filled-memory", "-Oz", "--flatten", "--rereloop", "-Oz", "--gufa", "-Oz"],
  speed: ["--low-memory-unused", "--zero-filled-memory", "-O2", "-Os"],
};
/** So many of the most called functions stay first, where a call to them is a byte shorter. */
const MOST_CALLED = 100;

function optimise(wasm: Buffer, ...passes: string[]): Buffer {
  const file = "target/bundle/shrinking.wasm";
  writeFileSync(file, wasm);
  execFileSync("wasm-opt", [file, "-o", file, ...FEATURES.map((it) => `--enable-${it}`), ...passes], {
    stdio: "inherit",
  });
  return readFileSync(file);
}

/** wasm-opt can only sort functions by their names, so each is named after its place. */
function nameInOrder({ functions }: Parts): void {
  const place = places(functions.slice(MOST_CALLED).map(({ body }) => body));
  for (const [index, it] of functions.entries()) {
    it.name = `${index < MOST_CALLED ? index : MOST_CALLED + (place[index - MOST_CALLED] ?? 0)}`.padStart(6, "0");
  }
}

/** Each import's name has a hash, which does not compress, and stands in both files. */
function numberImports({ wasm, script }: Module): Module {
  const short = new Map<string, string>();
  const numbered = edit(wasm, ({ imports }) => {
    for (const [index, it] of imports.entries()) {
      short.set(it.name, `import_${index}`);
      it.name = `import_${index}`;
    }
  });
  return { wasm: numbered, script: script.replace(/\b__wb\w+(?=:)/g, (name) => short.get(name) ?? name) };
}

export function shrink(built: Module, aim: Aim): Module {
  const { wasm, script } = numberImports(built);
  const optimised = optimise(edit(wasm, trapAtOnce), ...FOR_GZIP, ...PASSES[aim], "--reorder-functions");
  return {
    wasm: optimise(edit(optimised, nameInOrder), "--reorder-functions-by-name"),
    script: transformSync(script, { minify: true }).code,
  };
}

/** `unpack.ts` undoes it. Code is not aligned, which is what `pb=0` says. */
export function pack(wasm: Buffer): Buffer {
  const options = ["--check=crc32", "--lzma2=preset=9e,dict=2MiB,lc=4,pb=0"];
  return execFileSync("xz", options, { input: wasm, maxBuffer: wasm.length });
}
