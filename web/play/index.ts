/** The page on which a player joins a hosted game. It has no engine, and is sent only its own agent's view. */

import type { ProgramAnswer } from "../ts/api";
import { html, prose } from "../ts/dom";
import { newSecret, readKey, spell } from "./seal";
import { type Invitation, readInvitation, type Standing, takeSeat, turnName, turnOf, type View } from "./seat";
import { controls } from "./turn";

/** `latest` is the last answer that was given, with the name of its turn. A reload may come before the host has it. */
type Ticket = { name: string; secret: Uint8Array; latest?: [string, ProgramAnswer] };

/** The next turn's buttons come where the last were, so a double tap would make a move unseen. */
const DOUBLE_TAP_MS = 500;

const main = document.querySelector("main") as HTMLElement;
const list = (items: string[]) => new Intl.ListFormat("en").format(items);

/** A browser that keeps nothing can still play, until it reloads. */
function tickets(game: string) {
  const key = `colloquy seat ${game}`;
  return {
    read(): Ticket | undefined {
      try {
        const { name, secret: text, latest } = JSON.parse(localStorage[key]);
        const secret = readKey(text);
        return secret && { name, secret, latest };
      } catch {
        return undefined;
      }
    },
    write(ticket?: Ticket): void {
      try {
        if (ticket) localStorage.setItem(key, JSON.stringify({ ...ticket, secret: spell(ticket.secret) }));
        else localStorage.removeItem(key);
      } catch {}
    },
  };
}

function askName(invitation: Invitation, trouble = ""): void {
  const input = html("input", { required: "", maxlength: 40, autocomplete: "nickname" });
  const form = html("form", {}, html("label", {}, "Your name", input), html("button", { class: "primary" }, "Join"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const ticket = { name: input.value.trim(), secret: newSecret() };
    tickets(invitation.game).write(ticket);
    void play(invitation, ticket);
  };
  main.replaceChildren(
    html("h1", {}, "Join the game"),
    form,
    html("p", { class: "refusal", role: "alert" }, trouble),
    html("p", { class: "hint" }, ...prose(`Joining connects to \`${invitation.relay}\`. You need no account.`)),
  );
}

function statusOf({ view, isConnected, isOverdue, isSending }: Standing): string {
  const line = view?.seat?.line;
  if (view && line?.type === "end") {
    const ending = line.outcome === "completed" ? "" : ` Its run did not complete: \`${line.outcome}\`.`;
    return view.round < view.rounds ? `This round is over.${ending} Another follows.` : `The game is over.${ending}`;
  }
  if (!isConnected) return "Trying to reach the relay…";
  if (!view)
    return isOverdue ? "Waiting for the host, who has not answered. The game may be over." : "Waiting for the host…";
  if (!view.seat) return "You have joined. The game has yet to start.";
  if (isSending) return "Sending your move…";
  return line ? "It is your turn." : `Waiting for ${list(view.seat.waiting_for) || "the host"}.`;
}

function paceOf(view?: View): string {
  const time = typeof view?.seat?.time === "number" ? `The time is ${view.seat.time}. ` : "";
  return view && turnOf(view) ? `${time}If you do not move in ${view.patience_ms / 1000} s, a program will.` : time;
}

async function play(invitation: Invitation, ticket: Ticket): Promise<void> {
  const [heading, about, knows] = [html("h1"), html("p", { class: "hint" }), html("section")];
  const [status, refusal] = [html("p", { role: "status" }), html("p", { class: "refusal", role: "alert" })];
  const [moves, story] = [html("fieldset", { "aria-label": "Your moves" }), html("section")];
  const relay = html("p", { class: "hint" }, ...prose(`The relay is \`${invitation.relay}\`.`));
  const [news, pace] = [html("p", { class: "news" }), html("p", { class: "hint" })];
  main.replaceChildren(heading, about, news, status, moves, refusal, pace, knows, story, relay);
  const fill = (section: HTMLElement, title: string, sentences: string[]) => {
    const items = sentences.map((sentence) => html("li", {}, ...prose(sentence)));
    section.replaceChildren(...(items.length > 0 ? [html("h2", {}, title), html("ul", {}, ...items)] : []));
  };

  let [shownTurn, unsent, isSending, isTooSoon] = ["", ticket.latest, false, false];
  const give = (given: ProgramAnswer) => {
    tickets(invitation.game).write({ ...ticket, latest: [shownTurn, given] });
    isTooSoon = true;
    setTimeout(() => {
      isTooSoon = false;
      moves.disabled = isSending;
    }, DOUBLE_TAP_MS);
    answer(given);
  };
  const answer: (answer: ProgramAnswer) => void = await takeSeat(invitation, ticket, (standing) => {
    if (standing.turnedAway) {
      tickets(invitation.game).write();
      return askName(invitation, standing.turnedAway);
    }
    const { view } = standing;
    const [seat, turn] = [view?.seat, turnOf(view)];
    const round = view?.seat && view.rounds > 1 ? `round ${view.round} of ${view.rounds}` : "";
    heading.textContent = seat ? `You are ${seat.agent}` : ticket.name;
    about.textContent = [seat && ticket.name, seat?.roles.join(", "), round].filter(Boolean).join(" · ");
    status.replaceChildren(...prose(statusOf(standing)));
    status.classList.toggle("yours", !!turn && !standing.isSending);
    refusal.replaceChildren(...prose(standing.refusal ?? ""));
    isSending = standing.isSending;
    moves.disabled = isSending || isTooSoon;
    news.replaceChildren(...prose(seat?.story.at(-1) ?? ""));
    pace.textContent = paceOf(view);
    // What someone is typing must outlast the others' moves.
    if (shownTurn !== turnName(view)) {
      shownTurn = turnName(view);
      const own = turn && controls(turn, seat?.labels ?? [], (it) => give({ turn: turn.turn, ...it }));
      moves.replaceChildren(...(own ?? []));
    }
    fill(knows, "What you know", seat?.knows.map((fact) => `\`${fact}\``) ?? []);
    fill(story, "What you have seen", seat?.story.toReversed() ?? []);
    const again = view && unsent;
    if (again) unsent = undefined;
    if (again?.[0] === shownTurn) answer(again[1]);
  });
}

const invitation = readInvitation(location.hash);
if (typeof invitation === "string") {
  main.replaceChildren(html("h1", {}, "Join the game"), html("p", { role: "alert" }, ...prose(invitation)));
} else {
  const ticket = tickets(invitation.game).read();
  if (ticket) void play(invitation, ticket);
  else askName(invitation);
}
addEventListener("hashchange", () => location.reload());
