/** Trunk's last step. It gives the workers' files hashed names, completes the page's head, and seals the release. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync, transformSync } from "esbuild";
import { frontPage } from "./front-page";
import { readLessons } from "./lessons";
import { notices } from "./notices";
import { reference } from "./reference";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const read = (name: string) => readFileSync(join(site, name));
const sha256 = (content: Buffer | string) => createHash("sha256").update(content).digest();
const digest = (content: Buffer | string) => `sha256-${sha256(content).toString("base64")}`;
const shortHash = (content: Buffer | string) => sha256(content).toString("hex").slice(0, 16);

/** `bridge` is the TypeScript that the worker's Rust calls. */
function nameWorker(worker: string, bridge = ""): string {
  const wasm = `${worker}-${shortHash(read(`${worker}_bg.wasm`))}.wasm`;
  renameSync(join(site, `${worker}_bg.wasm`), join(site, wasm));
  // The page hears of an error, but not of a rejected promise.
  const script = `${bridge}${read(`${worker}.js`)}\nwasm_bindgen({ module_or_path: "${wasm}" }).catch(reportError);\n`;
  rmSync(join(site, `${worker}.js`));
  return addHashed(worker, Buffer.from(script));
}

function addHashed(stem: string, content: Uint8Array = Buffer.alloc(0)): string {
  const name = `${stem}-${shortHash(Buffer.from(content))}.js`;
  writeFileSync(join(site, name), content);
  return name;
}

function bundle(source: string, name: string, define: Record<string, string> = {}): void {
  buildSync({ entryPoints: [source], outfile: join(site, name), bundle: true, minify: true, target: "es2020", define });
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
    define: { LESSONS: JSON.stringify(JSON.stringify(readLessons())) },
  });
  const [path = "", bridge] =
    Object.entries(metafile.outputs).find(([, it]) => it.entryPoint === "web/ts/bridge.ts") ?? [];
  const needed = bridge?.imports.filter(({ kind }) => kind === "import-statement") ?? [];
  const preloads = needed.map((chunk) => `<link rel="modulepreload" href="${basename(chunk.path)}">`);
  return `${preloads.join("")}<script type="module" src="${basename(path)}"></script>`;
}

let page = read("index.html").toString();
const inlineScripts = [...page.matchAll(/<script[^>]*>([^<].*?)<\/script>/gs)].map(
  ([, code]) => `'${digest(code ?? "")}'`,
);
page = page.replace("{{engine}}", nameWorker("engine"));
page = page.replace("{{tools}}", nameWorker("tools", readFileSync("target/bundle/room.js", "utf8")));
page = page.replace("{{front-page}}", frontPage);
page = page.replace('<meta name="colloquy-bridge">', bundleBridge());
// ELK's own build is only partly minified.
const layout = transformSync(readFileSync("node_modules/elkjs/lib/elk-worker.min.js"), { minify: true });
page = page.replace("{{layout}}", addHashed("layout", Buffer.from(layout.code)));
page = page.replace("{{scripts}}", inlineScripts.join(" "));

const styles = readdirSync(site).find((name) => name.endsWith(".css")) ?? "";
const manual = reference(styles);

const names = readdirSync(site).filter((name) => name !== "index.html");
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
