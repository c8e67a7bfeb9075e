import { expect } from "@playwright/test";
import { Board } from "./board.js";
import { type Layout, Pad, STANDARD } from "./pad.js";
import { PHONE, test, type Visitor } from "./visitor.js";

/** Plays legal moves to the end. `play` gets no square when it must pass. */
async function playToTheEnd(visitor: Visitor, play: (square?: string) => Promise<void>): Promise<void> {
  const moves = async (): Promise<string[]> => (await visitor.read("moves")).split(" ").filter(Boolean);
  // Fast forward, or the discs' turning alone would take minutes.
  await visitor.page.keyboard.down("Tab");
  for (let played = 0; ; played += 2) {
    await visitor.page.waitForFunction(
      (played) => {
        const [status = "", moves = ""] = ["status", "moves"].map((id) => document.getElementById(id)?.textContent);
        const count = moves.split(" ").filter(Boolean).length;
        return /win|draw/.test(status) || (/^You(r move| must)/.test(status) && count === played);
      },
      played,
      { polling: 50, timeout: 90_000 },
    );
    if (/win|draw/.test(await visitor.read("status"))) break;
    await play(new Board(await moves()).legal()[0]);
  }
  await visitor.page.keyboard.up("Tab");
  await visitor.see("screen-text", "GAME OVER");
  const board = new Board(await moves());
  expect(board.legal()).toEqual([]);
  await visitor.see("status", `You ${board.count(true)}, Computer ${board.count(false)}`);
}

test("a whole game is played by pad, and is there after a reload", async ({ visitor }) => {
  const pad = new Pad(visitor, STANDARD);
  await visitor.arrive();
  await pad.plugIn();
  await pad.tap("south", "south");
  await playToTheEnd(visitor, (square) => (square ? pad.play(square) : pad.tap("south")));

  await visitor.see("saved", "Saved");
  const [moves, result] = [await visitor.read("moves"), (await visitor.read("status")).split(".")[0] ?? ""];
  await visitor.page.reload();
  await visitor.see("moves", moves);
  await visitor.see("status", result);
  await visitor.see("screen-text", "GAME OVER");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a whole game is played by touch", async ({ visitor }) => {
    await visitor.arrive();
    await visitor.choose("One player");
    await playToTheEnd(visitor, (square) => visitor.choose(square ?? "Pass"));
  });

  test("the keypad types, and a cartridge gets a stick, a trigger and a knob", async ({ visitor }) => {
    await visitor.arrive();
    await visitor.choose("Keypad", "1", "GO");
    await expect(visitor.page).toHaveTitle(/your move/);
    // It starts at once, and loops.
    visitor.write("loop.bin", Uint8Array.from([0xc3, 0x00, 0x20, ...Array(2045).fill(0)]));
    await visitor.open("loop.bin");
    for (const part of ["stick", "trigger", "knob"]) await visitor.placeOf(part);
  });
});

const BUTTONS = { south: 0, start: 9 };
const UNMAPPED: Record<string, Layout> = {
  "two axes": {
    mapping: "",
    axes: [0, 0],
    parts: { ...BUTTONS, left: [0, -1], right: [0, 1], up: [1, -1], down: [1, 1] },
  },
  "a throttle, and a hat on its last two axes": {
    mapping: "",
    axes: [0, 0, -1, 0, 0, 0],
    parts: { ...BUTTONS, left: [4, -1], right: [4, 1], up: [5, -1], down: [5, 1] },
  },
  "a hat on one axis that rests below -1": {
    mapping: "",
    axes: [...Array(9).fill(0), -9 / 7],
    parts: { ...BUTTONS, up: [9, -1], right: [9, -3 / 7], down: [9, 1 / 7], left: [9, 5 / 7] },
  },
};

for (const [name, layout] of Object.entries(UNMAPPED)) {
  test(`an unmapped pad with ${name} steers and fires`, async ({ visitor }) => {
    const pad = new Pad(visitor, layout);
    await visitor.arrive();
    await pad.plugIn();
    await pad.tap("south", "south");
    await visitor.see("status", "Your move");
    await pad.tap("up", "left", "left", "left", "down", "down", "right", "south");
    await visitor.see("moves", /^c5/);
    await pad.tap("start");
    await visitor.see("menu", "Selected: Resume");
  });
}
