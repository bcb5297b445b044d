/** The manual as one page of the site. A heading's address is its file's name and its own, as in `#lcc-steps`. */
import { readFileSync } from "node:fs";
import { Marked } from "marked";

const PAGES = {
  Languages: [
    "lcc",
    "dialects",
    "scenarios",
    "acl",
    "institutions",
    "layers",
    "ontology",
    "stage",
    "parts",
    "recipes",
    "papers",
  ],
  Tools: ["page", "editor", "verify", "simulate", "rooms", "command", "programs", "logs", "testing", "classes"],
  Sharing: ["sharing", "embeds", "teaching", "exercises", "exports", "formats"],
  About: ["limits", "performance"],
};

const slug = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");

function render(name: string): { title: string; body: string } {
  let title = name;
  const marked = new Marked({
    walkTokens(token) {
      const target = token.type === "link" && /^(?:([a-z-]+)\.md)?(?:#(.+))?$/.exec(token.href);
      if (target) token.href = `#${[target[1] ?? name, target[2]].filter(Boolean).join("-")}`;
      else if (token.type === "link")
        token.href = token.href.replace("../examples/", "./#example=").replace("../lessons/", "./#lesson=");
    },
    renderer: {
      heading({ tokens, depth, text }) {
        const words = this.parser.parseInline(tokens);
        if (depth === 1) title = words;
        return `<h${depth + 1} id="${depth === 1 ? name : `${name}-${slug(text)}`}">${words}</h${depth + 1}>`;
      },
    },
  });
  const html = marked.parse(readFileSync(`docs/${name}.md`, "utf8"), { async: false });
  // What scrolls sideways must be in reach of the keyboard.
  return { title, body: html.replace(/<(pre|table)>/g, '<$1 tabindex="0">') };
}

/** `reference-search.ts` brings this to life. */
const SEARCH = `<div role="search">
<label>Search the reference<input type="search" placeholder="Press / to search" aria-keyshortcuts="/" maxlength="200" autocomplete="off" autocapitalize="off" spellcheck="false"></label>
<p role="status"></p>
<ol aria-label="Matching sections" hidden></ol>
</div>`;

export function reference(styles: string, script: string): string {
  const groups = Object.entries(PAGES).map(([group, names]) => ({
    group,
    pages: names.map((name) => ({ name, ...render(name) })),
  }));
  const contents = groups.map(
    ({ group, pages }) =>
      `<div><h2>${group}</h2>${pages.map(({ name, title }) => `<a href="#${name}">${title}</a>`).join("")}</div>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'">
<meta name="colloquy-release" content="{{release}}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Reference · Colloquy</title>
<link rel="icon" href="icon-192.png">
<script src="${script}"></script>
<link rel="stylesheet" href="${styles}">
<body class="reference">
<nav aria-label="Contents"><h1><a href="./">Colloquy</a> reference</h1>${SEARCH}${contents.join("")}<a href="third-party-notices.txt">Third-party notices</a></nav>
<article role="main">${groups.flatMap(({ pages }) => pages.map(({ body }) => body)).join("")}</article>
</body>
</html>`;
}
