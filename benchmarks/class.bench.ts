import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { openClassroom } from "../tests/support/classroom";
import { report } from "./figures";

const SEATS = ["n1", "n2", "n3", "n4", "n5"];
const RING = `a(first(Next), Me) :: token => a(node(_), Next) then a(node(Next), Me).
  a(node(Next), Me) :: token <= a(_, _) then token => a(_, Next) then a(node(Next), Me).
  ${SEATS.map((seat, at) => `agent ${seat} plays ${at ? "node" : "first"}(${SEATS[(at + 1) % SEATS.length]}).`).join(" ")}`;

test("a move in a class of 300, against the bare relay", async () => {
  const folder = test.info().outputDir;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/ring.lcc`, RING);
  const room = await openClassroom(folder, "target/release/colloquy");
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
