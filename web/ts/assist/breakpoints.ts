/** Dots beside the lines' numbers. They move with the text, and the page pauses at them. */
import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { EditorView, GutterMarker, gutterLineClass, lineNumbers } from "@codemirror/view";
import type { Context } from "./context";

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();
const toggle = StateEffect.define<number>();

/** Where the lines that have one start. */
const starts = StateField.define<number[]>({
  create: () => [],
  update(old, { docChanged, changes, startState, newDoc, effects }) {
    // A line is known by its first character of code, which new lines above it or its indentation do not part from.
    const moved = (start: number) => {
      const { text } = startState.doc.lineAt(start);
      return newDoc.lineAt(changes.mapPos(start + text.length - text.trimStart().length, 1)).from;
    };
    const lines = docChanged ? [...new Set(old.map(moved))] : old;
    const toggled: number | undefined = effects.find((effect) => effect.is(toggle))?.value;
    if (toggled === undefined) return lines;
    return lines.includes(toggled) ? lines.filter((start) => start !== toggled) : [...lines, toggled];
  },
  provide: (field) =>
    gutterLineClass.from(field, (lines) =>
      RangeSet.of(
        lines.map((start) => dot.range(start)),
        true,
      ),
    ),
});

/** One that is asked for on a line that no step lights goes to the next that does. */
export async function toggleBreakpoint(context: Context, at: number): Promise<void> {
  const { view, tray } = context;
  let line = view.state.doc.lineAt(at);
  if (!view.state.field(starts).includes(line.from)) {
    const { range, refusal } = await context.ask({ ask: "breakpoint", caret: context.at(line.from) });
    if (!range) return tray.show(refusal ?? "");
    line = view.state.doc.lineAt(range[0]);
  }
  const verb = view.state.field(starts).includes(line.from) ? "cleared" : "set";
  view.dispatch({
    effects: [toggle.of(line.from), EditorView.announce.of(`Breakpoint ${verb} at line ${line.number}`)],
  });
}

export function breakpoints(context: Context, id: number): Extension {
  const click = (_: EditorView, { from }: { from: number }) => {
    void toggleBreakpoint(context, from);
    return true;
  };
  return [
    starts,
    lineNumbers({ domEventHandlers: { click } }),
    EditorView.updateListener.of(({ state, startState }) => {
      const [lines, before = []] = [state.field(starts), startState.field(starts, false)];
      if (lines === before || lines.length + before.length === 0) return;
      context.tell({ Breakpoints: [id, lines.map((start) => [start, state.doc.lineAt(start).to])] });
    }),
  ];
}
