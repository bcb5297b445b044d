/** Lays graphs out in a worker, since a large one takes seconds. */

import type { Graph, Layout, Reply, Request } from "./graph";

const awaited = new Map<number, (layout?: Layout) => void>();
let worker: Worker | undefined;
let requests = 0;

function start(): Worker {
  const started = new Worker(document.querySelector<HTMLMetaElement>("[name=colloquy-layout]")?.content ?? "");
  started.onmessage = ({ data }: MessageEvent<Reply>) => awaited.get(data.id)?.(data.layout);
  // It could not be fetched. The next request tries again.
  started.onerror = () => {
    worker = undefined;
    for (const answer of awaited.values()) answer();
  };
  return started;
}

export async function layOut(graph: Graph): Promise<Layout> {
  const id = requests++;
  worker ??= start();
  worker.postMessage({ id, graph } satisfies Request);
  const layout = await new Promise<Layout | undefined>((answer) => awaited.set(id, answer));
  awaited.delete(id);
  if (!layout) throw new Error("This could not be drawn.");
  return layout;
}
