import { expect, type Playground, test } from "./support/playground";

const PROTOCOL = "\ufeff% é 漢 😀\r\na(p, A) :: hi => a(q, B).\r\na(q, B) :: hi <= a(p, A).";

async function pick(playground: Playground, files: { name: string; buffer: Buffer }[]) {
  await playground.button("My projects").click();
  const [chooser] = await Promise.all([
    playground.page.waitForEvent("filechooser"),
    playground.button("Open files…").click(),
  ]);
  await chooser.setFiles(files.map((file) => ({ ...file, mimeType: "application/octet-stream" })));
}

test("picked files become a project, and download as they came", async ({ playground }) => {
  await playground.open("hello");
  await playground.typeAfter("name('Ann')", " % mine");
  await pick(playground, [
    { name: "cast.scenario", buffer: Buffer.from("agent zoe plays p. agent yan plays q.") },
    { name: "Hi.LCC", buffer: Buffer.from(PROTOCOL) },
  ]);
  await expect(playground.region("Stage")).toContainText("yan receives hi from zoe");
  expect(await playground.download("Download this file")).toEqual({ name: "Hi.LCC", buffer: Buffer.from(PROTOCOL) });
  await playground.page.goBack();
  await expect(playground.text()).toContainText("% mine");
});

test("a dropped protocol opens, and a dropped scenario joins it", async ({ playground }) => {
  await playground.open("table1");
  await playground.drop("hi.lcc", PROTOCOL);
  await expect(playground.page.getByRole("heading", { name: "hi", exact: true })).toBeVisible();
  for (const name of ["zoe", "una"]) {
    await playground.drop("cast.scenario", `agent ${name} plays p. agent yan plays q.`);
    await expect(playground.region("Stage")).toContainText(name);
  }
  await playground.button("Recover cast.scenario").click();
  await expect(playground.text()).toHaveText("agent zoe plays p. agent yan plays q.");
});

test("a zip opens again at its moment", async ({ playground }) => {
  await playground.open("table1", 5);
  await playground.button(/clock moves to 40/).click();
  await expect(playground.scrubber()).toHaveValue("6");
  const link = await playground.share();
  await playground.button("Share").click();
  const zip = await playground.download("Zip");
  await playground.button("Close").click();
  await playground.paste("#example=hello");
  await pick(playground, [zip]);
  await expect(playground.region("Stage")).toContainText("time 40");
  expect([zip.name, await playground.share()]).toEqual(["an-english-auction.zip", link]);
});

test("a file that cannot open says why", async ({ page, playground }) => {
  await playground.open("hello");
  for (const [name, buffer, words] of [
    ["notes.txt", Buffer.from(""), "not a project file"],
    ["a.lcc", Buffer.from("%\n% é", "latin1"), "a.lcc:2: this is not UTF-8"],
    ["a.lcc", Buffer.alloc(3 << 20, " "), "more than 2 MB"],
    ["a.zip", Buffer.from("not a zip"), "This zip cannot be read"],
  ] as const) {
    await pick(playground, [{ name, buffer }]);
    await expect(page.locator(".notice")).toContainText(words);
  }
  await expect(playground.tab("hello.lcc")).toBeVisible();
});

test("a new project starts blank, and is kept", async ({ page, playground }) => {
  await playground.open("hello");
  await playground.button("My projects").click();
  await playground.button("New project").click();
  await expect(playground.region("Stage")).toContainText("listener");
  await playground.text().clear();
  await expect(playground.region("Problems")).toContainText("nothing to run yet");
  await playground.write("a(solo, A) :: null.");
  await page.reload();
  await expect(playground.region("Stage")).toContainText("solo");
});
