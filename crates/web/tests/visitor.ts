// Someone at the page. Each test gets the site on loopback, under a path, and fails at any error in the console.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, type Download, expect, type Page } from "@playwright/test";
import type { Probe } from "../page/messages.js";
import { filesOf } from "../tools/static.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SITE = process.env.ASTROJELLO_SITE ?? join(ROOT, "target/web");
export const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const QUESTION = "HOW MANY PLAYERS?";

export class Visitor {
  /** The console's errors, which a test takes out if it expects them. */
  readonly errors: string[] = [];
  /** The hosts that the page may ask for something. */
  readonly origins: string[] = [];
  /** What its own server has been asked for, relative to the page. */
  readonly fetched: string[] = [];
  private readonly closers: (() => void)[] = [];
  url = "";

  /** `folder` is what the page's own server serves. */
  constructor(
    readonly page: Page,
    readonly folder: string,
    private readonly hasTouch: boolean,
  ) {}

  async serve(listener: RequestListener): Promise<string> {
    const server = createServer(listener).listen(0, "127.0.0.1");
    await once(server, "listening");
    this.closers.push(() => server.close().closeAllConnections());
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    this.origins.push(origin);
    return origin;
  }

  close(): void {
    for (const close of this.closers.splice(0)) close();
  }

  /** Notes a page's errors, and its requests of hosts that are not the test's. */
  watch(page: Page): void {
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("request", (request) => {
      if (!this.origins.includes(new URL(request.url()).origin)) this.errors.push(`asked for ${request.url()}`);
    });
  }

  /** The same person in another tab, which is still blank. */
  async openTab(): Promise<Visitor> {
    const page = await this.page.context().newPage();
    this.watch(page);
    return Object.assign(new Visitor(page, this.folder, this.hasTouch), { url: this.url });
  }

  /** The address of another page of the same site. */
  blankPage(): string {
    this.write("blank.html", "<link rel=icon href=data:,>");
    return new URL("/blank.html", this.url).href;
  }

  /** Opens the page, on our game. */
  async arrive(): Promise<void> {
    await this.page.goto(this.url);
    await this.see("screen-text", QUESTION);
    // Those words also go by in the listing, as it loads.
    await expect(this.page).toHaveTitle(/how many players/);
  }

  async see(id: string, text: string | RegExp): Promise<void> {
    await expect(this.page.locator(`#${id}`)).toContainText(text);
  }

  async read(id: string): Promise<string> {
    return (await this.page.locator(`#${id}`).textContent()) ?? "";
  }

  probe(label = ""): Promise<Probe> {
    return this.page.evaluate((label) => probe(label), label);
  }

  /** Lets so many sixtieths of a second pass on the player's own clock. */
  async wait(ticks: number): Promise<void> {
    await this.page.evaluate(async (ticks) => {
      const end = (await probe("")).ticks + ticks;
      while ((await probe("")).ticks < end) await new Promise((resolve) => setTimeout(resolve, 16));
    }, ticks);
  }

  async placeOf(label: string): Promise<{ x: number; y: number }> {
    await expect.poll(async () => (await this.probe(label)).place, `"${label}" is shown`).toBeDefined();
    return (await this.probe(label)).place ?? { x: 0, y: 0 };
  }

  /** Taps or clicks squares, buttons and menu rows, one after another. */
  async choose(...labels: string[]): Promise<void> {
    for (const label of labels) {
      const { x, y } = await this.placeOf(label);
      await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
      await this.wait(2);
    }
  }

  /** Plays the first move, and waits for the answer. */
  async makeAMove(square = "f4"): Promise<void> {
    await this.choose("One player");
    await this.see("status", /Your move\. You 2/);
    await this.choose(square);
    await this.see("status", /Your move\. You 3/);
  }

  write(name: string, content: string | Uint8Array): string {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  async open(name: string): Promise<void> {
    await this.page.locator("input[type=file]").setInputFiles(join(this.folder, name));
  }

  /** Does something that downloads a file, which is put in the folder. */
  async download(action: () => Promise<void>): Promise<string> {
    const [download]: [Download, unknown] = await Promise.all([this.page.waitForEvent("download"), action()]);
    await download.saveAs(join(this.folder, download.suggestedFilename()));
    return download.suggestedFilename();
  }

  /** Runs a command line in the folder. In it, `astrojello` is the desktop's binary. */
  shell(line: string): string {
    const env = { ...process.env, ROOT, ASTROJELLO_HOME: "home", PATH: `${ROOT}/target/debug:${process.env.PATH}` };
    return execFileSync("sh", ["-ec", line], { cwd: this.folder, env, encoding: "utf8", stdio: "pipe" });
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, hasTouch }, use, info) => {
    const visitor = new Visitor(page, info.outputPath(), hasTouch);
    mkdirSync(join(visitor.folder, "any"), { recursive: true });
    symlinkSync(SITE, join(visitor.folder, "any/path"));
    const answer = filesOf(visitor.folder);
    const origin = await visitor.serve((request, response) => {
      visitor.fetched.push(request.url?.replace("/any/path/", "") ?? "");
      answer(request, response);
    });
    visitor.url = `${origin}/any/path/`;
    visitor.watch(page);
    await use(visitor);
    visitor.close();
    expect(visitor.errors).toEqual([]);
    expect(await page.locator("#notice:visible").allTextContents()).toEqual([]);
  },
});
