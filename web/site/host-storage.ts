/** Keeps each embed's edits and progress in the host page's own storage. `web/ts/storage.ts` is the other end. */

export interface FromFrame {
  colloquyWants?: string[];
  colloquyKeep?: [key: string, value: string];
}

export interface FromHost {
  /** The script has loaded, perhaps after the frame asked. */
  colloquyHello?: true;
  colloquyKept?: Record<string, string | null>;
  /** The host's storage is full or denied. */
  colloquyRefused?: true;
}

/** The frame's keys stay apart from the host's own, and from those of a playground on the host's origin. */
const PREFIX = "colloquy.kept.";

export function keepForFrames(origin: string): void {
  const wanted = new Map<Window, string[]>();
  const frames = () => Array.from(document.querySelectorAll("iframe"), (frame) => frame.contentWindow);
  const tell = (frame: Window | null, message: FromHost) => frame?.postMessage(message, origin);
  const answer = (frame: Window, change: () => FromHost | undefined) => {
    try {
      // This throws in a page that is itself in another site's frame, whose storage lasts no longer than the embed's.
      void top?.location.origin;
      const message = change();
      if (message) tell(frame, message);
    } catch {
      tell(frame, { colloquyRefused: true });
    }
  };
  const read = (keys: string[]): FromHost => ({
    colloquyKept: Object.fromEntries(keys.map((key) => [key, localStorage.getItem(PREFIX + key)])),
  });

  addEventListener("message", (event: MessageEvent<FromFrame | null>) => {
    const frame = frames().find((frame) => frame === event.source);
    if (!frame || event.origin !== origin) return;
    const { colloquyWants: keys, colloquyKeep: entry } = event.data ?? {};
    if (keys) wanted.set(frame, keys);
    if (keys) answer(frame, () => read(keys));
    if (entry) answer(frame, () => void localStorage.setItem(PREFIX + entry[0], entry[1]));
  });
  addEventListener("storage", (event) => {
    for (const [frame, keys] of wanted)
      if (keys.some((key) => PREFIX + key === event.key)) answer(frame, () => read(keys));
  });
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.src.startsWith(`${origin}/`)) tell(frame.contentWindow, { colloquyHello: true });
  }
}
