/** The arrows of a graph that ELK has laid out. */

import type { ElkExtendedEdge } from "elkjs/lib/elk-api";
import { svg } from "./dom";

/** An edge as the `d` attribute of an SVG path. */
export function route(edge?: ElkExtendedEdge): string {
  const points = (edge?.sections ?? []).flatMap((it) => [it.startPoint, ...(it.bendPoints ?? []), it.endPoint]);
  return `M${points.map(({ x, y }) => `${x},${y}`).join("L")}`;
}

/** With no `fill`, the styles give it one. */
export function arrowhead(id: string, fill?: string): SVGElement {
  const shape = svg("path", { d: "M0,0L8,4L0,8z", ...(fill && { fill }) });
  const frame = { refX: 8, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", orient: "auto" };
  return svg("marker", { id, ...frame }, shape);
}
