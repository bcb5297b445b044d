/**
 * A room's charters and records, in IndexedDB.
 *
 * Each transaction is committed as soon as its requests are made, so a tab that is frozen halfway holds up no other.
 */

import { type IDBPDatabase, openDB, unwrap } from "idb";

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
    // Every message waits for this, so it goes round the library's proxies.
    const transaction = unwrap(await this.open()).transaction("records", "readwrite");
    transaction.objectStore("records").add(record, [this.room, ...place]);
    return commit(transaction);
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
    const transaction = unwrap(await this.open()).transaction(STORES, "readwrite");
    const longAgo = (Date.now() - KEPT_MS).toString(36).padStart(9, "0");
    const outdated = [
      IDBKeyRange.upperBound([longAgo]),
      IDBKeyRange.bound([this.room], [this.room, interaction], false, true),
    ];
    for (const store of STORES) for (const keys of outdated) transaction.objectStore(store).delete(keys);
    transaction.objectStore("charters").add([interaction, charter], [this.room, interaction]);
    return commit(transaction);
  }

  async recall(): Promise<[interaction: number, charter: string] | null> {
    const charters = await (await this.open()).getAll(
      "charters",
      IDBKeyRange.bound([this.room], [this.room, Infinity]),
    );
    return charters.at(-1) ?? null;
  }
}

/** False if a key was taken. */
function commit(transaction: IDBTransaction): Promise<boolean> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () =>
      transaction.error?.name === "ConstraintError" ? resolve(false) : reject(transaction.error);
    transaction.commit();
  });
}
