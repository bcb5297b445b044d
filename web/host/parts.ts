/** Small pieces that the host's screens share. */

import { html } from "../ts/dom";

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const titleOf = ({ title }: { title: string }) => title || "A game";

/** The engine's reasons start with a small letter, as they follow "error:" in a terminal. */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : `${error}`;
  return /^\S+:\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** Asks before something that cannot be undone. */
export function isConfirmed(question: string, consequence: string, verb: string): Promise<boolean> {
  const choices = [
    html("button", { autofocus: "" }, "Cancel"),
    html("button", { class: "primary", value: verb }, verb),
  ];
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, question),
    html("p", {}, consequence),
    html("p", { class: "actions" }, ...choices),
  );
  const dialog = document.body.appendChild(html("dialog", { "aria-label": question }, form));
  dialog.showModal();
  return new Promise((answer) => {
    dialog.onclose = () => {
      dialog.remove();
      answer(dialog.returnValue === verb);
    };
  });
}
