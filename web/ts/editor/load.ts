/** The editor as the page's Rust has it. Until CodeMirror has loaded, it shows the text and keeps each call for later. */

import type { Underline, Watch } from "../api";
import { html } from "../dom";
import type { Editor } from ".";
import type { Range } from "./lights";
import type { Ask, Highlight, Rewrite, Tell } from "./page";

export class LazyEditor {
  private readonly plain = html("pre", { class: "plain-code", tabindex: 0 });
  private editor?: Editor;
  private backlog: ((editor: Editor) => void)[] = [];
  private isLoading = false;

  constructor(
    private readonly parent: HTMLElement,
    private readonly isReadOnly: boolean,
    private readonly ask: Ask,
    private readonly tell: Tell,
    private readonly highlight: Highlight,
  ) {
    parent.append(this.plain);
    for (const sign of ["pointerenter", "focusin"]) this.plain.addEventListener(sign, () => this.load());
  }

  async load(): Promise<void> {
    if (this.isLoading) return;
    this.isLoading = true;
    const module = await import(".").catch(() => undefined);
    if (!module) return this.plain.before(html("p", { class: "refusal" }, UNLOADED));
    const hasFocus = document.activeElement === this.plain;
    this.plain.remove();
    this.editor = new module.Editor(this.parent, this.isReadOnly, this.ask, this.tell, this.highlight);
    for (const call of this.backlog.splice(0)) call(this.editor);
    if (hasFocus) this.editor.focus();
  }

  show(id: number, name: string, text: string): void {
    if (!this.editor) this.plain.textContent = text;
    this.call((editor) => editor.show(id, name, text));
  }

  rewrite = (files: Rewrite[]) => this.call((editor) => editor.rewrite(files));
  place = (position: number) => this.call((editor) => editor.place(position));
  assist = (command: string) => this.call((editor) => editor.assist(command));
  showValue = (watched?: [Watch, string[]]) => this.call((editor) => editor.showValue(watched));
  underline = (problems: Underline[]) => this.call((editor) => editor.underline(problems));
  light = (ranges: Range[]) => this.call((editor) => editor.light(ranges));
  reveal = (from: number, to: number, focuses: boolean) => this.call((editor) => editor.reveal(from, to, focuses));
  destroy = () => this.call((editor) => editor.destroy());

  private call(action: (editor: Editor) => void): void {
    if (this.editor) action(this.editor);
    else this.backlog.push(action);
  }
}

const UNLOADED = "The editor could not be loaded. Reload while online.";
