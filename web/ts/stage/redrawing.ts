/** Ways to keep a frame's work small: leave what has not changed, and spread the rest over frames. */

/** Drawing that yields wherever it may wait for the next frame. */
export type Work = Generator<void, void>;

/** How many of a crowd's figures or envelopes are drawn in one frame. */
export const BATCH = 10;

export const finish = (work: Work) => [...work];

export function* inBatches<T>(items: T[], draw: (item: T) => void): Work {
  for (const [at, item] of items.entries()) {
    if (at > 0 && at % BATCH === 0) yield;
    draw(item);
  }
}

/** Removes the children that are not like any that is wanted, and gives those that are wanted and not there. */
export function keepOnly(parent: Element, wanted: Element[]): Element[] {
  const stale = [...parent.children];
  const missing = wanted.filter((it) => {
    const twin = stale.findIndex((child) => child.isEqualNode(it));
    if (twin >= 0) stale.splice(twin, 1);
    return twin < 0;
  });
  for (const child of stale) child.remove();
  return missing;
}

export function renew(parent: Element, wanted: Element[]): void {
  const isSame =
    wanted.length === parent.childElementCount && wanted.every((it, at) => it.isEqualNode(parent.children.item(at)));
  if (!isSame) parent.replaceChildren(...wanted);
}
