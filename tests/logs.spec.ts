import { readFileSync, writeFileSync } from "node:fs";
import { colloquyEnding } from "./support/command";
import { recordSession } from "./support/mcp";
import { expect, test } from "./support/playground";

const stored = (name: string) => readFileSync(`examples/mcp-session/tests/${name}`, "utf8");

test("a real MCP session conforms, and a reordered copy does not", async ({ browserName }, info) => {
  const check = (log: object[], status: number) => {
    const path = info.outputPath(`${browserName}.jsonl`);
    writeFileSync(path, log.map((line) => JSON.stringify(line)).join("\n"));
    return JSON.parse(colloquyEnding(status, "conform", "examples/mcp-session", "--log", path, "--json"));
  };
  const log = await recordSession();
  expect(log.length).toBeGreaterThan(20);
  expect(check(log, 0)).toMatchObject({ conforms: true, complete: true, messages: log.length });

  const reply = log.findIndex(({ from, message }) => from === "server" && "result" in Object(message));
  const early = log.toSpliced(reply, 1).toSpliced(2, 0, ...log.slice(reply, reply + 1));
  expect(check(early, 1)).toMatchObject({ conforms: false, line: 3, agent: "server" });
});

test("a dropped log plays, stops at its first bad message and lights the source", async ({ page, playground }) => {
  await playground.open("mcp-session");
  const ownLength = await playground.scrubber().getAttribute("max");
  await playground.drop("session.jsonl", stored("reordered.jsonl"));
  const verdict = playground.region("Stage").getByRole("status");
  await expect(verdict).toContainText("Does not conform. The run will stop before line 12.");
  await expect(playground.button("Pause")).toBeVisible();
  await playground.button("Skip to the end").click();
  await expect(verdict).toContainText("Line 12");
  await expect(playground.lit()).not.toHaveCount(0);
  await expect(playground.lit().first()).toBeInViewport();

  await playground.button("Back to my run").click();
  await expect(playground.scrubber()).toHaveAttribute("max", ownLength ?? "");
  await expect(page.getByText("session.jsonl")).toHaveCount(0);
});

test("a log brings its own agents, and an edit puts its verdict away", { tag: "@full" }, async ({
  page,
  playground,
}) => {
  await playground.open("hello");
  await playground.drop("a.lcc", "a(p, P) :: hi => a(q, q).\na(q, q) :: hi <= a(p, _) then a(q, q).\n");
  await expect(playground.text()).toContainText("hi <= a(p, _)");
  await playground.drop("Log.CSV", "from,to,message\n<b>cust-1</b>,q,hi\ncust-2,q,hi\n");
  const stage = playground.region("Stage");
  await expect(stage).toContainText("<b>cust-1</b>");
  await expect(stage.getByRole("status")).toContainText("2 messages");
  await playground.typeAfter("hi => a(q, q)", " ");
  await expect(page.getByText("The log conforms")).toHaveCount(0);
  await expect(stage).not.toContainText("cust-2");
});

test("a log that is too long to play, or cannot be read, is said to be so", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.drop("a.lcc", "a(p, p) :: hi => a(q, q) then a(p, p).\na(q, q) :: hi <= a(p, p) then a(q, q).\n");
  await expect(playground.text()).toContainText("hi <= a(p, p)");
  await playground.drop("long.csv", `from,to,message\n${"p,q,hi\n".repeat(6000)}q,p,hi\n`);
  await expect(page.locator(".log")).toContainText(/cannot be played here.*Does not conform.*6,?002/);
  await playground.drop("torn.jsonl", '{"from": "p", "to": "q", "message": "hi"}\n{"from"');
  await expect(page.getByText(/torn.jsonl was not checked.*ine 2/)).toBeVisible();
  await expect(page.locator(".log")).toHaveCount(0);
});
