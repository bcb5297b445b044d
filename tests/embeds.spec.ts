import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { embedAt, fromManual, overflow, test, write } from "./support/host";
import { expect, Playground } from "./support/playground";

const GAP = '<div style="height: 2000px"></div>';
const pair = (message: string) => `a(p, A) :: ${message} => a(q, B).\na(q, B) :: _ &lt;= a(p, A).`;

test("the snippet's options take effect", async ({ host, page, playground }) => {
  await playground.open("table1", 5);
  await playground.button("Share").click();
  await page.getByLabel("Stage", { exact: true }).and(page.getByRole("checkbox")).uncheck();
  await page.getByLabel("Read-only").check();
  await page.getByRole("combobox", { name: "View" }).selectOption("Sequence");
  await page.getByRole("combobox", { name: "Theme" }).selectOption("Dark");
  await host(await page.getByLabel("Embed snippet").inputValue());

  const embed = await embedAt(playground);
  await expect(embed.region("Sequence")).toBeVisible();
  await expect(embed.region("Stage")).toHaveCount(0);
  await expect(embed.frame.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(embed.scrubber()).toHaveValue("5");
  await embed.typeAfter("% Guerin", "typed");
  await expect(embed.text()).not.toContainText("typed");
  await expect(embed.button("Add a file")).toHaveCount(0);
  expect(await overflow(embed)).toEqual([0, 0]);
});

test("an embed that plays takes neither the focus nor the scroll", async ({ host, page, playground }) => {
  const frame = `<iframe src="${playground.address}?embed&autoplay#example=query" width="600" height="900"></iframe>`;
  await host(`<input autofocus><div style="height: 500px"></div>${frame}${GAP}`);
  const embed = await embedAt(playground);
  await expect(embed.region("Stage")).toContainText("Completed");
  await expect(page.locator("input")).toBeFocused();
  // Each of these brings something into view in the full page. A real click would itself scroll to its target.
  await embed.region("Social state").locator("td button").first().dispatchEvent("click");
  await embed.frame.getByText("Why not…?").dispatchEvent("click");
  await expect(embed.frame.locator("details[open]")).toHaveCount(1);
  await embed.button("Back").dispatchEvent("click");
  await expect(embed.rows()).toHaveCount(1);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("a reader's edits go to the playground, and outlast a reload", async ({ host, page, playground }) => {
  // The browser's private mode denies storage to another site's frame, so this host differs only in its port.
  await host(
    `<iframe src="${playground.address.replace("127.0.0.1", "localhost")}?embed#example=hello" width="600" height="700"></iframe>`,
  );
  let embed = await embedAt(playground);
  await embed.typeAfter("A role says", " Mine.");
  await page.reload();
  embed = await embedAt(playground);
  await embed.typeAfter("A role says", " More.");
  const opening = page.context().waitForEvent("page");
  await embed.frame.getByRole("link", { name: "Open in playground" }).click();
  const full = new Playground(await opening, playground.address);
  await expect(full.text()).toContainText("Mine. More.");
  await expect(full.button("Share")).toBeVisible();
  await embed.button("Restore the original").click();
  await expect(embed.text()).not.toContainText("Mine.");
});

test("two frames with one address each get their own edits back", async ({ host, page, playground }) => {
  const address = playground.address.replace("127.0.0.1", "localhost");
  await host(`<iframe src="${address}?embed&panes=source#example=hello" width="600" height="300"></iframe>`.repeat(2));
  const embeds = [await embedAt(playground, 0), await embedAt(playground, 1)];
  for (const [number, embed] of embeds.entries()) await embed.typeAfter("A role says", ` Edit ${number}.`);
  await page.reload();
  for (const number of [0, 1])
    await expect((await embedAt(playground, number)).text()).toContainText(`Edit ${number}.`);
});

test("a block keeps its reader's edits when its page gains another, and turns dark", async ({ host, playground }) => {
  const script = `<script defer src="${playground.address.replace("127.0.0.1", "localhost")}embed.js"></script>`;
  const block = (message: string) => `<pre class="colloquy panes=source">${pair(message)}</pre>`;
  await host(script + block("old"));
  await (await embedAt(playground)).typeAfter("old", " % mine");
  await host(`<div style="color: white">${script}${block("new")}${block("old")}`);
  await expect((await embedAt(playground, 1)).text()).toContainText("% mine");
});

const frameOf = ({ address }: Playground, link: string, attributes = "") =>
  `<iframe src="${address}?embed${link}" width="600" height="900" ${attributes}></iframe>`;

test("with the script, the host keeps a frame's edits, and takes over those so far", async ({
  host,
  page,
  playground,
}) => {
  const frame = frameOf(playground, "#example=hello");
  await host(frame);
  let embed = await embedAt(playground);
  await embed.typeAfter("A role says", " Before.");
  await expect(embed.frame.getByRole("alert")).toContainText(/Kept for now|Not saving/);
  await expect(embed.frame.getByText("Saved", { exact: true })).toHaveCount(0);

  await page.addScriptTag({ url: `${playground.address}embed.js` });
  await expect(embed.frame.getByText("Saved", { exact: true })).toBeVisible();
  // Each load of the frame now starts with empty storage, as after Safari has quit.
  await page.addInitScript("try { if (location.search) localStorage.clear() } catch {}");
  for (const text of ["Before.", "Before. After."]) {
    await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain(text);
    await host(`<script defer src="${playground.address}embed.js"></script>${frame}`);
    embed = await embedAt(playground);
    await expect(embed.text()).toContainText(text);
    await embed.typeAfter("A role says", " After.");
  }
});

test("a block has the same edits at / and at /index.html, and two tabs lose none", async ({
  host,
  page,
  playground,
}) => {
  await host(
    `<script defer src="${playground.address}embed.js"></script><pre class="colloquy panes=source">${pair("hi")}</pre>`,
  );
  const first = await embedAt(playground);
  await first.typeAfter("hi =>", " % one");
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("% one");
  const other = new Playground(await page.context().newPage(), playground.address);
  await other.page.goto(`${page.url()}index.html`);
  const second = await embedAt(other);
  await expect(second.text()).toContainText("% one");
  await second.typeAfter("hi =>", " two");
  await expect(first.frame.getByText("Changed in another tab")).toBeVisible();
  await first.typeAfter("hi =>", " three");
  await expect.poll(() => other.page.evaluate(() => JSON.stringify(localStorage))).toContain("one three");
  await other.page.reload();
  const latest = await embedAt(other);
  await expect(latest.text()).toContainText("% one three");
  await latest
    .button(/^Recover/)
    .last()
    .click();
  await expect(latest.text()).toContainText("% one two");
});

test("forms work in the manual's sandbox, and in the tab that it opens", async ({ host, page, playground }) => {
  const value = /sandbox="(.*?)"/.exec(readFileSync("docs/embeds.md", "utf8"))?.[1] ?? "";
  // Pages that followed an earlier manual lack the one word.
  for (const sandbox of [value, value.replace("allow-forms", "")]) {
    await host(frameOf(playground, "&autoplay#example=lcc-your-bid", `sandbox="${sandbox}"`));
    const embed = await embedAt(playground);
    await embed.seek();
    await embed.answer("Vb", "47");
    await expect(embed.region("Next moves")).toContainText("1 move was chosen");
    const opening = page.context().waitForEvent("page");
    await embed.frame.getByRole("link", { name: "Open in playground" }).click();
    const full = new Playground(await opening, playground.address);
    await full.button("Add a file").click();
    await full.page.getByLabel("File name").fill("more.lcc");
    await full.page.keyboard.press("Enter");
    await expect(full.tab("more.lcc")).toBeVisible();
  }
});

test("an embed of a run's end plays from its start", async ({ host, playground }) => {
  await playground.open("lcc-auction");
  const link = (await playground.share()).replace("#", "?embed&autoplay#");
  await host(`<iframe src="${link}" width="600" height="700"></iframe>`);
  await expect((await embedAt(playground)).region("Stage")).toContainText("joe sends invite_bid(book,40)");
});

test("an embed with a cut link says so, and shows no other project", async ({ host, page, playground }) => {
  await host(`<iframe src="${playground.address}?embed#project=1x90xAB"></iframe>`);
  await expect(page.frameLocator("iframe").locator("main")).toHaveText(/^This link was cut short[^:]*$/);
});

test("ten blocks load as they come into view, fit their content, and keep apart", { tag: "@full" }, async ({
  host,
  page,
  playground,
}) => {
  const blocks = Array.from(
    { length: 10 },
    (_, number) => `<pre class="colloquy">${pair(`m${number % 9}`)}</pre>${GAP}`,
  );
  await host(`<script defer src="${playground.address}embed.js"></script>${blocks.join("")}<pre>unmarked</pre>`);
  const embeds: Playground[] = [];
  for (let number = 0; number < 10; number++) {
    await page
      .locator("pre")
      .nth(number)
      .evaluate((block) => block.scrollIntoView());
    await expect(page.locator("pre").nth(number)).toBeHidden();
    await expect(page.locator("iframe")).toHaveCount(number + 1);
    embeds.push(await embedAt(playground, number));
  }
  const [first, last] = [embeds[0], embeds[9]] as [Playground, Playground];
  const height = async () => (await page.locator("iframe").last().boundingBox())?.height ?? 0;
  const before = await height();
  await last.write(`${pair("edited").replace("&lt;", "<")}\n\n\n\n`);
  await expect.poll(height).toBeGreaterThan(before + 60);
  await expect(last.region("Stage")).toContainText("p sends edited");
  await expect.poll(() => overflow(last)).toEqual([0, 0]);
  for (const [number, embed] of embeds.slice(0, 9).entries()) {
    await expect(embed.text()).toContainText(`m${number} =>`);
    await expect(embed.scrubber()).toHaveValue("0");
  }
  await page.evaluate(() => scrollTo(0, 0));
  await first.frame.evaluate(() => void setTimeout(() => location.reload()));
  await page.waitForEvent("framenavigated");
  await expect(first.text()).toContainText("m0 =>");
  await expect(page.getByText("unmarked")).toBeVisible();
});

test("the manual's HTML works, and is plain code if the playground cannot be reached", async ({
  host,
  page,
  playground,
}) => {
  await host(fromManual("Code blocks in HTML", playground.address));
  await expect((await embedAt(playground)).region("Stage")).toContainText("Completed");
  await page.route(/\?embed/, (route) => route.fulfill({ status: 404 }));
  await Promise.all([page.waitForResponse(/\?embed/), page.reload()]);
  await expect(page.locator("pre")).toBeVisible();
  await expect(page.locator("pre")).toContainText("hello <= a(greeter, A).");
});

test("the manual's book works in mdBook", async ({ host, page, playground }, info) => {
  write(info.outputPath(), {
    "book.toml": '[book]\ntitle = "Protocols"\n[output.html]\ndefault-theme = "navy"',
    "theme/head.hbs": fromManual("mdBook", playground.address),
    "src/SUMMARY.md": "- [Asking](asking.md)",
    "src/asking.md": fromManual("mdBook", playground.address, 1),
  });
  execFileSync("mdbook", ["build"], { cwd: info.outputPath(), stdio: "pipe" });
  await host({ folder: info.outputPath("book") });

  const embed = await embedAt(playground);
  await expect(embed.rows()).toHaveCount(1);
  await expect(embed.region("Editor").getByRole("tab")).toHaveText(["asking.acl", "asking.script"]);
  await expect(embed.region("Stage")).toHaveCount(0);
  await expect(embed.frame.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("main pre:visible")).toHaveCount(0);
});

test("the whole page, in a frame on another site, says that it cannot have tabs", async ({
  host,
  page,
  playground,
}) => {
  await host(`<iframe src="${playground.address}#example=hello" width="1200" height="700"></iframe>`);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Open in tabs" }).click();
  await expect(frame.locator(".notice")).toContainText("in a frame on another site");
});

test("an exercise can be passed in an embed, from code blocks or from a lesson's address", async ({
  host,
  playground,
}) => {
  const sheet = "# Greet\n## Check: It greets\n```check\neventually greeted :: sent(p, hello, q).\n```";
  const block = (file: string, text: string) => `<pre class="colloquy project=a file=${file}">${text}</pre>`;
  await host(
    `<script defer src="${playground.address}embed.js"></script>${block("a.lcc", pair("bye"))}${block("exercise.md", sheet)}`,
  );
  const embed = await embedAt(playground);
  await embed.button("Check my answer").click();
  await expect(embed.panel()).toContainText("Not yet");
  await embed.write(pair("hello").replace("&lt;", "<"));
  await embed.button("Check my answer").click();
  await expect(embed.panel()).toContainText("Passed");

  await host(`<iframe src="${playground.address}?embed#lesson=choice" width="600" height="900"></iframe>`);
  const lesson = await embedAt(playground);
  await lesson.button("Check my answer").click();
  await expect(lesson.panel()).toContainText("Not yet");
  await expect(lesson.frame.getByRole("navigation")).toHaveCount(0);
});
