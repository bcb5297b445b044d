/** Runs in the page and in the engine's worker. Static hosts compress with gzip at best, and xz is a fifth smaller. */

import { XzReadableStream } from "xz-decompress";

/** A response from which the browser can compile the module while it is still arriving. */
async function unpackModule(address: string): Promise<Response> {
  const { ok, status, body } = await fetch(address);
  if (!ok || !body) throw new Error(`${address} could not be fetched: ${status}`);
  return new Response(new XzReadableStream(body), { headers: { "Content-Type": "application/wasm" } });
}

Object.assign(globalThis, { unpackModule });
