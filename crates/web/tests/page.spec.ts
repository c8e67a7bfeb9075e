import { expect } from "@playwright/test";
import { test } from "./visitor.js";

type Key = Omit<KeyboardEventInit, "view">;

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
    ...["W", "Z"].map((letter) => ({ code: `Key${letter}`, key: letter.toLowerCase(), ctrlKey: true })),
    { code: "KeyR", key: "r", metaKey: true },
    { code: "ArrowLeft", altKey: true },
    { code: "Tab", shiftKey: true },
  ];
  for (const key of theirs) expect(await isLeft(key), key.code).toBe(true);
  for (const key of [{ code: "Space" }, { code: "ArrowDown", ctrlKey: true }, { code: "F1" }]) {
    expect(await isLeft(key), key.code).toBe(false);
  }
});

test("the player stands still while the chooser is open", async ({ visitor, page }) => {
  await visitor.arrive();
  const opened = page.waitForEvent("filechooser");
  await visitor.choose("Menu");
  const { x, y } = await visitor.placeOf("Open…");
  await page.mouse.click(x, y);
  const chooser = await opened;
  const { ticks } = await visitor.probe();
  await page.waitForTimeout(300);
  expect((await visitor.probe()).ticks).toBe(ticks);
  await chooser.setFiles(visitor.write("chosen.txt", "10 PRINT 40+2\n:RETURN;RUN\n"));
  await visitor.see("screen-text", "42");
});

test("a canvas that the browser has lost is drawn again", async ({ visitor, page }) => {
  await page.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${await response.text()}; globalThis.drawing = () => context;` });
  });
  await visitor.arrive();
  const [worker] = page.workers();
  await worker?.evaluate("drawing().reset(); drawing().canvas.dispatchEvent(new Event('contextrestored'))");
  await expect.poll(() => worker?.evaluate("drawing().getImageData(0, 0, 1, 1).data[0]")).toBeGreaterThan(0);
});

test("it says what it is, and has the licences", async ({ visitor, page, request }) => {
  await visitor.arrive();
  await expect(page).toHaveTitle(/astrojello/);
  await expect(page.locator("footer")).toContainText("our tribute");
  const link = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  expect(await (await request.get(visitor.url + link)).text()).toMatch(/Bitstream[\s\S]*Mozilla Public License/);
});
