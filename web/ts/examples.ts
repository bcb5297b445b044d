/** The examples' files, as JSON. Only the front page's comes with the page. */

/** The build fills these in. */
declare const FIRST_EXAMPLE: [name: string, files: string];
declare const EXAMPLE_NAMES: string[];
declare const EXAMPLES_HASH: string;

const atHand = new Map([FIRST_EXAMPLE]);
const onTheirWay = new Map<string, Promise<unknown>>();

export const exampleFiles = (name: string) => atHand.get(name);

export const pictureAddress = (name: string) => `picture-${name}-${EXAMPLES_HASH}.svg`;

/** It never fails. An example that has not come is asked for again the next time. */
export async function fetchExample(name: string): Promise<void> {
  if (atHand.has(name)) return;
  const fetching =
    onTheirWay.get(name) ??
    fetch(`example-${name}-${EXAMPLES_HASH}.json`)
      .then(async (response) => response.ok && atHand.set(name, JSON.stringify(await response.json())))
      .catch(() => {});
  onTheirWay.set(name, fetching);
  await fetching;
  onTheirWay.delete(name);
}

/** Fetches the example that the address names while the page's wasm is still on its way. */
export function fetchLinkedExample(): void {
  const name = /^#example=([\w-]+)/.exec(location.hash)?.[1] ?? "";
  if (EXAMPLE_NAMES.includes(name)) void fetchExample(name);
}
