import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { colloquy } from "./support/command";
import { expect, type Playground, test } from "./support/playground";

const manual = readFileSync("docs/exercises.md", "utf8");
const STARTER = /```lcc,.*\n([^`]*)/.exec(manual)?.[1] ?? "";
const SOLUTION = /```lcc file.*\n([^`]*)/.exec(manual)?.[1] ?? "";
const SHEET = /````markdown.*?\n(.*?)````/s.exec(manual)?.[1] ?? "";

const field = ({ page }: Playground) => page.getByRole("textbox", { name: "Text of exercise.md" });

test("a lecturer sets an exercise, a student answers it, and the command marks that", async ({
  page,
  playground,
}, info) => {
  await playground.open("hello");
  await playground.write(STARTER);
  await playground.button("My projects").click();
  await playground.button("Write an exercise").click();
  await field(playground).fill(SHEET.replace("```check", "```check keep=helo.lcc"));
  await expect(playground.panel()).toContainText("Did you mean hello.lcc?");
  await field(playground).fill(`${SHEET}\n## Notes\n<img src=x onerror="alert(1)">`);
  await playground.button("Check the solution").click();
  await expect(playground.panel()).toContainText("The solution passes");
  await playground.button("Check the starter").click();
  await expect(playground.panel()).toContainText("The starter fails");
  await page.reload();
  await expect(field(playground)).toHaveValue(/Say thank you/);
  const link = await playground.share();

  const student = await playground.newTab(link);
  await expect(student.panel()).toContainText('<img src=x onerror="alert(1)">');
  await expect(field(student)).toHaveCount(0);
  await student.write(SOLUTION);
  await student.page.reload();
  await student.button("Check my answer").click();
  await expect(student.panel()).toContainText("Passed");

  mkdirSync(info.outputPath("answers"));
  writeFileSync(info.outputPath("link.txt"), link);
  writeFileSync(info.outputPath("answers/ann.txt"), await student.share());
  await student.button("Share").click();
  writeFileSync(info.outputPath("answers/ben.zip"), (await student.download("Zip")).buffer);
  expect(colloquy("mark", info.outputPath("link.txt"), info.outputPath("answers"))).toContain("2 of 2 answers passed");
});

test("an exercise's own files open for writing", async ({ page, playground }) => {
  await playground.open("hello");
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.locator("[type=file]").setInputFiles([file("exercise.md", SHEET), file("hello.lcc", STARTER)]);
  await expect(field(playground)).toHaveValue(SHEET);
  await playground.button("Preview").click();
  await expect(page.getByRole("heading", { name: "Say thank you" })).toBeVisible();
  await playground.button("Write").click();
  await field(playground).clear();
  await playground.button("Make it a plain project").click();
  await expect(playground.panel()).toHaveCount(0);
});
