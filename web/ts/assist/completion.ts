/** Offers what the engine says could come next. */
import { acceptCompletion, autocompletion, type CompletionSource, snippetCompletion } from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { html, prose } from "../dom";
import type { Context } from "./context";

/** A snippet ends on reaching its last field, and the next Tab would indent. So it gets one more, after its end. */
const withAnExit = (snippet: string) => (/[$#]\{/.test(snippet) ? `${snippet}#{}` : snippet);

export function completion(context: Context): Extension {
  const source: CompletionSource = async ({ pos, explicit }) => {
    // CodeMirror asks again if the text has changed meanwhile, but only after a result that is not null.
    const { value, range } = await context.askAnyway({ ask: "complete", caret: context.at(pos), was_asked: explicit });
    if (!value || !range) return { from: pos, options: [] };
    const options = value.options.map(({ label, kind, meaning, snippet }, rank) =>
      snippetCompletion(withAnExit(snippet), {
        label,
        detail: kind,
        info: meaning ? () => html("span", {}, ...prose(meaning)) : undefined,
        sortText: String(rank).padStart(4, "0"),
      }),
    );
    return { from: range[0], options };
  };
  return [
    autocompletion({ override: [source], icons: false, activateOnTypingDelay: 40 }),
    Prec.highest(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  ];
}
