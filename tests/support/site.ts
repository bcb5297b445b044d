/** Serves a folder as a static host would, under a subpath. */

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const SUBPATH = "/courses/agents/";

/** Something that a host does of its own accord. It gives true if it has answered the request. */
export type Quirk = (request: IncomingMessage, response: ServerResponse) => boolean;

/** `deploy` puts another folder in the first one's place. */
export async function serveSite(folder = "dist", quirk?: Quirk) {
  let files = sirv(folder, { etag: true });
  const server = createServer((request, response) => {
    if (quirk?.(request, response)) return;
    if (!request.url?.startsWith(SUBPATH)) return void response.writeHead(404).end();
    request.url = request.url.slice(SUBPATH.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUBPATH}`,
    deploy(next: string) {
      files = sirv(next, { etag: true });
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
