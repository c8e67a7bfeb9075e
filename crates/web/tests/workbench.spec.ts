import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { PHONE, QUESTION, ROOT, test } from "./visitor.js";

const GAME = readFileSync(join(ROOT, "tapes/o-jello-tribute.txt"), "utf8");
/** What a scanner made of it. */
const SLIPS: [meant: string, scanned: string][] = [
  ["if F=1gosub 50", "if F=1gosub 5O"],
  ["if PX(A+3,B)=0", "if PX<A+3,B)=0"],
  ["160 K=2", "l60 K=2"],
  ["if PX(X+3,Y)goto 280", "if PX(X+3,Y)goto 2B0"],
  ["if (N<1)+(N>2)run", "if (N<1>+(N>2)run"],
];

function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

async function openEditor(page: Page): Promise<void> {
  await button(page, "Edit the program").click();
  await expect(page.getByRole("textbox", { name: "The listing" })).toBeFocused();
}

async function pasteInstead(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

/** The editor draws only the lines that are in sight, so its text is read as a person would take it. */
async function copyAll(page: Page): Promise<string> {
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+c");
  return page.evaluate(() => navigator.clipboard.readText());
}

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a scanned listing is mended, played and shared", async ({ visitor, page, browser }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await visitor.arrive();
  await visitor.makeAMove();
  expect(fetched.filter((url) => url.includes("editor"))).toEqual([]);

  await openEditor(page);
  await pasteInstead(
    page,
    SLIPS.reduce((text, [meant, scanned]) => text.replace(meant, scanned), GAME),
  );
  for (let left = SLIPS.length; left > 0; left--) {
    await visitor.see("size", `${left} finding`);
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.press("F8");
    await page.locator(".cm-lintRange").first().hover();
    await page.locator(".cm-diagnosticAction").first().click();
    await page.mouse.move(0, 0);
  }
  await visitor.see("size", "No findings");
  expect(await copyAll(page)).toBe(GAME);

  await button(page, "Run").click();
  await expect(page).toHaveTitle(/how many players/);
  await expect(page.locator(".basic-running")).toContainText("130 CY=-12");
  await visitor.makeAMove();
  await visitor.see("values", "K=3");
  await visitor.see("values", "@(0)… 1, 1, 1, 4");

  await button(page, "Share").click();
  await visitor.see("status", "Copied a link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const profile = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const other = await profile.newPage();
  await other.goto(link);
  await expect(other).toHaveTitle(/shared.*how many players/);
  await expect(other.locator("#screen-text")).toContainText(QUESTION);
  await openEditor(other);
  expect(await copyAll(other)).toBe(GAME);
  await profile.close();
});

test("a text that was never run outlasts a reload, and another program", async ({ visitor, page }) => {
  await visitor.arrive();
  await openEditor(page);
  await pasteInstead(page, "10 .MINE\n20 ");
  await page.keyboard.type("PRI");
  await expect(page.locator(".cm-completionInfo")).toContainText("Shows text and numbers");
  await page.getByRole("option", { name: "PRINT" }).click();
  await page.keyboard.type('"é');
  await visitor.see("findings", "has no character 'é'");
  await visitor.wait(180);

  await page.reload();
  await visitor.see("screen-text", QUESTION);
  await openEditor(page);
  expect(await copyAll(page)).toBe('10 .MINE\n20 PRINT "é');

  visitor.write("other.txt", "10 PRINT 6*7\n");
  await visitor.open("other.txt");
  await visitor.choose("Reset and load it");
  await expect(page.locator(".cm-content")).toHaveText("10 PRINT 6*7");
  await visitor.choose("Menu", "Library");
  await visitor.see("menu", "MINE");
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the editor opens with the page's server gone", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.makeAMove();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    visitor.close();
    await page.reload();
    await visitor.see("moves", /^f4/);
    await openEditor(page);
    await visitor.see("size", "No findings · 1553 bytes used");
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a slip is mended with a finger, and the text becomes a tape", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.choose("Menu", "Workbench");
    await page.locator(".cm-line").first().tap();
    await pasteInstead(page, "10 A=7\n20 PRINT A*6O\n");
    await button(page, "Run").tap();
    await expect(page.locator(".basic-stopped")).toContainText("20 PRINT");
    await visitor.see("doing", "WHAT? in line 20");

    await page.locator("#findings").getByRole("button", { name: "Mend" }).tap();
    await button(page, "Run").tap();
    await visitor.see("screen-text", /^ *420$/m);
    const name = await visitor.download(() => button(page, "Save as WAV").tap());
    expect(visitor.shell(`astrojello tape list ${name}`)).toContain("20 print Amul 60");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
