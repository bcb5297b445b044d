import { expect, test } from "../tests/support/playground";
import { median, report } from "./figures";
import { timeKey } from "./keys";
import { aclText, lccText } from "./texts";

for (const [language, files, word] of [
  ["LCC", lccText(2_000), "buyer1"],
  ["an ACL", aclText(2_000), "price1"],
] as const) {
  test(`problems after a key, in 2,000 lines of ${language}`, async ({ page, playground }) => {
    await playground.open("hello");
    const uploads = files.map(({ name, text }) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
    await page.locator("input[type=file]").setInputFiles(uploads);
    await playground.tab(files[0]?.name ?? "").click();
    await playground.assisted();
    await playground.seek(0);
    await expect(playground.region("Problems")).toHaveText("Problems none");
    await playground.caretOn(word);

    // One key breaks the text, and the next mends it, which is when every check runs.
    const times: Awaited<ReturnType<typeof timeKey>>[][] = [[], []];
    for (let round = 0; round < 40; round++) {
      times[round % 2]?.push(await timeKey(page, round % 2 ? "Backspace" : "]", ".problems"));
      // An assertion that has to wait describes the whole page first, which would be timed with the next key.
      await page.locator(".run[aria-busy=false]").waitFor();
    }
    for (const [position, what] of ["a problem appears", "it goes"].entries()) {
      const rounds = times[position] ?? [];
      const [fromKey, fromPause] = [
        rounds.map(({ change }) => change),
        rounds.map(({ change, echo }) => change - echo),
      ];
      const figure = `median ${median(fromPause).toFixed(0)} ms (${median(fromKey).toFixed(0)} from the key going down)`;
      report(`${language}: from the key's frame until ${what}`, figure, "50 or less");
    }
  });
}
