import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/site";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  fullyParallel: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: { launchOptions, viewport: { width: 1366, height: 768 } },
});
