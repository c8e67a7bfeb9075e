import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { QUESTION, test } from "./visitor.js";

const LISTING = '10 PRINT "FROM A LINK"\n:RETURN;RUN\n';

test("Share gives a link that runs the program in memory", async ({ visitor, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.arrive();
  visitor.write("mine.txt", LISTING);
  await visitor.open("mine.txt");
  await visitor.see("screen-text", /^FROM A LINK/m);
  await page.keyboard.type("20 print 6*7\n");
  await visitor.see("screen-text", /20 PRINT 6.7\s+>/);
  await visitor.choose("Menu", "Share");
  await visitor.see("status", "Copied a link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toContain(`${visitor.url}#listing=`);

  await page.goto("about:blank");
  await page.goto(link);
  await expect(page).toHaveTitle(/shared/);
  await visitor.see("screen-text", /^FROM A LINK\s+42/m);
});

test("a listing that is cut short or too large is named as that", async ({ visitor, page }) => {
  const linkTo = (text: string): string => `${visitor.url}#listing=${deflateSync(text).toString("base64url")}`;
  await page.goto(linkTo(LISTING).slice(0, -8));
  await visitor.see("status", "cut short or damaged");
  await page.goto(linkTo("1".repeat(2 << 20)));
  await visitor.see("status", "larger than 1 MiB");
});

test("?open= asks before it loads a tape from another site, and then leaves the address", async ({ visitor, page }) => {
  visitor.write("tape.txt", LISTING);
  const wav = Buffer.from(visitor.shell("astrojello tape encode tape.txt -o tape.wav; base64 tape.wav"), "base64");
  let requests = 0;
  const archive = await visitor.serve((_, response) => {
    requests++;
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(wav);
  });
  const link = `${visitor.url}?open=${encodeURIComponent(`${archive}/tapes/side%20one.wav`)}`;
  await page.goto(link);
  await expect(page.getByRole("dialog")).toContainText(`another site, ${new URL(archive).host}: side one.wav`);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await visitor.see("status", "side one.wav was not fetched");
  expect([requests, page.url()]).toEqual([0, visitor.url]);

  await page.goto(link);
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await visitor.see("screen-text", /^FROM A LINK/m);
  await expect(page).toHaveTitle(/side one\.wav/);
  await expect(page).toHaveURL(visitor.url);
});

test("a fetch that fails names its cause", async ({ visitor, page }) => {
  const archive = await visitor.serve(({ url }, response) => {
    if (url !== "/closed.wav") response.setHeader("Access-Control-Allow-Origin", "*");
    if (url === "/huge.wav") response.writeHead(200, { "Content-Length": 2 ** 31 }).write("RIFF");
    else if (url === "/slow.wav") response.write("RIFF");
    else response.writeHead(url === "/gone.wav" ? 404 : 200).end();
  });
  const causes: [string, string | RegExp][] = [
    [`${archive}/gone.wav`, /gone\.wav was not fetched: .* answers 404/],
    [`${archive}/huge.wav`, "huge.wav was not fetched: it is larger than 1024 MiB"],
    [`${archive}/closed.wav`, /closed\.wav was not fetched: .*CORS/],
    ["data:,10 PRINT", "not an http or https address"],
  ];
  const follow = async (address: string): Promise<void> => {
    await page.goto(`${visitor.url}?open=${address}`);
    if (address.startsWith(archive)) await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  };
  for (const [address, cause] of causes) {
    await follow(address);
    await visitor.see("status", cause);
  }
  await follow(`${archive}/slow.wav`);
  await page.getByRole("button", { name: "Cancel" }).click();
  await visitor.see("status", "slow.wav was not fetched: it was cancelled");
  await visitor.see("screen-text", QUESTION);
  // Chromium logs a failed request whatever the page does.
  expect(visitor.errors.splice(0).filter((error) => !/404|CORS|ERR_FAILED/.test(error))).toEqual([]);
});
