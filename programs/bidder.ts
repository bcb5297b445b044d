/** Plays a bidder: it answers any question about a price with a random bid, and otherwise makes its first move. */

import { createInterface } from "node:readline";

type Question = { id: number; fields: string[] };
type Message = { type: string; turn: number; moves: { id: number }[]; questions: Question[]; reason?: string };

const most = Number(process.argv[2] ?? 60);

function choose({ moves: [move], questions: [question] }: Message) {
  if (!question) return { move: move?.id };
  const bid = Math.ceil(Math.random() * most);
  return { move: question.id, values: Object.fromEntries(question.fields.map((field) => [field, bid])) };
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const message: Message = JSON.parse(line);
  if (message.type === "refused") throw new Error(message.reason);
  if (message.type === "turn") console.log(JSON.stringify({ turn: message.turn, ...choose(message) }));
});
