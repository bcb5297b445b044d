/** The buttons and fields with which a player answers a turn. */

import type { Blanks, ProgramAnswer, ProgramTurn } from "../ts/api";
import { button, html, prose } from "../ts/dom";

type Answer = (answer: Omit<ProgramAnswer, "turn">) => void;

function field(name: string, { types }: Blanks): HTMLElement {
  const [type, shared] = [types[name], { name, required: "" }];
  if (type && "one_of" in type) {
    const options = type.one_of.map((value) => html("option", {}, value));
    return html("select", shared, html("option", { value: "" }, "Choose…"), ...options);
  }
  return type
    ? html("input", { ...shared, type: "number", min: type.least, max: type.most })
    : html("input", { ...shared, autocomplete: "off", autocapitalize: "off" });
}

function form(blanks: Blanks, isQuestion: boolean, answer: Answer): HTMLElement {
  const element = html(
    "form",
    { "aria-label": blanks.goal },
    html(
      "p",
      {},
      ...prose(
        isQuestion && blanks.fields.length === 0 ? `Does \`${blanks.goal}\` hold?` : `Fill in \`${blanks.goal}\`.`,
      ),
    ),
    ...blanks.fields.map((name) => html("label", {}, name, field(name, blanks))),
    html("button", { class: "primary" }, blanks.fields.length > 0 ? "Send" : "Yes"),
    isQuestion
      ? button(
          { type: "button" },
          () => answer({ move: blanks.id, no: true }),
          blanks.fields.length > 0 ? "Give no value" : "No",
        )
      : "",
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    answer({ move: blanks.id, values: Object.fromEntries(new FormData(element)) });
  };
  return element;
}

export function controls(turn: ProgramTurn, labels: string[], answer: Answer): HTMLElement[] {
  const moves = [...labels.entries()];
  // A script's own line comes first, and only there can a player pass.
  if (!turn.may_pass) moves.sort(([, one], [, other]) => one.localeCompare(other, "en", { numeric: true }));
  return [
    ...moves.map(([move, label]) => button({}, () => answer({ move }), ...prose(label))),
    ...turn.questions.map((it) => form(it, true, answer)),
    ...turn.forms.map((it) => form(it, false, answer)),
    ...(turn.may_pass ? [button({}, () => answer({ pass: true }), "Say nothing")] : []),
  ];
}
