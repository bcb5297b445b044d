/** The benchmarks borrow the tests' runner and page, one at a time. They print figures, and no figure fails them. */

import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  projects: tests.projects?.filter((project) => project.name === "chromium"),
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: "../test-results",
  workers: 1,
  timeout: 600_000,
});
