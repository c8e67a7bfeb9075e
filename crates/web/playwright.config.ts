import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  projects: [{ name: "tests" }, { name: "figures", testMatch: "figures.ts" }],
  outputDir: "../../target/wasm/test-results",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  // The games run at the console's pace, so the tests mostly wait.
  workers: 4,
  timeout: 600_000,
  expect: { timeout: 90_000 },
  use: {
    viewport: { width: 1000, height: 640 },
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
});
