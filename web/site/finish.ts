/** Trunk's last step. It shrinks the modules, gives their files hashed names, completes the page's head, and seals the release. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { addClassPages, isForClasses } from "./classroom";
import { readExamples } from "./examples";
import { frontPage } from "./front-page";
import { readLessons } from "./lessons";
import { notices } from "./notices";
import { reference } from "./reference";
import { type Aim, type Module, pack, shrink } from "./shrink";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const isRelease = process.env.TRUNK_PROFILE === "release";
const examples = readExamples();
const read = (name: string) => readFileSync(join(site, name));
const sha256 = (content: Buffer | string) => createHash("sha256").update(content).digest();
const digest = (content: Buffer | string) => `sha256-${sha256(content).toString("base64")}`;
const shortHash = (content: Buffer | string) => sha256(content).toString("hex").slice(0, 16);

/** Takes one of Trunk's modules out of the site, and gives it as it is to be served. */
function takeModule(stem: string, aim: Aim): Module {
  const built = { wasm: read(`${stem}_bg.wasm`), script: read(`${stem}.js`).toString() };
  for (const name of [`${stem}_bg.wasm`, `${stem}.js`]) rmSync(join(site, name));
  return isRelease ? shrink(built, aim) : built;
}

/**
 * Gives the module's file, the expression that fetches it, and the script that this needs. What a first visit waits for
 * is packed. The tools are not, since each of their workers would have to unpack them again.
 */
function addModule(stem: string, wasm: Buffer, aim: Aim) {
  const isPacked = isRelease && aim === "size";
  // Some hosts refuse a file whose extension they do not know, as that of xz.
  const file = isPacked ? addHashed(`${stem}.bin`, pack(wasm)) : addHashed(`${stem}.wasm`, wasm);
  return isPacked
    ? { file, source: `unpackModule("${file}")`, loader: scriptOf("web/site/shrink/unpack.ts") }
    : { file, source: `"${file}"`, loader: "" };
}

/** `bridge` is the TypeScript that the worker's Rust calls, and `then` what starts it once it has loaded. */
function addWorker(worker: string, { wasm, script }: Module, aim: Aim, bridge = "", then = ""): string {
  const { source, loader } = addModule(worker, wasm, aim);
  // The page hears of an error, but not of a rejected promise.
  const start = `wasm_bindgen({ module_or_path: ${source} })${then}.catch(reportError);`;
  return addHashed(`${worker}.js`, `${loader}${bridge}${script}\n${start}\n`);
}

function addTools(): string {
  const tools = takeModule("tools", "speed");
  // `package/build.ts` makes the npm package of these two.
  writeFileSync("target/bundle/tools.wasm", tools.wasm);
  writeFileSync("target/bundle/tools.js", `${tools.script}\nexport default wasm_bindgen;\n`);
  addClassPages(site, addHashed, { file: addModule("tools", tools.wasm, "speed").file, script: tools.script });
  const bridge = readFileSync("target/bundle/room.js", "utf8");
  return addWorker("tools", tools, "speed", bridge, ".then(() => wasm_bindgen.serve())");
}

/** Trunk has hashed these two before they were shrunk, so the page must be told their new names. */
function addPageModule(page: string): string {
  const stem = /page-\w+(?=\.js)/.exec(page)?.[0] ?? "page";
  const { wasm, script } = takeModule(stem, "size");
  const { file, source, loader } = addModule("page", wasm, "size");
  return page
    .replace(`'./${stem}_bg.wasm'`, source)
    .replaceAll(`${stem}_bg.wasm`, file)
    .replaceAll(`${stem}.js`, addHashed("page.js", `${loader}${script}`));
}

function addHashed(plainName: string, content: Buffer | string): string {
  const name = plainName.replace(".", `-${shortHash(content)}.`);
  writeFileSync(join(site, name), content);
  return name;
}

function bundle(source: string, name: string, define: Record<string, string> = {}): void {
  buildSync({ entryPoints: [source], outfile: join(site, name), bundle: true, minify: true, target: "es2020", define });
}

function scriptOf(source: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [source],
    write: false,
    bundle: true,
    minify: true,
    target: "es2020",
  });
  return outputFiles[0]?.text ?? "";
}

/** Gives what `web/ts/examples.ts` must be told. */
function addExamples(): Record<string, string> {
  const [[first, ...others], hash] = [examples, shortHash(JSON.stringify(examples))];
  for (const { name, files } of others)
    writeFileSync(join(site, `example-${name}-${hash}.json`), JSON.stringify(files));
  for (const { name, picture } of examples)
    if (picture) writeFileSync(join(site, `picture-${name}-${hash}.svg`), picture);
  return {
    FIRST_EXAMPLE: JSON.stringify([first.name, JSON.stringify(first.files)]),
    EXAMPLE_NAMES: JSON.stringify(others.map(({ name }) => name)),
    EXAMPLES_HASH: JSON.stringify(hash),
  };
}

/** Gives the tags that load the bridge and the chunks that it needs at once. */
function bundleBridge(): string {
  const { metafile } = buildSync({
    entryPoints: ["web/ts/bridge.ts"],
    outdir: site,
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    define: { LESSONS: JSON.stringify(JSON.stringify(readLessons())), ...addExamples() },
  });
  const [path = "", bridge] =
    Object.entries(metafile.outputs).find(([, it]) => it.entryPoint === "web/ts/bridge.ts") ?? [];
  const needed = bridge?.imports.filter(({ kind }) => kind === "import-statement") ?? [];
  const preloads = needed.map((chunk) => `<link rel="modulepreload" href="${basename(chunk.path)}">`);
  return `${preloads.join("")}<script type="module" src="${basename(path)}"></script>`;
}

let page = addPageModule(read("index.html").toString());
page = page.replace('<meta name="colloquy-theme">', () => `<script>${scriptOf("web/site/page-head.ts")}</script>`);
const inlineScripts = [...page.matchAll(/<script[^>]*>([^<].*?)<\/script>/gs)].map(
  ([, code]) => `'${digest(code ?? "")}'`,
);
page = page.replace("{{engine}}", addWorker("engine", takeModule("engine", "size"), "size"));
page = page.replace("{{tools}}", addTools());
page = page.replace("{{front-page}}", () => frontPage(examples[0]));
page = page.replace('<meta name="colloquy-bridge">', bundleBridge());
const layout = buildSync({
  entryPoints: ["web/ts/layout/worker.ts"],
  bundle: true,
  minify: true,
  target: "es2022",
  write: false,
});
page = page.replace("{{layout}}", addHashed("layout.js", layout.outputFiles[0]?.text ?? ""));
page = page.replace("{{scripts}}", inlineScripts.join(" "));

const styles = readdirSync(site).find((name) => name.startsWith("styles")) ?? "";
const manual = reference(styles, addHashed("reference.js", scriptOf("web/site/reference-head.ts")));

// A SCORM package or a course's site holds a copy of the playground, whose files are listed here.
bundle("web/site/scorm/index.ts", "scorm.js");
const copied = [...readdirSync(site), "reference.html", "third-party-notices.txt", "files.json"];
writeFileSync(join(site, "files.json"), JSON.stringify(copied.sort()));

const names = readdirSync(site).filter((name) => name !== "index.html" && !isForClasses(name));
const digests = JSON.stringify(Object.fromEntries(names.sort().map((name) => [name, digest(read(name))])));
const release = shortHash(page + manual + digests);
writeFileSync(join(site, "index.html"), page.replace("{{release}}", release));
writeFileSync(join(site, "reference.html"), manual.replace("{{release}}", release));

bundle("web/site/service-worker/index.ts", "service-worker.js", { RELEASE: JSON.stringify(release), DIGESTS: digests });
// It is for other sites' pages, so it keeps its name and is no part of a release's cache.
bundle("web/site/embed.ts", "embed.js");
writeFileSync(join(site, "third-party-notices.txt"), notices());
// GitHub Pages would otherwise take the site for a Jekyll source.
writeFileSync(join(site, ".nojekyll"), "");
