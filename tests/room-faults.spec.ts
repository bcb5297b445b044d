import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, type Playground, test } from "./support/playground";
import { playOn, presence, Room } from "./support/room";
import { workerCalled } from "./support/workers";

const roomWorker = (tab: Playground) => workerCalled(tab.page, "room");

/** Says things on the room's channel, as a stranger's tab might. */
async function broadcast(tab: Playground, ...messages: unknown[]) {
  await tab.page.evaluate((messages) => {
    const channel = new BroadcastChannel(`colloquy ${new URLSearchParams(location.hash.slice(1)).get("room")}`);
    for (const message of messages) channel.postMessage(message);
  }, messages);
}

const packet = (message: unknown, interaction = 2) =>
  JSON.stringify({ colloquy: 1, content: { interaction, from: "stranger", message } });

test("the run goes on when the first tab closes", { tag: "@full" }, async ({ page, playground }) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 4);
  await page.close();
  await playOn(room.of("pat"));
  await room.expectSold();
});

test("a bidder that reloads in mid-run resumes where it was", async ({ playground }) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 3);
  await playOn(playground, "4×");
  await room.of("bob").page.reload();
  await expect(presence(room.of("bob"))).toContainText("bob in this tab");
  await room.of("pat").page.reload();
  await expect(presence(room.of("pat"))).toContainText("pat in this tab");
  await playOn(playground);
  await room.expectSold();
});

test("a bidder that goes elsewhere and comes back resumes too", { tag: "@full" }, async ({ playground }) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 3);
  const { page } = room.of("bob");
  // Playwright turns the back/forward cache off, so its events are made by hand.
  const transition = (name: string) =>
    page.evaluate((name) => dispatchEvent(new PageTransitionEvent(name, { persisted: true })), name);
  await transition("pagehide");
  await expect(presence(playground)).toContainText("bob is away");
  await transition("pageshow");
  await expect(presence(playground)).toContainText("bob in another tab");
  await playOn(playground);
  await room.expectSold();
});

test("a closed bidder's mail waits, until another tab takes it over", { tag: "@full" }, async ({ playground }) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 1);
  await room.of("bob").page.close();
  await playOn(playground);
  await room.expectInEach(".stage", "Nothing is heard from bob");
  await expect(playground.button(/^2\. joe sends .* to bob, unread$/)).toBeVisible();
  await room.of("pat").button("Take over bob").click();
  await room.expectSold();
  await expect(room.of("pat").page).toHaveURL(/agent=pat&agent=bob$/);
});

test("a duplicated tab does not bid twice, and stands in when the first closes", { tag: "@full" }, async ({
  playground,
}) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 3);
  const twin = await playground.newTab(room.of("bob").page.url());
  room.tabs.set("twin", twin);
  await expect(twin.region("This tab's agents")).toContainText("Another tab runs");
  for (const _ of [4, 5, 6]) await twin.button("Step").click();
  await room.expectInEach(".position", "6 / 6");
  await expect(twin.button(/bob sends bid/)).toHaveCount(1);
  await room.of("bob").page.close();
  await expect(presence(twin)).toContainText("bob in this tab");
  await playOn(twin);
  await room.expectSold();
});

test("a frozen tab shows as silent, is replaced, and does no harm when it wakes", { tag: "@full" }, async ({
  playground,
}) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 3);
  // Playwright keeps pages from freezing. A worker that waits on a request likewise keeps its locks and hears nothing.
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const frozen = (await roomWorker(room.of("bob")))?.evaluate(
    (port) => {
      const request = new XMLHttpRequest();
      request.open("GET", `http://127.0.0.1:${port}/`, false);
      request.send();
    },
    (server.address() as AddressInfo).port,
  );
  const [, response] = await once(server, "request");
  await playOn(playground);
  await expect(presence(playground)).toContainText("bob is silent");
  await playground.button("Take over bob").click();
  await expect(playground.region("Sequence")).toContainText("bob sends bid(book,41)");
  response.writeHead(204, { "Access-Control-Allow-Origin": "*", Connection: "close" }).end();
  await frozen;
  server.close();
  await room.expectSold();
  await expect(presence(room.of("bob"))).toContainText("bob in another tab");
});

test("tabs whose timers never fire keep up", { tag: "@full" }, async ({ playground }) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 1);
  for (const tab of room.tabs.values()) {
    expect(await (await roomWorker(tab))?.evaluate(() => Reflect.set(self, "setTimeout", () => 0))).toBe(true);
  }
  await playOn(playground);
  await room.expectSold();
});

test("two rooms do not mix", { tag: "@full" }, async ({ playground }) => {
  const first = await Room.openAt(playground, "hello", 2, 1);
  const other = await playground.newTab(`${playground.address}#example=hello`);
  await other.typeAfter("name('Ann')", "Zoé').", "Ann').".length);
  await other.settled();
  const second = await Room.open(other, 2);
  await second.expectInEach(".stage", /welcome\('Zoé'\).*Completed/);
  await first.expectInEach(".position", "1 / 1");
  await playOn(playground);
  await first.expectInEach(".stage", /welcome\('Ann'\).*Completed/);
});

test("foreign, malformed and outdated messages change nothing, and a newer one asks for a reload", {
  tag: "@full",
}, async ({ playground }) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 2);
  const record = (stream: number, number: number) => ({
    record: { stream, number, epoch: 9, deeds: [{ person: true }] },
  });
  const junk = [null, { a: 1 }, "", "{", '{"colloquy":1}', packet("what"), packet({ invitation: "{}" }, 3)];
  await broadcast(playground, ...junk, packet(record(99, 0)), packet(record(1, 99)), packet(record(1, 1), 1));
  await playOn(playground);
  await room.expectSold();
  await broadcast(playground, '{"colloquy":2,"anything":[]}');
  await room.expectInEach(".apology", "different releases of Colloquy. Reload");
});

test("a copy that differs is reported", { tag: "@full" }, async ({ page, playground }) => {
  const room = await Room.openAt(playground, "table1", 3, 2);
  await page.evaluate(() => {
    const channel = new BroadcastChannel(`colloquy ${new URLSearchParams(location.hash.slice(1)).get("room")}`);
    channel.onmessage = ({ data }) => {
      const { content } = JSON.parse(data);
      if (!content.message.presence) return;
      const presence = { ...content.message.presence, hosts: [], digest: 1 };
      channel.postMessage(
        JSON.stringify({ colloquy: 1, content: { ...content, from: "stranger", message: { presence } } }),
      );
    };
  });
  await room.expectInEach(".room", "The copies of the social state differ");
});

const LACKS = {
  "Tabs need Web Locks": () => Reflect.deleteProperty(Navigator.prototype, "locks"),
  "Tabs need storage": () => Reflect.defineProperty(window, "indexedDB", { value: undefined }),
};

for (const [words, lack] of Object.entries(LACKS)) {
  test(`${words}, or else the agents run in one page`, async ({ page, playground }) => {
    await page.addInitScript(lack);
    await playground.open("hello");
    await playground.button("Open in tabs").click();
    await expect(page.locator(".notice")).toContainText(new RegExp(`${words}.*run in this one page`));
    await expect(playground.region("Stage")).toContainText("Completed");
    expect(page.context().pages()).toHaveLength(1);
  });
}

test("a journal that fails takes its tab back to one page", async ({ playground }) => {
  const room = await Room.openAt(playground, "hello", 2, 0);
  await (await roomWorker(room.of("ann")))?.evaluate(() => {
    IDBObjectStore.prototype.add = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await playground.button("Step").click();
  await expect(room.of("ann").page.locator(".notice")).toContainText("storage, which is full or denied");
  await expect(presence(playground)).toContainText("ann is away");
  await expect(playground.scrubber()).toHaveValue("0");
});

test("the address of a room that is not in this browser says so", { tag: "@full" }, async ({ page, playground }) => {
  await page.goto(`${playground.address}#room=nowhere&agent=bob`);
  await expect(page.getByRole("alert")).toContainText("no such room in this browser");
  await playground.button("Leave room").click();
  await expect(playground.region("Stage")).toBeVisible();
});
