import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);

/** The tests drive a server that is already running: BrowserIT starts one, and sets PENSTOCK_URL. */
export default defineConfig({
  testDir: "e2e",
  outputDir: "target/e2e",
  reporter: "list",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 45_000 },
  use: {
    baseURL: process.env.PENSTOCK_URL ?? "http://127.0.0.1:8080",
    viewport: { width: 1440, height: 900 },
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: chromium },
  },
});
