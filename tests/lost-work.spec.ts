/** Ways in which work could be lost, or one act be taken for two. */

import { mkdirSync, writeFileSync } from "node:fs";
import { colloquy } from "./support/command";
import { expect, type Playground, test } from "./support/playground";

const TILL = `a(payer, P) :: pay(N) => a(till, T) <- wants(N).
a(till, T) :: pay(N) <= a(payer, P).
agent ann plays payer.
agent ben plays till.`;

/** A draft in which a question has been answered. */
async function answerInDraft(playground: Playground) {
  await playground.open("hello");
  await playground.write(TILL);
  await playground.answer("N", "47");
  await playground.seek();
  await expect(playground.region("Stage")).toContainText("ben receives pay(47)");
}

/** A room with no tab but this one, which is all that its draft needs. */
async function watchRoom(playground: Playground) {
  await playground.page.evaluate(() => Reflect.set(window, "open", () => null));
  await playground.button("Open in tabs").click();
  await expect(playground.region("Room")).toBeVisible();
}

test("a room leaves its draft's moves as they were", async ({ page, playground }) => {
  await answerInDraft(playground);
  await watchRoom(playground);
  await playground.button("Leave room").click();
  await expect(playground.button("Bring back my earlier moves")).toBeVisible();
  await playground.typeAfter("agent ben", " % later");
  await page.reload();
  await expect(playground.region("Next moves")).toContainText("wants(N)");
  await page.goBack();
  await expect(playground.region("Room")).toBeVisible();
  await page.goBack();
  await expect(playground.region("Stage")).toContainText("ben receives pay(47)");
  await expect(playground.text()).toContainText("% later");
});

test("edits and options in two tabs of a room make one project", { tag: "@full" }, async ({ page, playground }) => {
  await playground.open("hello");
  await watchRoom(playground);
  const other = await playground.newTab(page.url());
  for (const [number, tab] of [playground, other, playground, other].entries()) {
    await tab.typeAfter("A role says", ` e${number}`);
    for (const each of [playground, other]) await expect(each.text()).toContainText(`e${number}`);
  }
  await playground.button("Options").click();
  await page.getByLabel("Assume that open").check();
  await other.button("Options").click();
  await expect(other.page.getByLabel("Assume that open")).toBeChecked();
  await other.page.getByLabel("Agents move at random").check();
  await expect(page.getByLabel("Agents move at random")).toBeChecked();
  await page.keyboard.press("Escape");
  await expect(playground.text()).toContainText("e0 e1 e2 e3");
  await expect(await playground.drafts()).toHaveText([/^Hello Edited/]);
});

test("a tab tells the truth about a draft that another has changed or deleted", async ({ page, playground }) => {
  await answerInDraft(playground);
  const other = await playground.newTab(page.url());
  await other.typeAfter("agent ben", " % theirs");
  await expect(page.locator(".about")).toContainText("Changed in another tab");
  await playground.drafts();
  await playground.button("Delete Hello").click();
  await expect(other.page.locator(".about")).toContainText("another tab has deleted this project");
  await expect(other.page.getByText("Saved", { exact: true })).toHaveCount(0);
  await other.button("Save it again").click();
  await other.page.reload();
  await expect(other.text()).toContainText("% theirs");
});

test("a lesson that is edited in two tabs opens the latest, and the other can be recovered", async ({
  page,
  playground,
}) => {
  await playground.openLesson("roles");
  const other = await playground.newTab(page.url());
  await playground.write("% first");
  await expect.poll(() => other.page.evaluate(() => localStorage.length)).toBe(1);
  await other.write("% second");
  await expect(other.page.locator(".notice")).toContainText("Recover");
  await page.reload();
  await expect(playground.text()).toHaveText("% second");
  await playground.button(/^Recover/).click();
  await expect(playground.text()).toHaveText("% first");
});

test("no double click does two things, and nothing is discarded unasked", async ({ page, playground }) => {
  await playground.open("sealed-bid-auction", 0);
  await playground.region("Next moves").locator(".move").first().dblclick();
  await playground.settled();
  await playground.button("Step").dblclick();
  await expect(playground.scrubber()).toHaveValue("3");
  await playground.button("Forget my moves").click();
  await playground.button("Bring back my earlier moves").click();
  await expect(playground.region("Next moves")).toContainText("1 move was chosen");

  for (const text of ["% one", "% two"]) {
    await playground.write(text);
    await playground.button("Restore the original").click();
  }
  await playground.button(/^Recover.*version 2/).dblclick();
  await expect(playground.text()).toHaveText("% two");
  await playground.button("Discard for good…").dblclick();
  await playground.button("Cancel").click();
  await expect(playground.button(/^Recover/)).toHaveCount(1);
  await playground.button("Discard for good…").click();
  await playground.button("Discard").click();
  await expect(page.locator(".bin")).toHaveCount(0);
});

async function rename(playground: Playground, from: string, to: string) {
  await playground.caretOn(from);
  await playground.command("Rename");
  await playground.page.getByLabel("New name").fill(to);
  await playground.page.keyboard.press("Enter");
  await expect(playground.text()).toContainText(to);
}

test("one undo takes back one whole rename in every file, and keeps what was typed since", async ({
  page,
  playground,
}) => {
  await playground.open("table1");
  await playground.assisted();
  await rename(playground, "announce", "offer");
  await rename(playground, "offer", "quote");
  for (const word of ["offer", "announce"]) {
    await page.keyboard.press("ControlOrMeta+z");
    await expect(playground.rows().first()).toContainText(word);
  }
  await expect(playground.button("Restore the original")).toHaveCount(0);

  await page.keyboard.press("ControlOrMeta+y");
  await expect(playground.rows().first()).toContainText("offer");
  await playground.tab("table1.script").click();
  await playground.typeAfter("%", " Mine.");
  await playground.tab("auction.acl").click();
  await playground.text().press("ControlOrMeta+z");
  await playground.tab("table1.script").click();
  await expect(playground.text()).toContainText(/Mine\..*announce/);
  await expect(playground.text()).not.toContainText("offer");
});

test("an answer follows a rename and its undoing, and one that cannot is named", async ({ page, playground }) => {
  await answerInDraft(playground);
  await playground.assisted();
  await rename(playground, "ann plays", "amy");
  await expect(playground.region("Stage")).toContainText("ben receives pay(47) from amy");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.region("Stage")).toContainText("ben receives pay(47) from ann");
  await playground.write(TILL.replace(" <- wants(N)", " <- N = 1"));
  await expect(page.locator(".misfit")).toContainText("step 1 no longer fits: ann is told whether wants(N) holds");
});

test("a stored verdict is shown only once it has been checked", async ({ page, playground }, info) => {
  const chosen = { actor: null, kind: "mark", path: "small", terms: ["fails"], bindings: [] };
  const manifest = JSON.stringify({ version: 1, content: { moment: { choices: [{ at: 1, chosen }], cursor: 1 } } });
  const folder = (amount: number) => {
    const path = info.outputPath(`paid-${amount}`);
    mkdirSync(path);
    writeFileSync(`${path}/colloquy.json`, manifest);
    writeFileSync(`${path}/.DS_Store`, "");
    writeFileSync(`${path}/p.lcc`, `wants(2).\n${TILL}\nalways small :: not(sent(ann, pay(${amount}), ben)).`);
    return path;
  };
  await page.goto(colloquy("share", "--base", playground.address, folder(3)).trim());
  await expect(page.locator(".misfit")).toContainText("does not confirm");
  await expect(playground.region("Stage")).not.toContainText("small");

  // It is dropped as the folder that Safari makes of a zip.
  const [session, data] = [
    await page.context().newCDPSession(page),
    { items: [], files: [folder(2)], dragOperationsMask: 1 },
  ];
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 900, y: 300, data });
  await expect(playground.region("Stage")).toContainText("This run breaks small");
  await expect(playground.scrubber()).toHaveValue("1");
});

test("a click before the engine has loaded takes effect", async ({ context, page, playground }) => {
  let release = () => {};
  for (const button of ["To the end", "Open in tabs"]) {
    const held = new Promise<void>((resolve) => (release = resolve));
    await context.route(/engine-.*(wasm|bin)/, (route) => held.then(() => route.continue()), { times: 1 });
    await page.goto(`${playground.address}?${button}#example=lcc-auction`);
    await page.evaluate(() => Reflect.set(window, "open", () => null));
    await playground.button(button).click();
    release();
    await expect(playground.region("Stage")).toContainText(button === "To the end" ? "Completed" : "Gathering", {
      timeout: 8000,
    });
  }
});

test("Esc closes a menu, and only then stops the run", async ({ page, playground }) => {
  await playground.open("lcc-auction", 0);
  await playground.button("Play").click();
  for (const menu of ["Options", "Help"]) {
    await playground.button(menu).click();
    await page.keyboard.press("Escape");
    await expect(page.locator(":popover-open")).toHaveCount(0);
    await expect(playground.button("Pause")).toBeVisible();
  }
  await page.keyboard.press("Escape");
  await expect(playground.button("Play")).toBeVisible();
});

test("a first draft asks for lasting storage, and one download brings everything back", async ({
  page,
  playground,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Reflect.set(window, "wasAsked", true);
  });
  await playground.open("hello");
  expect(await page.evaluate(() => Reflect.get(window, "wasAsked"))).toBeUndefined();
  await answerInDraft(playground);
  expect(await page.evaluate(() => Reflect.get(window, "wasAsked"))).toBe(true);
  await page.evaluate(() => localStorage.setItem("colloquy.passed.roles", "1"));
  await playground.drafts();
  const backup = await playground.download("Download all");
  await page.evaluate(() => localStorage.clear());

  await page.goto(`${playground.address}?afresh`);
  await page.locator("[type=file]").setInputFiles({ ...backup, mimeType: "application/json" });
  await expect(page.locator(".notice")).toContainText("Opened 1 project and 1 passed lesson");
  await (await playground.drafts()).click();
  await playground.seek();
  await expect(playground.region("Stage")).toContainText("ben receives pay(47)");
  await playground.openLesson("choice");
  await expect(playground.panel()).toContainText("1 passed");
});
