/** The page fetches each example when it needs it. */

import { expect, test } from "./support/playground";

const ANY_EXAMPLE = "**/example-*.json";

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
  let release = () => {};
  const isReleased = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/example-query-*.json", (route) => isReleased.then(() => route.continue()));
  const [late] = await Promise.all([page.waitForRequest(ANY_EXAMPLE), playground.paste("#example=query")]);
  await playground.open("kqml-tell");
  release();
  await (await late.response())?.finished();
  await playground.seek(0);
  await expect(playground.tab("tell.lcc")).toBeVisible();
});

test("a draft of an example can go back to the original after a reload", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.write("a(r, A) :: null. agent solo plays r.");
  await expect(playground.region("Stage")).toContainText("solo");
  await page.reload();
  await playground.button("Restore the original").click();
  await expect(playground.text()).toContainText("greeter");
});

test("a comparison with an example that cannot be fetched says so", async ({ page, playground }) => {
  await playground.open("share-by-queue");
  await playground.button("Simulate").click();
  await page.route(ANY_EXAMPLE, (route) => route.abort());
  await page.getByLabel("Compare with").selectOption("Sharing by lot");
  await playground.button("Make the runs").click();
  await expect(page.getByText("The example “Sharing by lot” could not be loaded")).toBeVisible();
});
