import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { colloquy, colloquyEnding } from "./support/command";
import { expect, test } from "./support/playground";
import { serveSite } from "./support/site";

const sample = /```js\n(.*?)```/s.exec(readFileSync("package/README.md", "utf8"))?.[1] ?? "";
const promised = [...sample.matchAll(/; \/\/ (.*)$/gm)].map(([, value]) => value);
const table1 = () => colloquy("export", "examples/table1", "--format", "csv");
let folder: string;
let engine: typeof import("../package/index");

const inFolder = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", env: { ...process.env, FORCE_COLOR: "0" } });

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  test.setTimeout(120_000);
  folder = mkdtempSync(join(tmpdir(), "colloquy-package-"));
  const tarball = execFileSync("npm", ["run", "--silent", "package", "--", folder], { encoding: "utf8" });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  inFolder("npm", "install", "--offline", "--no-audit", "--no-fund", tarball.trim());
  engine = await import(pathToFileURL(join(folder, "node_modules/colloquy/node.js")).href);
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("the README's sample has its types, and prints Table 1 and what its comments say", () => {
  for (const name of ["sample.js", "sample.ts"]) writeFileSync(join(folder, name), sample);
  inFolder(resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "sample.ts");
  expect(promised.length).toBeGreaterThan(3);
  expect(inFolder("node", "sample.js")).toBe(`${[table1(), ...promised].join("\n")}\n`);
});

test("the sample does the same in a browser", async ({ page }) => {
  const imports = JSON.stringify({ imports: { colloquy: "./node_modules/colloquy/browser.js" } });
  writeFileSync(
    join(folder, "index.html"),
    `<script type="importmap">${imports}</script><script type="module">${sample}</script>`,
  );
  const [site, printed] = [await serveSite(folder), [] as string[]];
  page.on("console", (message) => message.type() === "log" && printed.push(message.text()));
  await page.goto(site.address);
  await expect.poll(() => printed).toEqual([table1(), ...promised]);
  site.close();
});

test("its results are the command's", () => {
  const printed = (status: number, verb: string, name: string, ...words: string[]) =>
    JSON.parse(
      colloquyEnding(status, verb, `examples/${name}`, "--json", ...words).replaceAll(`examples/${name}/`, ""),
    );
  for (const name of ["lcc-auction", "table1", "lending-desk", "two-auctions"])
    expect(engine.run(engine.example(name)), name).toEqual(printed(0, "run", name));
  expect(engine.run(engine.example("lcc-auction"), { seed: 7 })).toEqual(
    printed(0, "run", "lcc-auction", "--seed", "7"),
  );
  expect(engine.check(engine.example("hello"))).toEqual(printed(0, "check", "hello"));
  expect(engine.verify(engine.example("dining-philosophers"))).toEqual(printed(1, "verify", "dining-philosophers"));
  const log = "examples/mcp-session/tests/reordered.jsonl";
  expect(engine.conform(engine.example("mcp-session"), readFileSync(log))).toEqual(
    printed(1, "conform", "mcp-session", "--log", log),
  );
});

test("bad input is thrown, and leaves the engine as it was", () => {
  const broken = [{ name: "a.lcc", text: "a(p, P) :: (" }];
  const diagnostics = engine.check(broken).diagnostics;
  expect(diagnostics).toMatchObject([{ severity: "error", line: 1 }]);
  expect(() => engine.run(broken)).toThrow(expect.objectContaining({ name: "ColloquyError", diagnostics }));
  const hello = engine.example("hello");
  expect(() => new engine.Run(hello, { seats: ["zed"] })).toThrow("no agent called `zed`");
  expect(() => engine.run(hello, { seed: -1 })).toThrow("Cannot read the options");
  expect(() => engine.conform(hello, "{")).toThrow("ine 1");
  expect(() => engine.example("constructor")).toThrow("no example");
  expect(engine.run(hello).outcome).toBe("completed");
});

test("a seat's run opens in the page from its link", async ({ playground }) => {
  const files = ["examples/sealed-bid-auction/sealed.lcc", "programs/tournament.scenario"].map((path) => ({
    name: path.replace(/.*\//, ""),
    text: readFileSync(path, "utf8"),
  }));
  const run = new engine.Run(files, { seats: ["ann", "bob"] });
  const report = run.finish(({ turn, agent, questions }) => ({
    turn,
    move: 0,
    values: questions.length > 0 ? { V: agent === "ann" ? 61 : 58 } : undefined,
  }));
  expect(report.outcome).toBe("completed");
  await playground.page.goto(run.share(playground.address));
  await expect(playground.scrubber()).toHaveAttribute("max", `${report.step_count}`);
  await playground.seek();
  await expect(playground.page.getByText("sold(ann,58)").first()).toBeVisible();
});

test("the bidder in TypeScript plays against the one in Python", () => {
  const outfile = join(folder, "bidder.js");
  buildSync({ entryPoints: ["programs/bidder.ts"], outfile });
  const players = ["--program", `ann=node ${outfile} 30`, "--program", "bob=python3 programs/bidder.py 45"];
  const project = ["examples/sealed-bid-auction/sealed.lcc", "programs/tournament.scenario"];
  expect(colloquy("run", ...project, ...players)).toMatch(/sold\(bob,\d+\)/);
});
