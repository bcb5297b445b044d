/** The `colloquy` command, which `cargo test` has built. */

import { spawnSync } from "node:child_process";

export function colloquy(...words: string[]): string {
  const { stdout, stderr, status } = spawnSync("target/debug/colloquy", words, { encoding: "utf8" });
  if (status !== 0) throw new Error(`colloquy ${words[0]} ended with ${status}: ${stderr}`);
  return stdout;
}
