/** Colours the text on screen with the engine's own lexers. */

import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

import type { Highlight } from "./page";

/** How far back the lexer starts, so that it sees a comment open and yet need not read all of a huge file. */
const RUN_UP = 8000;

export function colours(fileName: string, highlight: Highlight): Extension {
  function decorate({ state, visibleRanges }: EditorView): DecorationSet {
    const marks = new RangeSetBuilder<Decoration>();
    for (const visible of visibleRanges) {
      const lineStart = state.doc.lineAt(Math.max(0, visible.from - RUN_UP)).from;
      const start = Math.max(lineStart, visible.from - 2 * RUN_UP);
      for (const token of highlight(fileName, state.sliceDoc(start, visible.to), visible.from - start)) {
        const [from, to] = [Math.max(start + token.from, visible.from), start + token.to];
        if (from < to) marks.add(from, to, Decoration.mark({ class: `token-${token.kind}` }));
      }
    }
    return marks.finish();
  }

  return ViewPlugin.define(
    (view) => ({
      marks: decorate(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.marks = decorate(update.view);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}
