/** Carries bytes between the relay and the engine's host, by the rules at the top of `crates/class/src/host.rs`. */

import type { NatsConnection } from "@nats-io/nats-core";
import type { HostCommand, Projection, Terms } from "../../ts/api";
import type { GameKey } from "../games";
import { ask, attempt, type ClassHost, type Letter, Refusal } from "./engine";
import type { Journal } from "./journal";

const WAKE_MS = 100;
const RETRY_MS = 500;
/** So many messages can go into one record. */
const BATCH = 32;
/** Any more are dropped. A player says again whatever has not been answered. */
const MOST_WAITING = 10_000;

export type News = { projection: Projection } | { trouble: string } | { failure: string };

type Errand = { perform(host: ClassHost): () => void; fail(error: unknown): void };

export class Driver {
  private readonly writer = Math.floor(Math.random() * 2 ** 48);
  private hasWritten = false;
  private isConnected = true;
  private readonly inbox: Uint8Array[] = [];
  private readonly errands: Errand[] = [];
  private rouse = () => {};
  private projected = "";

  /** `terms` start the game, if its journal is empty. */
  constructor(
    private readonly connection: NatsConnection,
    private readonly journal: Journal,
    private readonly key: GameKey,
    private readonly terms: Terms | null,
    private readonly tell: (news: News) => void,
  ) {
    connection.subscribe(`colloquy.host.${key.game}`, {
      callback: (error, message) => {
        if (!error && this.inbox.length < MOST_WAITING) this.inbox.push(message.data);
        this.rouse();
      },
    });
    void this.followConnection();
    setInterval(() => this.rouse(), WAKE_MS);
  }

  /** Gives what the call does, once the journal has whatever it has changed. */
  perform<T>(call: (host: ClassHost) => T): Promise<T> {
    return new Promise((resolve, fail) => {
      const perform = (host: ClassHost) => {
        try {
          const result = attempt(() => call(host));
          return () => resolve(result);
        } catch (error) {
          if (error instanceof Refusal) return () => fail(error);
          throw error;
        }
      };
      this.errands.push({ perform, fail });
      this.rouse();
    });
  }

  obey = (command: HostCommand) => this.perform((host) => host.obey(JSON.stringify(command)));

  /** It goes on trying a relay that fails, and ends only when that cannot help. */
  async run(): Promise<void> {
    for (;;) {
      try {
        const [key, terms, records] = [JSON.stringify(this.key), JSON.stringify(this.terms), await this.journal.read()];
        const host = await ask(({ ClassHost }) => new ClassHost(key, this.writer, this.hasWritten, terms, records));
        await this.serve(host).finally(() => host.free());
      } catch (error) {
        const { message } = error as Error;
        for (const errand of this.errands.splice(0)) errand.fail(error);
        if (error instanceof Refusal || error instanceof WebAssembly.RuntimeError || this.connection.isClosed()) {
          this.tell({ failure: message });
          return this.connection.close();
        }
        this.projected = "";
        this.tell({ trouble: message });
        await new Promise((go) => setTimeout(go, RETRY_MS));
      }
    }
  }

  private async followConnection(): Promise<void> {
    for await (const { type } of this.connection.status())
      if (type === "disconnect" || type === "reconnect") this.isConnected = type === "reconnect";
    this.isConnected = false;
  }

  private async serve(host: ClassHost): Promise<never> {
    for (let woken = Number.NEGATIVE_INFINITY; ; ) {
      // A new host starts every wait again, so that nobody is moved for because the relay was down.
      if (!this.isConnected) throw new Error("the connection has broken");
      const [now, errand] = [performance.now(), this.errands[0]];
      const isDue = now - woken >= WAKE_MS;
      if (isDue) host.wake(now);
      for (const message of this.inbox.splice(0, BATCH)) this.send(host.hear(message));
      const [settle, record] = [errand?.perform(host), host.record()];
      if (record) {
        await this.journal.append(record);
        this.hasWritten = true;
        for (const letter of host.letters()) this.send(letter);
      }
      if (isDue || errand) this.project(host.projection());
      if (isDue) woken = now;
      if (settle && this.errands.shift()) settle();
      if (this.inbox.length + this.errands.length === 0) await new Promise<void>((go) => (this.rouse = go));
    }
  }

  private send(letter?: Letter): void {
    if (letter) this.connection.publish(...letter);
  }

  private project(json: string): void {
    if (json !== this.projected) this.tell({ projection: JSON.parse(json) });
    this.projected = json;
  }
}
