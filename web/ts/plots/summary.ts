/** One simulation's outcomes, properties and histograms. Each bar is a button, and has its figures in words. */

import type { Measured, Sample, Share, Summary } from "../api";
import { html } from "../dom";
import { interval, number, percent } from "./figures";

type Open = (run: number, bar: string) => void;

const MOST_AXIS_LABELS = 8;

function bar(
  sample: Sample | null,
  name: string,
  open: Open,
  attributes: Record<string, string>,
  ...children: Element[]
): HTMLElement {
  if (!sample) return html("span", attributes, ...children);
  const button = html("button", { ...attributes, "aria-label": name, title: name }, ...children);
  button.onclick = () => open(sample.number, name);
  return button;
}

function shares(title: string, rows: Share[], total: number, open: Open): Element[] {
  const row = ({ name, label, runs, estimate, sample, exception, cut_off, vacuity }: Share) => {
    const told = (count: number, verb: string) => `${name}${verb}: ${number(count)} of ${number(total)} runs`;
    const bars = [
      bar(sample, told(runs, ""), open, { class: vacuity ? "held vacuous" : "held", style: `flex: ${runs}` }),
      bar(exception, told(total - runs, cut_off ? " did not hold" : " failed"), open, {
        class: "rest",
        style: `flex: ${total - runs}`,
      }),
    ];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      html("td", {}, html("div", { class: "portion" }, ...bars)),
      html("td", {}, percent(estimate.value), " ", html("small", {}, interval(estimate, percent))),
    );
  };
  const table = html("table", {}, html("caption", {}, title), html("tbody", {}, ...rows.map(row)));
  return rows.length ? [table, ...rows.flatMap(remarks).map((text) => html("p", { class: "hint" }, text))] : [];
}

function remarks({ name, label, cut_off, vacuity, reason }: Share): string[] {
  const cut = cut_off === 1 ? "1 run was" : `${number(cut_off)} runs were`;
  const all = [
    reason && `One that ends ${label}: ${reason}`,
    vacuity && `${name} is vacuous, as ${vacuity}`,
    cut_off && `${cut} cut off before ${name} could come to hold.`,
  ];
  return all.flatMap((text) => (text ? [text.replaceAll("`", "")] : []));
}

function histogram({ name, runs, mean, bars }: Measured, total: number, open: Open): Element {
  const tallest = Math.max(...bars.map(({ runs }) => runs));
  const spacing = Math.ceil(bars.length / MOST_AXIS_LABELS);
  const columns = bars.map(({ label, tick, runs, sample }, position) => {
    const filled = html("i", { style: `height: ${(100 * runs) / tallest}%` });

    const told = `${name} ${label}: ${number(runs)} of ${number(total)} runs`;
    return html(
      "li",
      {},
      bar(sample, told, open, { class: "column" }, filled),
      html("small", {}, position % spacing === 0 ? tick : ""),
    );
  });
  const facts = [
    mean ? `mean ${number(mean.value)} (${interval(mean)})` : "",
    runs < total ? `${runs ? `only ${number(runs)}` : "none"} of the runs had one` : "",
    runs ? `tallest bar ${percent(tallest / total)}` : "",
  ];
  const caption = html(
    "figcaption",
    {},
    html("b", {}, name),
    " ",
    html("small", {}, facts.filter(Boolean).join(" · ")),
  );
  return html("figure", {}, caption, html("ol", { class: "histogram" }, ...columns));
}

export function summary({ runs, params, outcomes, properties, measures }: Summary, open: Open): Element[] {
  // The project's own measures matter more than the number of steps, which comes first.
  const histograms = [...measures.slice(1), ...measures.slice(0, 1)].map((it) => histogram(it, runs, open));
  const values = params.map(([name, value]) => `${name} = ${value}`).join(", ");
  return [
    ...(values ? [html("p", { class: "hint params" }, `With ${values}`)] : []),
    ...shares("How runs end", outcomes, runs, open),
    ...shares("How often each property holds", properties, runs, open),
    html("div", { class: "figures" }, ...histograms),
  ];
}
