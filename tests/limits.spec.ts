/** The engine's own tests of its limits, tried again in the built workers, where the stack is small. */

import { expect, test } from "./support/playground";
import { recordings, replay } from "./support/workers";

test.describe.configure({ timeout: 900_000 });

for (const group of ["nesting", "counts", "lengths", "states"]) {
  test(`wasm keeps the limits on ${group}`, { tag: group === "nesting" ? [] : "@full" }, async ({ playground }) => {
    const all = recordings("extremes", group);
    expect(all.length).toBeGreaterThan(1);
    await playground.open("hello");
    const failures: string[] = [];
    for (const recording of all) {
      failures.push(...(await replay(playground.page, recording).catch((error) => [error.message])));
    }
    expect(failures).toEqual([]);
  });
}
