/** The page from which a class is hosted. `#project=…` sets a game up, and `#game=ID` goes on with one. */

import { proxy, wrap } from "comlink";
import type { Terms } from "../ts/api";
import { html, prose } from "../ts/dom";
import { followTheme } from "../ts/theme";
import { accessForm, termsForm } from "./forms";
import { type Access, type Game, games, passwords, readGame } from "./games";
import { sentence, titleOf } from "./parts";
import { Projector } from "./projector";
import type { Calls } from "./worker";
import type { News } from "./worker/driver";

/** The build fills this in. */
declare const WORKER: string;

const main = document.querySelector("main") as HTMLElement;
const worker = new Worker(WORKER);
const calls = wrap<Calls>(worker);
const refusal = (text: string) => html("p", { class: "refusal", role: "alert" }, ...prose(text));

function show(title: string, ...content: (Element | string)[]): void {
  document.title = `${title} · Colloquy`;
  main.replaceChildren(html("h1", {}, title), ...content);
}

async function host(known: Game, access: Access, terms: Terms | null): Promise<void> {
  let [latest, projector]: [News?, Projector?] = [];
  const tell = (news: News) => {
    latest = news;
    projector?.hear(news);
  };
  const hosted = await calls.host(access, { game: known.game, secret: known.secret }, terms, proxy(tell));
  const invitation = new URL(`play.html${await hosted.invitation()}`, location.href).href;
  const game = { ...known, relay: access.relay, time: Date.now() };
  passwords.keep(access);
  projector = new Projector(hosted, game, invitation, games.keep(game));
  // The project's link would otherwise be on the projector.
  history.replaceState(null, "", `#game=${game.game}`);
  show(titleOf(game), projector.element);
  if (latest) projector.hear(latest);
}

async function setUp(link: string): Promise<void> {
  show("Host a game", html("p", { class: "hint" }, "Reading the project…"));
  const casting = await calls.casting(link);
  const start = async (access: Access, terms: Terms) =>
    host({ ...(await calls.newKey()), relay: access.relay, title: casting.title, time: Date.now() }, access, terms);
  const about = `The class will play ${casting.title ? `“${casting.title}”` : "this project"} on their own phones.`;
  show("Host a game", html("p", {}, about), termsForm(casting, start), ...earlierGames());
}

async function goOn(game: Game): Promise<void> {
  const credentials = passwords.find(game.relay);
  const ask = (why = "") =>
    show(
      titleOf(game),
      why && refusal(why),
      accessForm(game.relay, (it) => host(game, it, null)),
    );
  if (credentials === undefined) return ask();
  show(titleOf(game), html("p", { class: "hint" }, ...prose(`Connecting to \`${game.relay}\`…`)));
  await host(game, { relay: game.relay, credentials }, null).catch((error) => ask(sentence(error)));
}

function earlierGames(): Element[] {
  const item = (game: Game) =>
    html(
      "li",
      {},
      html("a", { href: `#game=${game.game}` }, titleOf(game)),
      " ",
      html("small", {}, new Date(game.time).toLocaleString()),
    );
  const [file, trouble] = [html("input", { type: "file" }), refusal("")];
  file.onchange = async () => {
    const game = readGame((await file.files?.[0]?.text()) ?? null);
    if (game) await goOn(game);
    else trouble.textContent = "That file is not the key to a game.";
  };
  const fromKey = html("label", { class: "field" }, "Take over a game, from the file of its key", file);
  return [
    html(
      "section",
      { class: "earlier" },
      html("h2", {}, "Earlier games"),
      html("ul", {}, ...games.all().map(item)),
      fromKey,
      trouble,
    ),
  ];
}

function showStart(why = ""): void {
  const playground = html("a", { href: "./" }, "the playground");
  const advice = html("p", {}, "To start one, open its project in ", playground, " and press Host a game.");
  show("Host a game", why && refusal(why), advice, ...earlierGames());
}

followTheme();
addEventListener("hashchange", () => location.reload());
worker.onerror = () => show("Host a game", refusal("The engine could not be loaded. Reload while online."));
const id = new URLSearchParams(location.hash.slice(1)).get("game");
const stored = id && games.find(id);
if (stored) void goOn(stored);
else if (id) showStart("This browser does not have the key to that game.");
else if (location.hash)
  setUp(location.hash).catch((error) => showStart(`This project cannot be hosted. ${sentence(error)}`));
else showStart();
