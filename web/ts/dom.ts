/** Elements from data. Text is only ever text. */

type Attributes = Record<string, string | number>;
type Child = Element | string;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export const html = <K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElement(tag), attributes, children);

export const svg = <K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A sentence from the engine, which has source text in backticks. */
export const prose = (sentence: string): Child[] =>
  sentence.split("`").map((piece, position) => (position % 2 ? html("code", {}, piece) : piece));

export const button = (attributes: Attributes, onclick: () => void, ...children: Child[]) =>
  Object.assign(html("button", attributes, ...children), { onclick });

/** Hands the person a file. With a type that it knows, a browser may add to the name's extension. */
export function save(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets an SVG element be chosen as a button is. */
export function choosable(element: SVGElement, name: string, choose: () => void): SVGElement {
  for (const [key, value] of Object.entries({ role: "button", tabindex: "0", "aria-label": name }))
    element.setAttribute(key, value);
  element.onclick = choose;
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    choose();
  };
  return element;
}

/** Gives an element the `resize` events that only a window has. */
export function reportResizes(element: Element): void {
  new ResizeObserver(() => element.dispatchEvent(new Event("resize"))).observe(element);
}
