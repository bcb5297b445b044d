/** The Diagram panel: who talks to whom, and a flow chart of each role. */

import type { Span } from "../api";
import { button, html } from "../dom";
import { type Ask, askEditor, type Tell } from "../editor/page";
import { draw, sentences } from "./drawing";

export class Diagrams {
  private readonly chooser = html("div", { class: "chooser" });
  private readonly sheet = html("div", { class: "flowchart", tabindex: 0, role: "group", "aria-label": "Diagram" });
  private readonly words = html("ul");
  private role?: string;
  private roles = "";
  private isBusy = false;
  private isStale = false;

  constructor(
    private readonly host: Element,
    private readonly ask: Ask,
    private readonly tell: Tell,
  ) {
    host.replaceChildren(this.chooser, this.sheet, html("details", {}, html("summary", {}, "As text"), this.words));
  }

  /** One layout is made at a time. The old diagram stays until the new one is ready. */
  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isStale && this.host.isConnected) {
      this.isStale = false;
      await this.redraw();
    }
    this.isBusy = false;
  }

  private async redraw(): Promise<void> {
    const { value, refusal } = await askEditor(this.ask, { ask: "diagram", role: this.role ?? null });
    const diagram = value?.diagram;
    const point = (span: Span) => this.tell({ Point: span });
    const excuse = (why: string) => html("p", { class: "hint" }, why);
    const picture = diagram && (await draw(diagram, point).catch((error: Error) => excuse(error.message)));
    this.sheet.replaceChildren(picture ?? excuse(refusal ?? ""));
    this.words.replaceChildren(...(diagram ? sentences(diagram) : []).map((sentence) => html("li", {}, sentence)));
    this.drawChooser(value?.roles ?? [], value?.role ?? undefined);
  }

  private drawChooser(roles: string[], shown?: string): void {
    const choices = [undefined, ...roles];
    // Buttons that stay the same keep the keyboard's focus.
    if (JSON.stringify(roles) !== this.roles) {
      this.roles = JSON.stringify(roles);
      const choose = (role?: string) => {
        this.role = role;
        void this.refresh();
      };
      this.chooser.replaceChildren(
        ...choices.map((role) => button({}, () => choose(role), role ?? "Who talks to whom")),
      );
    }
    for (const [position, role] of choices.entries())
      this.chooser.children[position]?.setAttribute("aria-pressed", String(role === shown));
  }
}
