/** Keeps the place of the latest step in sight, on a map that does not fit. */

import type { Chart, Crowd } from "../api";

type Node = [name: string, crowd: Crowd];

const holds = ([, { agents }]: Node, agent?: string) => agents.some(([name]) => name === agent);
const nodesOf = ({ instances, crowds }: Chart, agent?: string) =>
  [...instances.map(({ scene, members }): Node => [scene, members]), ...crowds].filter((it) => holds(it, agent));

/** An agent can be in several scenes, so this is one where it has a hearer, or else one that it has just come to. */
export function nodeOfStep(chart: Chart, before: Chart, [actor, ...hearers]: string[]): string | undefined {
  const [own, earlier] = [nodesOf(chart, actor), nodesOf(before, actor).map(([name]) => name)];
  const heard = own.find((node) => hearers.some((hearer) => holds(node, hearer)));
  return (heard ?? own.find(([name]) => !earlier.includes(name)) ?? own[0])?.[0];
}

/** `scrollIntoView` would move the panes around this one too, and an embed's host. `covered` is how much of its top is. */
export function bringIntoSight(box: DOMRect, scroller: Element, covered = 0): void {
  const { left, right, top, bottom } = scroller.getBoundingClientRect();
  const toMiddle = (from: number, to: number, start: number, end: number) =>
    from < start || to > end ? (from + to - start - end) / 2 : 0;
  scroller.scrollBy(toMiddle(box.left, box.right, left, right), toMiddle(box.top, box.bottom, top + covered, bottom));
}
