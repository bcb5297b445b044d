/** A card that says what a word is, and follows its value as the run's cursor moves. */

import type { Hover, Watch } from "../api";
import { html, prose } from "../dom";
import type { Context } from "./context";
import { navigate, rename } from "./navigation";

/** The editor's worker and the run's give a watch's fields in different orders. */
const keyOf = (watch?: Watch) =>
  JSON.stringify(watch, (_, value) => (value?.constructor === Object ? Object.entries(value).sort().flat() : value));

export class Cards {
  private latest?: [Watch, string[]];
  private open?: { watch: Watch; list: HTMLElement };

  constructor(private readonly context: Context) {}

  showValue(watched?: [Watch, string[]]): void {
    this.latest = watched;
    const [watch, lines = []] = watched ?? [];
    const shown = keyOf(watch) === keyOf(this.open?.watch) ? lines : [];
    this.open?.list.replaceChildren(...shown.map((line) => html("li", {}, ...prose(line))));
  }

  /** `destroy` is for when it leaves the screen. */
  card(hover: Hover, at: number, leave: () => void): { dom: HTMLElement; destroy(): void } {
    const { context } = this;
    const { kind, name, meaning, definition, page, watch, leads_to, is_own } = hover;
    const action = (label: string, act: () => void) =>
      Object.assign(html("button", { class: "quiet" }, label), {
        onclick() {
          leave();
          act();
        },
      });
    const list = html("ul", { class: "value", "aria-label": "At the run's cursor" });
    const dom = html(
      "div",
      { class: "hover" },
      html("p", {}, html("code", { class: "name" }, name), " ", html("small", {}, kind)),
      html("p", {}, ...prose(meaning)),
      ...(definition ? [html("pre", {}, definition)] : []),
      list,
      html(
        "p",
        { class: "actions" },
        ...(leads_to ? [action(leads_to, () => navigate(context, "follow", at))] : []),
        ...(is_own ? [action("Uses", () => navigate(context, "uses", at))] : []),
        ...(is_own && !context.view.state.readOnly ? [action("Rename", () => rename(context, at))] : []),
        html("a", { href: `reference.html#${page.replace("#", "-")}`, target: "_blank" }, "Reference"),
      ),
    );
    if (watch) {
      this.open = { watch, list };
      this.showValue(this.latest);
      context.tell({ Watch: watch });
    }
    const destroy = () => {
      if (this.open?.list !== list) return;
      this.open = undefined;
      context.tell({ Watch: null });
    };
    return { dom, destroy };
  }
}
