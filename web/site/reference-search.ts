/** The Reference's search. It reads the page that it is in, so there is no index to fetch. */

import { html } from "../ts/dom";

const MOST_RESULTS = 12;
/** A snippet's length, and how much of it comes before the match, in characters. */
const [SNIPPET, LEAD] = [100, 25];
/** Matches anywhere but inside a word. */
const EDGE = "(?!(?<=[\\p{L}\\p{N}])[\\p{L}\\p{N}])";

interface Section {
  id: string;
  page: string;
  heading: string;
  text: string;
}

/** What was typed, as patterns that match it literally, in either case. */
interface Query {
  words: RegExp[];
  phrase: RegExp;
  /** The phrase, where it is no part of a longer word. */
  whole: RegExp;
  anyWord: RegExp;
}

const tidy = (text: string) => text.replace(/\s+/g, " ").trim();
const has = (text: string, pattern: RegExp) => text.search(pattern) >= 0;
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** A table's cells are kept apart, or a snippet would read as one sentence. */
function textOf(element: Element): string {
  const pieces = element.matches("table") ? [...element.querySelectorAll("th, td")] : [element];
  return pieces
    .map(({ textContent }) => tidy(textContent ?? ""))
    .filter(Boolean)
    .join(" · ");
}

function readSections(): Section[] {
  const sections: Section[] = [];
  let page = "";
  for (const element of document.querySelectorAll("article > *")) {
    const [text, last] = [textOf(element), sections.at(-1)];
    if (element.matches("h2")) page = text;
    if (element.matches("h2, h3, h4, h5, h6")) sections.push({ id: element.id, page, heading: text, text: "" });
    else if (last) last.text += last.text ? ` ${text}` : text;
  }
  return sections;
}

function parse(typed: string): Query {
  const pattern = (source: string) => new RegExp(source, "giu");
  const phrase = typed.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // The longest comes first, so that it is marked whole where a shorter one starts it.
  const words = [...new Set(phrase.split(" "))].sort((a, b) => b.length - a.length);
  return {
    words: words.map(pattern),
    phrase: pattern(phrase),
    whole: pattern(EDGE + phrase + EDGE),
    anyWord: pattern([phrase, ...words].join("|")),
  };
}

/** The sections that have every word, best first. Equals stay in the manual's order. */
function find(sections: Section[], { words, phrase, whole, anyWord }: Query): Section[] {
  const hasAll = (text: string) => words.every((word) => has(text, word));
  /** Each of these counts only between sections that are equal in those before it. */
  const merits = ({ page, heading, text }: Section) => [
    heading.match(phrase)?.[0] === heading,
    heading.search(phrase) === 0,
    has(heading, whole),
    hasAll(heading),
    has(heading, anyWord) && hasAll(`${page} ${heading}`),
    count(text, whole),
    count(text, phrase),
    count(heading, anyWord),
    count(text, anyWord),
  ];
  return sections
    .filter(({ page, heading, text }) => hasAll(`${page} ${heading} ${text}`) && has(`${heading} ${text}`, anyWord))
    .map((section) => ({ section, merits: merits(section).map(Number) }))
    .sort((a, b) => b.merits.map((merit, place) => merit - (a.merits[place] ?? 0)).find(Boolean) ?? 0)
    .map(({ section }) => section);
}

/** The words around the best match, or the opening words if only the heading matches. */
function snippet(text: string, { whole, phrase, anyWord }: Query): string {
  const match = [whole, phrase, anyWord].map((pattern) => text.search(pattern)).find((place) => place >= 0) ?? 0;
  const start = match > LEAD ? text.lastIndexOf(" ", match - LEAD) + 1 : 0;
  const end = text.indexOf(" ", Math.max(start + SNIPPET, match + LEAD));
  return `${start ? "…" : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)}…`}`;
}

const marked = (text: string, { anyWord }: Query) =>
  text
    .split(new RegExp(`(${anyWord.source})`, anyWord.flags))
    .map((piece, place) => (place % 2 ? html("mark", {}, piece) : piece));

function result({ id, page, heading, text }: Section, query: Query): HTMLElement {
  const parts = [
    ...(page === heading ? [] : [html("small", {}, ...marked(page, query))]),
    html("strong", {}, ...marked(heading, query)),
    html("span", {}, ...marked(snippet(text, query), query)),
  ];
  return html("li", {}, html("a", { href: `#${id}` }, ...parts));
}

function summary(found: number, typed: string): string {
  if (found === 0) return `Nothing matches “${typed}”.`;
  if (found === 1) return "1 section matches.";
  return `${found} sections match.${found > MOST_RESULTS ? ` These are the best ${MOST_RESULTS}.` : ""}`;
}

export function offerSearch(): void {
  const box = document.querySelector<HTMLElement>("[role=search]");
  const [field, status, list] = [box?.querySelector("input"), box?.querySelector("p"), box?.querySelector("ol")];
  if (!box || !field || !status || !list) return;
  let sections: Section[] | undefined;

  const show = () => {
    const typed = tidy(field.value);
    const query = parse(typed);
    if (typed) sections ??= readSections();
    const found = typed && sections ? find(sections, query) : [];
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map((section) => result(section, query)));
    list.hidden = found.length === 0;
    status.textContent = typed && summary(found.length, typed);
  };
  field.addEventListener("input", show);
  // Something may have been typed while the page was loading.
  show();

  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const stops: HTMLElement[] = [field, ...list.querySelectorAll("a")];
    const place = stops.indexOf(event.target as HTMLElement);
    if (event.key === "Enter" && place === 0) stops[1]?.click();
    else if (event.key === "ArrowDown") stops[place + 1]?.focus();
    else if (event.key === "ArrowUp") stops[place - 1]?.focus();
    else if (event.key === "Escape") {
      field.value = "";
      field.focus();
      show();
    } else return;
    event.preventDefault();
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
}
