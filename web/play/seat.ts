/** A seat in a hosted game, as `crates/class/src/player.rs` is for the command. */

import { wsconnect } from "@nats-io/nats-core";
import type { ProgramAnswer, SeatView } from "../ts/api";
import { channel, readKey, spell } from "./seal";

const REMINDER_MS = 1500;
const MOST_BYTES = 16 * 1024;

export type Invitation = { game: string; relay: string; host: Uint8Array };
export type View = { round: number; rounds: number; seat: SeatView | null; is_removed: boolean; patience_ms: number };
type FromHost = {
  view?: { serial: number; view: View };
  refused?: { attempt: number; reason: string };
  turned_away?: string;
};

export interface Standing {
  view?: View;
  isConnected: boolean;
  /** Whether the host has been called for long enough to have answered. */
  isOverdue: boolean;
  /** Whether an answer has been given that is not yet known to have counted. */
  isSending: boolean;
  refusal?: string;
  turnedAway?: string;
}

/** Or why it cannot be used. */
export function readInvitation(fragment: string): Invitation | string {
  const fields = new URLSearchParams(fragment.slice(1));
  const [game, relay, key] = ["game", "relay", "key"].map((name) => fields.get(name) ?? "");
  const host = readKey(key ?? "");
  if (Number(fields.get("join")) > 1) return "This invitation is from a later release of Colloquy.";
  if (!game || !/^[\da-f]{16}$/.test(game) || !relay || !host)
    return "This link is not a whole invitation. Scan the host's code again.";
  if (!/^wss?:\/\//.test(relay)) return "This game's relay takes no browsers. Join it with `colloquy join`.";
  return { game, relay, host };
}

export const turnOf = (view?: View) => (view?.seat?.line?.type === "turn" ? view.seat.line : undefined);
/** It changes whenever the moves do. */
export const turnName = (view?: View) => `${view?.round} ${turnOf(view)?.turn}`;

/** It goes on trying the relay for as long as the page is open. Gives the function that answers a turn. */
export async function takeSeat(
  { game, relay, host }: Invitation,
  { name, secret }: { name: string; secret: Uint8Array },
  show: (standing: Standing) => void,
) {
  const { publicKey, seal, open } = channel(secret, host);
  const standing: Standing = { isConnected: false, isOverdue: false, isSending: false };
  let [serial, pending] = [0, undefined as { attempt: number; bytes: Uint8Array } | undefined];
  const update = (change: Partial<Standing>) => show(Object.assign(standing, change, { isSending: !!pending }));
  update({});
  const connection = await wsconnect({
    servers: relay,
    waitOnFirstConnect: true,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 1000,
    // A phone that has slept may hold a socket that is dead.
    pingInterval: 5000,
    ignoreClusterUpdates: true,
  });
  const send = (bytes: Uint8Array) => standing.isConnected && connection.publish(`colloquy.host.${game}`, bytes);
  const remind = () => [pending?.bytes, seal({ hello: { name, has: serial } })].map((it) => it && send(it));
  const reminders = setInterval(remind, REMINDER_MS);
  const leave = () => {
    clearInterval(reminders);
    connection.drain().catch(() => connection.close());
  };

  const hear = ({ view: latest, refused, turned_away: turnedAway }: FromHost) => {
    if (latest?.view.is_removed) {
      update({ turnedAway: "You have been removed, or the game has been called off." });
      leave();
    } else if (latest && latest.serial > serial) {
      const isSameTurn = turnName(latest.view) === turnName(standing.view);
      [serial, pending] = [latest.serial, isSameTurn ? pending : undefined];
      update({ view: latest.view, refusal: isSameTurn ? standing.refusal : undefined });
      if (latest.view.round < latest.view.rounds || latest.view.seat?.line?.type !== "end") return;
      remind();
      leave();
    } else if (refused && refused.attempt === pending?.attempt) {
      pending = undefined;
      update({ refusal: refused.reason });
    } else if (turnedAway && !standing.view) {
      update({ turnedAway });
      leave();
    }
  };
  connection.subscribe(`colloquy.seat.${game}.${spell(publicKey)}`, {
    callback: (error, message) => void (error || hear((open(message.data) ?? {}) as FromHost)),
  });
  void (async () => {
    for await (const { type } of connection.status())
      if (type === "disconnect" || type === "reconnect") update({ isConnected: type === "reconnect" });
  })();
  update({ isConnected: true });
  setTimeout(() => standing.view || standing.turnedAway || update({ isOverdue: true }), 4 * REMINDER_MS);
  remind();

  return (answer: ProgramAnswer) => {
    const attempt = Math.floor(Math.random() * 2 ** 48);
    const bytes = seal({ answer: { round: standing.view?.round, attempt, answer } });
    if (bytes.length > MOST_BYTES) return update({ refusal: "An answer has at most 15 KB." });
    pending = { attempt, bytes };
    update({ refusal: undefined });
    send(bytes);
  };
}
