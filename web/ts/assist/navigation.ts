/** Going to a definition, listing uses, and renaming. */
import { html } from "../dom";

import type { Context } from "./context";

/** Where there is only one place to follow, it goes straight there. */
export async function navigate(context: Context, ask: "follow" | "uses", at: number): Promise<void> {
  const { value, refusal } = await context.ask({ ask, caret: context.at(at) });
  if (!value) return context.tray.show(refusal ?? "");
  const { heading, list, left_out } = value;
  if (ask === "follow" && list[0] && list.length === 1) {
    context.tray.close();
    return context.tell({ Visit: list[0].place.span });
  }
  const buttons = list.map(({ place: { file, line, span }, excerpt: [before, own, after] }) => {
    const excerpt = html("code", {}, before, html("mark", {}, own), after);
    const button = html("button", { class: "source-link" }, html("small", {}, `${file}:${line} `), excerpt);
    return Object.assign(button, { onclick: () => context.tell({ Visit: span }) });
  });
  const count = left_out ? `the first ${list.length} of ${list.length + left_out}` : list.length;
  context.tray.show(`${heading}: ${count}`, html("ul", {}, ...buttons.map((button) => html("li", {}, button))));
  buttons[0]?.focus();
}

export async function rename(context: Context, at: number): Promise<void> {
  const { value, refusal } = await context.ask({ ask: "hover", caret: context.at(at) });
  if (!value?.is_own) return context.tray.show(refusal ?? "Put the caret on one of this project's own names first.");
  const input = html("input", {
    "aria-label": "New name",
    value: value.name,
    autocomplete: "off",
    spellcheck: "false",
  });
  const form = html("form", {}, input, html("button", { class: "primary" }, "Rename everywhere"));
  const { doc } = context.view.state;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (context.view.state.doc !== doc) return context.tray.show("Another file is shown now. Start again.");
    const { refusal } = await context.askAnyway({ ask: "rename", caret: context.at(at), name: input.value });
    if (refusal) return context.tray.say(refusal);
    context.tray.close();
    context.view.focus();
  };
  context.tray.show(`Rename \`${value.name}\``, form);
  input.focus();
  input.select();
}
