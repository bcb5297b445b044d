/** An exercise's checks, the buttons that try them, and how each went. */

import type { ExerciseStatus, SheetView } from "../api";
import { button, html, prose } from "../dom";
import { hasPassed, type Page } from "./page";
import { coloured } from "./text";

export class Marks {
  readonly element = html("div", { class: "marks" });
  private readonly status = html("div", { role: "status" });
  private readonly results: HTMLElement[];
  private readonly stop: HTMLElement;
  private readonly reset: HTMLElement;
  private drawn = "";

  constructor(
    { checks, solution }: SheetView,
    private readonly isAuthor: boolean,
    private readonly page: Page,
    private readonly onward: () => Element[],
  ) {
    const { tell, highlight } = page;
    this.results = checks.map(() => html("div"));
    const item = ({ title, source }: SheetView["checks"][0], position: number) => {
      const code = html("pre", { tabindex: 0 }, html("code", {}, ...coloured("check", source, highlight)));
      const asked = html("details", {}, html("summary", {}, ...prose(title)), ...(source.trim() ? [code] : []));
      return html("li", {}, asked, this.results[position] ?? "");
    };
    const label = isAuthor ? "Check the starter" : "Check my answer";
    const buttons = [button({ class: "primary" }, () => tell({ Mark: "Project" }), label)];
    if (isAuthor && solution?.files.length)
      buttons.push(button({}, () => tell({ Mark: "Solution" }), "Check the solution"));
    this.stop = button({}, () => tell("Stop"), "Stop checking");
    this.reset = button(
      { class: "quiet", title: "Go back to the files as they were given" },
      () => tell("Restore"),
      "Reset the files",
    );
    const actions = html("div", { class: "actions" }, ...buttons, this.stop, this.reset);
    this.element.append(html("ul", { "aria-label": "Checks" }, ...checks.map(item)), actions, this.status);
  }

  show(standing: ExerciseStatus): void {
    const { failures, isCurrent, isWorking, isInRoom, refusal, candidate } = standing;
    this.stop.hidden = !isWorking;
    this.reset.hidden = !standing.isEdited || standing.isReadOnly;
    // What stays the same keeps the keyboard's focus, and is not announced again.
    const drawn = JSON.stringify([failures, isCurrent, isWorking, isInRoom, refusal, candidate]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    for (const [position, result] of this.results.entries()) {
      const failure = failures[position];
      result.parentElement?.setAttribute(
        "class",
        failure === undefined || !isCurrent ? "" : failure ? "fails" : "holds",
      );
      const showRun = () => {
        this.page.tell({ Trial: position });
        // On a narrow screen the run is far below.
        if (!standing.isEmbedded) document.querySelector(".run")?.scrollIntoView({ block: "nearest" });
      };
      const replay = button({}, showRun, "Show the run");
      const way = failure?.[1] && isCurrent && !isInRoom ? [" ", replay] : [];
      const word = html("b", { class: isCurrent ? "unseen" : "" }, isCurrent ? "Fails. " : "Failed last time. ");
      if (failure) result.replaceChildren(word, ...prose(failure[0]), ...way);
      else
        result.replaceChildren(...(failure === null && isCurrent ? [html("b", { class: "unseen" }, "Passes.")] : []));
    }
    const isDone = isCurrent && hasPassed(standing) && !this.isAuthor;
    const sentence = html("p", { class: isDone ? "passed" : "" }, ...prose(this.sentence(standing)));
    this.status.replaceChildren(sentence, ...(isDone ? this.onward() : []));
    if (isCurrent && candidate && !standing.isEmbedded) this.status.scrollIntoView({ block: "nearest" });
  }

  private sentence(standing: ExerciseStatus): string {
    const { candidate, failures, refusal } = standing;
    if (standing.isWorking) return "Checking…";
    if (!candidate) return "";
    if (!standing.isCurrent) return "The files have changed since the last check.";
    if (refusal) return refusal;
    const [failing, all] = [failures.filter(Boolean).length, failures.length];
    if (!this.isAuthor && !failing) return "Passed. Well done!";
    if (!this.isAuthor) return all > 1 ? `Not yet: ${all - failing} of ${all} checks passed.` : "Not yet.";
    if (candidate === "Solution")
      return failing ? "The solution fails, and should pass." : "The solution passes, as it should.";
    if (failures.some((failure) => failure && !failure[1]))
      return "The starter fails, but not by a run. Is that meant?";
    return failing
      ? "The starter fails, as it should."
      : "The starter passes, so there is nothing for a student to do.";
  }
}
