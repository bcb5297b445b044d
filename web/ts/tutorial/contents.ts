/** Where a lesson stands in the tutorial, and the ways to the others. */

import { button, html } from "../dom";
import { isPassed, lessons } from "./course";

const link = (position: number, attributes: Record<string, string>, ...words: (string | Element)[]) =>
  lessons[position] ? [html("a", { href: `#lesson=${lessons[position].name}`, ...attributes }, ...words)] : [];

export class Contents {
  readonly element = html("nav", { class: "contents", "aria-label": "Tutorial" });
  private readonly list = html("ol", { id: "lessons", class: "menu", popover: "auto" });
  private readonly opener = html("button", { class: "quiet", popovertarget: "lessons" });

  constructor(private readonly position: number) {
    this.list.addEventListener("beforetoggle", () => this.refresh());
    this.list.onclick = () => this.list.hidePopover();
    const previous = link(position - 1, { class: "quiet", "aria-label": "Previous lesson" }, "←");
    const next = link(position + 1, { class: "quiet", "aria-label": "Next lesson" }, "→");
    this.element.append(this.opener, this.list, html("span", { class: "spacer" }), ...previous, ...next);
    this.refresh();
  }

  static of(name?: string): Contents | undefined {
    const position = lessons.findIndex((lesson) => lesson.name === name);
    return position < 0 ? undefined : new Contents(position);
  }

  /** The task may be out of sight, below the text. */
  leadTo(task: HTMLElement): void {
    const go = () => {
      task.scrollIntoView({ block: "center" });
      task.focus();
    };
    this.list.nextElementSibling?.after(button({ class: "quiet" }, go, "Task ↓"));
  }

  refresh(): void {
    const passed = lessons.map(({ name }) => isPassed(name));
    const count = passed.filter(Boolean).length;
    this.opener.replaceChildren(
      `Lesson ${this.position + 1} of ${lessons.length} ▾`,
      ...(count ? [" ", html("small", {}, `${count} passed`)] : []),
    );
    const item = (title: string, position: number) => {
      const mark = passed[position] ? [" ", html("small", { class: "passed" }, "✓ passed")] : [];
      const current = { "aria-current": String(position === this.position) };
      return html("li", {}, ...link(position, current, html("span", {}, `${position + 1}. ${title}`), ...mark));
    };
    this.list.replaceChildren(...lessons.map(({ title }, position) => item(title, position)));
  }

  /** What to do once this lesson is passed. */
  onward(): Element[] {
    const next = lessons[this.position + 1];
    if (next) return link(this.position + 1, { class: "primary" }, `Next: ${next.title}`);
    const left = lessons.findIndex(({ name }) => !isPassed(name));
    if (left >= 0) return link(left, { class: "primary" }, `Still to do: ${lessons[left]?.title}`);
    return [html("button", { class: "primary", popovertarget: "examples" }, "That is every lesson. See the examples")];
  }
}
