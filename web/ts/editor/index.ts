/** CodeMirror, as the page sees it. It knows no language, and every position here counts UTF-16 units. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Underline, Watch } from "../api";
import type { Assistance } from "../assist";
import { html, prose } from "../dom";
import { colours } from "./colours";
import { follow, type JointEdit, jointEdits, rewriting, turnedBy } from "./joint-edits";
import { found, isLitAt, lights, type Range, setFound, setLights } from "./lights";
import type { Ask, Highlight, Rewrite, Tell } from "./page";

const naming = new Compartment();
const assisting = new Compartment();
/** Marks a change that the page knows of already. */
const fromPage = Annotation.define<boolean>();

export class Editor {
  private readonly view: EditorView;
  /** Each file keeps its history and selection while another is shown. */
  private readonly shelved = new Map<number, EditorState>();
  private id: number | undefined;

  private position = 0;
  private assistance?: Assistance;
  private loading?: Promise<void>;

  constructor(
    private readonly parent: HTMLElement,
    private readonly isReadOnly: boolean,
    private readonly ask: Ask,
    private readonly tell: Tell,
    private readonly highlight: Highlight,
  ) {
    this.view = new EditorView({ parent });
    for (const sign of ["pointerenter", "focusin"])
      parent.addEventListener(sign, () => this.assist(""), { once: true });
  }

  /** `text` is read only when another file is shown. */
  show(id: number, name: string, text: string): void {
    if (id !== this.id) {
      if (this.id !== undefined) this.shelved.set(this.id, this.view.state);
      this.view.setState(this.stateOf(id, text));
      this.id = id;
      // A file may have been in the bin while an edit of several files was undone.
      if (!this.view.state.doc.eq(this.view.state.toText(text))) this.change(id, this.view.state.toText(text));
      // Scrolling to the caret moves the whole page too, which must not happen when the editor loads.
      const caret = EditorView.scrollIntoView(this.view.state.selection.main.head, { y: "center" });
      if (this.shelved.has(id)) this.view.dispatch({ effects: caret });
      else this.view.scrollDOM.scrollTo(0, 0);
      this.equip();
    }
    const label = EditorView.contentAttributes.of({ "aria-label": `Text of ${name}`, tabindex: "0" });
    this.view.dispatch({ effects: naming.reconfigure([label, colours(name, this.highlight)]) });
  }

  /** The page has changed these files together. */
  rewrite(files: Rewrite[]): void {
    const edit: JointEdit = new Map();
    for (const [id, before, after] of files) {
      const state = this.stateOf(id, before);
      if (id !== this.id) this.shelved.set(id, state);
      edit.set(id, [state.doc, state.toText(after)]);
    }
    for (const [id, [, after]] of edit) this.change(id, after, edit.size > 1 ? edit : undefined);
  }

  place(position: number): void {
    this.position = position;
  }

  async assist(command: string): Promise<void> {
    this.loading ??= import("../assist").then(({ Assistance }) => {
      const { view, parent, ask, tell } = this;
      this.assistance = new Assistance({ view, parent, ask, tell, file: () => this.position });
      this.equip();
    });
    // The editor works without it, and tries again at the next command.
    await this.loading.catch(() => (this.loading = undefined));
    if (command) await this.assistance?.run(command);
  }

  showValue(watched?: [Watch, string[]]): void {
    this.assistance?.showValue(watched);
  }

  underline(problems: Underline[]): void {
    if (problems.length === 0 && diagnosticCount(this.view.state) === 0) return;
    const marks = problems.map(({ fixes, ...problem }) => ({
      ...problem,
      renderMessage: () => html("span", {}, ...prose(problem.message)),
      actions: (this.isReadOnly ? [] : fixes).map((fix) => ({
        name: fix.title.replaceAll("`", ""),
        apply: () => this.tell({ Mend: fix }),
      })),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  light(ranges: Range[]): void {
    // Each dispatch has the editor measured again, and most keys leave the lights as they were.
    if (!isLitAt(this.view.state, ranges)) this.view.dispatch({ effects: setLights.of(ranges) });
    if (ranges[0]) this.scrollTo(ranges[0][0]);
  }

  reveal(from: number, to: number, takesFocus: boolean): void {
    const [anchor, end] = [Math.min(from, this.view.state.doc.length), Math.min(to, this.view.state.doc.length)];
    // This scrolls our own window too, but unlike the browser's way it leaves the host of an embed alone.
    this.view.dispatch({
      selection: { anchor },
      effects: [EditorView.scrollIntoView(anchor, { yMargin: 80 }), setFound.of([anchor, end])],
    });
    if (takesFocus) this.view.focus();
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  /** A file that comes off the shelf may have gone there before the help had loaded. */
  private equip(): void {
    if (!this.assistance || this.id === undefined) return;
    this.view.dispatch({ effects: assisting.reconfigure(this.assistance.extensions(this.id)) });
    this.parent.dataset.assisted = "";
  }

  private stateOf(id: number, text: string): EditorState {
    if (id === this.id) return this.view.state;
    return this.shelved.get(id) ?? EditorState.create({ doc: text, extensions: this.extensions(id) });
  }

  private change(id: number, text: Text, edit?: JointEdit): void {
    const state = this.stateOf(id, "");
    const transaction = state.update(rewriting(state, text, edit), { annotations: fromPage.of(true) });
    if (id === this.id) this.view.dispatch(transaction);
    else this.shelved.set(id, transaction.state);
  }

  /** Has the other files follow, if this undoes or redoes an edit of several. */
  private turnOthers(transaction: Transaction): void {
    const turned = turnedBy(transaction);
    for (const [id, part] of turned?.edit ?? []) {
      if (!turned || id === this.id) continue;
      const state = follow(this.stateOf(id, ""), part, turned);
      this.shelved.set(id, state);
      this.tell({ Write: [id, state.doc.toString()] });
    }
  }

  /** Scrolls the editor alone. CodeMirror's own way would also scroll a narrow page away from the run. */
  private scrollTo(position: number): void {
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(position, view.state.doc.length)),
      write: (line, { scrollDOM, hasFocus }) => {
        // The text must not move away from someone who is typing in it, or about to click it.
        if (hasFocus || scrollDOM.matches(":hover")) return;
        const { scrollTop, clientHeight } = scrollDOM;
        if (line.top < scrollTop || line.bottom > scrollTop + clientHeight * 0.9) {
          scrollDOM.scrollTop = line.top - clientHeight / 4;
        }
      },
    });
  }

  private extensions(id: number): Extension {
    return [
      naming.of([]),
      assisting.of([]),
      EditorState.readOnly.of(this.isReadOnly),
      lights,
      found,
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      jointEdits,
      bracketMatching(),
      indentUnit.of("  "),
      EditorState.languageData.of(() => [{ commentTokens: { line: "%" } }]),
      EditorView.lineWrapping,
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.updateListener.of((update) => {
        const isTyped = update.transactions.some((it) => it.docChanged && !it.annotation(fromPage));
        if (isTyped) this.tell({ Write: [id, update.state.doc.toString()] });
        for (const transaction of update.transactions) this.turnOthers(transaction);
      }),
    ];
  }
}
