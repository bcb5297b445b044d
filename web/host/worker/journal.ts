/** A game's journal in the relay's JetStream, as `crates/cli/src/classroom/relay.rs` is for the command. */

import { JetStreamApiCodes, JetStreamApiError, jetstreamManager } from "@nats-io/jetstream";
import { type NatsConnection, nanos } from "@nats-io/nats-core";
import { LIFETIME_MS } from "../games";

const STREAM = "COLLOQUY";
const TIMEOUT_MS = 3000;

export type Journal = Awaited<ReturnType<typeof openJournal>>;

export async function openJournal(connection: NatsConnection, game: string) {
  const manager = await jetstreamManager(connection, { timeout: TIMEOUT_MS, checkAPI: false });
  const [client, subject] = [manager.jetstream(), `colloquy.journal.${game}`];
  await manager.streams.info(STREAM).catch((error) => {
    if (!(error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound)) throw error;
    return manager.streams.add({ name: STREAM, subjects: ["colloquy.journal.*"], max_age: nanos(LIFETIME_MS) });
  });
  /** The sequence of the last message on the subject, as far as this host knows. */
  let last = 0;
  return {
    async read(): Promise<Uint8Array[]> {
      const consumer = await client.consumers.get(STREAM, { filter_subjects: subject });
      const [count, records] = [(await consumer.info(true)).num_pending, [] as Uint8Array[]];
      last = 0;
      while (records.length < count) {
        const before = records.length;
        for await (const message of await consumer.fetch({ max_messages: count - before, expires: TIMEOUT_MS })) {
          last = message.seq;
          records.push(message.data);
        }
        if (records.length === before) throw new Error("the journal has stopped coming");
      }
      return records;
    },
    /** It fails if anyone else has appended since. After a failure the record may or may not be there. */
    async append(record: Uint8Array): Promise<void> {
      last = (await client.publish(subject, record, { expect: { lastSubjectSequence: last } })).seq;
    },
    delete: () => manager.streams.purge(STREAM, { filter: subject }),
  };
}
