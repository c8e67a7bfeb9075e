import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { SITE, test } from "./visitor.js";

type Key = Omit<KeyboardEventInit, "view">;

test("the game, the settings and the states outlast a reload", async ({ visitor, page }) => {
  await visitor.arrive();
  await page.keyboard.type("1\n");
  await visitor.see("status", "Your move");
  for (const key of ["ArrowRight", "Space", "PageDown"]) await page.keyboard.press(key);
  await visitor.see("status", /Your move\. You 3/);
  await page.keyboard.press("F6");
  await visitor.see("status", "Saved");
  const moves = await visitor.read("moves");

  await page.reload();
  await visitor.see("status", /Your move\. You 3/);
  await visitor.see("moves", moves);
  await visitor.choose("Menu", "Options");
  await visitor.see("menu", "Volume ‹ 60");
  await page.keyboard.press("Backspace");
  await visitor.choose("Save states");
  await visitor.see("menu", "o-jello-tribute-001.state");
});

test("full storage gets one line, and play goes on", async ({ visitor, page, context }) => {
  const origin = new URL(visitor.url).origin;
  await (await context.newCDPSession(page)).send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto(visitor.url);
  await visitor.see("status", "storage is full");
  await visitor.makeAMove();
  await page.keyboard.press("F6");
  await visitor.see("status", "until this tab is closed");
});

test("forbidden storage gets one line, and play goes on", async ({ visitor, page }) => {
  await page.route("**/shelves.js", async (route) => {
    const refusal = 'indexedDB.open = () => { throw new DOMException("no", "SecurityError"); };';
    const response = await route.fetch();
    await route.fulfill({ response, body: refusal + (await response.text()) });
  });
  await page.goto(visitor.url);
  await visitor.see("status", "storage is forbidden");
  await visitor.makeAMove();
});

test("sound starts at the first gesture, and a hidden tab pauses", async ({ visitor, page }) => {
  await visitor.arrive();
  expect((await visitor.probe()).sound).toBeUndefined();
  await visitor.makeAMove();
  expect((await visitor.probe()).sound?.peak).toBeGreaterThan(0.01);

  // Playwright keeps every tab visible.
  const setHidden = (value: boolean): Promise<boolean> =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      return document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  const { ticks } = await visitor.probe();
  await page.waitForTimeout(500);
  expect((await visitor.probe()).ticks).toBe(ticks);
  await setHidden(false);
  await visitor.wait(10);
});

test("the browser keeps its own keys", async ({ visitor, page }) => {
  await visitor.arrive();
  const isLeft = (init: Key): Promise<boolean> =>
    page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", { ...init, cancelable: true })), init);
  const theirs: Key[] = [
    ...["F5", "F11", "F12"].map((code) => ({ code })),
    { code: "KeyL", key: "l", ctrlKey: true },
    { code: "KeyR", key: "r", metaKey: true },
    { code: "ArrowLeft", altKey: true },
    { code: "Tab", shiftKey: true },
  ];
  for (const key of theirs) expect(await isLeft(key), key.code).toBe(true);
  for (const key of [{ code: "Space" }, { code: "ArrowDown", ctrlKey: true }, { code: "F1" }]) {
    expect(await isLeft(key), key.code).toBe(false);
  }
});

test("all that the first move can need is at most 1.5 MB, compressed", () => {
  const names = readdirSync(SITE).filter((name) => !["side-a.ogg", "licences.txt"].includes(name));
  const size = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name)), { level: 9 }).length, 0);
  console.log(`${size} bytes with gzip`);
  expect(size).toBeLessThanOrEqual(1_500_000);
});

test("it says what it is, and has the licences", async ({ visitor, page, request }) => {
  await visitor.arrive();
  await expect(page).toHaveTitle(/astrojello/);
  await expect(page.locator("footer")).toContainText("our tribute");
  const link = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  expect(await (await request.get(visitor.url + link)).text()).toMatch(/Bitstream[\s\S]*Mozilla Public License/);
});
