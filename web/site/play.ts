/** Adds the page on which a player joins a hosted game. It is no part of the playground, and is not kept for use offline. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const built = (source: string) =>
  buildSync({ entryPoints: [source], write: false, bundle: true, minify: true, target: "es2022" }).outputFiles[0]
    ?.text ?? "";

/** `addHashed` adds a file to the site, and gives its name. */
export function addPlayPage(site: string, addHashed: (name: string, text: string) => string): void {
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; connect-src ws: wss:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Join the game · Colloquy</title>
<link rel="icon" href="icon-192.png">
<link rel="stylesheet" href="${addHashed("play.css", built("web/play/play.css"))}">
<script defer src="${addHashed("play.js", built("web/play/index.ts"))}"></script>
<main><noscript>This page needs JavaScript.</noscript></main>
`;
  writeFileSync(join(site, "play.html"), page);
}
