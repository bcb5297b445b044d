/** What every part of the editor's help works with. */

import type { EditorView } from "@codemirror/view";
import type { Caret, Query } from "../api";
import { type AnswerTo, type Ask, askEditor, type Tell } from "../editor/page";
import { Tray } from "./tray";

export interface Surroundings {
  view: EditorView;
  parent: HTMLElement;
  ask: Ask;
  tell: Tell;
  /** The position in the project of the file that is shown. */
  file(): number;
}

export class Context {
  readonly view: EditorView;
  readonly tell: Tell;
  readonly tray: Tray;

  constructor(private readonly surroundings: Surroundings) {
    ({ view: this.view, tell: this.tell } = surroundings);
    this.tray = new Tray(surroundings.parent, () => this.view.focus());
  }

  get caret(): number {
    return this.view.state.selection.main.head;
  }

  /** A position in the file that is shown. */
  at(at: number): Caret {
    return { file: this.surroundings.file(), at };
  }

  /** An answer about text that has changed since is empty. */
  async ask<Q extends Query>(query: Q): Promise<AnswerTo<Q>> {
    const { doc } = this.view.state;
    const answer = await this.askAnyway(query);
    return this.view.state.doc === doc ? answer : { value: null, range: null, refusal: null };
  }

  /** The answer is given even if the text has changed, as it does in a rename. */
  askAnyway<Q extends Query>(query: Q): Promise<AnswerTo<Q>> {
    return askEditor(this.surroundings.ask, query);
  }
}
