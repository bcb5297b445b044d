/** The worker that the site serves as `layout.js`. */

import { arrange } from "./arrange";
import type { Reply, Request } from "./graph";

self.onmessage = ({ data: { id, graph } }: MessageEvent<Request>) => {
  try {
    self.postMessage({ id, layout: arrange(graph) } satisfies Reply);
  } catch (error) {
    console.error(error);
    self.postMessage({ id } satisfies Reply);
  }
};
