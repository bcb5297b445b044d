import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { openClassroom } from "../tests/support/classroom";
import { report } from "./figures";

const SEATS = ["n1", "n2", "n3", "n4", "n5"];
const RING = `a(first(Next), Me) :: token => a(node(_), Next) then a(node(Next), Me).
  a(node(Next), Me) :: token <= a(_, _) then token => a(_, Next) then a(node(Next), Me).
  ${SEATS.map((seat, at) => `agent ${seat} plays ${at ? "node" : "first"}(${SEATS[(at + 1) % SEATS.length]}).`).join(" ")}`;

for (const scheme of ["plain NATS", "WebSocket"]) {
  test(`a move in a class of 300, against the bare relay, with the host on ${scheme}`, async () => {
    const folder = test.info().outputDir;
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/ring.lcc`, RING);
    const room = await openClassroom(folder, "target/release/colloquy");
    if (scheme === "WebSocket") room.via = room.relay;
    try {
      const { invitation } = await room.host(`${folder}/ring.lcc`, "--seats", SEATS.join(), "--players", "300");
      const credentials = readFileSync(room.credentials, "utf8").trim();
      const printed = execFileSync("target/release/examples/crowd", [invitation, "300", credentials, room.via], {
        timeout: 90_000,
      });
      const lists: number[][] = JSON.parse(printed.toString());
      expect(lists.map((times) => times.length > 1000)).toEqual([true, true]);
      const [ours = 0, bare = 0] = lists.map((times) => times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)]);
      report("from a move to the next view, 95%", `${ours.toFixed(2)} ms`);
      report("a bare publish and delivery, 95%", `${bare.toFixed(2)} ms`);
      report("ratio", (ours / bare).toFixed(1), "3 or less");
    } finally {
      await room.close();
    }
  });
}

/** From Linux's own accounts. */
function usageOf(pid: string) {
  const read = (file: string) => readFileSync(`/proc/${pid}/${file}`, "utf8");
  const field = (file: string, name: string) => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(read(file))?.[1]);
  const [user = 0, system = 0] = read("stat").split(" ").slice(13, 15).map(Number);
  const bytes = field("io", "rchar") + field("io", "wchar");
  return { seconds: (user + system) / 100, memory: field("status", "VmHWM") / 1000, bytes, time: Date.now() / 1000 };
}

test("what a class of 60 costs its relay", async () => {
  const [folder, command, players, rounds] = [test.info().outputDir, "target/release/colloquy", 60, 10];
  const room = await openClassroom(folder, command);
  try {
    const relay = execFileSync("pgrep", ["-f", `${folder}/nats.conf`], { encoding: "utf8" }).trim();
    const terms = ["--seats", "bidder1,bidder2,bidder3", "--players", `${players}`, "--rounds", `${rounds}`];
    const [game, before] = [await room.host("examples/class-auction", "--set", "size=3", ...terms), usageOf(relay)];
    for (let player = 0; player < players; player++) {
      const options = { env: { ...process.env, HOME: folder }, stdio: ["pipe", "ignore", "ignore"] as never };
      spawn(command, ["join", game.invitation, "--name", `${player}`], options).stdin.end("1\n".repeat(rounds));
    }
    expect(await game.runs()).toHaveLength((players / 3) * rounds);
    const after = usageOf(relay);
    const seconds = after.time - before.time;
    const [stored] = execFileSync("du", ["-sk", `${folder}/store`], { encoding: "utf8" }).split("\t");
    report(`${players * rounds} moves took`, `${seconds.toFixed(0)} s`);
    report("the relay's share of a core", `${((100 * (after.seconds - before.seconds)) / seconds).toFixed(1)}%`);
    report("its growth in memory", `${(after.memory - before.memory).toFixed(0)} MB`);
    report("what it reads and writes", `${((after.bytes - before.bytes) / seconds / 1000).toFixed(0)} KB a second`);
    report("its store", `${stored} KB`);
  } finally {
    await room.close();
  }
});
