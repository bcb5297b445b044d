/** What stands beside the maps, which is also their text form. */

import type { Chart, ChartLine, Crowd, LiveInstance } from "../api";
import { html, prose } from "../dom";
import type { Page } from "./page";

function list(title: string, items: (Element | string)[][]): Element[] {
  return items.length
    ? [html("div", {}, html("h3", {}, title), html("ul", {}, ...items.map((item) => html("li", {}, ...item))))]
    : [];
}

function names({ agents, count }: Crowd): string {
  const listed = agents.map(([name, role]) => (role ? `${name} (${role})` : name));
  return [...listed, ...(count > agents.length ? [`${count - agents.length} more`] : [])].join(", ") || "nobody";
}

const codes = (texts: string[]) => texts.map((text) => [html("code", {}, text)]);

function timeout([length, left]: [number, number]): (Element | string)[] {
  const meter = html("progress", { max: length, value: length - left, "aria-label": "Timeout" });
  return [meter, ` times out in ${left} ${left === 1 ? "tick" : "ticks"}`];
}

/** `live` is the instance whose inside is shown, if one is. */
export function facts(chart: Chart, live: LiveInstance | undefined, page: Page): Element[] {
  const line = ({ text, span }: ChartLine) => {
    const button = html("button", { class: "source-link" }, ...prose(text));
    button.onclick = () => span && page.light(span);
    return [button];
  };
  const standing = ({ place, is_running }: LiveInstance) => prose(`at \`${place}\`${is_running ? "" : ", filling"}`);
  const whereabouts = [
    ...chart.instances.map((it) => [`${it.scene} ${it.id}, `, ...standing(it), `: ${names(it.members)}`]),
    ...chart.crowds.filter(([, crowd]) => crowd.count).map(([node, crowd]) => [`${node}: ${names(crowd)}`]),
  ];
  const inside = live && [standing(live), ...(live.timeout ? [timeout(live.timeout)] : []), [names(live.members)]];
  return [
    ...(live && inside ? list(`${live.scene} ${live.id}`, inside) : []),
    ...list("Its properties", codes(live?.properties ?? [])),
    ...list("Waiting", chart.waits.map(line)),
    ...list("Obligations", chart.obligations.map(line)),
    ...list("Properties", codes(chart.properties)),
    ...(live ? [] : list("Who is where", whereabouts)),
  ];
}
