import { execFileSync } from "node:child_process";
import { expect, type Playground, test } from "./support/playground";
import { playOn, Room } from "./support/room";

const map = (tab: Playground) => tab.region("Scenes").getByRole("group", { name: "Map" });
const facts = (tab: Playground) => tab.region("Scenes").getByRole("group", { name: "State" });

/** The labels and nodes that overlap, and the edges that pass through a node. */
const collisions = (tab: Playground) =>
  map(tab).evaluate((map) => {
    const boxes = (selector: string) =>
      Array.from(map.querySelectorAll<SVGGraphicsElement>(selector), (it) => ({
        name: it.parentElement?.ariaLabel,
        box: it.getBBox(),
        corner: Number(it.getAttribute("rx")),
      }));
    const [nodes, labels] = [boxes(".node rect"), boxes(".wording")];
    // An edge may end on a rounded corner, which is inside the node's box.
    const holds = (box: DOMRect, corner: number, x: number, y: number) => {
      const radius = Math.max(corner, 2);
      const beyond = (at: number, low: number, high: number) => Math.max(low + radius - at, 0, at - high + radius);
      return Math.hypot(beyond(x, box.x, box.x + box.width), beyond(y, box.y, box.y + box.height)) < radius - 1;
    };
    const meet = (a: DOMRect, b: DOMRect) =>
      a.x + 1 < b.x + b.width && b.x + 1 < a.x + a.width && a.y + 1 < b.y + b.height && b.y + 1 < a.y + a.height;
    const all = [...nodes, ...labels];
    const found = all.flatMap((one, at) =>
      all
        .slice(0, at)
        .filter((other) => meet(one.box, other.box))
        .map((other) => `${one.name} over ${other.name}`),
    );
    for (const path of map.querySelectorAll<SVGPathElement>(".edge path")) {
      for (let along = 0; along < path.getTotalLength(); along += 3) {
        const { x, y } = path.getPointAtLength(along);
        found.push(
          ...nodes.filter(({ box, corner }) => holds(box, corner, x, y)).map(({ name }) => `an edge through ${name}`),
        );
      }
    }
    return labels.length ? found : ["nothing is drawn"];
  });

test("the fish market plays to its end", { tag: "@full" }, async ({ page, playground }) => {
  await page.goto(`${playground.address}#example=fish-market`);
  await page.getByLabel("Speed").selectOption("16×");
  await expect(playground.region("Stage")).toContainText("Completed", { timeout: 60_000 });
  await expect(facts(playground)).toContainText(/credit\(john\) = 75.*credit\(mary\) = 15.*takings = 160/);
  await playground.seek(20);
  await expect(playground.region("Stage")).toContainText("Refused: the guard N>0 fails, as -5>0 is false");
});

test("the maps show who is where, an instance's place and timeout, and why an agent waits", async ({ playground }) => {
  await playground.open("fish-market", 24);
  await expect(facts(playground)).toContainText("mary waits at hall: mary has yet to choose");
  await expect(map(playground).locator(".token")).toHaveCount(5);
  await playground.seek(27);
  await playground.button("auction 2").click();
  await expect(map(playground).locator(".current")).toHaveText("calling");
  await expect(facts(playground)).toContainText(/times out in 3 ticks.*sam \(auctioneer\).*price = 90/);
  await playground.button("place judging").click();
  await expect(playground.lit()).toHaveText("judging");
});

for (const [example, scenes] of Object.entries({
  "fish-market": ["desk", "auction"],
  "movie-outing": ["choose", "meet", "booking"],
  "supply-network": ["deal"],
  committee: ["meeting", "Roles"],
  outranks: ["watch", "Roles"],
})) {
  test(`nothing on the maps of ${example} collides`, async ({ playground }) => {
    await playground.open(example, 0);
    await expect.poll(() => collisions(playground)).toEqual([]);
    for (const scene of scenes) {
      const before = await map(playground).textContent();
      await playground.button(scene).click();
      await expect(map(playground)).not.toHaveText(before ?? "");
      await expect.poll(() => collisions(playground), scene).toEqual([]);
    }
  });
}

test("the map follows an edit, and exports as SVG in which text stays text", async ({ playground }) => {
  await playground.open("movie-outing", 0);
  await playground.write(`institution i. role r. transition '<script>' is xor.
    entry -> '<script>' :: a(r, X). '<script>' -> exit :: a(r, X).`);
  await expect(playground.button("transition <script>")).toBeVisible();
  const { name, buffer } = await playground.download("Download map");
  expect([name, buffer.toString()]).toEqual(["i.svg", expect.stringContaining(">&lt;script&gt;</text>")]);
  expect(execFileSync("rsvg-convert", { input: buffer }).subarray(1, 4).toString()).toBe("PNG");
});

test("the layout library is loaded only when a map is shown", async ({ page, playground }) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await playground.open("three-ways");
  expect(fetched.filter((address) => /layout|scenes/.test(address))).toEqual([]);
  await playground.tab("Scenes").click();
  await expect(playground.button("scene sale")).toBeVisible();
  expect(fetched.filter((address) => /layout|scenes/.test(address))).toHaveLength(2);
});

test("a map whose layout cannot be fetched says so, and the next one tries again", async ({ page, playground }) => {
  await page.context().route("**/layout-*.js", (route) => route.abort(), { times: 1 });
  await playground.open("fish-market", 0);
  await expect(map(playground)).toHaveText("This could not be drawn.");
  await playground.button("auction").click();
  await expect(playground.button("place judging")).toBeVisible();
});

test("a person's illegal bid is refused with its reason, and a legal one travels in a link", async ({
  page,
  playground,
}) => {
  await playground.open("fish-market", 27);
  await page.getByText("Fill in a message").click();
  const form = page.locator("form", { hasText: "mary says commit(bid(G,P))" });
  const bid = async (price: string) => {
    await form.getByRole("textbox", { name: "G" }).fill("cod");
    await form.getByRole("textbox", { name: "P" }).fill(price);
    await form.getByRole("button", { name: "Say it" }).click();
  };
  await bid("10");
  await expect(form.getByRole("alert")).toContainText("the guard get(price,10) fails, since price is 90");
  await expect(form.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await expect(form.getByRole("textbox", { name: "G" })).toBeFocused();
  await expect(playground.scrubber()).toHaveValue("27");
  await bid("90");
  await expect(playground.scrubber()).toHaveValue("28");
  await expect((await playground.newTab(await playground.share())).region("Stage")).toContainText(
    "mary says commit(bid(cod,90))",
  );
});

test("a cheat in the showpiece is caught by the institution", async ({ playground }) => {
  await playground.open("three-ways");
  await playground.tab("cast.scenario").click();
  await playground.typeAfter("limit(45)", "60).", "45).".length);
  await expect(playground.region("Stage")).toContainText(/Refused at step \d+: the institution does not let pat/);
  await playground.tab("Sequence").click();
  await playground.seek(0);
  await playground.seek();
  await playground.button(/pat passes null,.* thwarted/).click();
  await expect(playground.region("Stage")).toContainText(
    "Refused: the institution does not let pat send accept: the guard Credit>=P fails, as 47>=49 is false",
  );
});

test("the showpiece runs in tabs", { tag: "@full" }, async ({ playground }) => {
  await playground.open("three-ways");
  const steps = await playground.scrubber().inputValue();
  const room = await Room.open(playground, 3);
  await playOn(playground, "Unpaced");
  await room.expectInEach(".stage", "Completed");
  await room.expectInEach("tbody tr", /declare.*obliged bob, buy\(book,joe,46\)/);
  await room.expectInEach(".room", `agree at step ${steps}`);
});

test("the movie outing runs in tabs, refusals and all", { tag: "@full" }, async ({ playground }) => {
  await playground.open("movie-outing");
  const room = await Room.open(playground, 4);
  await playOn(playground, "Unpaced");
  await room.expectInEach(".facts", "balance(odeon) = 36");
  await room.expectInEach(".room", "agree at step 59");
});

test("a map that does not fit keeps the latest step in sight, under its buttons", async ({ page, playground }) => {
  await playground.open("fish-market", 44);
  const node = (name: string) => map(playground).locator(".node", { hasText: name });
  await expect(node("auction")).toBeInViewport({ ratio: 1 });
  await expect(playground.button("All scenes")).toBeInViewport({ ratio: 1 });
  // John is in both scenes, and speaks at the desk.
  await playground.button("Step").click();
  await expect(node("desk")).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 360, height: 1600 });
  await playground.seek(1);
  await expect(node("exit")).not.toBeInViewport();
  await playground.scrubber().fill("72");
  await expect(node("exit")).toBeInViewport();
});
