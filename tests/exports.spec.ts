/** Each export from the page, given to the program that it is for. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { colloquy } from "./support/command";
import { expect, type Playground, test } from "./support/playground";

const MESSAGES = [
  "'<script>'",
  "'=1+1'",
  "'a;b#c'",
  String.raw`'\\input{x}'`,
  "'$$x$$ %% &lt; \"~^_--'",
  "'wrap:é漢😀'",
];
const AGENT = "=x;<b>";
const HOSTILE = `a(p, A) :: ${MESSAGES.map((message) => `${message} => a(q, B)`).join(" then ")}.
a(q, B) :: ${MESSAGES.map(() => "_ <= a(p, A)").join(" then ")}.
agent '${AGENT}' plays p. agent end plays q.`;

async function exportHostile(playground: Playground, button: string) {
  await playground.open("hello");
  await playground.write(HOSTILE);
  for (const message of MESSAGES) await expect(playground.region("Sequence")).toContainText(message);
  await playground.button("Share").click();
  return (await playground.download(button)).buffer;
}

const textOfPdf = (input: Buffer) => execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" });

test("librsvg draws the SVG, with each message as text", async ({ playground }) => {
  const svg = await exportHostile(playground, "SVG");
  expect(svg.toString()).not.toMatch(/href|url\(|<script/);
  const drawn = textOfPdf(execFileSync("rsvg-convert", ["--format", "pdf"], { input: svg }));
  // A machine may have no font for the last.
  for (const text of [AGENT, ...MESSAGES.slice(0, -1)]) expect(drawn).toContain(text);
});

test("the PNG is the SVG at twice its size", async ({ playground }) => {
  const [, width, height] =
    /width="(\d+)" height="(\d+)"/.exec((await exportHostile(playground, "SVG")).toString()) ?? [];
  const { buffer: png } = await playground.download("PNG");
  expect([png.toString("ascii", 1, 4), png.readUInt32BE(16) / 2, png.readUInt32BE(20) / 2]).toEqual([
    "PNG",
    Number(width),
    Number(height),
  ]);
  expect(png.length, "a blank picture is smaller").toBeGreaterThan(40_000);
});

test("Mermaid parses and draws its export, with each message as text", async ({ context, playground }) => {
  const diagrams = [
    (await exportHostile(playground, "Mermaid")).toString(),
    colloquy("export", "--format", "mermaid", "examples/table1-as-printed"),
  ];
  const page = await context.newPage();
  await page.addScriptTag({ path: "node_modules/mermaid/dist/mermaid.min.js" });
  await page.evaluate(async (diagrams) => {
    const mermaid = Reflect.get(window, "mermaid");
    for (const [index, text] of diagrams.entries()) {
      document.body.insertAdjacentHTML("beforeend", (await mermaid.render(`diagram${index}`, text)).svg);
    }
  }, diagrams);
  await expect(page.locator("#diagram0 .messageText")).toHaveText(MESSAGES);
  await expect(page.locator("#diagram0 text.actor").filter({ hasText: AGENT })).toHaveCount(2);
  await expect(page.locator("#diagram1 .messageText").filter({ hasText: "accept (violation)" })).toHaveCount(2);
});

test("LaTeX sets the table, with each message as text", { tag: "@full" }, async ({ playground }, info) => {
  const typeset = (source: Buffer | string) => {
    writeFileSync(info.outputPath("table.tex"), source);
    const log = execFileSync("pdflatex", ["-halt-on-error", "-no-shell-escape", "table.tex"], {
      cwd: info.outputPath(),
    });
    expect(log.toString()).not.toContain("Overfull");
    return execFileSync("pdftotext", ["-raw", info.outputPath("table.pdf"), "-"], { encoding: "utf8" }).replace(
      /\s/g,
      "",
    );
  };
  const text = typeset(await exportHostile(playground, "LaTeX"));
  for (const message of MESSAGES) {
    expect(text).toContain(message.replace("漢😀", "[U+6F22][U+1F600]").replace(/\s/g, ""));
  }
  writeFileSync(info.outputPath("a.lcc"), `a(p, A) :: '${"漢".repeat(40)}' => a(p, A) then _ <= a(p, A).`);
  expect(typeset(colloquy("export", "--format", "latex", info.outputPath("a.lcc")))).toContain("[U+6F22]".repeat(40));
  expect(typeset(colloquy("export", "--format", "latex", "examples/table1"))).toContain("obligedJoe,sell(book,Pat,43)");
});

test("the CSV holds no formula", async ({ playground }) => {
  const rows: string[][] = parse(await exportHostile(playground, "CSV"), { bom: true });
  const sends = rows.filter((row) => row[1] === "send");
  expect(sends.map((row) => row.slice(2))).toEqual(MESSAGES.map((message) => [`'${AGENT}`, "end", message]));
});

test("the page exports what the command does, and then the person's moves", async ({ playground }) => {
  await playground.open("table1", 5);
  await playground.button("Share").click();
  expect((await playground.download("ITF JSON")).buffer.toString()).toBe(
    colloquy("export", "--format", "itf", "examples/table1"),
  );
  await playground.button("Close").click();
  await playground.button(/clock moves to 40/).click();
  await expect(playground.scrubber()).toHaveValue("6");
  await playground.button("Share").click();
  const { name, buffer } = await playground.download("ITF JSON");
  expect([name, JSON.parse(buffer.toString()).states.at(-1).time]).toEqual([
    "an-english-auction.itf.json",
    { "#bigint": "40" },
  ]);
});

test("what cannot be exported says why", async ({ page, playground }) => {
  await playground.open("hello");
  for (const [text, words] of [
    ["a(p, A) ::", "until the errors are mended"],
    ["a(p, A) :: null then a(p, A). agent ann plays p.", "too large for a PNG"],
  ] as const) {
    await playground.write(text);
    await playground.settled();
    await playground.button("Share").click();
    await expect(page.getByText("the link will open with those")).toHaveCount(words.includes("errors") ? 1 : 0);
    await playground.button("PNG").click();
    await expect(page.getByRole("dialog")).toContainText(words);
    await playground.button("Close").click();
  }
});
