// No work is lost, whatever is done to the tabs and to the browser's storage.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { test, type Visitor } from "./visitor.js";

type Row = { shelf: string; name: string; time: number; bytes: number[] };

/** Puts files into the database as the first release made it, and gives the keys of all that it then holds. */
function shelve(page: Page, rows: Row[] = []): Promise<string[]> {
  return page.evaluate(async (rows) => {
    const outcomeOf = <T>(request: IDBRequest<T>): Promise<T> =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const opening = indexedDB.open("astrojello", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("shelves", { keyPath: ["shelf", "name"] });
    // It stays open, as an old tab's does.
    const store = (await outcomeOf(opening)).transaction("shelves", "readwrite").objectStore("shelves");
    for (const row of rows) store.put({ ...row, bytes: Uint8Array.from(row.bytes) });
    return (await outcomeOf(store.getAllKeys())).map((key) => (key as string[]).join("/"));
  }, rows);
}

/** The library's entries, a line each. */
async function entriesOf(visitor: Visitor): Promise<string[]> {
  await visitor.choose("Menu", "Library");
  await visitor.see("menu", /^Library/);
  const lines = (await visitor.read("menu")).split("\n");
  return lines.filter((line) => /\d{4}-\d\d-\d\d \d\d:\d\d/.test(line) && !line.startsWith("Selected"));
}

test("two tabs keep a game each, and one that is never seen changes nothing", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.makeAMove();
  await visitor.see("saved", "Saved");
  const other = await visitor.openTab();
  await other.arrive();
  await other.makeAMove("c5");
  await other.see("saved", "Saved");

  await Promise.all([page.reload(), other.page.reload()]);
  await visitor.see("moves", /^f4/);
  await other.see("moves", /^c5/);
  await other.page.close();

  const unseen = await visitor.openTab();
  // Playwright keeps every tab visible.
  await unseen.page.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  const before = await shelve(page);
  await unseen.page.goto(visitor.url);
  expect((await unseen.probe()).ticks).toBe(0);
  await unseen.page.close({ runBeforeUnload: true });
  expect(await shelve(page)).toEqual(before);

  await page.keyboard.press("u");
  await visitor.see("status", /You 2/);
  expect(await entriesOf(visitor)).toHaveLength(2);
  await expect.poll(() => page.evaluate(async () => (await navigator.locks.query()).held?.length)).toBe(1);
  const third = await visitor.openTab();
  await third.page.goto(visitor.url);
  await third.see("moves", /^c5/);
});

test("what is opened or linked to is there after a reload, with no key pressed", async ({ visitor, page }) => {
  const listing = (words: string): string => `10 PRINT "${words}"\n:RETURN;RUN\n`;
  visitor.write("sent.txt", listing("SENT"));
  visitor.write("own.txt", listing("OWN"));
  visitor.shell("astrojello tape encode sent.txt -o sent.wav; astrojello tape encode own.txt -o own.wav");
  const links = {
    SENT: "?open=../../sent.wav",
    SHARED: `#listing=${deflateSync(listing("SHARED")).toString("base64url")}`,
  };
  for (const [words, link] of Object.entries(links)) {
    await page.goto("about:blank");
    await page.goto(visitor.url + link);
    await expect(page).toHaveURL(visitor.url);
    await page.reload();
    await visitor.see("screen-text", new RegExp(`^${words}`, "m"));
  }
  await visitor.open("own.wav");
  await visitor.see("screen-text", /^OWN/m);
  await page.reload();
  await visitor.see("screen-text", /^OWN/m);
});

test("side A is fetched only when it is chosen, and speaks its rules after a reload", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.choose("Menu", "Tape");
  expect(visitor.fetched.join()).not.toContain("side-a");
  await visitor.choose("Our tape's side A");
  await visitor.see("status", "hear the rules");
  await expect.poll(async () => (await shelve(page)).join()).toContain("speech/");
  await page.reload();
  await visitor.see("status", "hear the rules");
  await page.keyboard.press("Shift");
  await expect.poll(async () => (await visitor.probe()).sound?.peak).toBeLessThan(0.01);
  await visitor.choose("Play tape");
  await expect.poll(async () => (await visitor.probe()).sound?.peak).toBeGreaterThan(0.05);
});

test("full storage is said to be, holds the tab open, and is written once there is room", async ({ visitor, page }) => {
  const origin = new URL(visitor.url).origin;
  const tools = await page.context().newCDPSession(page);
  await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await visitor.arrive();
  await visitor.makeAMove();
  await visitor.see("status", "Not saved: this browser's storage is full");
  expect(await visitor.read("saved")).toBe("");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  const name = await visitor.download(() => visitor.choose("Menu", "Save elsewhere"));
  expect(visitor.shell(`astrojello run ${name} --frames 5 --text`)).toMatch(/^ *3 +3$/m);

  await tools.send("Storage.overrideQuotaForOrigin", { origin });
  await visitor.see("saved", "Saved");
  await page.reload();
  await visitor.see("moves", /^f4/);
});

test("a move that is still on its way to storage holds the tab open, until it is there", async ({ visitor, page }) => {
  await visitor.arrive();
  // A transaction that is kept busy makes every later one wait.
  const hold = await page.evaluateHandle(async () => {
    const opening = indexedDB.open("astrojello");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const store = opening.result.transaction("shelves", "readwrite").objectStore("shelves");
    const hold = { isOn: true };
    const keepBusy = (): unknown => hold.isOn && store.count().addEventListener("success", keepBusy);
    keepBusy();
    return hold;
  });
  await visitor.makeAMove();
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await hold.evaluate((it) => Object.assign(it, { isOn: false }));
  await visitor.see("saved", "Saved");

  let isAskedAgain = false;
  page.on("dialog", (dialog) => {
    isAskedAgain = true;
    void dialog.accept();
  });
  await page.reload();
  await visitor.see("moves", /^f4/);
  expect(isAskedAgain).toBe(false);
});

test("forbidden storage is said to be, and play goes on", async ({ visitor, page }) => {
  await page.route("**/shelves.js", async (route) => {
    const refusal =
      'indexedDB.open = navigator.locks.request = () => { throw new DOMException("", "SecurityError"); };';
    const response = await route.fetch();
    await route.fulfill({ response, body: refusal + (await response.text()) });
  });
  await visitor.arrive();
  await visitor.makeAMove();
  await visitor.see("status", "Not saved: this browser's storage is forbidden");
});

test("a database that the browser closes and empties gets the running entry again", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean(Object.assign(document.body.dataset, { isPersistent: true }));
  });
  await visitor.arrive();
  visitor.shell("cp $ROOT/roms/demo/demo.bin .");
  await visitor.open("demo.bin");
  await visitor.see("screen-text", "CATCH");
  await page.keyboard.press("1");
  await expect(page.locator("body")).toHaveAttribute("data-is-persistent");
  const title = await page.title();

  const tools = await page.context().newCDPSession(page);
  // By then that key has been saved, so nothing but the loss makes the player write.
  await visitor.wait(240);
  await tools.send("Storage.clearDataForOrigin", { origin: new URL(visitor.url).origin, storageTypes: "indexeddb" });
  await expect.poll(async () => (await shelve(page)).join()).toMatch(/cartridges\/.*states\//);
  await page.reload();
  await expect(page).toHaveTitle(title);
});

test("a library of 2,000 entries is listed with none of them read", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.makeAMove();
  await visitor.see("saved", "Saved");
  await page.goto(visitor.blankPage());
  await page.evaluate(async () => {
    const opening = indexedDB.open("astrojello");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("shelves", "readwrite");
    const store = transaction.objectStore("shelves");
    const found = store.get(IDBKeyRange.lowerBound(["states heads"]));
    found.onsuccess = () => {
      for (let copy = 1; copy < 2000; copy++) {
        // Whatever read one of these would call it unreadable.
        store.put({ ...found.result, shelf: "states", name: `${copy}.state`, bytes: new Uint8Array(1) });
        store.put({ ...found.result, name: `${copy}.state` });
      }
    };
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  });
  await page.goto(visitor.url);
  await visitor.see("moves", /^f4/);
  expect(await entriesOf(visitor)).toHaveLength(2000);
});

test("what the first release stored comes across, beside one of its tabs", async ({ visitor, page }) => {
  visitor.shell("mkdir old; tar -xf $ROOT/crates/web/tests/storage-v1.tar.gz -C old");
  const rows = readdirSync(join(visitor.folder, "old")).flatMap((shelf) =>
    readdirSync(join(visitor.folder, "old", shelf)).map((name) => {
      const file = join(visitor.folder, "old", shelf, name);
      return { shelf, name, time: statSync(file).mtimeMs, bytes: [...readFileSync(file)] };
    }),
  );
  const old = await visitor.openTab();
  await old.page.goto(visitor.blankPage());
  await shelve(old.page, rows);

  await page.goto(visitor.url);
  await visitor.see("moves", /^c5/);
  await visitor.choose("Menu", "Library");
  // Past the row that saves a state, and the game that is running.
  await visitor.see("menu", /running\nO-Jello tribute .*You 3, Computer 3\n/);
  for (const key of ["ArrowDown", "ArrowDown", "Enter", "Enter"]) await page.keyboard.press(key);
  await visitor.see("moves", /^f4/);
  await page.reload();
  await visitor.see("moves", /^f4/);
  expect(await shelve(page)).not.toContain("states/latest.state");
  await visitor.choose("Menu", "Options");
  await visitor.see("menu", "Volume 60");
  await page.keyboard.press("Backspace");
  await visitor.choose("Bally's built-in games");
  await expect(page).toHaveTitle(/Built-in games/);

  await visitor.choose("Menu", "Library", "Cartridge", "Rename", "Use the device's keyboard");
  await page.getByRole("textbox").fill("Loop <1>");
  await page.keyboard.press("Enter");
  await visitor.choose("Done", "Loop <1>", "Go on");
  await expect(page).toHaveTitle(/Loop <1>/);
  expect((await entriesOf(visitor)).join("\n")).toMatch(/^Loop <1>.*saved state$/m);
});
