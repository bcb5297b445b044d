/** One agent on the stage. */

import type { Player, Stage } from "../api";
import { html, svg } from "../dom";
import { drawGauge, drawTimer, icon } from "./gauges";
import type { Place } from "./seating";

/** The style that gives each agent on the stage its colour. */
export type Tints = Map<number, string>;

const MAIL = "M3 5h14v10H3zM3 6l7 5 7-5";
const MOST_BREAKS = 12;

/** All that a figure is drawn from. */
export const partsOf = (player: Player, { step, gauges, timers }: Stage, tints: Tints, place?: Place) => ({
  player,
  place,
  tint: tints.get(player.figure.agent),
  isActive: step?.agent === player.figure.agent,
  gauges: gauges.filter(({ agent }) => agent === player.figure.agent),
  timers: timers.filter(({ agent }) => agent === player.figure.agent),
});

export function drawFigure({ player, place, tint, isActive, gauges, timers }: ReturnType<typeof partsOf>): Element {
  const { roles, mail, badges } = player.figure;
  const classes = ["figure tinted", place?.side ?? "", isActive ? "active" : ""];
  const played = roles.map(({ text }) => text).join(", ");
  const unread = html("span", { class: "mail", role: "img", "aria-label": `${mail} unread` }, icon(MAIL), `${mail}`);
  const notes = [
    ...gauges.map((it) => drawGauge("span", it)),
    ...timers.map((it) => drawTimer("span", it)),
    ...badges.map(({ mood, text }) =>
      html("span", { class: `badge ${mood.toLowerCase()}`, title: text }, ...breakable(text)),
    ),
  ];
  return html(
    "li",
    { class: classes.join(" "), style: `${tint} ${place?.style ?? ""}` },
    html(
      "span",
      { class: "seat" },
      html("span", { class: "disc", "aria-hidden": "true" }, face(player)),
      mail ? unread : "",
    ),
    html(
      "div",
      {},
      html("strong", {}, player.name, player.is_person ? " (you)" : ""),
      html("span", { class: "roles", title: played }, ...breakable(played)),
      html("span", { class: "badges" }, ...notes),
    ),
  );
}

function face({ name, icon }: Player): Element | string {
  if (!icon) return /[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? "";
  return "Text" in icon
    ? icon.Text
    : svg("svg", { class: "icon", viewBox: "0 0 20 20" }, svg("path", { d: icon.Path }));
}

/** A term, which may wrap after a comma. */
const breakable = (text: string) =>
  text.split(/(?<=,)/).flatMap((piece, at) => (at && at <= MOST_BREAKS ? [html("wbr"), piece] : [piece]));
