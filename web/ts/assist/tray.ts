/** A strip below the text, for a list, a form or a sentence. It outlasts a change of file. */
import { html, prose } from "../dom";

export class Tray {
  private readonly element = html("div", { class: "tray", role: "group", "aria-label": "Editor's help" });
  private readonly status = html("p", { role: "status" });
  private readonly body = html("div");

  /** Called once, when what is shown now goes. */
  onLeaving?: () => void;

  constructor(parent: HTMLElement, leave: () => void) {
    const dismiss = () => {
      this.close();
      leave();
    };
    const closer = html("button", { class: "quiet", "aria-label": "Close this" }, "×");
    closer.onclick = dismiss;
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") dismiss();
    };
    this.element.append(this.status, closer, this.body);
    parent.append(this.element);
  }

  /** Changes the sentence alone. */
  say(sentence: string): void {
    this.status.replaceChildren(...prose(sentence));
  }

  show(sentence: string, ...content: Element[]): void {
    this.close();
    this.say(sentence);
    this.body.replaceChildren(...content);
  }

  close(): void {
    this.onLeaving?.();
    this.onLeaving = undefined;
    this.status.replaceChildren();
    this.body.replaceChildren();
  }
}
