import { expect, test } from "../tests/support/playground";
import { median, report } from "./figures";
import { measure } from "./process";
import { compileForRumur, compileForSpin, openVerified } from "./verifying";

const ROUNDS = 3;
const PROVED = "No run ends in a deadlock";

type Run = ReturnType<typeof measure>;

const verify = (...rest: string[]) => measure("target/release/colloquy", "verify", ...rest);
const states = ({ printed }: { printed: string }) => printed.match(/([\d,]+) states,/)?.[1];

/** Reports the median time of the runs, and gives it. */
function tell(label: string, runs: Run[]): number {
  const seconds = median(runs.map((run) => run.seconds));
  report(`${label}, ${runs.map(states)[0]} states`, `${seconds.toFixed(3)} s, ${runs[0]?.megabytes.toFixed(0)} MB`);
  return seconds;
}

function compare(
  name: string,
  paths: string[],
  peer: { name: string; program: string; proof: string },
  target: string,
) {
  const rounds = Array.from({ length: ROUNDS }, () => [verify(...paths), measure(peer.program)] as const);
  for (const [ours, theirs] of rounds) {
    expect(ours.printed).toContain(PROVED);
    expect(theirs.printed).toContain(peer.proof);
  }
  const ours = tell(
    `${name}: colloquy verify`,
    rounds.map(([run]) => run),
  );
  const theirs = tell(
    `${name}: ${peer.name}`,
    rounds.map(([, run]) => run),
  );
  report(`${name}: ${peer.name}'s time over ours`, (theirs / ours).toFixed(1), target);
}

test("commit for 20, beside Rumur", () => {
  const peer = {
    name: "Rumur",
    program: compileForRumur("commit", 20, test.info().outputDir),
    proof: "No error found",
  };
  compare("commit 20", ["reference/commit.lcc", "reference/commit-20.scenario"], peer, "3 or more, and toward 10");
});

test("a ring of 20, beside SPIN", () => {
  const program = compileForSpin("ring", 20, test.info().outputDir, "-DVECTORSZ=4096");
  compare("ring 20", ["reference/ring.lcc"], { name: "SPIN", program, proof: "errors: 0" }, "1 or more");
});

test("commit for 30, in the page", async ({ page, playground }) => {
  const shown = await openVerified(playground, page, ["reference/commit.lcc", "reference/commit-30.scenario"]);
  expect(shown.printed).toContain(PROVED);
  report(`commit 30: the page, ${states(shown)} states`, `${shown.seconds.toFixed(2)} s`, "10 s or less");
});

for (const [name, ...rest] of [
  ["Paxos with 3 acceptors", "reference/paxos.lcc"],
  ["Paxos with 5 acceptors", "reference/paxos.lcc", "--set", "size=5"],
  ["the philosophers", "reference/dining.lcc"],
]) {
  test(`${name}, with reductions and without`, () => {
    const reduced = verify(...rest);
    expect(reduced.printed).toContain(PROVED);
    tell(`${name}: reduced`, [reduced]);
    tell(`${name}: plain`, [verify("--no-reduction", ...rest)]);
  });
}
