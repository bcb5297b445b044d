/** Makes the npm package from the module that Trunk last built for the site. The argument names the tarball's folder. */

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { buildSync } from "esbuild";
import { readExamples } from "../web/site/examples";
import { notices } from "../web/site/notices";

const [folder, destination] = ["target/npm", resolve(process.argv[2] ?? ".")];
const examples = Object.fromEntries(readExamples().map(({ name, files }) => [name, files]));

rmSync(folder, { recursive: true, force: true });
for (const host of ["node", "browser"]) {
  buildSync({
    entryPoints: ["package/index.ts"],
    outfile: `${folder}/${host}.js`,
    bundle: true,
    minifySyntax: true,
    format: "esm",
    target: "es2022",
    external: ["node:*"],
    alias: { "colloquy-tools": "./target/bundle/tools.js" },
    define: { EXAMPLES: JSON.stringify(examples), IS_NODE: String(host === "node") },
  });
}
execFileSync("npx", ["tsc", "-p", "package", "--outDir", `${folder}/types`], { stdio: "inherit" });
copyFileSync("target/bundle/tools.wasm", `${folder}/colloquy.wasm`);
copyFileSync("package/README.md", `${folder}/README.md`);
writeFileSync(`${folder}/NOTICES.txt`, notices());

const manifest = {
  name: "colloquy",
  version: /^version = "(.*)"/m.exec(readFileSync("Cargo.toml", "utf8"))?.[1],
  description: "Runs, verifies and checks logs against agent protocols",
  type: "module",
  engines: { node: ">=20" },
  exports: { types: "./types/package/index.d.ts", node: "./node.js", default: "./browser.js" },
};
writeFileSync(`${folder}/package.json`, JSON.stringify(manifest, null, 2));
mkdirSync(destination, { recursive: true });
const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", destination], { cwd: folder });
console.log(resolve(destination, name.toString().trim()));
