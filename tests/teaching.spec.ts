import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { zipSync } from "fflate";
import { colloquy, colloquyEnding } from "./support/command";
import { write } from "./support/host";
import { expect, type Playground, test } from "./support/playground";
import { serveSite } from "./support/site";
import { HARD_CODED, newProfile, openShop, SHEET, SOLUTION, solve, TEA, unzip, writeCourse } from "./support/teaching";

const field = ({ page }: Playground) => page.getByRole("textbox", { name: "Text of exercise.md" });

async function openForWriting(author: Playground) {
  await author.open("hello");
  const files = Object.entries(TEA).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await author.page.locator("[type=file]").setInputFiles(files);
  await expect(field(author)).toHaveValue(SHEET);
}

test("an exercise with a hidden check is shared, solved, handed in and marked", async ({
  browser,
  page,
  playground,
}, info) => {
  await openForWriting(playground);
  await playground.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("leave out the solution and the hidden check");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const [own, given] = [await playground.download("Zip"), await playground.download("Students' zip")];
  write(info.outputPath(), { "own.zip": own.buffer, "given.zip": given.buffer });
  colloquy("unshare", link, "--into", info.outputPath("link"));
  unzip(given.buffer, info.outputPath("zip"));
  for (const copy of ["link", "zip"])
    expect(readFileSync(info.outputPath(copy, "exercise.md"), "utf8")).not.toMatch(/cake|Solution|other prices/);

  const student = await newProfile(browser, playground.address);
  await student.page.goto(link);
  await openShop(student);
  await expect(student.panel()).toContainText("1 hidden check is run only when your work is marked");
  const download: Record<string, Uint8Array> = {};
  const handIn = async (name: string) => {
    const { name: file, buffer } = await student.download("Hand in");
    download[`${name}_1234_assignsubmission_file/${file}`] = buffer;
  };
  await student.write(SOLUTION.replace(" then bill(Price)", "\nthen bill(4)"));
  await student.button("Check my answer").click();
  await expect(student.panel()).toContainText("sam sends bill(3) to ann. Step 3: sam sends bill(4) to ann.");
  const shown = await student.panel().textContent();
  await expect(student.lit().first()).toContainText("bill(4)");
  await handIn("Ann Léa");
  await solve(student, HARD_CODED);
  await handIn("Ben Ng");
  await solve(student);
  await student.page.goto("about:blank");
  await student.page.goto(link);
  await openShop(student);
  await expect.poll(student.source).toBe(SOLUTION);
  await student.button("Check my answer").click();
  await handIn("Cy Oz");

  write(info.outputPath(), { "moodle.zip": zipSync(download) });
  const mark = (status: number, copy: string, ...flags: string[]) =>
    colloquyEnding(status, "mark", info.outputPath(copy), info.outputPath("moodle.zip"), ...flags);
  mark(2, "given.zip");
  const report = info.outputPath("report.html");
  const { answers } = JSON.parse(mark(1, "own.zip", "--json", "--report", report, "--base", playground.address));
  expect(answers).toMatchObject([
    { name: "Ann Léa", points: 0, checks: [{ passed: false, line: 3 }, { passed: false }] },
    { name: "Ben Ng", points: 1, checks: [{ passed: true }, { passed: false, hidden: true }] },
    { name: "Cy Oz", points: 3 },
  ]);
  expect(shown).toContain(answers[0].checks[0].message.replaceAll("`", ""));

  await student.page.setContent(readFileSync(report, "utf8"));
  expect((await new AxeBuilder({ page: student.page }).analyze()).violations).toEqual([]);
  await page.goto((await student.page.getByRole("link", { name: "Ben Ng" }).first().getAttribute("href")) ?? "");
  await playground.tab("Sequence").click();
  await expect(playground.region("Sequence")).toContainText(/order\(cake\).*bill\(3\)/s);
});

test("the page says how strong the checks are, and Share warns of a weak exercise", async ({ page, playground }) => {
  await openForWriting(playground);
  await field(playground).fill(SHEET.slice(0, SHEET.lastIndexOf("## Check")));
  await playground.button("How strong are my checks?").click();
  await expect(page.getByRole("list", { name: "These wrong answers pass" })).toContainText("Drop");
  await expect(page.getByRole("list", { name: "These values can be written in" })).toContainText("Put 3 for Price");
  await field(playground).fill(SHEET.replaceAll(/sent\(.*\)\./g, "true."));
  await playground.button("Share").click();
  await expect(page.getByRole("alert").filter({ hasText: "The starter passes" })).toBeVisible();
});

test("a web address follows its author's edits, gets no credentials, and has its refusals explained", async ({
  browser,
  address,
}, info) => {
  const [folder, secrets] = [info.outputPath("host"), [] as unknown[]];
  const publish = (sheet: string, remark = "") => {
    write(info.outputPath("tea"), { ...TEA, "exercise.md": sheet, "cast.scenario": remark + TEA["cast.scenario"] });
    colloquy("pack", info.outputPath("tea"), "--force", "--into", `${folder}/tea.zip`);
  };
  const own = zipSync(Object.fromEntries(Object.entries(TEA).map(([name, text]) => [name, Buffer.from(text)])));
  write(folder, { "own.zip": own, "closed.zip": own, "page.zip": "<!DOCTYPE html>", "a.lcc": SOLUTION });
  publish(SHEET);
  const host = await serveSite(folder, (request, response) => {
    secrets.push(request.headers.cookie ?? request.headers.referer);
    if (!request.url?.includes("closed")) response.setHeader("Access-Control-Allow-Origin", "*");
    return false;
  });
  const student = await newProfile(browser, address);
  await student.page.context().addCookies([{ name: "session", value: "secret", url: host.address }]);
  const visit = async (name: string) => {
    await student.page.goto("about:blank");
    await student.page.goto(`${address}#src=${host.address}${name}`);
  };

  await visit("tea.zip");
  await expect(student.panel()).toContainText(`From ${host.address}tea.zip`);
  await solve(student);
  publish(SHEET.replace("Have the shop", "Now have the shop"), "% A new cast.\n");
  host.deploy(folder);
  await visit("tea.zip");
  await expect(student.panel()).toContainText("Now have the shop");
  await openShop(student);
  await expect.poll(student.source).toBe(SOLUTION);
  await student.tab("cast.scenario").click();
  await expect(student.text()).toContainText("A new cast");

  for (const [name, words] of [
    ["own.zip", "this copy has your hidden checks in it"],
    ["a.lcc", `This project is from ${host.address}a.lcc`],
    ["closed.zip", "does not let other sites read"],
    ["page.zip", "is a web page"],
    ["none.zip", "has nothing at"],
  ] as const) {
    await visit(name);
    await expect(student.page.locator("body")).toContainText(words);
  }
  expect(new Set(secrets)).toEqual(new Set([undefined]));
  host.close();
});

test(
  "a course keeps its order and progress, as a link and as a site",
  { tag: "@full" },
  async ({ browser, page, playground }, info) => {
    await page.goto(colloquy("share", writeCourse(info.outputPath("course")), "--base", playground.address).trim());
    await solve(playground);
    await page.getByRole("link", { name: "Next: The bill again" }).click();
    await expect(playground.button(/Lesson 2 of 2.*1 passed/)).toBeVisible();
    await playground.button("Share").click();
    unzip((await playground.download("Web site")).buffer, info.outputPath("site"));

    const site = await serveSite(info.outputPath("site"));
    const student = await newProfile(browser, site.address);
    await student.page.goto(site.address);
    await solve(student);
    await student.page.goto(site.address);
    await expect(student.page.getByRole("heading", { name: "The bill again" })).toBeVisible();
    await expect(student.page.getByRole("navigation", { name: "Shops & <bills>" })).toContainText("1 passed");
    site.close();
  },
);

test(
  "two exercises with one title and starter each keep their own work",
  { tag: "@full" },
  async ({ page, playground }, info) => {
    const links = ["Have the shop", "Make the shop"].map((words) => {
      write(info.outputPath(words), { ...TEA, "exercise.md": SHEET.replace("Have the shop", words) });
      return colloquy("share", info.outputPath(words), "--base", playground.address).trim();
    });
    for (const [link, found, typed] of [
      [links[0], "order(Item)", "% one"],
      [links[1], "% one", "% two"],
      [links[0], "% one", "% three"],
    ]) {
      await page.goto("about:blank");
      await page.goto(link ?? "");
      await openShop(playground);
      await expect(playground.text()).toContainText(found ?? "");
      await playground.write(typed ?? "");
    }
  },
);
