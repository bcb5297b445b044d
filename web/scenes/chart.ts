/** `institution::Chart`. */

import type { Span } from "../editor/page";

export type { Span };
export type Node = { name: string; kind: string; span: Span | null };
export type Edge = { from: string; to: string; label: string[]; span: Span };
export type Graph = { name: string; nodes: Node[]; edges: Edge[] };
export type Crowd = { agents: [name: string, role: string][]; count: number };
export type Line = { agent: string; text: string; span: Span | null };

export interface Live {
  id: number;
  scene: string;
  place: string;
  is_running: boolean;
  members: Crowd;
  timeout: [length: number, left: number] | null;
  latest: number | null;
  properties: string[];
}

export interface Chart {
  name: string;
  network: Graph;
  scenes: Graph[];
  instances: Live[];
  crowds: [node: string, crowd: Crowd][];
  properties: string[];
  obligations: Line[];
  waits: Line[];
}

/** What the page lends the maps. */
export interface Page {
  hue(agent: string): number;
  light(span: Span): void;
}
