/** `scripts/classroom` on ports of its own, and hosts that use it. */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `${port}`;
}

/** Gives the function that waits for the next line with some words in it. */
function linesOf(stream: Readable) {
  const lines = createInterface(stream)[Symbol.asyncIterator]();
  return async (words: string): Promise<string> => {
    for (let next = await lines.next(); !next.done; next = await lines.next())
      if (next.value.includes(words)) return next.value;
    throw new Error(`no line has ${words}`);
  };
}

/** `folder` gets the relay's data and the hosts' keys. */
export async function openClassroom(folder: string, command = "target/debug/colloquy") {
  const ports = { NATS_PORT: await freePort(), WEBSOCKET_PORT: await freePort(), SITE_PORT: await freePort() };
  const env = { ...process.env, ...ports, CLASSROOM: folder, HOME: folder };
  const [relay, site] = [`ws://127.0.0.1:${ports.WEBSOCKET_PORT}`, `http://127.0.0.1:${ports.SITE_PORT}/`];
  const hosts: ChildProcessWithoutNullStreams[] = [];
  const start = async () => {
    const script = spawn("scripts/classroom", { env: { ...env, PYTHONUNBUFFERED: "1" } });
    await Promise.all([linesOf(script.stderr)("Server is ready"), linesOf(script.stdout)("Serving HTTP")]);
    return script;
  };
  let script = await start();
  const stop = () => script.kill() && once(script, "close");
  return {
    relay,
    site,
    via: `nats://127.0.0.1:${ports.NATS_PORT}`,
    credentials: `${folder}/credentials`,
    async host(...words: string[]) {
      const flags = ["--json", "--relay", relay, "--via", this.via, "--base", site, "--credentials", this.credentials];
      const host = spawn(command, ["host", ...flags, ...words], { env });
      hosts.push(host);
      const line = linesOf(host.stdout);
      const { invitation, key }: { invitation: string; key: string } = JSON.parse(await line("invitation"));
      return { invitation, key, kill: () => host.kill(), runs: async () => JSON.parse(await line("runs")).runs };
    },
    /** `meanwhile` is done while the relay is down. */
    async restart(meanwhile: () => Promise<void>) {
      await stop();
      await meanwhile();
      script = await start();
    },
    async close() {
      for (const host of hosts) host.kill();
      await stop();
    },
  };
}
