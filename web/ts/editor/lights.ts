/** Lights the source that produced a step. */

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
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

export function isLitAt(state: EditorState, ranges: Range[]): boolean {
  const present: Range[] = [];
  state.field(lights).between(0, state.doc.length, (from, to) => void present.push([from, to]));
  return present.toSorted().join() === ranges.toSorted().join();
}

export const setFound = StateEffect.define<Range>();

/** Outlines what the person was led to, until they move on. */
export const found = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, selection }) {
    const [from, to] = effects.find((effect) => effect.is(setFound))?.value ?? [0, 0];
    if (from < to) return Decoration.set(Decoration.mark({ class: "found" }).range(from, to));
    return docChanged || selection ? Decoration.none : marks;
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});
