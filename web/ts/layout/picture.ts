/** Moves, turns and measures what has been laid out. */

import { extent } from "d3-array";
import type { Box, Layout, Point, Route, Size } from "./graph";

export type Picture = Pick<Layout, "boxes" | "routes">;

const movedPoint = <P extends Point>(point: P, by: Point): P => ({ ...point, x: point.x + by.x, y: point.y + by.y });

export const movedRoute = ({ points, label }: Route, by: Point): Route => ({
  points: points.map((point) => movedPoint(point, by)),
  label: label && movedPoint(label, by),
});

export const moved = ({ boxes, routes }: Picture, by: Point): Picture => ({
  boxes: boxes.map((box) => movedPoint(box, by)),
  routes: routes.map((route) => movedRoute(route, by)),
});

export const turnedSize = <S extends Size>(size: S): S => ({ ...size, width: size.height, height: size.width });
const turnedPoint = ({ x, y }: Point): Point => ({ x: y, y: x });
const turnedBox = (box: Box): Box => ({ ...turnedSize(box), ...turnedPoint(box) });

/** Down becomes right, and right becomes down. */
export const turned = ({ boxes, routes }: Picture): Picture => ({
  boxes: boxes.map(turnedBox),
  routes: routes.map(({ points, label }) => ({ points: points.map(turnedPoint), label: label && turnedBox(label) })),
});

export function bounds({ boxes, routes }: Picture): Box {
  const all = [...boxes, ...routes.flatMap(({ label }) => label ?? [])];
  const corners = all.flatMap((box) => [box, { x: box.x + box.width, y: box.y + box.height }]);
  const points = [...corners, ...routes.flatMap(({ points }) => points)];
  const [left = 0, right = 0] = extent(points, ({ x }) => x);
  const [top = 0, bottom = 0] = extent(points, ({ y }) => y);
  return { x: left, y: top, width: right - left, height: bottom - top };
}
