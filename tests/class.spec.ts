import { writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { colloquy } from "./support/command";
import { bid, phone, test } from "./support/phones";

type Step = { kind: string; message?: string };
const sent = (steps: Step[]) => steps.filter(({ kind }) => ["send", "act"].includes(kind)).map((it) => it.message);

test("three phones bid in secret, through a reload, a new host and a relay that restarts", async ({
  browser,
  room,
}, info) => {
  const cast = info.outputPath("cast.scenario");
  const seats = ["ann", "bob", "cat"];
  writeFileSync(
    cast,
    `agent joe plays auctioneer.${seats.map((it) => `\nagent ${it} plays bidder. worth(${it}_only).`).join("")}`,
  );
  const first = await room.host("examples/sealed-bid-auction/sealed.lcc", cast, "--seats", seats.join());
  const ann = await phone(browser, first.invitation, "<i>Zoë</i>");
  const bob = await phone(browser, first.invitation, "Yan");
  const cat = await phone(browser, first.invitation, "Xi");
  await expect(ann.page.getByRole("main")).toContainText(/You are ann<i>Zoë<\/i> · bidder.*worth\(ann_only\)/);
  expect((await new AxeBuilder({ page: ann.page }).analyze()).violations).toEqual([]);

  await bob.page.getByLabel("V", { exact: true }).fill("8888888");
  await bid(ann.page, "7777 777");
  await expect(ann.page.getByRole("alert")).toContainText("V:");
  await bid(ann.page, "7777777");
  await expect(ann.status).toHaveText("Waiting for bob and cat.");
  await expect(bob.page.getByLabel("V", { exact: true })).toHaveValue("8888888");

  first.kill();
  await bob.page.getByRole("button", { name: "Send" }).click();
  await expect(bob.status).toHaveText("Sending your move…");
  await bob.page.reload();
  const second = await room.host("--resume", first.key);
  await expect(bob.status).toHaveText("Waiting for cat.");
  await cat.page.reload();
  await expect(cat.status).toHaveText("It is your turn.");
  for (const [{ record }, own] of [
    [ann, "7777777"],
    [bob, "8888888"],
    [cat, ""],
  ] as const) {
    for (const amount of ["7777777", "8888888"]) expect(record.shown.includes(amount)).toBe(amount === own);
    expect(record.frames).toMatch(/MSG colloquy\.seat/);
    expect(record.frames).not.toMatch(/7777777|8888888|_only/);
  }
  expect(cat.record.shown).not.toMatch(/ann_only|bob_only/);

  await room.restart(async () => {
    await expect(cat.status).toHaveText("Trying to reach the relay…");
    await bid(cat.page, "5");
  });
  const [run] = await second.runs();
  expect(sent(run.steps)).toEqual(["invite", "bid(7777777)", "bid(8888888)", "bid(5)", "sold(bob,7777777)"]);
  for (const { status } of [ann, bob, cat]) await expect(status).toHaveText("The game is over.");
});

test("a double tap makes one move", async ({ browser, room }, info) => {
  const protocol = info.outputPath("twice.lcc");
  writeFileSync(
    protocol,
    "a(p, p) :: one => a(q, q) then two => a(q, q). a(q, q) :: one <= a(p, p) then two <= a(p, p).",
  );
  const { page, status } = await phone(browser, (await room.host(protocol, "--seats", "p")).invitation, "Zoe");
  await expect(status).toHaveText("It is your turn.");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await page.getByRole("button", { name: "sends one" }).click();
  await expect(page.getByRole("button", { name: "sends two" })).toBeDisabled();
  await page.clock.resume();
  await page.getByRole("button", { name: "sends two" }).click();
  await expect(status).toHaveText("The game is over.");
});

test("three phones play Table 1 to its end, and a fourth is turned away", { tag: "@full" }, async ({
  browser,
  page,
  room,
}) => {
  const game = await room.host("examples/table1", "--seats", "Joe,Bob,Pat");
  const phones = [];
  for (const name of ["a", "b", "c"]) phones.push(await phone(browser, game.invitation, name));
  await page.goto(game.invitation);
  await page.getByLabel("Your name").fill("d");
  await page.getByRole("button", { name: "Join" }).click();
  await expect(page.getByRole("alert")).toHaveText("The game is full.");

  const { steps } = JSON.parse(colloquy("run", "examples/table1", "--json"));
  for (const { agent } of steps.filter(({ kind }: Step) => kind === "act")) {
    const speaker = phones[["Joe", "Bob", "Pat"].indexOf(agent)];
    await expect(speaker?.status ?? page.locator("none")).toHaveText("It is your turn.");
    await speaker?.page.getByRole("group", { name: "Your moves" }).getByRole("button").first().click();
  }
  expect(sent((await game.runs())[0].steps)).toEqual(sent(steps));

  await page.goto(game.invitation.slice(0, -3));
  await expect(page.getByRole("alert")).toContainText("not a whole invitation");
});
