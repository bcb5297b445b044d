/** Lights the source that produced a step. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export type Range = [from: number, to: number];

export const setLights = StateEffect.define<Range[]>();

const lit = Decoration.mark({ class: "lit" });

export const lights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, transaction) {
    const ranges = transaction.effects.find((effect) => effect.is(setLights))?.value as Range[] | undefined;
    if (!ranges) return marks.map(transaction.changes);
    const filled = ranges.filter(([from, to]) => from < to);
    return Decoration.set(
      filled.map(([from, to]) => lit.range(from, to)),
      true,
    );
  },
  // As outer decorations, they are not cut up by the colours within them.
  provide: (field) => EditorView.outerDecorations.from(field),
});
