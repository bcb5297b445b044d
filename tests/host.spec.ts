import { readFileSync, writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import jsQR from "jsqr";
import type { openClassroom } from "./support/classroom";
import { colloquy } from "./support/command";
import { bid, phone, test, watch } from "./support/phones";

type Room = Awaited<ReturnType<typeof openClassroom>>;

const CAST = `param(crowd, 2). agent joe plays auctioneer. agents crowd play bidder.
measure price(P) :: sent(_, sold(_, P), bidder1).`;

// Under any other name than its own, this machine is a site on plain http, as in a lecture theatre.
test.use({
  launchOptions: { executablePath: process.env.CHROMIUM, args: ["--host-resolver-rules=MAP lecture.test 127.0.0.1"] },
});

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const heading = (page: Page) => page.getByRole("heading", { level: 2 });
const isAccessible = async (page: Page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

async function giveAccess(page: Page, room: Room, verb: string) {
  await page.getByLabel("Its address").fill(room.relay);
  await page.getByLabel("The host's credentials").fill(readFileSync(room.credentials, "utf8"));
  await press(page, verb);
}

async function fromThePlayground(page: Page, room: Room, example: string) {
  await page.goto(`${room.site}#example=${example}`);
  await expect(page.getByRole("region", { name: "Stage" })).toBeVisible();
  await page.setViewportSize({ width: 1060, height: 768 });
  expect(await page.getByRole("banner").evaluate((it) => it.scrollHeight - it.clientHeight + it.scrollWidth)).toBe(
    1060,
  );
  const [host] = await Promise.all([page.waitForEvent("popup"), press(page, "Host a game")]);
  await page.close();
  return host;
}

/** As a camera would, from the screen's pixels. */
async function scan(page: Page) {
  const picture = [...(await page.getByRole("img", { name: "QR code" }).screenshot())];
  const { pixels, width, height } = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const [width, height] = [300, 300];
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas?.drawImage(image, 0, 0, width, height);
    return { pixels: [...(canvas?.getImageData(0, 0, width, height).data ?? [])], width, height };
  }, picture);
  return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data ?? "";
}

test("a page hosts secret bids, through its own reload, a second host and a relay that restarts", async ({
  browser,
  page,
  room,
}, info) => {
  writeFileSync(info.outputPath("cast.scenario"), CAST);
  const link = colloquy("share", "examples/sealed-bid-auction/sealed.lcc", info.outputPath("cast.scenario")).trim();
  const projector = await watch(page);
  await page.goto(`${room.site.replace("127.0.0.1", "lecture.test")}host.html${link}`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.getByLabel("Play all together").check();
  await isAccessible(page);
  expect(projector.sockets).toBe(0);
  await page.getByLabel("Its address").fill(room.relay);
  await page.getByLabel("The host's credentials").fill("host:guess");
  await press(page, "Open the lobby");
  await expect(page.getByRole("alert").first()).toHaveText("The relay has refused those credentials.");
  await giveAccess(page, room, "Open the lobby");

  const invitation = await scan(page);
  await expect(page.getByRole("textbox", { name: "Invitation" })).toHaveValue(invitation);
  const ann = await phone(browser, invitation, "<i>Zoë</i>");
  const rude = await phone(browser, invitation, "Rude");
  const [bob, cat] = [await phone(browser, invitation, "Yan"), await phone(browser, invitation, "Xi")];
  await press(page, "Remove Rude");
  await expect(rude.page.getByRole("alert")).toContainText("You have been removed");
  await isAccessible(page);
  await press(page, "Close the lobby");
  await expect(heading(page)).toHaveText("The lobby is closed");
  await rude.page.getByLabel("Your name").fill("Ruder");
  await press(rude.page, "Join");
  await expect(rude.page.getByRole("alert")).toHaveText("The host has closed the lobby.");
  await expect(page.getByRole("list", { name: "Players" })).toHaveText("<i>Zoë</i>×Yan×Xi×");

  await press(page, "Start the game");
  await bid(ann.page, "7777777");
  await expect(page.getByRole("list", { name: "Groups" })).toContainText("Waiting for 2 players · 1 move");
  await page.reload();
  await expect(page.getByRole("list", { name: "Groups" })).toContainText("Waiting for 2 players · 1 move");
  await room.restart(async () => {
    await expect(page.getByRole("alert")).toContainText("Trying to reach the relay");
    await bid(bob.page, "8888888");
  });
  await expect(page.getByRole("list", { name: "Groups" })).toContainText("Waiting for 1 player · 2 moves");

  const [key] = await Promise.all([page.waitForEvent("download"), press(page, "Download the key")]);
  const second = await (await browser.newContext()).newPage();
  const secondProjector = await watch(second);
  await second.goto(`${room.site}host.html`);
  await second.getByLabel("Take over a game").setInputFiles(await key.path());
  await giveAccess(second, room, "Go on with the game");
  await expect(heading(second)).toHaveText("0 of 1 group finished");
  expect(cat.record.shown).not.toMatch(/7777777|8888888/);
  await bid(cat.page, "5");
  await expect(heading(second)).toHaveText("The game is over");
  await expect(page.getByRole("alert")).toContainText("Another host has taken this game over.");
  for (const { shown, frames } of [projector, secondProjector]) {
    expect(shown).toContain("Group 1");
    expect(frames).toMatch(/PUB colloquy\.journal/);
    expect(shown + frames).not.toMatch(/7777777|8888888/);
  }

  await press(second, "Reveal the results");
  await expect(second.getByRole("button", { name: "price 7777777: 1 of 1 runs" })).toBeVisible();
  await isAccessible(second);
  const [csv] = await Promise.all([second.waitForEvent("download"), press(second, "Download every move as CSV")]);
  const rows: Record<string, string>[] = parse(readFileSync(await csv.path()), { bom: true, columns: true });
  const sends = rows.filter((it) => it.kind === "send" && it.moved_by === "player");
  expect(sends.map((it) => `${it.player} ${it.subject}`)).toEqual([
    "<i>Zoë</i> bid(7777777)",
    "Yan bid(8888888)",
    "Xi bid(5)",
  ]);
  const [replay] = await Promise.all([
    second.context().waitForEvent("page"),
    second.getByRole("link", { name: "Replay" }).click(),
  ]);
  await replay.getByRole("button", { name: "To the end" }).click();
  await expect(replay.getByRole("region", { name: "Sequence" })).toContainText(`sold(${sends[1]?.agent},7777777)`);

  await press(second, "Delete the game");
  await press(second, "Delete it");
  await expect(second.getByRole("status")).toHaveText("The game has been deleted.");
  await page.reload();
  await expect(page.getByRole("alert").first()).toContainText("The relay has no journal of this game.");
});

test("an example is played in groups and rounds, with a program for whoever is absent", { tag: "@full" }, async ({
  browser,
  page,
  room,
}) => {
  const host = await fromThePlayground(page, room, "sealed-bid-auction");
  await giveAccess(host, room, "Open the lobby");
  await expect(host.getByRole("alert").first()).toHaveText("Tick at least one agent for people to play.");
  for (const agent of ["bob", "pat"]) await host.getByLabel(agent, { exact: true }).check();
  await host.getByLabel("Rounds").fill("3");
  await host.getByLabel("Seconds before").fill("0.5");
  await press(host, "Open the lobby");
  const invitation = await host.getByRole("textbox", { name: "Invitation" }).inputValue();
  const phones = [];
  for (const name of ["a", "b", "c"]) phones.push(await phone(browser, invitation, name));
  await expect(host.getByRole("status")).toHaveText(
    "3 have joined. That makes 2 groups, with 1 seat left for programs.",
  );

  await press(host, "Start the game");
  await press(host, "Reveal the results");
  await expect(host.getByRole("group", { name: "The class, in 2 runs" })).toContainText("price");
  await expect(host.getByRole("group", { name: /The programs, in/ })).toContainText("price");
  await expect(host.getByRole("row").last()).toContainText(" as bobcompleted, with 1 move made for absent players");
  await press(host, "Start round 2");
  await expect(heading(host)).toHaveText("Round 2 of 3 is over");
  await expect(host.getByRole("region", { name: "Results" })).toBeHidden();
  await press(host, "End the game");
  await press(host, "End it");
  for (const { status } of phones) await expect(status).toHaveText("The game is over.");

  const [key] = await Promise.all([host.waitForEvent("download"), press(host, "Download the key")]);
  expect(await (await room.host("--resume", await key.path())).runs()).toHaveLength(4);
});

test("a project with an error is not hosted, and a relay that is not there loses nothing", async ({
  page,
  room,
}, info) => {
  writeFileSync(info.outputPath("broken.lcc"), "a(p, P) :: hi =>");
  await page.goto(`${room.site}host.html${colloquy("share", info.outputPath("broken.lcc")).trim()}`);
  await expect(page.getByRole("alert").first()).toContainText("This project cannot be hosted. broken.lcc:1:");

  const host = await fromThePlayground(page, room, "table1");
  await host.getByLabel("Pat").check();
  await host.getByLabel("Seconds that a tick").fill("2");
  await room.restart(async () => {
    await giveAccess(host, room, "Open the lobby");
    await expect(host.getByRole("alert").first()).toHaveText(`No relay answers at ${room.relay}.`);
  });
  await press(host, "Open the lobby");
  await expect(host.getByRole("status")).toHaveText("Nobody has joined yet.");
});
