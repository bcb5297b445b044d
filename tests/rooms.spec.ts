import { readFileSync } from "node:fs";
import { expect, Playground, test } from "./support/playground";
import { playOn, presence, Room } from "./support/room";

test("an agent's tab has its name, its colour, its clause and who is present", { tag: "@full" }, async ({
  playground,
}) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 2);
  const [bob, pat] = [room.of("bob"), room.of("pat")];
  await expect(bob.page).toHaveTitle("bob · An auction in LCC · Colloquy");
  const icon = async (tab: Playground) =>
    decodeURIComponent((await tab.page.locator("link[rel=icon]").getAttribute("href")) ?? "");
  expect([await icon(bob), await icon(pat)]).toEqual([
    expect.stringMatching(/ 55\).*>B</),
    expect.stringMatching(/ 160\).*>P</),
  ]);
  for (const words of ["invite_bid(book,40) from joe", "bid_at(book,40,41)", "a(bidder,bob) ::"]) {
    await expect(bob.region("This tab's agents")).toContainText(words);
  }
  await expect(presence(bob).getByRole("listitem")).toContainText(["joe in another", "bob in this", "pat in another"]);
});

test("an envelope has the protocol in it at first contact, and then its hash", { tag: "@full" }, async ({
  page,
  playground,
}) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 2);
  await playground.button("Open the envelope").click();
  await expect(page.getByRole("dialog")).toContainText(
    /invite_bid\(book,40\).*bob.*bidder.*joe.*a\(auctioneer, A\) ::/s,
  );
  const hash = await page.getByRole("heading", { name: "Protocol" }).textContent();
  await playground.button("Close").click();
  await playOn(playground);
  await room.expectSold();
  await playground.button("Open the envelope").click();
  await expect(page.getByRole("dialog")).toContainText(new RegExp(`sold.*${hash}.*this hash stands for it`, "s"));
});

test("pause, step and pace apply to the whole room, from any tab", async ({ playground }) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 1);
  for (const _ of [2, 3, 4]) await room.of("pat").button("Step").click();
  await room.expectInEach(".position", "4 / 4");
  await room.expectInEach(".stage", "Paused");
  await playOn(room.of("bob"), "Unpaced");
  await expect(playground.page.getByLabel("Speed")).toHaveValue("Unpaced");
  await room.expectSold();
});

test("a finished run is rewound, shared, and taken back to one page", async ({ page, playground }) => {
  const room = await Room.openAt(playground, "lcc-auction", 3, 2);
  await room.of("joe").button("joe sends invite_bid(book,40) to pat").click();
  await playOn(playground);
  await room.expectSold();
  await playground.seek(3);
  await expect(playground.region("Stage")).toContainText("joe sends invite_bid(book,40) to pat");
  await expect(room.of("bob").scrubber()).toHaveValue("35");

  // Rows far from the cursor are drawn a moment after the rest.
  const steps = async (tab: Playground) => {
    const rows = tab.region("Sequence").locator(".unseen");
    await expect(rows).toHaveCount(35);
    return rows.allTextContents();
  };
  const [made, reader] = [await steps(playground), await playground.newTab(await playground.share())];
  await expect(reader.scrubber()).toHaveValue("3");
  expect((await steps(reader)).map((step) => step.replace(", chosen", ""))).toEqual(made);

  await playground.button("Leave room").click();
  await expect(page).toHaveURL(/#example=lcc-auction&moves=/);
  await expect(playground.button(/^3\. joe sends .* chosen$/)).toBeVisible();
  await page.goBack();
  await expect(presence(playground)).toBeVisible();
});

test("scrolling back through a race holds the place in that tab alone", { tag: "@full" }, async ({
  page,
  playground,
}) => {
  await playground.open("hello");
  await playground.write(readFileSync("reference/rally.lcc", "utf8"));
  await playground.setStepLimit(100_000);
  await playground.settled();
  const room = await Room.open(playground, 2);
  await playOn(playground, "Unpaced");
  const position = async () =>
    (await page.locator(".position").innerText()).split("/").map((count) => Number(count.replaceAll(",", "")));
  await expect.poll(async () => (await position())[1]).toBeGreaterThan(200);
  // A wheel keeps turning. One jump can be undone by a view in the same frame.
  await expect(async () => {
    await playground.region("Sequence").evaluate((diagram) => diagram.scrollTo(0, 0));
    expect((await position())[0]).toBeLessThan(30);
  }).toPass({ intervals: [100] });
  const [held, length = 0] = await position();
  await expect.poll(async () => (await position())[1]).toBeGreaterThan(length);
  expect((await position())[0]).toBe(held);
  await expect(playground.button(new RegExp(`^${held}\\. `))).toBeInViewport();
  await expect(room.of("ann").page.locator(".position")).toHaveText(/^([\d,]+) \/ \1$/);
});

test("a person wins the auction", { tag: "@full" }, async ({ playground }) => {
  await playground.open("lcc-your-bid");
  const room = await Room.open(playground, 3);
  const bob = room.of("bob");
  await playOn(playground);
  await expect(bob.page).toHaveTitle(/^● Your turn, bob/);
  await expect(playground.region("Stage")).toContainText("A question from bob needs an answer");
  await bob.answer("Vb", "forty two");
  await expect(bob.region("Next moves").getByRole("alert")).toContainText("more than one value");

  await bob.button("Play bob").click();
  await expect(bob.tab("Source")).toBeHidden();
  await bob.answer("Vb", "47");
  await bob.button("bob sends bid(book,47) to joe").click();
  await bob.button("bob receives invite_bid(book,47) from joe").click();
  await expect(bob.region("Sequence")).toContainText("pat moves, unseen");
  await expect(bob.region("Sequence")).not.toContainText("sends bid(book,43)");
  await bob.answer("Vb", "47");
  await bob.button("Hand back bob").click();
  await room.expectInEach(".stage", /bob receives sold\(book,47\).*Completed/);
  await expect((await playground.newTab(await bob.share())).region("Stage")).toContainText("sold(book,47)");
});

test("a dialogue runs by Method 2, with its clauses in the envelope", { tag: "@full" }, async ({
  page,
  playground,
}) => {
  const room = await Room.openAt(playground, "hello", 2, 0);
  await page.getByLabel("Method 2").click();
  await expect(presence(playground)).toContainText("ann in another tab clause store");
  await playground.button("Step").click();
  await expect(presence(playground)).toContainText("ben in another tab clause store");
  await expect(room.of("ann").region("This tab's agents")).toContainText("This tab has no clause");
  await playground.button("Open the envelope").click();
  await expect(page.getByRole("dialog").locator(".clause")).toHaveText(
    "a(greeter,ann) ::welcome('Ann') <= a(listener,ben)",
  );
  await playground.button("Close").click();
  await playOn(playground);
  await room.expectInEach(".stage", /ann receives welcome\('Ann'\).*Completed/);
});

test("Figure 2 is stopped under Method 2, as not linear", { tag: "@full" }, async ({ page, playground }) => {
  await playground.open("lcc-auction");
  const room = await Room.open(playground, 3);
  await page.getByLabel("Method 2").click();
  await room.expectInEach(".stage", /not linear.*invite_bid\(book,40\) to pat.*second send before a receive/);
  await room.expectInEach(".position", "2 / 2");
});

const LAST_ROW = /declare.*obliged Pat, buy\(book,Joe,43\)/;

test("Table 1 gives the same last row in each tab", async ({ playground }) => {
  await playground.open("table1");
  const alone = await playground.rows().last().textContent();
  expect(alone).toMatch(LAST_ROW);
  const room = await Room.open(playground, 3);
  await playOn(playground);
  await room.expectInEach("tbody tr", alone ?? "");
  await room.expectInEach(".room", "All 4 copies of the social state agree at step 10");
});

test("Table 1 goes on when the numbering tab closes", { tag: "@full" }, async ({ playground }) => {
  const room = await Room.openAt(playground, "table1", 3, 3);
  const numbers = async (tab: Playground) => (await tab.region("Room").textContent())?.includes("This tab numbers");
  const flags = await Promise.all(room.all().map(numbers));
  expect(flags.filter(Boolean)).toHaveLength(1);
  const numberer = room.all()[flags.indexOf(true)] as Playground;
  const address = numberer.page.url();
  await numberer.page.close();
  room.tabs.set("reopened", await (room.all()[0] as Playground).newTab(address));
  await playOn(room.of("reopened"));
  await room.expectInEach("tbody tr", LAST_ROW);
  await room.expectInEach(".room", "All 4 copies of the social state agree at step 10");
  expect(await numbers(room.of("reopened"))).toBe(false);
});

test("a person in an ACL room may speak out of turn, and every copy has the violation", { tag: "@full" }, async ({
  playground,
}) => {
  const room = await Room.openAt(playground, "table1", 3, 2);
  const bob = room.of("Bob");
  await bob.button("Play Bob").click();
  await expect(bob.page).toHaveTitle(/^● Your turn, Bob/);
  await bob.page.getByText("Compose an act").click();
  const say = async (From: string) => {
    for (const [field, value] of Object.entries({ From, To: "Joe, Pat", Performative: "declare" })) {
      await bob.region("Next moves").getByLabel(field, { exact: true }).fill(value);
    }
    await bob.button("Say it").click();
  };
  await say("Joe");
  await expect(bob.page.getByRole("alert")).toContainText("This tab does not run Joe");
  await say("Bob");
  await room.expectInEach("tbody tr", "Violation: Bob is neither obliged nor permitted to declare");
});

test("an edit starts a new interaction in every tab, and is saved", { tag: "@full" }, async ({ page, playground }) => {
  const room = await Room.openAt(playground, "hello", 2, 1);
  await playground.typeAfter("name('Ann')", "Zoé').", "Ann').".length);
  await room.expectInEach(".position", "0 / 0");
  await page.reload();
  await expect(playground.text()).toContainText("Zoé");
  await expect(playground.region("Stage")).toContainText("Paused");
  await playOn(playground);
  await room.expectInEach(".stage", /welcome\('Zoé'\).*Completed/);
  await expect(room.of("ben").region("Sequence")).not.toContainText("'Ann'");
  await expect(await playground.drafts()).toHaveCount(1);
});

test("above six agents, the person groups them", { tag: "@full" }, async ({ page, playground }) => {
  await playground.open("hello");
  const cast = [1, 2, 3, 4, 5, 6].map((number) => `agent p${number} plays p.`).join(" ");
  await playground.write(`a(p, A) :: hi => a(q, B). a(q, B) :: hi <= a(p, _) then a(q, B). agent q plays q. ${cast}`);
  await expect(playground.region("Stage")).toContainText("p6");
  await playground.button("Open in tabs").click();
  await page.getByLabel("Number of tabs").fill("2");
  await page.getByRole("combobox", { name: "p1" }).selectOption("Tab 2");
  const room = await Room.open(playground, 2, "Open 2 tabs");
  await expect(room.of("p1").page).toHaveTitle(/^p1, p4, p5, p6 ·/);
  await playOn(playground);
  await room.expectInEach(".stage", "Completed");
  await room.expectInEach(".position", "12 / 12");
});

test("where pop-ups are blocked there is a link for each agent, and the run waits for the last", {
  tag: "@full",
}, async ({ page, playground }) => {
  await playground.open("hello");
  await page.evaluate(() => Reflect.set(window, "open", () => null));
  await playground.button("Open in tabs").click();
  await expect(playground.region("Stage")).toContainText("The browser blocked pop-ups");
  const follow = async (from: Playground, name: string) => {
    const link = from.page.getByRole("link", { name: `Open ${name}` });
    const [opened] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
    return new Playground(opened, playground.address);
  };
  const ann = await follow(playground, "ann");
  await expect(ann.region("Stage")).toContainText("The run starts once there is a tab for ben");
  await expect(ann.scrubber()).toHaveValue("0");
  await expect((await follow(ann, "ben")).region("Stage")).toContainText("Completed");
});

test("a param sets the number of tabs, and a fault can be chosen in one", { tag: "@full" }, async ({ playground }) => {
  await playground.open("hello");
  await playground.write(`a(p, P) :: hi => a(q, bo).
    a(q, Q) :: hi <= a(p, _) then hi <= a(p, _).
    param(n, 2). faults([lose(1)]).
    agents n play p. agent bo plays q.`);
  await playground.settled();
  const room = await Room.open(playground, 3);
  await playground.button("Pause").click();
  await expect(playground.region("Stage")).toContainText("Paused");
  await playground.button("Start again").click();
  await room.expectInEach(".position", "0 / 0");
  await playground.button("Step").click();
  await room.expectInEach(".position", "1 / 1");
  await room.of("bo").button(/loses/).click();
  await playOn(playground);
  await room.expectInEach(".stage", "Deadlock");
});

test("in a room too, the clock cannot be set to its present time", async ({ playground }) => {
  const joe = (await Room.openAt(playground, "table1", 3, 2)).of("Joe");
  await joe.page.getByText("Compose an act").click();
  await joe.page.getByLabel("Time", { exact: true }).fill("34");
  await joe.button("Set the clock").click();
  await expect(joe.region("Next moves").getByRole("alert")).toContainText("The clock is already at 34");
});
