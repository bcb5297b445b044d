/** Turns a page's marked code blocks into embeds. `docs/embeds.md` gives the marks; `host.rs` is the other end. */

import { keepForFrames } from "./host-storage";

const OPTIONS = ["panes", "view", "readonly", "autoplay", "theme"];
const site = new URL(".", (document.currentScript as HTMLScriptElement).src);

interface Block {
  pre: HTMLElement;
  text: string;
  marks: Map<string, string>;
}

/** Markdown can give a block only classes, such as `view=agents`. HTML may also use `data-view="agents"`. */
function readBlock(pre: HTMLElement): Block {
  const code = pre.querySelector("code") ?? pre;
  const marks = new Map<string, string>();
  for (const element of [pre, code]) {
    for (const word of element.className.split(/[\s,]+/)) {
      const [name = "", value = ""] = word.replace(/^language-/, "language=").split("=");
      marks.set(name, value);
    }
    for (const [name, value = ""] of Object.entries(element.dataset)) marks.set(name, value);
  }
  return { pre, text: code.textContent ?? "", marks };
}

/** Blocks that name the same project are its files. */
function findProjects(): Block[][] {
  const projects = new Map<string | Block, Block[]>();
  for (const block of Array.from(document.querySelectorAll("pre"), readBlock)) {
    const key = block.marks.get("project") || block;
    if (block.marks.has("colloquy")) projects.set(key, [...(projects.get(key) ?? []), block]);
  }
  return [...projects.values()];
}

function fileOf({ marks, text }: Block, position: number, blocks: Block[]): { name: string; text: string } {
  const kindOf = (block?: Block) => block?.marks.get("language") || "lcc";
  const kind = kindOf(blocks[position]);
  const twins = blocks.slice(0, position).filter((block) => kindOf(block) === kind).length;
  return { name: marks.get("file") || `${marks.get("project") || "protocol"}${twins ? twins + 1 : ""}.${kind}`, text };
}

/** Light text means a dark page. */
function themeAround(element: Element): string {
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas) return "light";
  canvas.fillStyle = getComputedStyle(element.parentElement ?? element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 384 ? "dark" : "light";
}

function embed(blocks: Block[], first: HTMLElement, twins: number): void {
  const marks = new Map(blocks.flatMap((block) => [...block.marks]));
  const query = new URLSearchParams({ embed: "", theme: themeAround(first) });
  for (const [name, value] of marks) if (OPTIONS.includes(name)) query.set(name, value);
  const frame = document.createElement("iframe");
  const [files, place] = [blocks.map(fileOf), `${location.host}${location.pathname} ${twins}`];
  frame.title = marks.get("title") || marks.get("project") || files[0]?.name || "";
  frame.name = JSON.stringify({ colloquy: 1, title: frame.title, place, files });
  frame.src = `${site}?${query}`;
  frame.style.cssText = "display: block; width: 100%; height: 0; border: 0";
  // The code stays until the embed is running, and so for good if it cannot run.
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow || typeof data?.colloquyHeight !== "number") return;
    Object.assign(frame.style, { height: `${data.colloquyHeight}px`, marginBlock: "1em" });
    for (const { pre } of blocks) pre.style.display = "none";
  });
  first.before(frame);
}

function start(): void {
  keepForFrames(site.origin);
  const texts: string[] = [];
  for (const blocks of findProjects()) {
    // The reader's edits are filed by content, so only blocks that read the same need a number.
    const text = blocks.map((block) => block.text).join();
    const twins = texts.filter((earlier) => earlier === text).length;
    texts.push(text);
    const first = blocks[0]?.pre;
    // A page may load the script twice.
    if (!first || first.hasAttribute("data-embedded")) continue;
    first.setAttribute("data-embedded", "");
    const watcher = new IntersectionObserver((sightings) => {
      if (!sightings.some((sighting) => sighting.isIntersecting)) return;
      watcher.disconnect();
      embed(blocks, first, twins);
    });
    for (const { pre } of blocks) watcher.observe(pre);
  }
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
