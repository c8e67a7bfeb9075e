// The page's figures in docs/figures.md: npx playwright test --project figures --workers 1

import { spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { PHONE, test, type Visitor } from "./visitor.js";

test("the question", async ({ browser, visitor }) => {
  const times: number[] = [];
  for (let run = 0; run < 5; run++) {
    const page = await browser.newPage();
    await page.goto(visitor.url, { waitUntil: "commit" });
    // The screen shows the words earlier, as the listing goes by.
    const isAsked = (): unknown => document.title.includes("how many players") && performance.now();
    times.push(Math.round(Number(await (await page.waitForFunction(isAsked)).jsonValue())));
    await page.context().close();
  }
  console.log(`the question after ${times.join(", ")} ms`);
});

test("the editor's Run", async ({ page, visitor }) => {
  await visitor.arrive();
  await page.getByRole("button", { name: "Edit the program" }).click();
  const times: number[] = [];
  for (let run = 0; run < 5; run++) {
    await page.locator(".cm-content").click();
    await page.keyboard.press("ControlOrMeta+End");
    // Each run's game first sets Z to another number.
    await page.keyboard.press("ArrowUp");
    await page.keyboard.insertText(`3 Z=${run + 1};GOTO 100\n`);
    await visitor.wait(60);
    const time = await page.evaluate(
      async (sign) => {
        const start = performance.now();
        document.querySelector<HTMLElement>("[data-work=run]")?.click();
        while (!document.getElementById("values")?.textContent?.includes(sign))
          await new Promise((go) => setTimeout(go));
        return performance.now() - start;
      },
      `Z=${run + 1}`,
    );
    times.push(Math.round(time));
  }
  console.log(`running after ${times.join(", ")} ms`);
});

/** Twenty seconds of the player's turn, with the cursor flashing and moving. */
async function measure(visitor: Visitor, label: string): Promise<void> {
  await visitor.wait(60);
  const before = await visitor.probe();
  for (let second = 0; second < 20; second++) {
    await visitor.page.keyboard.press(second % 2 ? "ArrowLeft" : "ArrowRight");
    await visitor.page.waitForTimeout(1000);
  }
  const after = await visitor.probe();
  const time = after.now - before.now;
  const rate = ((1000 * (after.ticks - before.ticks)) / time).toFixed(2);
  const busy = ((100 * (after.busy - before.busy)) / time).toFixed(1);
  const underruns = (after.sound?.underruns ?? 0) - (before.sound?.underruns ?? 0);
  const level = after.sound?.level.toFixed(2);
  console.log(`${label}: ${rate} frames/s, worker busy ${busy}%, ${underruns} underruns, queue at ${level}`);
}

/** Stops the processes that it is given for 6 ms of every 8, and lets them go when its input ends. */
const BRAKE = `
  const signal = (name) => process.argv.slice(1).forEach((id) => process.kill(Number(id), name));
  const sleep = (time) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, time);
  const cycle = () => { signal("SIGSTOP"); sleep(6); signal("SIGCONT"); sleep(2); setImmediate(cycle); };
  process.stdin.on("end", () => process.exit()).resume();
  cycle();`;

for (const [name, device] of Object.entries({ phone: PHONE, desktop: { viewport: { width: 1920, height: 1080 } } })) {
  test.describe(name, () => {
    test.use(device);

    test("the speed", async ({ browser, context, page, visitor }) => {
      await visitor.arrive();
      await visitor.makeAMove();
      await measure(visitor, name);

      const tools = await context.newCDPSession(page);
      await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      await measure(visitor, `${name}, Chromium's 4x throttle`);
      await tools.send("Emulation.setCPUThrottlingRate", { rate: 1 });

      // That throttle spares workers, so this browser's renderers are also slowed from outside.
      const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
      const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => String(id));
      const brake = spawn(process.execPath, ["-e", BRAKE, ...renderers]);
      try {
        await measure(visitor, `${name}, stopped three quarters of the time`);
        expect(brake.exitCode).toBeNull();
      } finally {
        brake.stdin.end();
      }
    });
  });
}

test("a 45-minute stereo side", async ({ visitor, page }) => {
  visitor.shell(`
    sox -R -n -r 44100 -b 16 -c 2 minute.wav synth 60 pinknoise gain -30
    sox -R $ROOT/tapes/o-jello-tribute.wav -r 44100 -b 16 -c 2 game.wav gain -6
    sox $(yes minute.wav | head -n 44) game.wav side.wav`);
  await visitor.arrive();
  const start = Date.now();
  await visitor.open("side.wav");
  await expect(page).toHaveTitle(/side\.wav.*how many/, { timeout: 500_000 });
  console.log(`${visitor.shell("wc -c < side.wav; rm *.wav").trim()} bytes in ${(Date.now() - start) / 1000} s`);
});

test("the strongest opponent's turns", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.choose("Other opponents", "Master", "Watch it play", "Master");
  // Until its disc shows, so the cursor's journey counts too.
  const times = await page.evaluate(async () => {
    const status = (): string => document.getElementById("status")?.textContent ?? "";
    const times: number[] = [];
    let start: number | undefined;
    while (!/wins|draw/.test(status())) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (status().includes("thinking")) start ??= performance.now();
      else if (start !== undefined) {
        times.push(Math.round(performance.now() - start));
        start = undefined;
      }
    }
    return times;
  });
  console.log(`${times.length} turns, in ms: ${times.join(" ")}`);
});
