/** The page fetches each example when it needs it. */

import type { Page } from "@playwright/test";
import { expect, test } from "./support/playground";

const ANY_EXAMPLE = "**/example-*.json";

/** Holds an example back. The result lets it go, and waits until it has come. */
async function hold(page: Page, example: string) {
  const pattern = `**/example-${example}-*.json`;
  let release = () => {};
  const isReleased = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => isReleased.then(() => route.continue()));
  const asked = page.waitForRequest(pattern);
  const letGo = async () => {
    release();
    await (await (await asked).response())?.finished();
  };
  return { asked, letGo };
}

test("a visit fetches only the example that it opens", async ({ page, playground }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(...(/example-(.*)-\w+\.json/.exec(request.url())?.slice(1) ?? [])));
  await playground.open("hello");
  await playground.assisted();
  expect(fetched).toEqual(["hello"]);
});

test("an example that cannot be fetched leaves the project as it was, and can be tried again", async ({
  page,
  playground,
}) => {
  await playground.open("hello");
  await page.route(ANY_EXAMPLE, (route) => route.abort());
  await playground.paste("#example=query");
  await expect(page.getByText("The example “A query” could not be loaded")).toBeVisible();
  await expect(playground.text()).toContainText("greeter");
  await page.unrouteAll();
  await page.reload();
  await expect(playground.tab("query.script")).toBeVisible();
});

test("an example that arrives late does not replace what has been opened since", async ({ page, playground }) => {
  await playground.open("hello");
  const query = await hold(page, "query");
  await Promise.all([query.asked, playground.paste("#example=query")]);
  await playground.open("kqml-tell");
  await query.letGo();
  await playground.seek(0);
  await expect(playground.tab("tell.lcc")).toBeVisible();
});

test("Stop gives up an example that is on its way, and the run goes on", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.seek(0);
  const query = await hold(page, "query");
  await Promise.all([query.asked, playground.paste("#example=query")]);
  await page.keyboard.press("Escape");
  await expect(page.getByText("Loading was stopped.")).toBeVisible();
  await query.letGo();
  await playground.button("Step").click();
  await expect(playground.region("Stage")).not.toContainText("Nothing has happened yet.");
  await expect(playground.text()).toContainText("greeter");
});

test("an original that could not be fetched is asked for again at the next edit", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write("a(r, A) :: null. agent solo plays r.");
  await expect(playground.region("Stage")).toContainText("solo");
  await page.route(ANY_EXAMPLE, (route) => route.abort());
  await Promise.all([page.waitForEvent("requestfailed"), page.reload()]);
  await expect(playground.region("Stage")).toContainText("solo");
  await page.unrouteAll();
  await playground.write("a(r, A) :: null. agent other plays r.");
  await expect(playground.button("Restore the original")).toBeVisible();
});

test("a comparison that arrives late does not replace a newer one", async ({ page, playground }) => {
  await playground.open("share-by-queue");
  await playground.button("Simulate").click();
  const query = await hold(page, "query");
  await page.getByLabel("Compare with").selectOption("A query");
  await Promise.all([query.asked, playground.button("Make the runs").click()]);
  await page.keyboard.press("Escape");
  await page.getByLabel("Compare with").selectOption("Sharing by lot");
  await playground.button("Make the runs").click();
  const mentions = (title: string) => page.locator(":not(option, a, a *)").getByText(title).filter({ visible: true });
  await expect(mentions("Sharing by lot").first()).toBeVisible();
  await query.letGo();
  await playground.button("Run").click();
  await playground.button("Simulate").click();
  await expect(page.getByLabel("Compare with")).toHaveValue("#example=share-by-lot");
  await expect(mentions("A query")).toHaveCount(0);
});

test("a draft of an example can go back to the original after a reload", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write("a(r, A) :: null. agent solo plays r.");
  await expect(playground.region("Stage")).toContainText("solo");
  await page.reload();
  await playground.button("Restore the original").click();
  await expect(playground.text()).toContainText("greeter");
});

test("a comparison with an example that cannot be fetched says so, until it can", async ({ page, playground }) => {
  await playground.open("share-by-queue");
  await playground.button("Simulate").click();
  await page.route(ANY_EXAMPLE, (route) => route.abort());
  await page.getByLabel("Compare with").selectOption("Sharing by lot");
  await playground.button("Make the runs").click();
  const notice = page.getByText("The example “Sharing by lot” could not be loaded");
  await expect(notice).toBeVisible();
  await page.unrouteAll();
  await playground.button("Make the runs").click();
  await expect(notice).toBeHidden();
});
