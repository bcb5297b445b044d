/** The arrows of a graph that has been laid out. */

import { svg } from "./dom";
import type { Point } from "./layout/graph";

const ROUNDING = 8;

const written = ({ x, y }: Point) => `${+x.toFixed(1)},${+y.toFixed(1)}`;

/** Where a bend's curve meets the line to a neighbour. It takes half of the line at most, as the neighbour may bend too. */
function towards(bend: Point, { x, y }: Point): string {
  const share = Math.min(0.5, ROUNDING / Math.hypot(x - bend.x, y - bend.y));
  return written({ x: bend.x + (x - bend.x) * share, y: bend.y + (y - bend.y) * share });
}

/** An edge as the `d` attribute of an SVG path, with its bends rounded. */
export function route(points: Point[]): string {
  const pieces = points.map((point, position) => {
    const [before, after] = [points[position - 1], points[position + 1]];
    if (!before) return `M${written(point)}`;
    return after ? `L${towards(point, before)}Q${written(point)} ${towards(point, after)}` : `L${written(point)}`;
  });
  return pieces.join("");
}

/** With no `fill`, the styles give it one. */
export function arrowhead(id: string, fill?: string): SVGElement {
  const shape = svg("path", { d: "M0,0L8,4L0,8z", ...(fill && { fill }) });
  const frame = { refX: 8, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", orient: "auto" };
  return svg("marker", { id, ...frame }, shape);
}
