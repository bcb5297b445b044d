/** The games that this browser has hosted, and the way to their relays. */

import { storage } from "../ts/storage";

const PREFIX = "colloquy game ";
export const LIFETIME_MS = 30 * 86_400_000;

/** Whoever has it can read the journal, and take the game over. */
export type GameKey = { game: string; secret: number[] };
/** As a file, it is also a key for `colloquy host --resume`. */
export type Game = GameKey & { relay: string; title: string; time: number };
/** The credentials are `USER:PASSWORD`, or empty. */
export type Access = { relay: string; credentials: string };

/** A key that the command has written has only the game and its secret. */
export function readGame(json: string | null): Game | undefined {
  try {
    const { game, secret, relay = "", title = "", time = Date.now() } = JSON.parse(json ?? "");
    const isKey = /^[\da-f]{16}$/.test(game) && Array.isArray(secret);
    return isKey ? { game, secret, relay: `${relay}`, title: `${title}`, time: Number(time) } : undefined;
  } catch {
    return undefined;
  }
}

export const games = {
  find: (id: string) => readGame(storage.get(PREFIX + id)),
  /** The latest first, without those whose journals have expired. */
  all(): Game[] {
    const stored = storage.keys().flatMap((key) => (key.startsWith(PREFIX) && readGame(storage.get(key))) || []);
    return stored.filter(({ time }) => Date.now() - time < LIFETIME_MS).sort((one, other) => other.time - one.time);
  },
  /** Returns whether it has been stored. */
  keep: (game: Game) => storage.set(PREFIX + game.game, JSON.stringify(game)),
  forget: (id: string) => storage.remove(PREFIX + id),
};

/** They outlast a reload but not the tab, since a lecture theatre's computer is shared. Each goes only to its own relay. */
export const passwords = {
  find(relay: string): string | undefined {
    try {
      return sessionStorage.getItem(`colloquy relay ${relay}`) ?? undefined;
    } catch {
      return undefined;
    }
  },
  keep({ relay, credentials }: Access): void {
    try {
      sessionStorage.setItem(`colloquy relay ${relay}`, credentials);
    } catch {
      // Storage is denied, so a reload asks for them again.
    }
  },
};
