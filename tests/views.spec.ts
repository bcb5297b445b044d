import { expect, test } from "./support/playground";

test("buttons and keys move the cursor", async ({ page, playground }) => {
  await playground.open("table1", 0);
  for (const [name, cursor] of Object.entries({ Step: 1, "To the end": 10, Back: 9, Reset: 0 })) {
    await playground.button(name).click();
    await expect(playground.scrubber()).toHaveValue(String(cursor));
  }
  for (const [key, cursor] of Object.entries({ ArrowRight: 1, End: 10, ArrowLeft: 9, Home: 0 })) {
    await page.keyboard.press(key);
    await expect(playground.scrubber()).toHaveValue(String(cursor));
  }
  await page.getByLabel("Speed").selectOption("16×");
  await playground.region("Stage").click();
  await page.keyboard.press("Space");
  await expect(playground.scrubber()).toHaveValue("2");
});

test("a row marks what it adds and removes, and each entry lights its statement", async ({ playground }) => {
  await playground.open("table1");
  const row = playground.rows().nth(1);
  await expect(row.getByRole("deletion").first()).toHaveText("permitted Bob, accept({Joe,Pat})");
  await playground.button("I Bob Bob, Buy(book,Joe,40)").click();
  await expect(playground.lit()).toContainText(["intend S, #proposal"]);
  await expect(playground.lit().first()).toBeInViewport();
  await row.getByRole("rowheader").click();
  await expect(playground.scrubber()).toHaveValue("3");
  await expect(playground.region("Stage")).toContainText("must send announce");
});

test("an arrow moves the cursor, lights its step and is marked while unread", async ({ playground }) => {
  await playground.open("lcc-auction", 0);
  await playground.button("2. joe sends invite_bid(book,40) to bob").click();
  await expect(playground.button("2. joe sends invite_bid(book,40) to bob, unread")).toBeFocused();
  await expect(playground.lit().first()).toContainText("invite_bid(X, R) => a(bidder, B)");
  await playground.page.keyboard.press("ArrowDown");
  await expect(playground.button(/^3\. bob receives/)).toBeFocused();
  await expect(playground.region("Sequence")).not.toContainText("unread");
});

test("the sequence marks a violation", async ({ playground }) => {
  await playground.open("table1-as-printed");
  await playground.tab("Sequence").click();
  await expect(playground.button("6. Bob says accept to Joe and Pat, violation")).toBeVisible();
});

test("an agent's card has its role, mail, knowledge and expanded clause", async ({ page, playground }) => {
  await playground.open("kqml-tell", 1);
  await playground.tab("Agents").click();
  const ben = page.getByRole("article", { name: "ben" });
  await expect(ben).toContainText("tell(raining) from ann");
  await playground.button("Step").click();
  for (const words of ["listener", "X = raining", "k(ben,b(ann,raining))", "c(tell(raining) <= a(teller,ann))"]) {
    await expect(ben).toContainText(words);
  }
});

test("a long run shows whichever part is scrolled to", async ({ playground }) => {
  await playground.open("hello");
  await playground.write("a(r(N), A) :: null <- M is N + 1 then a(r(M), A). agent p plays r(0).");
  await expect(playground.region("Stage")).toContainText("Limit");
  await playground.region("Sequence").evaluate((diagram) => diagram.scrollTo(0, diagram.scrollHeight / 2));
  await expect(playground.button(/^5003\./)).toBeInViewport();
  expect(await playground.region("Sequence").getByRole("listitem").count()).toBeLessThan(200);
  await playground.button("Raise the limit to 100,000").click();
  await expect(playground.scrubber()).toHaveValue("100000");
});

test("a long run fills a pane that has grown", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write("a(r(N), A) :: null <- M is N + 1 then a(r(M), A). agent p plays r(0).");
  await expect(playground.region("Stage")).toContainText("Limit");
  await playground.seek(1);
  await page.setViewportSize({ width: 1366, height: 2000 });
  await expect(playground.button(/^35\./)).toBeInViewport();
});

test("the lights do not blink at a key", async ({ page, playground }) => {
  await playground.open("hello", 1);
  await playground.assisted();
  const blinks = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    const look = () => {
      if (!document.querySelector(".code .lit") || !document.querySelector(".has-light")) seen.count++;
    };
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
    return seen;
  });
  await playground.typeAfter("name('Ann')", " % x");
  await expect(playground.region("Editor")).toContainText("% x");
  await playground.settled();
  expect(await blinks.jsonValue()).toEqual({ count: 0 });
});

test("going back keeps the two steps before in sight", async ({ playground }) => {
  await playground.open("lcc-auction");
  await playground.scrubber().fill("10");
  await expect(playground.button(/^8\. /)).toBeInViewport({ ratio: 0.9 });
});

test("the scrubber keeps its length as the count gains a figure", async ({ playground }) => {
  await playground.open("lcc-auction");
  const atEnd = await playground.scrubber().boundingBox();
  await playground.seek(0);
  expect(await playground.scrubber().boundingBox()).toEqual(atEnd);
});

test("Space plays after a click on another control", async ({ page, playground }) => {
  await playground.open("table1", 0);
  await page.keyboard.press("Space");
  await expect(playground.button("Pause")).toBeVisible();
});

test("in a large cast the views follow the agent who moves", async ({ playground }) => {
  const cast = Array.from({ length: 30 }, (_, number) => `agent warehouse_${number} plays store.`);
  await playground.page.setViewportSize({ width: 1280, height: 1000 });
  await playground.open("hello");
  await playground.write(
    `a(store, S) :: stock(S) => a(boss, hq). a(boss, B) :: null. agent hq plays boss. ${cast.join(" ")}`,
  );
  await expect(playground.region("Stage").getByText("warehouse_29", { exact: true })).toBeInViewport();
  await playground.seek(0);
  await playground.seek();
  await expect(playground.region("Sequence").getByText("stock(warehouse_29)", { exact: true })).toBeInViewport();
});

test("the run can have the whole width, until its source is asked for", async ({ playground }) => {
  await playground.open("table1");
  await playground.button("Give the run the whole width").click();
  await expect(playground.region("Editor")).toBeHidden();
  await playground.button("terminate").click();
  await expect(playground.lit()).toBeInViewport();
});

test("the sequence keeps its current row in sight through other views and sizes", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write(
    `a(q, A) :: hi => a(q, All) <- peers(q, All) then a(q, A) or hi <= a(q, _). agents 20 play q.`,
  );
  await playground.settled();
  await playground.seek(19);
  const dot = playground.region("Sequence").locator("[aria-current] .dot");
  await playground.tab("Agents").click();
  await playground.tab("Sequence").click();
  await expect(dot).toBeInViewport();
  await playground.button("Verify").click();
  await playground.button("Run").click();
  await expect(dot).toBeInViewport();
  await page.setViewportSize({ width: 920, height: 700 });
  await expect(dot).toBeInViewport();
});

test("the sequence keeps the keyboard when its row goes, and loses no key", async ({ page, playground }) => {
  await playground.open("lcc-auction");
  await playground.button(/^35\./).click();
  await page.keyboard.press("Home");
  await expect(playground.scrubber()).toHaveValue("0");
  await playground.settled();
  for (let count = 0; count < 8; count++) await page.keyboard.press("ArrowDown");
  await expect(playground.button(/^8\./)).toBeFocused();
});

test("an edit that makes the run much longer shows its first change", async ({ playground }) => {
  await playground.open("lcc-auction");
  await playground.tab("auction.scenario").click();
  await playground.text().getByText("46", { exact: true }).dblclick();
  await playground.page.keyboard.insertText("90");
  await expect(playground.scrubber()).toHaveValue("200");
  await expect(playground.button(/^30\. /)).toBeInViewport();
});

test("an edit turns the social state back to the page of its first change", async ({ playground }) => {
  await playground.open("query");
  await playground.tab("query.script").click();
  const script = (second: string) =>
    Array.from({ length: 40 }, (_, at) => `Ann, Ben, query, ${at === 1 ? second : `topic${at}`}, 1`).join("\n");
  await playground.write(script("rain"));
  await expect(playground.scrubber()).toHaveValue("40");
  await playground.seek(0);
  await playground.seek();
  await playground.write(script("snow"));
  await expect(playground.rows().filter({ hasText: "snow" })).toBeInViewport();
  await playground.button("Later").click();
  await expect(playground.rows().last()).toContainText("topic39");
});

test("the social state comes back at its latest row, whatever an earlier edit changed", async ({ playground }) => {
  await playground.open("table1");
  await playground.tab("table1.script").click();
  await playground.typeAfter("price=43", "5, 6, 3", "3, 6, 3".length);
  await playground.settled();
  await expect(playground.rows().nth(2)).toBeInViewport();
  await playground.tab("Agents").click();
  await playground.tab("Social state").click();
  await expect(playground.rows().last()).toBeInViewport();
});
