/** A game as the class sees it. The page is given no secret until the host asks for the results. */

import type { ClassResults, HostCommand, Projection } from "../ts/api";
import { button, html, prose, save } from "../ts/dom";
import { type Game, games } from "./games";
import { groupsBoard } from "./groups";
import { lobby } from "./lobby";
import { isConfirmed, sentence } from "./parts";
import { results } from "./results";
import type { News } from "./worker/driver";

export interface Hosted {
  obey(command: HostCommand): Promise<void>;
  results(): Promise<ClassResults>;
  simulatedRun(number: number): Promise<string | undefined>;
  delete(): Promise<void>;
}

export class Projector {
  readonly element = html("div", { class: "projector" });
  private readonly notice = html("p", { class: "refusal", role: "alert" });
  private readonly board = groupsBoard();
  private readonly revealed = html("section", { class: "results", "aria-label": "Results" });
  private readonly controls = html("fieldset", { "aria-label": "The game" });
  private readonly next = button({ class: "primary" }, () => this.obey({ start_round: (this.shown?.round ?? 0) + 1 }));
  private readonly reveal = button({}, () => this.attempt(() => this.toggleResults()));
  private readonly end = button({}, () => this.attempt(() => this.finish()), "End the game");
  private readonly play: HTMLElement;
  private readonly lobby: ReturnType<typeof lobby>;
  private shown?: Projection;
  private isGone = false;

  /** `isKept` says whether this browser has stored the game's key. */
  constructor(
    private readonly hosted: Hosted,
    private readonly game: Game,
    invitation: string,
    isKept: boolean,
  ) {
    const { heading, tiles } = this.board;
    this.lobby = lobby(invitation, game.relay, (command) => this.obey(command));
    this.play = html(
      "section",
      { class: "play" },
      heading,
      html("p", { class: "actions" }, this.next, this.reveal, this.end),
      this.revealed,
      tiles,
    );
    const keyFile = button(
      { class: "quiet" },
      () => save(`${game.game}.key`, JSON.stringify(game)),
      "Download the key",
    );
    const remove = button({ class: "quiet" }, () => this.attempt(() => this.delete()), "Delete the game");
    const about = `The relay is \`${game.relay}\`. With the key, another computer can take this game over.`;
    const unkept = "This browser cannot store the game's key. Download it, or a reload will lose the game.";
    this.controls.append(
      this.lobby.element,
      this.play,
      html("footer", {}, html("p", { class: "hint" }, ...prose(about)), keyFile, remove),
    );
    this.element.append(this.notice, isKept ? "" : html("p", { class: "caution" }, unkept), this.controls);
  }

  hear(news: News): void {
    if (this.isGone) return;
    this.controls.disabled = !("projection" in news);
    if ("trouble" in news)
      this.notice.textContent = `Trying to reach the relay. The game goes on when it answers. (${sentence(news.trouble)}.)`;
    else if ("failure" in news)
      this.notice.replaceChildren(...prose(sentence(news.failure)), " Reload to host it from here.");
    else this.show(news.projection);
  }

  private show(projection: Projection): void {
    const { phase, round } = projection;
    // What was revealed of one round is not left up during the next, nor passed off as complete after it.
    if (round !== this.shown?.round || phase !== this.shown.phase) this.revealed.replaceChildren();
    this.shown = projection;
    this.notice.replaceChildren();
    this.lobby.element.hidden = phase !== "lobby";
    this.play.hidden = phase === "lobby";
    (phase === "lobby" ? this.lobby : this.board).show(projection);
    Object.assign(this.next, { hidden: phase !== "between_rounds", textContent: `Start round ${round + 1}` });
    this.reveal.hidden = phase === "playing";
    this.reveal.classList.toggle("primary", phase === "over");
    this.end.hidden = phase === "over";
    this.nameReveal();
  }

  private nameReveal(): void {
    this.board.tiles.hidden = this.revealed.hasChildNodes();
    this.reveal.textContent = this.revealed.hasChildNodes() ? "Hide the results" : "Reveal the results";
  }

  private attempt(action: () => Promise<void>): void {
    this.notice.replaceChildren();
    action().catch((error) => this.notice.replaceChildren(...prose(sentence(error))));
  }

  private obey(command: HostCommand): void {
    this.attempt(() => this.hosted.obey(command));
  }

  private async toggleResults(): Promise<void> {
    const simulatedRun = (number: number) => this.hosted.simulatedRun(number);
    const parts = this.revealed.hasChildNodes() ? [] : results(await this.hosted.results(), simulatedRun);
    if (this.shown?.phase !== "playing") this.revealed.replaceChildren(...parts);
    this.nameReveal();
  }

  private async finish(): Promise<void> {
    const consequence =
      "Any group that is still playing stops where it is, and there are no more rounds. The results stay.";
    if (await isConfirmed("End the game?", consequence, "End it")) await this.hosted.obey("finish");
  }

  private async delete(): Promise<void> {
    const consequence = "Its journal goes from the relay, with every move and result. That cannot be undone.";
    if (!(await isConfirmed("Delete the game?", consequence, "Delete it"))) return;
    await this.hosted.delete();
    this.isGone = true;
    games.forget(this.game.game);
    this.element.replaceChildren(html("p", { role: "status" }, "The game has been deleted."));
  }
}
