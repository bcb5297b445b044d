/** The host's worker. It alone has the project's runs, and a browser does not slow its timers when the tab is hidden. */

import { AuthorizationError, wsconnect } from "@nats-io/nats-core";
import { expose, proxy } from "comlink";
import type { Casting, ClassResults, Terms } from "../../ts/api";
import type { Access, GameKey } from "../games";
import { Driver, type News } from "./driver";
import { ask, Refusal } from "./engine";
import { openJournal } from "./journal";

async function connect({ relay, credentials }: Access, game: string) {
  const [user, ...password] = credentials.split(":");
  const connection = await wsconnect({
    servers: relay,
    ...(credentials && { user, pass: password.join(":") }),
    timeout: 5000,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 500,
    pingInterval: 5000,
    ignoreClusterUpdates: true,
  }).catch((error) => {
    const isRefused = error instanceof AuthorizationError;
    throw new Error(isRefused ? "The relay has refused those credentials." : `No relay answers at ${relay}.`);
  });
  const journal = await openJournal(connection, game).catch(async ({ message }) => {
    await connection.close();
    throw new Error(`The relay will not keep a journal. It needs JetStream, and the host's credentials. (${message})`);
  });
  return { connection, journal };
}

const calls = {
  casting: async (link: string): Promise<Casting> => JSON.parse(await ask((engine) => engine.casting(link))),

  newKey: async (): Promise<GameKey> => JSON.parse(await ask((engine) => engine.newGameKey())),

  /** Starts a game with these terms, or else takes one over. It returns once the journal has a record of this host's. */
  async host(access: Access, key: GameKey, terms: Terms | null, tell: (news: News) => void) {
    const invitation = await ask((engine) => engine.invitation(JSON.stringify(key), access.relay));
    const { connection, journal } = await connect(access, key.game);
    const driver = new Driver(connection, journal, key, terms, tell);
    const opened = driver.perform(() => {});
    void driver.run();
    await opened.catch(async (error) => {
      await connection.close();
      throw error;
    });
    return proxy({
      invitation: () => invitation,
      obey: driver.obey,
      results: async (): Promise<ClassResults> => JSON.parse(await driver.perform((host) => host.results())),
      simulatedRun: (number: number) => driver.perform((host) => host.simulatedRun(number)),
      async delete(): Promise<void> {
        // The players are told first. It is refused if the game is over already.
        await driver.obey("finish").catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
        await journal.delete();
        await connection.drain();
      },
    });
  },
};

export type Calls = typeof calls;

expose(calls);
