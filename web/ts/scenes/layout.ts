/** The sizes of a map's nodes and labels, from which it is laid out. */

import type { ChartGraph, ChartNode } from "../api";
import { layOut } from "../layout";
import type { Layout, Size } from "../layout/graph";

export const FONT = { family: "system-ui, sans-serif", label: 12, name: 14, line: 14 };
/** A scene's box has this many rows of instances, each with room for this many agents. */
export const SEATS = { rows: 2, across: 3, size: 20 };
const MOST_EDGES = 300;

const ruler = document.createElement("canvas").getContext("2d");

export function width(text: string, size: number, weight = ""): number {
  if (ruler) ruler.font = `${weight} ${size}px ${FONT.family}`;
  return Math.ceil(ruler?.measureText(text).width ?? text.length * size);
}

/** It does not depend on who is there, so the map stands still while they move. */
function sizeOf({ name, kind }: ChartNode): Size {
  const across = width(name, FONT.name, "600") + 14;
  if (kind === "scene")
    return { width: Math.max(across, 26 + SEATS.across * SEATS.size), height: 30 + SEATS.rows * (SEATS.size + 2) };
  if (["start", "place", "closing"].includes(kind)) return { width: Math.max(across, 56), height: 40 };
  return { width: Math.max(across, 3 * SEATS.size + 2), height: kind === "door" ? 50 : 62 };
}

export const cornerOf = ({ kind }: ChartNode) => (kind === "scene" ? 4 : ["and", "or", "xor"].includes(kind) ? 0 : 18);

/** A map is short of width, not of height. */
export const linesOf = (label: string[]) =>
  label.flatMap((line) => (line.length > 12 ? line.split(/(?<=:) | (?=\+ )/) : line));

export async function layOutMap({ nodes, edges }: ChartGraph): Promise<Layout> {
  if (edges.length > MOST_EDGES)
    throw new Error(`A map can have ${MOST_EDGES} arrows, and this one has ${edges.length}.`);

  const pinOf = ({ name, kind }: ChartNode) => (kind === "door" ? (name === "entry" ? "first" : "last") : undefined);
  const positionOf = (node: string) => nodes.findIndex(({ name }) => name === node);
  return layOut({
    direction: "right",
    bends: "square",
    spacing: 18,
    nodes: nodes.map((node) => ({ ...sizeOf(node), corner: cornerOf(node), pin: pinOf(node) })),
    edges: edges.map(({ from, to, label }) => ({
      from: positionOf(from),
      to: positionOf(to),
      label: {
        width: Math.max(0, ...linesOf(label).map((line) => width(line, FONT.label))) + 4,
        height: linesOf(label).length * FONT.line + 2,
      },
    })),
  });
}
