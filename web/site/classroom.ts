/** Adds the pages on which a class is hosted and joined. They need a relay, so they are not kept for use offline. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const built = (source: string, define: Record<string, string> = {}) =>
  buildSync({ entryPoints: [source], write: false, bundle: true, minify: true, target: "es2022", define })
    .outputFiles[0]?.text ?? "";

/** Whether a file of the site belongs to these pages. */
export const isForClasses = (name: string) => /^(play|host)[-.]/.test(name);

/** `addHashed` adds a file to the site, and gives its name. `tools` are the file of their module, and its script. */
export function addClassPages(
  site: string,
  addHashed: (name: string, text: string) => string,
  tools: { file: string; script: string },
): void {
  const addPage = (name: string, title: string, policy: string, define?: Record<string, string>) => {
    const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; ${policy}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Colloquy</title>
<link rel="icon" href="icon-192.png">
<link rel="stylesheet" href="${addHashed(`${name}.css`, built(`web/${name}/${name}.css`))}">
<script defer src="${addHashed(`${name}.js`, built(`web/${name}/index.ts`, define))}"></script>
<main><noscript>This page needs JavaScript.</noscript></main>
`;
    writeFileSync(join(site, `${name}.html`), page);
  };
  const worker = built("web/host/worker/index.ts", { TOOLS_MODULE: JSON.stringify(tools.file) });
  addPage("play", "Join the game", "connect-src ws: wss:");
  addPage(
    "host",
    "Host a game",
    "connect-src 'self' ws: wss:; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'",
    {
      WORKER: JSON.stringify(addHashed("host-worker.js", `${tools.script}\n${worker}`)),
    },
  );
}
