/** Where edges meet a node. */

import type { Node } from "./graph";
import { item } from "./lists";

/** It is a little more than an arrowhead's width. */
const APART = 10;
/** An edge that has a side to itself looks astray if it is further than this from the middle. */
const OFF_CENTRE = 24;

/** How far a rounded outline lies inside its box, at this distance from the box's corner. */
export function sunk(corner: number, distance: number): number {
  return distance >= corner ? 0 : corner - Math.sqrt(corner ** 2 - (corner - distance) ** 2);
}

/**
 * The places of edges on one side of a node, given where each goes next, from left to right. All are measured from the
 * node's middle. An edge that can leave straight does so, and the others gather by the middle.
 */
export function ports({ width, corner }: Node, aims: number[]): number[] {
  const reach = Math.max(0, width / 2 - Math.max(5, corner * 0.45));
  const apart = Math.min(APART, (2 * reach) / Math.max(1, aims.length - 1));
  const straight = aims.length > 1 ? reach : Math.min(reach, OFF_CENTRE);
  const places = aims.map((aim, position) => {
    const wanted = Math.abs(aim) <= straight ? aim : (position - (aims.length - 1) / 2) * apart;
    const [before, after] = [position, aims.length - 1 - position];
    return Math.min(Math.max(wanted, before * apart - reach), reach - after * apart);
  });
  // The straightest edge keeps its place, and pushes the others aside.
  const bends = places.map((place, position) => Math.abs(place - item(aims, position)));
  const kept = bends.indexOf(Math.min(...bends));
  for (let at = kept + 1; at < places.length; at++)
    places[at] = Math.max(item(places, at), item(places, at - 1) + apart);
  for (let at = kept - 1; at >= 0; at--) places[at] = Math.min(item(places, at), item(places, at + 1) - apart);
  return places;
}
