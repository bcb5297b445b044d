/** The engine's HTML for a part of an exercise, with its code coloured and its files' names made into buttons. */

import { button, html } from "../dom";
import type { Highlight } from "../editor/page";

export interface Files {
  /** Those that there are now. */
  names(): string[];
  open(name: string): void;
}

export function coloured(kind: string, text: string, highlight: Highlight): (Element | string)[] {
  const pieces: (Element | string)[] = [];
  let end = 0;
  for (const { from, to, kind: token } of highlight(`code.${kind === "check" ? "scenario" : kind}`, text, 0)) {
    pieces.push(text.slice(end, from), html("span", { class: `token-${token}` }, text.slice(from, to)));
    end = to;
  }
  return [...pieces, text.slice(end)];
}

export function text(safeHtml: string, files: Files, highlight: Highlight): HTMLElement {
  const element = Object.assign(html("div", { class: "text" }), { innerHTML: safeHtml });
  for (const code of element.querySelectorAll("code")) {
    const words = code.textContent ?? "";
    if (code.parentElement instanceof HTMLPreElement) {
      const kind = /^language-(\w+)/.exec(code.className)?.[1] ?? "";
      code.replaceChildren(...coloured(kind, words, highlight));
    } else if (files.names().includes(words) && !code.closest("a")) {
      code.replaceWith(button({ class: "file" }, () => files.open(words), html("code", {}, words)));
    }
  }
  // What scrolls sideways must be in reach of the keyboard.
  for (const wide of element.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0;
  for (const link of element.querySelectorAll("a:not([href^='#'])")) link.setAttribute("target", "_blank");
  return element;
}
