/** The part of the Scenes view that a first visit loads. */

import type { Span } from "../api";
import type { Scenes } from ".";

const views = new WeakMap<Element, Scenes>();

/** `hues` go with `agents`, and `involved` are positions among those. `light` is given a span's file, start and end. */
export async function showScenes(
  host: Element,
  json: string,
  agents: string[],
  hues: Uint32Array,
  involved: Uint32Array,
  light: (file: number, start: number, end: number) => void,
): Promise<void> {
  const page = {
    involved: Array.from(involved, (agent) => agents[agent] ?? ""),
    hue: (agent: string) => hues[agents.indexOf(agent)] ?? 0,
    light: (span: Span) => light(span.file, span.start, span.end),
  };
  try {
    const module = await import(".");
    const chart = JSON.parse(json);
    const view = views.get(host) ?? new module.Scenes(host, chart, page);
    views.set(host, view);
    view.show(chart, page);
  } catch {
    host.textContent = "The maps could not be loaded. Reload while online.";
  }
}
