/** The shape of a line between two agents. */

import { svg } from "../dom";

interface Point {
  x: number;
  y: number;
}

export interface Seat extends Point {
  radius: number;
  /** Where the words under it end. */
  foot: number;
  /** If words hang under it in a ring, how far they reach towards the ring's middle. It is negative to the left. */
  overhang?: number;
}

/** A quadratic curve. `scale` makes its signs grow with the type. */
export class Curve {
  constructor(
    private readonly points: [Point, Point, Point],
    readonly scale: number,
    /** If it is hung, the heights to which its two ends rise. */
    private readonly feet?: [number, number],
  ) {}

  /** From the edge of one disc to that of another. It bends to one side of its way, so that two which cross stay apart. */
  static between(from: Seat, to: Seat, bend: number, isOverARow: boolean): Curve {
    const [across, down, { radius }] = [to.x - from.x, to.y - from.y, from];
    const length = Math.hypot(across, down) || 1;
    const lift = radius * (3 + Math.min(1, length / radius / 30) + Math.sign(across) * 0.5);
    const { overhang } = down > 0 ? from : to;
    // Straight down a ring's side, it would be hidden by the words of the upper agent.
    const detour = overhang && Math.abs(across) < Math.abs(overhang) ? overhang : 0;
    const [x, y] = isOverARow
      ? [0, -lift]
      : detour
        ? [2 * detour + Math.sign(detour) * radius * (bend + (down > 0 ? 0 : 1.5)), 0]
        : [(down * bend * radius) / length, (-across * bend * radius) / length];
    const control = { x: (from.x + to.x) / 2 + x, y: from === to ? from.y - 3.5 * radius : (from.y + to.y) / 2 + y };
    // A line to oneself is a loop over the disc.
    const [start, end] = from === to ? [-1, 1].map((side) => ({ x: from.x + side * radius, y: from.y - radius })) : [];
    const edge = (seat: Seat, towards = control) => {
      const share = (1.2 * radius) / (Math.hypot(towards.x - seat.x, towards.y - seat.y) || 1);
      return { x: seat.x + (towards.x - seat.x) * share, y: seat.y + (towards.y - seat.y) * share };
    };
    return new Curve([edge(from, start), control, edge(to, end)], radius / 18);
  }

  /** Hung from the floor of a row, under this many others. */
  static under(from: Seat, to: Seat, floor: number, level: number): Curve {
    const { radius } = from;
    const inset = Math.sign(to.x - from.x) * radius * (1 - 0.6 * level);
    const [start, end] = [from.x + inset, to.x - inset].map((x) => ({ x, y: floor + 0.6 * radius })) as [Point, Point];
    return new Curve([start, { x: (from.x + to.x) / 2, y: floor + radius * (1.2 + 1.6 * level) }, end], radius / 18, [
      from.foot + 3,
      to.foot + 3,
    ]);
  }

  get path(): string {
    const [from, control, to] = this.points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
    const curve = `${from}Q${control} ${to}`;
    return this.feet ? `M${this.points[0].x} ${this.feet[0]}L${curve}V${this.feet[1]}` : `M${curve}`;
  }

  /** The point this far along it, from 0 to 1. */
  at(share: number): Point {
    const [from, control, to] = this.points;
    const blend = (axis: "x" | "y") =>
      (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * control[axis] + share ** 2 * to[axis];
    return { x: blend("x"), y: blend("y") };
  }

  /** About how much of its length a sign of this width covers. */
  shareOf(width: number): number {
    const [from, , to] = this.points;
    return (width * this.scale) / Math.hypot(to.x - from.x, to.y - from.y);
  }

  arrow(): Element[] {
    const [, control, { x, y }] = this.points;
    const degrees = this.feet ? -90 : (Math.atan2(y - control.y, x - control.x) * 180) / Math.PI;
    const transform = `translate(${x} ${this.feet?.[1] ?? y}) rotate(${degrees}) scale(${this.scale})`;
    return [
      svg("path", { class: "line", d: this.path }),
      svg("path", { class: "tip", d: "M1 0l-10-5v10z", transform }),
    ];
  }
}
