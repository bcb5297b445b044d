/** What the class did, beside what the project's programs do. */

import type { ClassResults, GroupRun } from "../ts/api";
import { button, html, prose, save } from "../ts/dom";
import { study } from "../ts/plots/study";
import { counted } from "./parts";

/** Those of the first two projects in the playground's own comparisons. */
const HUES = [255, 55];

const inPlayground = (fragment: string) => new URL(`./${fragment}`, location.href).href;

function row({ round, group, players, outcome, stand_ins, link }: GroupRun): Element {
  const cast = players.flatMap(([agent, name], at) => [at ? ", " : "", html("bdi", {}, name), ` as ${agent}`]);
  const absences = stand_ins > 0 ? `, with ${counted(stand_ins, "move")} made for absent players` : "";
  const name = `Replay round ${round}, group ${group}`;
  const replay = link
    ? html("a", { href: inPlayground(link), target: "_blank", "aria-label": name }, "Replay")
    : "Too long for a link";
  const cells = [[`${round}`], [`${group}`], cast, [`${outcome?.replace("_", " ") ?? "stopped"}${absences}`], [replay]];
  return html("tr", {}, ...cells.map((cell) => html("td", {}, ...cell)));
}

export function results(
  { runs, study: series, remarks, csv }: ClassResults,
  simulatedRun: (number: number) => Promise<string | undefined>,
): Element[] {
  const plots = study(series, {
    tint: (position) => `--hue: ${HUES[position ?? 0]}`,
    async choose(chosen) {
      if (!("run" in chosen)) return;
      const isPlayed = chosen.project === 0 && runs.some(({ outcome }) => outcome);
      const link = isPlayed ? runs[chosen.run]?.link : await simulatedRun(chosen.run);
      if (link) open(inPlayground(link));
    },
  });
  const headings = ["Round", "Group", "Players", "Ending", "Run"].map((it) => html("th", { scope: "col" }, it));
  // Without a byte-order mark, Excel does not take a file for UTF-8.
  const download = button({}, () => save("moves.csv", `\uFEFF${csv}`), "Download every move as CSV");
  return [
    ...remarks.map((remark) => html("p", { class: "caution" }, ...prose(remark))),
    html("div", { class: "plot" }, ...plots),
    html(
      "p",
      { class: "hint" },
      "A range is a 95% confidence interval. A bar opens one of its runs. A replay's address is a link to share, and holds the whole project.",
    ),
    html("p", { class: "actions" }, download),
    html(
      "table",
      { class: "runs" },
      html("caption", {}, "Each group's run"),
      html("thead", {}, html("tr", {}, ...headings)),
      html("tbody", {}, ...runs.map(row)),
    ),
  ];
}
