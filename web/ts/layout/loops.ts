/** The edges from a node to itself. They go on its two sides by turns, each round the one before and its label. */

import type { Node, Point, Route, Size } from "./graph";
import { sunk } from "./ports";

const [REACH, MOUTH, LANE, CLEARANCE] = [16, 7, 6, 3];

/** The routes are measured from the node's middle, and `room` holds them and the node. */
export function loopsOf(node: Node, labels: (Size | undefined)[]): { routes: Route[]; room: Size } {
  const side = node.width / 2;
  const rings = Math.ceil(labels.length / 2);
  const mouthStep = Math.min(LANE, (node.height / 2 - MOUTH - 2) / Math.max(1, rings - 1));
  const taken = [0, 1].map((): Point => ({ x: side, y: 0 }));
  const routes = labels.map((label, position): Route => {
    const [ring, sign] = [Math.floor(position / 2), position % 2 ? 1 : -1];
    const inner = taken[position % 2] ?? { x: side, y: 0 };
    const mouth = MOUTH + ring * mouthStep;
    // An outer loop spreads out sooner, so that it crosses no inner one.
    const spreads = side + REACH - LANE + (rings - 1 - ring) * LANE;
    const far = ring ? { x: inner.x + LANE, y: inner.y + LANE } : { x: spreads + LANE, y: mouth };
    const half = [
      { x: side - sunk(node.corner, node.height / 2 - mouth), y: mouth },
      ...(ring
        ? [
            { x: spreads, y: mouth },
            { x: spreads, y: far.y },
          ]
        : []),
      far,
    ];
    const { width = 0, height = 0 } = label ?? {};
    taken[position % 2] = { x: far.x + (label ? CLEARANCE + width : 0), y: Math.max(far.y, height / 2) };
    return {
      points: [
        ...half.map(({ x, y }) => ({ x: sign * x, y: -y })),
        ...half.toReversed().map(({ x, y }) => ({ x: sign * x, y })),
      ],
      label: label && { ...label, x: sign * (far.x + CLEARANCE + width / 2) - width / 2, y: -height / 2 },
    };
  });
  const [width, height] = [taken.map(({ x }) => 2 * x), taken.map(({ y }) => 2 * y)];
  return { routes, room: { width: Math.max(...width), height: Math.max(node.height, ...height) } };
}
