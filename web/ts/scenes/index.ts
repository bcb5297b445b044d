/** The Scenes view. It is loaded, with its layout library, only when an institution is first shown. */

import type { Chart, ChartGraph, LiveInstance } from "../api";
import { button, html, save } from "../dom";
import { Drawing } from "./drawing";
import { facts } from "./facts";
import { bringIntoSight, nodeOfStep } from "./following";
import { layOutMap } from "./layout";
import type { Page } from "./page";

/** A scene and one of its instances, or the roles, or with neither the map of all the scenes. */
type Choice = { scene?: string; id?: number; hasRoles?: boolean };

export class Scenes {
  private readonly chooser = html("div", { class: "chooser" });
  private readonly sheet = html("div", { class: "map", tabindex: 0, role: "group", "aria-label": "Map" });
  private readonly aside = html("div", { class: "facts", tabindex: 0, role: "group", "aria-label": "State" });
  private choice: Choice = {};
  private chooserKey = "";
  private drawing?: Drawing;
  /** The graph that is drawn. */
  private graphKey = "";
  private isLayingOut = false;
  private nodeOfStep?: string;

  constructor(
    private readonly host: Element,
    private chart: Chart,
    private page: Page,
  ) {
    host.replaceChildren(this.chooser, this.sheet, this.aside);
  }

  show(chart: Chart, page: Page): void {
    if (chart !== this.chart || !this.drawing) this.nodeOfStep = nodeOfStep(chart, this.chart, page.involved);
    [this.chart, this.page] = [chart, page];
    const scene = chart.scenes.find(({ name }) => name === this.choice.scene);
    const instances = chart.instances.filter((live) => live.scene === scene?.name);
    const live = instances.find(({ id }) => id === this.choice.id) ?? instances[0];
    this.drawChooser(scene, live);
    this.aside.replaceChildren(...facts(chart, live, page));
    const graph = scene ?? ((this.choice.hasRoles && chart.roles) || chart.network);
    if (JSON.stringify(graph) !== this.graphKey) this.redraw(graph);
    else if (scene) this.drawing?.showPlace(live);
    else if (graph === chart.network) this.drawing?.showCrowds(chart.instances, chart.crowds);
    const node = scene ? live?.place : graph === chart.network && this.nodeOfStep;
    const box = node && this.drawing?.boxOfNode(node);
    if (!box) return;
    bringIntoSight(box, this.sheet);
    bringIntoSight(box, this.host, this.chooser.offsetHeight);
  }

  /** One layout is made at a time. The old map stays until the new one is ready. */
  private async redraw(graph: ChartGraph): Promise<void> {
    if (this.isLayingOut) return;
    this.isLayingOut = true;
    try {
      this.drawing = new Drawing(graph, await layOutMap(graph), () => this.page);
      this.sheet.replaceChildren(this.drawing.element);
    } catch (error) {
      this.drawing = undefined;
      this.sheet.replaceChildren(html("p", { class: "hint" }, error instanceof Error ? error.message : "No map."));
    }
    [this.graphKey, this.isLayingOut] = [JSON.stringify(graph), false];
    this.show(this.chart, this.page);
  }

  private drawChooser(shown?: ChartGraph, shownLive?: LiveInstance): void {
    const choices: [string, Choice][] = [["All scenes", {}]];
    for (const { name } of this.chart.scenes) {
      const live = this.chart.instances.filter(({ scene }) => scene === name);
      choices.push(
        ...(live.length ? live : [undefined]).map((it): [string, Choice] => [
          it ? `${name} ${it.id}` : name,
          { scene: name, id: it?.id },
        ]),
      );
    }
    if (this.chart.roles) choices.push(["Roles", { hasRoles: true }]);
    // Buttons that stay the same keep the keyboard's focus.
    if (JSON.stringify(choices) !== this.chooserKey) {
      this.chooserKey = JSON.stringify(choices);
      const buttons = choices.map(([label, choice]) => button({}, () => this.choose(choice), label));
      this.chooser.replaceChildren(
        ...buttons,
        html("span", { class: "spacer" }),
        button({}, () => this.download(), "Download map"),
      );
    }
    for (const [position, [, { scene, id, hasRoles = false }]] of choices.entries()) {
      this.chooser.children[position]?.setAttribute(
        "aria-pressed",
        String(
          scene === shown?.name &&
            id === shownLive?.id &&
            hasRoles === Boolean(this.choice.hasRoles && this.chart.roles),
        ),
      );
    }
  }

  private choose(choice: typeof this.choice): void {
    this.choice = choice;
    this.show(this.chart, this.page);
  }

  private download(): void {
    if (this.drawing) save(`${this.choice.scene ?? this.chart.name}.svg`, this.drawing.export(), "image/svg+xml");
  }
}
