/** Finds an order for a module's functions that compresses well. Gzip sees a repeat only within the last 32 KB. */

const WINDOW_BYTES = 20_000;
/** Bodies are compared by their runs of so many bytes. */
const RUN_BYTES = 6;
/** A run that is in more bodies than this is usually in the window anyway. */
const MOST_SHARERS = 100;

/** `sharers` are the bodies that have it, and `inWindow` counts those of them that are in the window. */
type Run = { sharers: Body[]; inWindow: number };
/** `repeats` counts its runs that are in the window. */
type Body = { index: number; size: number; runs: Run[]; repeats: number };

function compare(all: Buffer[]): Body[] {
  const runs = new Map<string, Run>();
  const bodies = all.map((bytes, index) => {
    const body: Body = { index, size: bytes.length, runs: [], repeats: 0 };
    for (let start = 0; start + RUN_BYTES <= bytes.length; start++) {
      const text = bytes.toString("latin1", start, start + RUN_BYTES);
      const run = runs.get(text) ?? { sharers: [], inWindow: 0 };
      if (run.sharers.at(-1) !== body) run.sharers.push(body);
      runs.set(text, run);
    }
    return body;
  });
  for (const run of runs.values()) {
    if (run.sharers.length <= MOST_SHARERS) for (const body of run.sharers) body.runs.push(run);
  }
  return bodies;
}

function count(body: Body, change: 1 | -1): void {
  for (const run of body.runs) {
    const wasIn = run.inWindow > 0;
    run.inWindow += change;
    if (wasIn !== run.inWindow > 0) for (const sharer of run.sharers) sharer.repeats += change;
  }
}

/** Each body's place. The next is always the one of which most is a repeat. */
export function places(all: Buffer[]): number[] {
  const [waiting, window, place] = [compare(all), [] as Body[], [] as number[]];
  // The allowance keeps a tiny body from coming first on one run.
  const share = (body: Body) => body.repeats / (body.size + 50);
  for (let windowBytes = 0; waiting.length > 0; ) {
    const next = waiting.reduce((best, body) => (share(body) > share(best) ? body : best));
    place[next.index] = all.length - waiting.length;
    waiting.splice(waiting.indexOf(next), 1);
    count(next, 1);
    windowBytes += next.size;
    for (const oldest of [...window]) {
      if (windowBytes <= WINDOW_BYTES) break;
      window.shift();
      count(oldest, -1);
      windowBytes -= oldest.size;
    }
    window.push(next);
  }
  return place;
}
