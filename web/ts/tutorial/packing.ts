/** Makes a zip, and hands it to the person. */

import { strToU8, zipSync } from "fflate";
import type { File } from "../api";
import { save } from "../dom";

export type Entries = Record<string, Uint8Array>;

/** The playground's own files, by name. */
export async function fetchPlayground(): Promise<Entries> {
  const read = async (name: string) => {
    const response = await fetch(name);
    if (!response.ok) throw new Error(name);
    return response;
  };
  const names: string[] = await (await read("files.json")).json();
  const entry = async (name: string) => [name, new Uint8Array(await (await read(name)).arrayBuffer())] as const;
  return Object.fromEntries(await Promise.all(names.map(entry)));
}

export function saveZip(title: string, ending: string, files: File[], playground: Entries = {}): void {
  const own = files.map(({ name, text }) => [name, strToU8(text)]);
  const site = Object.entries(playground).map(([name, bytes]) => [`playground/${name}`, bytes]);
  // A higher level would hold the page up for longer, and gain little.
  const zip = zipSync(Object.fromEntries([...own, ...site]), { level: 1 });
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "exercise";
  save(`${stem}-${ending}.zip`, zip as BlobPart, "application/zip");
}
