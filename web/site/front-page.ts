/** The first example's title, sentence and rules as plain HTML, which can be read while the page's wasm is on its way. */

import { readdirSync, readFileSync } from "node:fs";

const asText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function frontPage(): string {
  const [{ name, title, about, credit }] = JSON.parse(readFileSync("examples/index.json", "utf8"));
  const protocols = readdirSync(`examples/${name}`).filter((file) => /\.(lcc|acl|ei)$/.test(file));
  const rules = protocols.map((file) => readFileSync(`examples/${name}/${file}`, "utf8")).join("\n");
  return `<div class="front-page">
      <header><h1>Colloquy</h1></header>
      <div class="about"><h2>${asText(title)}</h2><p>${asText(about)} <cite>${asText(credit)}</cite></p></div>
      <pre class="plain-code">${asText(rules)}</pre>
    </div>`;
}
