/** The first example's title, sentence and rules as plain HTML, which can be read while the page's wasm is on its way. */

import type { Example } from "./examples";

const asText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function frontPage({ title, about, credit, files }: Example): string {
  const protocols = files.filter(({ name }) => /\.(lcc|acl|ei)$/.test(name));
  const rules = protocols.map(({ text }) => text).join("\n");
  return `<div class="front-page">
      <header><h1>Colloquy</h1></header>
      <div class="about"><h2>${asText(title)}</h2><p>${asText(about)} <cite>${asText(credit)}</cite></p></div>
      <pre class="plain-code">${asText(rules)}</pre>
    </div>`;
}
