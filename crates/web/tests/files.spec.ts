import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { QUESTION, test } from "./visitor.js";

test("a zipped worn tape with speech loads", async ({ visitor }) => {
  visitor.shell(`
    espeak-ng -w speech.wav 'Stop the tape when the program has loaded.'
    sox -R speech.wav -r 22050 -b 16 voice.wav pad 1 3
    sox -R $ROOT/tapes/o-jello-tribute.wav -r 22050 -b 16 worn.wav gain -12 speed 0.93 lowpass -1 900 tremolo 0.7 50
    sox -R voice.wav worn.wav voice.wav side.wav
    sox -R side.wav hiss.wav synth whitenoise gain -32 synth sine mix 60
    sox -R -m side.wav hiss.wav -c 2 attic.wav
    zip -1 attic.zip attic.wav`);
  await visitor.arrive();
  await visitor.open("attic.zip");
  await expect(visitor.page).toHaveTitle(/attic.*how many players/);
  await visitor.makeAMove();
});

test("a long recording shows its progress and can be cancelled", async ({ visitor }) => {
  visitor.shell("sox -R -n -r 8000 -b 8 minute.wav synth 60 pinknoise; sox minute.wav long.wav repeat 300");
  await visitor.arrive();
  await visitor.open("long.wav");
  await visitor.see("status", "Reading long.wav");
  await visitor.choose("Cancel");
  await visitor.see("status", "long.wav was not opened");
  visitor.shell("rm long.wav");
});

test("a file whose name hides its format gets the extras in the middle of its reading", async ({ visitor }) => {
  visitor.write("far.txt", '10 PRINT "FAR AWAY"\n:RETURN;RUN\n');
  visitor.shell("astrojello tape encode far.txt -o far.wav; sox far.wav -t flac hidden.wav");
  await visitor.page.goto(`${visitor.url}?open=../../hidden.wav`);
  await visitor.see("screen-text", /^FAR AWAY/m);
});

test("a listing in a Windows code page is read", async ({ visitor }) => {
  visitor.write("old.txt", Buffer.from("10 PRINT 84÷4×2\r\n:RETURN;RUN\r\n", "latin1"));
  await visitor.page.goto(`${visitor.url}?open=../../old.txt`);
  await visitor.see("screen-text", /^ *42$/m);
});

test("a bad file is refused by its name, which stays text", async ({ visitor }) => {
  const name = "<img src=x onerror=alert(1)>.wav";
  visitor.write(name, "RIFF\0\0\0\0WAVEfmt \0\x01");
  await visitor.arrive();
  await visitor.open(name);
  await visitor.see("status", `${name}: `);
  await expect(visitor.page.locator("img")).toHaveCount(0);
  await visitor.see("screen-text", QUESTION);
});

test("a dropped listing runs, takes a paste, and is saved to a tape that downloads", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["10 PRINT 40+2\n:RETURN;RUN\n"], "sum.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await visitor.see("screen-text", "42");
  await visitor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.page.evaluate(() => navigator.clipboard.writeText("PRINT 1200+34\n"));
  await visitor.page.keyboard.press("Control+v");
  await visitor.see("screen-text", "1234");
  await visitor.wait(60);
  const tape = await visitor.download(() => visitor.choose("Menu", "Save program"));
  expect(visitor.shell(`astrojello tape list ${tape}`)).toMatch(/10 ?print 40/i);
});

test("a state goes to the desktop and another comes back", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.makeAMove();
  await visitor.see("saved", "Saved");
  const name = await visitor.download(() => visitor.choose("Menu", "Library", "O-Jello tribute", "Export as a file"));
  expect(visitor.shell(`astrojello run ${name} --frames 5 --text`)).toMatch(/^ *3 +3$/m);

  visitor.write("desk.txt", '10 PRINT "FROM THE DESK"\n:RETURN;RUN\n');
  visitor.write("script", 'wait-text "FROM THE DESK"\nwait 60\nsave-state desk.state\n');
  visitor.shell("astrojello run desk.txt --script script");
  await visitor.open("desk.state");
  await visitor.see("screen-text", "FROM THE DESK");
});

test("a screenshot downloads", async ({ visitor }) => {
  await visitor.arrive();
  const name = await visitor.download(() => visitor.choose("Menu", "Options", "Screenshot"));
  expect(readFileSync(join(visitor.folder, name)).toString("latin1", 1, 4)).toBe("PNG");
});
