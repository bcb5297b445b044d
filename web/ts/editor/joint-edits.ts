/**
 * An edit of several files at once, such as a rename. Each file has a history of its own, and each of those holds a mark
 * with its part. When an undo or a redo comes to the mark in one file, the other files follow.
 */

import { invertedEffects, isolateHistory, redo, undo } from "@codemirror/commands";
import { diff } from "@codemirror/merge";
import {
  ChangeSet,
  type EditorState,
  type StateCommand,
  StateEffect,
  type Text,
  type Transaction,
} from "@codemirror/state";

/** For each file's id, its text before and after. */
export type JointEdit = Map<number, [before: Text, after: Text]>;

interface Mark {
  edit: JointEdit;
  isUndone: boolean;
}

const mark = StateEffect.define<Mark>();
const markOf = ({ effects }: Transaction): Mark | undefined => effects.find((effect) => effect.is(mark))?.value;

export const jointEdits = invertedEffects.of((transaction) => {
  const made = markOf(transaction);
  return made ? [mark.of({ ...made, isUndone: !made.isUndone })] : [];
});

/** The joint edit that the person has just undone or redone, if they have. */
export const turnedBy = (transaction: Transaction) =>
  transaction.isUserEvent("undo") || transaction.isUserEvent("redo") ? markOf(transaction) : undefined;

/** Changes only what differs, so that the caret and the breakpoints stay, as one step of the history. */
export const rewriting = (state: EditorState, text: Text, edit?: JointEdit) => ({
  changes: differences(state.doc, text),
  effects: edit ? mark.of({ edit, isUndone: false }) : [],
  annotations: [isolateHistory.of("full")],
});

/** Undoes or redoes a file's part. What has been typed in that file since then stays. */
export function follow(state: EditorState, [before, after]: [Text, Text], { edit, isUndone }: Mark): EditorState {
  const wanted = isUndone ? carryOver(after, before, state.doc) : carryOver(before, after, state.doc);
  let step = run(isUndone ? undo : redo, state);
  while (isUndone && step && markOf(step)?.edit !== edit) step = run(undo, step.state);
  const isFound = step && markOf(step)?.edit === edit;
  const turned = isFound && step ? step.state : state;
  return turned.doc.eq(wanted)
    ? turned
    : turned.update(rewriting(turned, wanted, isFound || isUndone ? undefined : edit)).state;
}

function run(command: StateCommand, state: EditorState): Transaction | undefined {
  let made: Transaction | undefined;
  command({ state, dispatch: (transaction) => (made = transaction) });
  return made;
}

function differences(from: Text, to: Text) {
  const changes = diff(from.toString(), to.toString(), { scanLimit: 5000, timeout: 100 });
  return changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: to.slice(fromB, toB) }));
}

/** Makes in `now` the changes that lead from one text to the other, but for those in places that have changed since. */
function carryOver(from: Text, to: Text, now: Text): Text {
  const since = differences(from, now);
  const isClear = (own: { from: number; to: number }) =>
    !since.some((it) => (own.from < it.to && it.from < own.to) || (own.from === it.from && own.to === it.to));
  const changes = ChangeSet.of(differences(from, to).filter(isClear), from.length);
  return changes.map(ChangeSet.of(since, from.length), true).apply(now);
}
