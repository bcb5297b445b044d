/** The forms that come before a game: its terms, and the way to its relay. */

import type { Casting, Terms } from "../ts/api";
import { html, prose } from "../ts/dom";
import { type Access, games, passwords } from "./games";
import { sentence } from "./parts";

/** That of `scripts/classroom`. */
const USUAL_PORT = 4280;
const MOST_SEATS_LISTED = 300;

const group = (legend: string, ...children: (Element | string)[]) =>
  html("fieldset", {}, html("legend", {}, legend), ...children);
const hint = (text: string) => html("p", { class: "hint" }, ...prose(text));
const field = (label: string, input: Element) => html("label", { class: "field" }, label, input);

/** `submit` may fail, and the form then says why. */
function form(verb: string, submit: () => Promise<void>, ...children: Element[]): HTMLFormElement {
  const [button, refusal] = [
    html("button", { class: "primary" }, verb),
    html("p", { class: "refusal", role: "alert" }),
  ];
  const element = html("form", { class: "terms" }, ...children, refusal, html("p", { class: "actions" }, button));
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    Object.assign(button, { ariaDisabled: "true", textContent: "Connecting…" });
    refusal.replaceChildren();
    await submit().catch((error) => refusal.replaceChildren(...prose(sentence(error))));
    Object.assign(button, { ariaDisabled: null, textContent: verb });
  };
  return element;
}

function accessFields(known: string) {
  const isSecure = location.protocol === "https:";
  const usual = known || games.all()[0]?.relay || (isSecure ? "" : `ws://${location.hostname}:${USUAL_PORT}`);
  const relay = html("input", { required: "", value: usual, spellcheck: "false", autocapitalize: "off" });
  const credentials = html("input", { type: "password", autocomplete: "off", value: passwords.find(usual) ?? "" });
  const element = group(
    "The relay",
    field("Its address", relay),
    field("The host's credentials", credentials),
    hint(
      "The relay is a NATS server, and nothing connects to it until you go on. `scripts/classroom` starts one, and says where its credentials are.",
    ),
    html("p", {}, html("a", { href: "reference.html#classes", target: "_blank" }, "How to set up a relay")),
  );
  const read = (): Access => {
    const access = { relay: relay.value.trim(), credentials: credentials.value.trim() };
    if (!/^wss?:\/\/[^@\s]+$/.test(access.relay))
      throw new Error(
        "A relay's address starts with `ws://` or `wss://`, and has no password, as the players are given it.",
      );
    if (isSecure && access.relay.startsWith("ws:"))
      throw new Error("A page on `https` can use only a relay on `wss://`.");
    if (access.credentials && !access.credentials.includes(":"))
      throw new Error("Credentials have the form `USER:PASSWORD`.");
    return access;
  };
  return { element, read };
}

export function accessForm(relay: string, host: (access: Access) => Promise<void>): HTMLFormElement {
  const access = accessFields(relay);
  return form("Go on with the game", async () => host(access.read()), access.element);
}

function seatFields({ agents, crowds }: Casting) {
  const boxes = agents.slice(0, MOST_SEATS_LISTED).map((value) => html("input", { type: "checkbox", value }));
  const ways = [undefined, ...crowds].map((crowd) => ({
    crowd,
    radio: html("input", { type: "radio", name: "groups" }),
  }));
  const chosen = () => ways.find(({ radio }) => radio.checked)?.crowd;
  const words = ({ crowd, radio }: (typeof ways)[number]) =>
    html(
      "label",
      {},
      radio,
      html(
        "span",
        {},
        ...prose(
          crowd
            ? `Play all together, with a \`${crowd.role}\` for each player`
            : "Split into groups, each with a run of its own",
        ),
      ),
    );
  const element = group(
    "Which agents do people play?",
    html("div", { class: "seats" }, ...boxes.map((box) => html("label", {}, box, box.value))),
    hint(
      "A player chooses among the moves that the agent's program could make. Programs play the other agents, and any seat that is left empty.",
    ),
    ...(crowds.length > 0 ? ways.map(words) : []),
  );
  for (const { radio, crowd } of ways) {
    radio.checked = !crowd;
    radio.onchange = () => {
      for (const box of boxes) {
        box.disabled = !!crowd?.agents.includes(box.value);
        box.checked ||= box.disabled;
      }
    };
  }
  const read = () => {
    const seats = boxes.filter((box) => box.checked && !box.disabled).map((box) => box.value);
    if (seats.length === 0 && !chosen()) throw new Error("Tick at least one agent for people to play.");
    return { seats, grows: chosen()?.role ?? null };
  };
  return { element, read };
}

export function termsForm(casting: Casting, host: (access: Access, terms: Terms) => Promise<void>): HTMLFormElement {
  const [seats, access] = [seatFields(casting), accessFields("")];
  const number = (value: number, max: number, step: string) =>
    html("input", { type: "number", required: "", value, min: step === "1" ? 1 : 0.1, max, step });
  const [rounds, patience, tick] = [number(1, 1000, "1"), number(60, 86_400, "any"), number(5, 86_400, "any")];
  const pace = group(
    "The pace",
    field("Rounds, each with new groups", rounds),
    field("Seconds before a program moves for an absent player", patience),
    casting.has_clock ? field("Seconds that a tick of the clock lasts", tick) : "",
  );
  const terms = (): Terms => ({
    title: casting.title,
    files: casting.files,
    ...seats.read(),
    players: null,
    seats_in_order: false,
    rounds: rounds.valueAsNumber,
    seed: Math.floor(Math.random() * 2 ** 48),
    patience_ms: Math.round(patience.valueAsNumber * 1000),
    tick_ms: Math.round(tick.valueAsNumber * 1000),
  });
  return form("Open the lobby", async () => host(access.read(), terms()), seats.element, pace, access.element);
}
