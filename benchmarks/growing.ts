/** Projects in which one thing grows: each is a shape that is easy to make cost the square of its size. */

import type { Text } from "./texts";

export interface Growing {
  what: string;
  size: number;
  write: (size: number) => Text[];
  /** The subcommand, and what follows the folder. */
  command?: (size: number) => string[];
  /** What it must print, so that a project that stops early is not taken for a quick one. */
  prints: (size: number) => string;
}

const each = (count: number, joiner: string, item: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => item(index + 1)).join(joiner);
const lcc = (text: string): Text[] => [{ name: "p.lcc", text }];
const steps = (count: number) => `after ${count.toLocaleString("en")} steps`;
const limitedTo = (size: number) => ["run", "--quiet", "--max-steps", String(size)];

function acl(meaning: string, script: string): Text[] {
  const text = `converse-function [p] Initiator: say(#Other, {protocol=p});
    if #Speaker != null then permitted #Speaker, say(#Other);
    protocol-semantics [p] [say] Speaker := S; Other := R; ${meaning}`;
  return [
    { name: "p.acl", text },
    { name: "p.script", text: script },
  ];
}

const conversationsThenTicks = (size: number) =>
  `${each(size, "\n", (n) => `Ann, Ben, say, {protocol=p}, ${n}`)}\n${each(size, "\n", (n) => `time ${n}`)}`;

const WAITING_ROOM = `institution hall. role host is internal. role guest.
  scene room. cast(host, 1, 1). cast(guest, 0, 1000). start(shut). closing([over]). access(guest, [open]).
    shut -> shut :: a(host, _) says ahem to all(host).
    shut -> open :: a(host, _) says welcome to all(host).
    open -> over :: a(host, _) says bye to all(guest).
  transition door is xor. entry -> door :: a(host, X) ; a(guest, X).
    door -> new(room) :: a(host, X). door -> one(room) :: a(guest, X).
  transition out is xor. room -> out :: a(host, X) ; a(guest, X). out -> exit :: a(host, X) ; a(guest, X).`;

export const GROWING: Growing[] = [
  {
    what: "a role that forks itself, steps",
    size: 10_000,
    write: () => lcc("a(r, R) :: null then (a(r, R) par a(r, R)). agent p plays r."),
    command: limitedTo,
    prints: steps,
  },
  {
    what: "steps in one par",
    size: 9_000,
    write: (size) => lcc(`a(r, R) :: ${each(size, " par\n", () => "null")}.`),
    prints: steps,
  },
  {
    what: "a then chain of new variables",
    size: 4_500,
    write: (size) =>
      lcc(
        `a(r, R) :: ${each(size, " then\n", (n) => `null <- X${n} = ${n}`)} then null <- ground([${each(size, ",", (n) => `X${n}`)}]).`,
      ),
    prints: (size) => steps(size + 1),
  },
  {
    what: "facts, each looked up once",
    size: 10_000,
    write: (size) =>
      lcc(`a(r(N), R) :: null <- next(N, M) then a(r(M), R). agent p plays r(1).
        ${each(size, "\n", (n) => `next(${n}, ${(n % size) + 1}).`)}`),
    command: (size) => limitedTo(2 * size),
    prints: (size) => steps(2 * size),
  },
  {
    what: "open conversations, and as many ticks",
    size: 3_000,
    write: (size) => acl("", conversationsThenTicks(size)),
    prints: (size) => steps(2 * size),
  },
  {
    what: "ended conversations, and as many ticks",
    size: 3_000,
    write: (size) => acl("terminate;", conversationsThenTicks(size)),
    prints: (size) => steps(2 * size),
  },
  {
    what: "acts that each add a proposition",
    size: 9_000,
    write: (size) =>
      acl(
        "believe S seen(#n);",
        each(size, "\n", (n) => `Ann, Ben, say, {protocol=p, n=${n}}, 1`),
      ),
    prints: steps,
  },
  {
    what: "steps while mail piles up",
    size: 10_000,
    write: () =>
      lcc(`a(s(N), S) :: junk(N) => a(r, _) <- M is N + 1 then a(s(M), S).
        a(r, R) :: wanted <= a(s, _). agent p plays s(0). agent q plays r.`),
    command: limitedTo,
    prints: steps,
  },
  {
    what: "blocked agents, and as many operations",
    size: 900,
    write: (size) => [
      { name: "p.ei", text: WAITING_ROOM },
      {
        name: "p.script",
        text: `start([h]). access(h, [host]). join(h, host). leave(h, entry, door). select(h, door, [new(room) as host]).
          ${each(size, "\n", (n) => `access(g${n}, [guest]). join(g${n}, guest). leave(g${n}, entry, door).`)}
          ${each(size, "\n", (n) => `select(g${n}, door, [one(room, 1) as guest]).`)}
          ${each(size, "\n", () => "speak(h, 1, ahem, all(host)).")}`,
      },
    ],
    prints: (size) => steps(5 * size + 5),
  },
  {
    what: "clients, in ten simulated runs",
    size: 999,
    write: (size) =>
      lcc(`a(client, C) :: ask => a(server, S) then told <= a(server, S).
        a(server, S) :: ask <= a(client, C) then told => a(client, C) then a(server, S).
        agents ${size} play client. agent desk plays server.`),
    command: () => ["simulate", "--runs", "10"],
    prints: () => "completed",
  },
];
