/** The item at a position that is known to be in the list. */
export function item<T>(list: T[], position: number): T {
  const found = list.at(position);
  if (found === undefined) throw new RangeError(`There is nothing at ${position}.`);
  return found;
}

/** Each item with the one after it. */
export const pairs = <T>(list: T[]): [T, T][] => list.slice(1).map((next, position) => [item(list, position), next]);
