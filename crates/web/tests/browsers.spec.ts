// The main path, in the browsers that are not Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { filesOf } from "../tools/static.js";
import { firefox, webkit } from "./drivers.js";
import { ROOT, SITE } from "./visitor.js";

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`in ${name} a recording is opened, played, reloaded and shared`, async () => {
    // FLAC is among the extras.
    const recording = test.info().outputPath("attic.flac");
    execFileSync("sox", [join(ROOT, "tapes/o-jello-tribute.wav"), recording]);
    const driver = await launch();
    const server = createServer(filesOf(SITE)).listen(0, "127.0.0.1");
    await once(server, "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

    // Until the page has started, and if it stops, its notice says why.
    const textOf = (id: string): Promise<unknown> =>
      driver.evaluate(
        `(document.querySelector("#notice:not([hidden])") ?? document.getElementById("${id}")).textContent`,
      );
    const see = (id: string, text: RegExp): Promise<void> => expect.poll(() => textOf(id)).toMatch(text);
    const choose = async (label: string): Promise<void> => {
      const place = (): Promise<unknown> => driver.evaluate(`probe("${label}").then(({ place }) => place ?? null)`);
      await expect.poll(place, `"${label}" is shown`).not.toBeNull();
      const { x, y } = (await place()) as { x: number; y: number };
      await driver.click(x, y);
    };
    try {
      await driver.goto(url);
      await see("title", /how many players/);
      await driver.chooseFile(recording);
      await see("title", /attic.*how many players/);
      await choose("One player");
      await see("status", /Your move\. You 2/);
      await choose("f4");
      await see("status", /Your move\. You 3/);
      await see("saved", /Saved/);

      await driver.reload();
      await see("title", /attic/);
      await see("moves", /^f4/);

      await choose("Menu");
      await see("menu", /Share/);
      await choose("Share");
      await see("status", /Copied a link/);
      await driver.evaluate(`addEventListener("paste", (it) => { window.link = it.clipboardData.getData("text"); })`);
      await driver.paste();
      await expect.poll(() => driver.evaluate("window.link ?? ''")).toContain(`${url}#listing=`);
      await driver.goto(String(await driver.evaluate("window.link")));
      await see("title", /shared/);
    } finally {
      await driver.close();
      server.close().closeAllConnections();
    }
  });
}
