/**
 * A room's charters and records, in IndexedDB.
 *
 * Each transaction is committed as soon as its requests are made, so a tab that is frozen halfway holds up no other.
 */

import { type IDBPDatabase, openDB } from "idb";

const STORES = ["charters", "records"] as const;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

export class Journal {
  private opening?: Promise<IDBPDatabase>;

  constructor(private readonly room: string) {}

  private open(): Promise<IDBPDatabase> {
    this.opening ??= openDB("colloquy.rooms", 1, {
      upgrade(database) {
        for (const store of STORES) database.createObjectStore(store);
      },
    });
    return this.opening;
  }

  async append(place: [interaction: number, stream: number, number: number], record: string): Promise<boolean> {
    const transaction = (await this.open()).transaction("records", "readwrite");
    return isKept(transaction, [transaction.store.add(record, [this.room, ...place])]);
  }

  async load(interaction: number, from: number[]): Promise<string[]> {
    const transaction = (await this.open()).transaction("records");
    const rest = (first: number, stream: number) =>
      IDBKeyRange.bound([this.room, interaction, stream, first], [this.room, interaction, stream, Infinity]);
    const streams = from.map((first, stream) => transaction.store.getAll(rest(first, stream)));
    transaction.commit();
    return (await Promise.all([...streams, transaction.done.then(() => [])])).flat();
  }

  /** It also clears away this room's earlier interactions, and old rooms. A room's id starts with its time. */
  async found(interaction: number, charter: string): Promise<boolean> {
    const transaction = (await this.open()).transaction(STORES, "readwrite");
    const longAgo = (Date.now() - KEPT_MS).toString(36).padStart(9, "0");
    const outdated = [
      IDBKeyRange.upperBound([longAgo]),
      IDBKeyRange.bound([this.room], [this.room, interaction], false, true),
    ];
    const deletions = STORES.flatMap((store) => outdated.map((keys) => transaction.objectStore(store).delete(keys)));
    const addition = transaction.objectStore("charters").add([interaction, charter], [this.room, interaction]);
    return isKept(transaction, [addition, ...deletions]);
  }

  async recall(): Promise<unknown> {
    const charters = await (await this.open()).getAll(
      "charters",
      IDBKeyRange.bound([this.room], [this.room, Infinity]),
    );
    return charters.at(-1);
  }
}

/** False if a key was taken. */
async function isKept(
  transaction: { commit(): void; done: Promise<void> },
  requests: Promise<unknown>[],
): Promise<boolean> {
  transaction.commit();
  try {
    await Promise.all([...requests, transaction.done]);
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "ConstraintError") return false;
    throw error;
  }
}
