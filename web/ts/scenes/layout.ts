/** Places a graph's nodes, edges and labels with ELK, in a worker. */

import ELK, { type ElkNode } from "elkjs/lib/elk-api";
import type { ChartGraph, ChartNode } from "../api";

export const FONT = { family: "system-ui, sans-serif", label: 12, name: 14, line: 14 };
/** A scene's box has this many rows of instances, each with room for this many agents. */
export const SEATS = { rows: 2, across: 3, size: 20 };
const MOST_EDGES = 300;

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "RIGHT",
  "elk.padding": "[top=8,left=8,bottom=8,right=8]",
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
  "elk.layered.spacing.nodeNodeBetweenLayers": "12",
  "elk.layered.spacing.edgeNodeBetweenLayers": "9",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "5",
  "elk.spacing.edgeEdge": "7",
  "elk.spacing.edgeNode": "12",
  "elk.spacing.nodeSelfLoop": "16",
  "elk.spacing.edgeLabel": "2",
};

const ruler = document.createElement("canvas").getContext("2d");
let elk: InstanceType<typeof ELK> | undefined;

export function width(text: string, size: number, weight = ""): number {
  if (ruler) ruler.font = `${weight} ${size}px ${FONT.family}`;
  return Math.ceil(ruler?.measureText(text).width ?? text.length * size);
}

export function layouts(): InstanceType<typeof ELK> {
  elk ??= new ELK({ workerUrl: document.querySelector<HTMLMetaElement>("[name=colloquy-layout]")?.content });
  return elk;
}

/** It does not depend on who is there, so the map stands still while they move. */
function sizeOf({ name, kind }: ChartNode): { width: number; height: number } {
  const across = width(name, FONT.name, "600") + 14;
  if (kind === "scene")
    return { width: Math.max(across, 26 + SEATS.across * SEATS.size), height: 30 + SEATS.rows * (SEATS.size + 2) };
  if (["start", "place", "closing"].includes(kind)) return { width: Math.max(across, 56), height: 40 };
  return { width: Math.max(across, 3 * SEATS.size + 2), height: kind === "door" ? 50 : 62 };
}

/** A map is short of width, not of height. */
export const linesOf = (label: string[]) =>
  label.flatMap((line) => (line.length > 12 ? line.split(/(?<=:) | (?=\+ )/) : line));

export async function layOut({ nodes, edges }: ChartGraph): Promise<ElkNode> {
  if (edges.length > MOST_EDGES)
    throw new Error(`A map can have ${MOST_EDGES} arrows, and this one has ${edges.length}.`);

  const layer = ({ name, kind }: ChartNode) => (kind === "door" ? (name === "entry" ? "FIRST" : "LAST") : "NONE");
  return layouts().layout({
    id: "",
    layoutOptions: OPTIONS,
    children: nodes.map((node) => ({
      id: `node ${node.name}`,
      ...sizeOf(node),
      layoutOptions: { "elk.layered.layering.layerConstraint": layer(node) },
    })),
    edges: edges.map(({ from, to, label }, position) => ({
      id: `edge ${position}`,
      sources: [`node ${from}`],
      targets: [`node ${to}`],
      labels: [
        {
          text: label.join(" "),
          layoutOptions: { "elk.edgeLabels.inline": "true" },
          width: Math.max(...linesOf(label).map((line) => width(line, FONT.label))) + 4,
          height: linesOf(label).length * FONT.line + 2,
        },
      ],
    })),
  });
}
