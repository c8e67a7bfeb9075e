import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { stamp } from "../tools/stamp.js";
import { SITE, test } from "./visitor.js";

const VERSION = readdirSync(SITE).find((name) => name.startsWith("v-")) ?? "";

function isKept(page: Page): Promise<unknown> {
  return page.waitForFunction(() => navigator.serviceWorker.controller);
}

test("what is fetched for the first move is at most 1.5 MB, compressed", async ({ visitor, page }) => {
  // The page's own clock is held back, as it fetches the rest for someone who is slow to move.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(visitor.url);
  await expect(page).toHaveTitle(/how many players/);
  await page.keyboard.press("Escape");
  await visitor.see("menu", "Resume");
  await page.keyboard.press("Escape");
  await page.keyboard.type("1\n");
  await visitor.see("status", /Your move\. You 2/);
  await expect.poll(() => page.evaluate(() => sessionStorage.length), "the game is stored").toBe(1);
  // The browser fetches the first of these at the first gesture, and the others when it likes.
  const others = [`${VERSION}/speaker.js`, "icon.svg", "icon.png", "manifest.json"];
  const names = new Set([...visitor.fetched.map((name) => name || "index.html"), ...others]);
  const sizes = [...names].map((name) => gzipSync(readFileSync(join(SITE, name)), { level: 9 }).length);
  const size = sizes.reduce((sum, size) => sum + size);
  console.log(`${size} bytes with gzip`);
  expect(names).toContain(`${VERSION}/player_bg.wasm`);
  expect(names).not.toContain(`${VERSION}/extras.wasm`);
  expect(size).toBeLessThanOrEqual(1_500_000);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the page can be installed, and works with its server gone", async ({ visitor, page }) => {
    visitor.write("far.txt", '10 PRINT "FAR AWAY"\n:RETURN;RUN\n');
    visitor.shell("astrojello tape encode far.txt -o far.wav; ffmpeg -i far.wav far.mp3");
    await visitor.arrive();
    await visitor.makeAMove();
    await isKept(page);
    const tools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    expect((await tools.send("Page.getAppManifest")).errors).toEqual([]);
    visitor.close();

    await page.goto(`${visitor.url}?open=side-a.ogg`);
    await visitor.see("status", "Reading side-a.ogg");
    await page.goto(visitor.url);
    await visitor.see("moves", /^f4/);

    const bytes = [...readFileSync(join(visitor.folder, "far.mp3"))];
    await page.addInitScript((bytes) => {
      const handle = { getFile: async () => new File([Uint8Array.from(bytes)], "far.mp3") } as FileSystemFileHandle;
      Object.defineProperty(globalThis, "launchQueue", {
        value: { setConsumer: (consume: (launch: unknown) => void) => consume({ files: [handle] }) },
      });
    }, bytes);
    await page.reload();
    await visitor.see("screen-text", /^FAR AWAY/m);
  });

  test("a new version comes whole, and a tab of the old one keeps its own", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.makeAMove();
    await isKept(page);

    const site = join(visitor.folder, "any/path");
    rmSync(site);
    cpSync(SITE, site, { recursive: true });
    visitor.shell(
      `cd ${site}; mv ${VERSION}/* .; rm -r ${VERSION} service-worker.js; sed -i s,${VERSION}/,, index.html`,
    );
    appendFileSync(join(site, "style.css"), "footer { order: 7 }");
    stamp(site, readFileSync(join(SITE, "service-worker.js"), "utf8").split("\n").slice(2).join("\n"));

    const next = await visitor.openTab();
    await next.arrive();
    await expect(next.page.locator("footer")).toHaveCSS("order", "7");
    await expect
      .poll(() => next.page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
      .toBe(true);
    expect(await page.evaluate(async (name) => (await fetch(name)).ok, `${VERSION}/extras.wasm`)).toBe(true);

    // The new version takes over when the site has no tab open.
    await Promise.all([page.goto(visitor.blankPage()), next.page.close()]);
    await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.not.stringContaining(VERSION)]);
    visitor.close();
    await page.goto(visitor.url);
    await expect(page.locator("footer")).toHaveCSS("order", "7");
    await visitor.see("moves", /^f4/);
  });
});
