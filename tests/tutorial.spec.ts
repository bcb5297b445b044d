import { readdirSync, readFileSync } from "node:fs";
import { readLessons } from "../web/site/lessons";
import { expect, type Playground, test } from "./support/playground";
import { Room } from "./support/room";

const lessons = readLessons();
const verdict = (playground: Playground) => playground.panel().getByRole("status");

/** Types an answer that is not the lesson's own solution. */
async function answer(playground: Playground, lesson: string, which: string) {
  const folder = `crates/suite/tests/answers/${lesson}/${which}`;
  for (const name of readdirSync(folder)) {
    await playground.tab(name).click();
    await expect(playground.frame.getByRole("textbox", { name: `Text of ${name}` })).toBeVisible();
    await playground.write(readFileSync(`${folder}/${name}`, "utf8"));
  }
  await playground.button("Check my answer").click();
}

test("a student completes the tutorial, and their progress is kept", { tag: "@full" }, async ({ page, playground }) => {
  test.setTimeout(300_000);
  await page.goto(playground.address);
  await page.getByRole("link", { name: "Tutorial" }).click();
  for (const [position, { name, title }] of lessons.entries()) {
    await expect(
      playground.panel().getByRole("heading", { name: title.replaceAll("`", ""), exact: true }),
    ).toBeVisible();
    await expect(page).toHaveURL(`${playground.address}#lesson=${name}`);
    await playground.button("Check my answer").click();
    await expect(verdict(playground), name).toContainText("Not yet");
    await expect(page.getByText("This run fails the check")).toBeVisible();
    await answer(playground, name, "right-1");
    await expect(verdict(playground), name).toContainText("Passed");
    await expect(page.getByText("This run fails the check")).toHaveCount(0);
    if (position + 1 < lessons.length) await page.getByRole("link", { name: "Next: " }).click();
  }
  await expect(playground.button(/That is every lesson/)).toBeVisible();
  await page.reload();
  await playground.button(/Lesson 18 of 18/).click();
  await expect(page.getByRole("link", { name: /passed$/ })).toHaveCount(lessons.length);
});

test("work on a lesson waits at its address, and can be reset and recovered", async ({ page, playground }) => {
  await playground.openLesson("send-and-receive");
  const starter = await playground.source();
  await playground.write("% mine");
  await page.getByRole("link", { name: "Next lesson" }).click();
  await expect(playground.button(/Lesson 2 of/)).toBeVisible();
  await page.goBack();
  await expect(playground.text()).toHaveText("% mine");
  await expect((await playground.newTab(`${playground.address}#lesson=send-and-receive.`)).text()).toHaveText("% mine");

  await page.bringToFront();
  await playground.button("Reset the files").click();
  await expect.poll(playground.source).toBe(starter);
  await playground.button(/^Recover/).click();
  await expect(playground.text()).toHaveText("% mine");
});

test("a solution passes, and Tutorial then leads to the next lesson", async ({ page, playground }) => {
  await playground.openLesson("send-and-receive");
  await page.getByText("Hint 1").click();
  await expect(playground.panel().locator("details[open] p").first()).toBeVisible();
  await page.getByText("Solution", { exact: true }).click();
  await playground.button("Put this in the editor").click();
  await playground.button("Check my answer").click();
  await expect(verdict(playground)).toContainText("Passed");
  await playground.write("% undone");
  await expect(verdict(playground)).toHaveText("The files have changed since the last check.");
  await page.getByRole("link", { name: "Tutorial" }).click();
  await expect(page).toHaveURL(/#lesson=constraints$/);
});

test("a check's run is not kept as the student's own", async ({ page, playground }) => {
  await playground.openLesson("deadlock");
  await playground.seek(0);
  await playground.region("Next moves").locator(".move:not(.planned)").first().click();
  await playground.seek();
  const own = await playground.region("Stage").textContent();
  await playground.button("Check my answer").click();
  await expect(playground.region("Stage")).toContainText("Counterexample");
  await expect((await playground.newTab(await playground.share())).region("Stage")).not.toContainText("Counterexample");
  await page.bringToFront();
  await playground.button("Back to my run").click();
  await expect(playground.region("Stage")).toHaveText(own ?? "");
  await expect(playground.button("Forget my moves")).toBeVisible();
  await playground.button("Show the run").first().click();
  await expect(playground.region("Stage")).toContainText("Counterexample");
});

test("a lesson stays beside its room, and can be passed there", { tag: "@full" }, async ({ page, playground }) => {
  await playground.openLesson("send-and-receive");
  const room = await Room.open(playground, 2);
  await expect(room.all()[1]?.panel() ?? page.locator("body")).toHaveCount(0);
  await page.bringToFront();
  await answer(playground, "send-and-receive", "right-1");
  await expect(verdict(playground)).toContainText("Passed");
  await playground.button("Leave room").click();
  await expect(page).toHaveURL(/#lesson=send-and-receive$/);
});

test("an unknown lesson is named", async ({ page, playground }) => {
  await page.goto(`${playground.address}#lesson=nonesuch`);
  await expect(page.getByText("There is no lesson called “nonesuch”")).toBeVisible();
  await expect(playground.region("Stage")).toBeVisible();
});
