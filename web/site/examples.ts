/** Gathers the folders of `examples/`, in the order of its index. */

import { readdirSync, readFileSync } from "node:fs";

export interface Example {
  name: string;
  title: string;
  about: string;
  credit: string;
  featured?: boolean;
  picture?: string;
  files: { name: string; text: string }[];
}

export function readExamples(): [Example, ...Example[]] {
  return JSON.parse(readFileSync("examples/index.json", "utf8")).map((entry: Omit<Example, "files">) => {
    const read = (name: string) => ({ name, text: readFileSync(`examples/${entry.name}/${name}`, "utf8") });
    const picture = entry.featured && readFileSync(`web/pictures/${entry.name}.svg`, "utf8");
    const names = readdirSync(`examples/${entry.name}`).filter((name) => name !== "tests");
    return { ...entry, picture, files: names.sort().map(read) };
  });
}
