import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { median, report } from "./figures";
import { measure } from "./process";
import { aclText, institutionText, lccText, machineText, type Text } from "./texts";

const ROUNDS = 9;
const LANGUAGES = [
  { language: "LCC", write: lccText, sizes: [2_000, 5_000, 10_000, 20_000] },
  { language: "LCC in two long roles", write: machineText, sizes: [2_000, 5_000, 10_000, 20_000] },
  { language: "an ACL", write: aclText, sizes: [2_000, 5_000, 10_000, 20_000] },
  { language: "an institution", write: institutionText, sizes: [300, 750, 1_500, 3_000] },
];

function check(files: Text[], folder: string) {
  mkdirSync(folder, { recursive: true });
  for (const { name, text } of files) writeFileSync(`${folder}/${name}`, text);
  const rounds = Array.from({ length: ROUNDS }, () => measure("target/release/colloquy", "check", "--json", folder));
  // An error would spare it the later checks.
  expect(rounds[0]?.printed).toMatch(/"diagnostics":\[\]/);
  return {
    bytes: files.reduce((sum, { text }) => sum + text.length, 0),
    milliseconds: median(rounds.map(({ seconds }) => seconds * 1000)),
    megabytes: median(rounds.map(({ megabytes }) => megabytes)),
  };
}

for (const { language, write, sizes } of LANGUAGES) {
  test(`checking ${language}, as its text grows`, () => {
    // What a process costs with next to no text is taken off, or it would hide the growth.
    const [least, ...costs] = [1, ...sizes].map((lines) => check(write(lines), test.info().outputPath(`${lines}`)));
    costs.forEach(({ bytes, milliseconds, megabytes }, index) => {
      const what = `${language}, ${sizes[index]} lines, ${Math.round(bytes / 1024)} KB`;
      report(what, `${milliseconds.toFixed(1)} ms, ${megabytes.toFixed(1)} MB`);
    });
    const growth = (of: keyof ReturnType<typeof check>) => {
      const [base = 0, first = 0, last = 0] = [least, costs[0], costs.at(-1)].map((cost) => cost?.[of]);
      return (last - base) / (first - base);
    };
    report("growth of time over growth of text", (growth("milliseconds") / growth("bytes")).toFixed(2), "about 1");
    report("growth of memory over growth of text", (growth("megabytes") / growth("bytes")).toFixed(2), "about 1");
  });
}
