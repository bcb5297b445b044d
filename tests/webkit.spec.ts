/** Safari's engine, as WebKitGTK has it. Playwright cannot drive that, so this speaks WebDriver. */

import { spawn } from "node:child_process";
import { Builder, By, until, type WebDriver } from "selenium-webdriver";
import { expect, test } from "./support/playground";
import { serveSite } from "./support/site";

async function play(driver: WebDriver, address: string) {
  const find = (path: string) => driver.wait(until.elementLocated(By.xpath(path)), 30_000);
  const button = (name: string) => find(`//button[@aria-label="${name}" or normalize-space()="${name}"]`);
  const text = (selector: string) =>
    driver.executeScript<string>("return document.querySelector(arguments[0])?.textContent", selector);
  const shows = (selector: string, words: RegExp) =>
    expect.poll(() => text(selector), { timeout: 30_000 }).toMatch(words);
  const lastRow = /Sold!.*Pat is committed to buy the book from Joe for 43/;

  await driver.get(address);
  await (await button("To the end")).click();
  await shows("tbody tr:last-child", lastRow);

  await (await button("Share")).click();
  const link = await (await find('//input[@aria-label="Link"]')).getAttribute("value");
  await driver.get(`${address}?again${new URL(link ?? "").hash}`);
  await shows(".position", /^10 \/ 10$/);

  await driver.get(`${address}?draft#example=hello`);
  await (await find('//*[contains(@class, "cm-content")]')).sendKeys("% mine\n");
  await shows(".about", /Saved/);
  await driver.navigate().refresh();
  await shows(".cm-content", /% mine/);

  await driver.executeScript("window.open = () => null");
  await (await button("Open in tabs")).click();
  await shows(".stage", /Gathering/);
  const room = await driver.getCurrentUrl();
  for (const agent of ["ann", "ben"]) {
    await driver.switchTo().newWindow("tab");
    await driver.get(`${room}&agent=${agent}`);
  }
  for (const tab of await driver.getAllWindowHandles()) {
    await driver.switchTo().window(tab);
    await shows(".stage", /Completed/);
  }
}

test("WebKit plays Table 1, a link, a draft and a room", { tag: "@full" }, async ({ address }) => {
  test.skip(process.platform !== "linux", "WebKitGTK is for Linux");
  test.setTimeout(240_000);
  // The driver cannot choose a free port, so it takes one that a server has just given up.
  const spare = await serveSite();
  spare.close();
  const server = new URL(spare.address).origin;
  const child = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${new URL(server).port}`], {
    detached: true,
    stdio: "ignore",
  });
  try {
    await expect(() => fetch(`${server}/status`)).toPass();
    const driver = await new Builder().usingServer(server).withCapabilities({ browserName: "MiniBrowser" }).build();
    await play(driver, address);
    await driver.quit();
  } finally {
    if (child.pid) process.kill(-child.pid);
  }
});
