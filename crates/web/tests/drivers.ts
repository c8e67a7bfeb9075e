// Debian's Firefox and WebKitGTK, neither of which Playwright can drive.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";

export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** The value of an expression, once that has settled. */
  evaluate(expression: string): Promise<unknown>;
  click(x: number, y: number): Promise<unknown>;
  paste(): Promise<unknown>;
  chooseFile(path: string): Promise<unknown>;
  close(): Promise<unknown>;
}

export async function firefox(): Promise<Driver> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? execSync("command -v firefox-esr", { encoding: "utf8" }).trim(),
    extraPrefsFirefox: { "network.dns.disabled": true },
    defaultViewport: { width: 1000, height: 640 },
    timeout: 180_000,
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    async paste() {
      await page.keyboard.down("Control");
      await page.keyboard.press("v");
      await page.keyboard.up("Control");
    },
    chooseFile: async (path) => (await page.$("input[type=file]"))?.uploadFile(path),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** It speaks WebDriver, and needs a display. */
export async function webkit(): Promise<Driver> {
  const port = await freePort();
  const { pid } = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  const end = (): unknown => pid && process.kill(-pid);
  let root = `http://127.0.0.1:${port}`;
  async function post<Value>(path: string, body: object = {}): Promise<Value> {
    const response = await fetch(root + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }
  try {
    await expect(() => fetch(`${root}/status`)).toPass({ timeout: 90_000 });
    const capabilities = { alwaysMatch: { timeouts: { script: 90_000 } } };
    const { sessionId } = await post<{ sessionId: string }>("/session", { capabilities });
    root += `/session/${sessionId}`;
  } catch (error) {
    end();
    throw error;
  }
  const act = (type: string, actions: object[]): Promise<unknown> =>
    post("/actions", { actions: [{ type, id: type, actions }] });
  const CONTROL = "\uE009";
  return {
    goto: (url) => post("/url", { url }),
    reload: () => post("/refresh"),
    evaluate: (expression) => post("/execute/sync", { script: `return ${expression}`, args: [] }),
    click: (x, y) =>
      act("pointer", [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        ...["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 })),
      ]),
    paste: () =>
      act(
        "key",
        ["keyDown", "keyUp"].flatMap((type) => [CONTROL, "v"].map((value) => ({ type, value }))),
      ),
    async chooseFile(text) {
      const input = await post<object>("/element", { using: "css selector", value: "input[type=file]" });
      await post(`/element/${Object.values(input)[0]}/value`, { text });
    },
    close: () => fetch(root, { method: "DELETE" }).finally(end),
  };
}
