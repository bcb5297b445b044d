import type { BrowserContext } from "@playwright/test";
import { expect, type Playground, test } from "./support/playground";
import { playOn, presence, Room } from "./support/room";

/** bob's bid, what he might have bid, ann's, and the auctioneer's list of them. */
const SECRETS = /bid\((45|50)\)|30, 45, 60|offer\(50\)|45-bob|50-ann/;

/** Gathers each secret that is ever in the document of one of pat's tabs, or in a message from its workers. */
async function watchPat(context: BrowserContext) {
  const seen = { secrets: [] as string[], looks: 0 };
  await context.exposeFunction("report", (secret?: string) => {
    seen.looks++;
    if (secret) seen.secrets.push(secret);
  });
  await context.addInitScript((source) => {
    if (!location.hash.includes("agent=pat")) return;
    const look = (text: string) => Reflect.get(window, "report")(new RegExp(source).exec(text)?.[0]);
    // The front page's own HTML is that of another example.
    new MutationObserver(() => look(document.documentElement.textContent ?? "")).observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    window.Worker = class extends Worker {
      constructor(...given: ConstructorParameters<typeof Worker>) {
        super(...given);
        this.addEventListener("message", ({ data }) => look(new TextDecoder().decode(data)));
      }
    };
  }, SECRETS.source);
  return seen;
}

/** bob and pat are people, and bob has bid. */
async function untilPatsTurn(playground: Playground): Promise<Room> {
  await playground.open("sealed-bid-auction");
  await playground.button("Choose who plays").click();
  for (const name of ["bob", "pat"]) await playground.page.getByRole("checkbox", { name }).check();
  const room = await Room.open(playground, 4, "Open 4 tabs");
  await playOn(playground);
  await room.of("bob").button("bob receives invite from joe").click();
  await room.of("bob").button("bob sends bid(45) to joe").click();
  await expect(playground.region("Sequence")).toContainText("joe receives bid(45) from bob");
  await expect(playground.region("Sequence")).not.toContainText("pat sends");
  return room;
}

test("no frame of a seat shows a secret, through a reload, a duplicate and a reopening", async ({
  context,
  playground,
}) => {
  const seen = await watchPat(context);
  const room = await untilPatsTurn(playground);
  let pat = room.of("pat");
  const address = pat.page.url();
  await pat.page.reload();
  await expect(pat.button("pat receives invite from joe")).toBeVisible();
  const twin = await playground.newTab(address);
  await expect(twin.region("Sequence")).toContainText("bob moves, unseen");
  await Promise.all([twin.page.close(), pat.page.close()]);
  pat = await playground.newTab(address);
  await pat.button("pat receives invite from joe").click();
  await pat.button("Open the envelope").click();
  await pat.button("Close").click();

  await pat.button("Share").click();
  await expect(pat.page.getByRole("textbox", { name: "Link" })).toHaveCount(0);
  const csv = (await pat.download("CSV")).buffer.toString();
  expect([csv.includes("invite"), SECRETS.test(csv)]).toEqual([true, false]);
  await pat.button("Close").click();
  await room.of("bob").page.close();
  await expect(pat.page.locator(".flag").or(pat.button("My projects"))).toHaveCount(0);
  for (const way of ["Leave room", "See everything", "Take over bob", "Open bob", playground.page.url()]) {
    await (way.startsWith("http") ? pat.paste(way) : pat.button(way).click());
    await expect(pat.page.getByRole("dialog")).toContainText("The other tabs are told");
    await pat.button("Cancel").click();
    await expect(pat.page).toHaveURL(address);
  }
  await pat.button("pat sends bid(20) to joe").click();
  await pat.button("pat receives sold(ann,45) from joe").click();
  expect(seen.secrets).toEqual([]);
  expect(seen.looks).toBeGreaterThan(20);

  await pat.button("See everything").click();
  await pat.button("Show me").click();
  await expect.poll(() => seen.secrets).not.toEqual([]);
});

test("leaving a game is told to the other tabs, and still is after Back", { tag: "@full" }, async ({ playground }) => {
  const room = await untilPatsTurn(playground);
  const pat = room.of("pat");
  await playground.typeAfter("%", " Edited.");
  await expect(playground.page.locator(".flag")).toContainText("your edit waits");
  await pat.paste("#example=hello");
  await pat.button("Leave and see everything").click();
  await expect(pat.region("Editor")).toContainText("greeter");
  await pat.page.goBack();
  await expect(pat.page).toHaveURL(/#project=/);
  await expect(pat.region("Sequence")).toContainText("ann sends bid(50)");
  await pat.page.goBack();
  await expect(presence(pat)).toContainText("pat in this tab");
  await room.expectInEach(".room", "Whoever plays pat has chosen to see everything");
  await expect(room.of("bob").region("Sequence")).toContainText("bob sends bid(45)");
  await expect(room.of("bob").region("Sequence")).not.toContainText("bid(50)");

  await room.of("bob").button("Start again").click();
  await room.of("bob").button("Start a new game").click();
  await expect(pat.button("See everything")).toBeVisible();
  await expect(playground.region("Room")).not.toContainText("see everything");
});

test("at 360 px, playing an agent hides the source until it is asked for", async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.open("sealed-bid-auction", 0);
  await page.getByText("Be an agent").click();
  await playground.button("Play pat").click();
  await expect(playground.region("Editor")).toBeHidden();
  await playground.button("Verify").click();
  await playground.button("Cancel").click();
  await expect(playground.region("Verification")).toHaveCount(0);

  await page.route(/engine-.*(wasm|bin)/, () => {});
  await page.reload();
  await expect(playground.button("Show the source…")).toBeVisible();
  await expect(playground.region("Editor")).toBeHidden();
  await playground.button("Show the source…").click();
  await playground.button("Show it").click();
  await expect(playground.region("Editor")).toBeVisible();
});
