/** The editor's help, which loads after the first run. It only shows what the engine answers. */
import { startCompletion } from "@codemirror/autocomplete";
import { type Diagnostic, forEachDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { closeHoverTooltips, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Watch } from "../api";
import { breakpoints, toggleBreakpoint } from "./breakpoints";
import { completion } from "./completion";
import { Context, type Surroundings } from "./context";
import { Cards } from "./hover";
import { bodyIndent } from "./indent";
import { navigate, rename } from "./navigation";

const KEYS = {
  "Shift-Alt-f": "format",
  "Mod-.": "fix",
  F1: "explain",
  F12: "follow",
  "Shift-F12": "uses",
  F2: "rename",
  F9: "breakpoint",
};

/** On a Mac, Option with a letter types another letter, so there the key is known by its place. */
const isMacsFormatKey = ({ code, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent) =>
  /^(Mac|iP)/.test(navigator.platform) && code === "KeyF" && shiftKey && altKey && !ctrlKey && !metaKey;

export class Assistance {
  private readonly context: Context;
  private readonly cards: Cards;

  constructor(surroundings: Surroundings) {
    this.context = new Context(surroundings);
    this.cards = new Cards(this.context);
  }

  extensions(id: number): Extension {
    const { context } = this;
    const bind = ([key, command]: [string, string]) => ({
      key,
      run: () => {
        void this.run(command);
        return true;
      },
    });
    return [
      completion(context),
      breakpoints(context, id),
      bodyIndent,
      keymap.of([
        ...Object.entries(KEYS).map(bind),
        { any: (_, event) => isMacsFormatKey(event) && bind(["", "format"]).run() },
        // Ctrl+Space changes a Mac's keyboard layout.
        { mac: "Alt-Escape", run: startCompletion },
        ...searchKeymap,
      ]),
      hoverTooltip((view, at, side) => this.tooltip(view, at, side), { hideOnChange: true }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && context.tray.close()),
      EditorView.domEventHandlers({
        mousedown(event, view) {
          const at = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
          if (at !== null) void navigate(context, "follow", at);
          return at !== null;
        },
      }),
    ];
  }

  showValue(watched?: [Watch, string[]]): void {
    this.cards.showValue(watched);
  }

  async run(command: string): Promise<void> {
    const { context } = this;
    context.tray.close();
    context.view.focus();
    if (command === "explain") return this.explain();
    if (command === "follow" || command === "uses") return navigate(context, command, context.caret);
    if (command === "breakpoint") return toggleBreakpoint(context, context.caret);
    if (context.view.state.readOnly) return;
    if (command === "format" || command === "canonical") return this.rewrite(command);
    if (command === "rename") return rename(context, context.caret);
    if (command === "fix") return this.fix();
    startCompletion(context.view);
  }

  private async tooltip(view: EditorView, at: number, side: number) {
    const { value, range } = await this.context.ask({
      ask: "hover",
      caret: this.context.at(side < 0 ? Math.max(0, at - 1) : at),
    });
    if (!value || !range || range[1] < at + Math.max(side, 0)) return null;
    const leave = () => view.dispatch({ effects: closeHoverTooltips });
    return { pos: range[0], end: range[1], create: () => this.cards.card(value, range[0], leave) };
  }

  /** In the tray a card stays while the run is stepped, and the keyboard can reach it. */
  private async explain(): Promise<void> {
    const { caret, tray } = this.context;
    const { value, refusal } = await this.context.ask({ ask: "hover", caret: this.context.at(caret) });
    if (!value) return tray.show(refusal ?? "Put the caret on a word first.");
    const { dom, destroy } = this.cards.card(value, caret, () => {});
    tray.show("What is this?", dom);
    tray.onLeaving = destroy;
    dom.tabIndex = -1;
    dom.focus();
  }

  private async rewrite(command: "format" | "canonical"): Promise<void> {
    const { value, refusal } = await this.context.askAnyway({ ask: command, file: this.context.at(0).file });
    const already =
      command === "format" ? "This file is already formatted." : "This file's spelling is already canonical.";
    if (!value) this.context.tray.show(refusal ?? already);
  }

  /** Makes the first fix that is offered from the caret's line on, or else the file's first. */
  private fix(): void {
    const { view, caret, tray } = this.context;
    const mendable: [Diagnostic, number][] = [];
    forEachDiagnostic(view.state, (problem, _, to) => problem.actions?.length && mendable.push([problem, to]));
    const [problem] = mendable.find(([, to]) => to >= view.state.doc.lineAt(caret).from) ?? mendable[0] ?? [];
    if (problem) problem.actions?.[0]?.apply(view, problem.from, problem.to);
    else tray.show("No problem in this file has a fix.");
  }
}
