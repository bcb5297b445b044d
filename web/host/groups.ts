/** How far each group has come. */

import type { GroupProgress, Projection } from "../ts/api";
import { html } from "../ts/dom";
import { counted } from "./parts";

function tile({ players, answers, awaited, is_over }: GroupProgress, position: number): Element {
  const state = is_over ? "Finished" : awaited > 0 ? `Waiting for ${counted(awaited, "player")}` : "Playing";
  const names = players.flatMap((name, at) => [at ? ", " : "", html("bdi", {}, name)]);
  return html(
    "li",
    { class: is_over ? "finished" : "" },
    html("h3", {}, `Group ${position + 1}`),
    html("p", { class: "hint" }, ...names),
    html("p", {}, html("strong", {}, state), ` · ${counted(answers, "move")}`),
  );
}

export function groupsBoard() {
  const [status, bar] = [
    html("h2", { "aria-live": "polite" }),
    html("progress", { "aria-label": "Groups that have finished" }),
  ];
  const tiles = html("ul", { class: "groups", "aria-label": "Groups" });
  const show = ({ groups, phase, round, rounds }: Projection) => {
    const finished = groups.filter(({ is_over }) => is_over).length;
    const words = {
      lobby: "",
      playing: `${rounds > 1 ? `Round ${round} of ${rounds}: ` : ""}${finished} of ${counted(groups.length, "group")} finished`,
      between_rounds: `Round ${round} of ${rounds} is over`,
      over: "The game is over",
    }[phase];
    if (status.textContent !== words) status.textContent = words;
    Object.assign(bar, { max: Math.max(1, groups.length), value: finished });
    tiles.replaceChildren(...groups.map(tile));
  };
  return { heading: html("div", { class: "progress" }, status, bar), tiles, show };
}
