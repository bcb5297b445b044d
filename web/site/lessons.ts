/** Gathers the folders of `lessons/`, in the order of its index. */

import { readdirSync, readFileSync } from "node:fs";

export interface Lesson {
  /** Its folder, and what follows `#lesson=` in its address. */
  name: string;
  /** The file and the view that it opens at. */
  file: string;
  view?: string;
  title: string;
  text: string;
  files: { name: string; text: string }[];
}

const SHEET = "exercise.md";

export function readLessons(): Lesson[] {
  const index: Pick<Lesson, "name" | "file" | "view">[] = JSON.parse(readFileSync("lessons/index.json", "utf8"));
  return index.map((entry) => {
    const read = (name: string) => ({ name, text: readFileSync(`lessons/${entry.name}/${name}`, "utf8") });
    const names = readdirSync(`lessons/${entry.name}`).filter((name) => name !== SHEET && !name.startsWith("."));
    const { text } = read(SHEET);
    // The command reads a folder in this order too, and a cast's order can decide a run.
    return { ...entry, title: /^# (.*)/.exec(text)?.[1] ?? entry.name, text, files: names.sort().map(read) };
  });
}
