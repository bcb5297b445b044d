import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  fullyParallel: true,
  workers: "100%",
  reporter: "list",
  // `scripts/test --full` sets this.
  grepInvert: process.env.COLLOQUY_FULL ? undefined : /@full/,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  // The service worker would fetch the whole site in every test. Its own tests allow it.
  use: { viewport: { width: 1366, height: 768 }, serviceWorkers: "block" },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: process.env.CHROMIUM } } },
    {
      name: "firefox",
      testMatch: ["links.spec.ts", "drafts.spec.ts", "room-auction.spec.ts"],
      // This channel drives an ordinary Firefox. Playwright is pinned, as 1.65 sends a command that Firefox ESR lacks.
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: process.env.FIREFOX } },
    },
  ],
});
