// A simulated pad, behind the Gamepad API.

import type { Visitor } from "./visitor.js";

declare global {
  var pad: { buttons: { pressed: boolean }[]; axes: number[] };
  var onPadRead: (() => void) | undefined;
}

export type Name = "up" | "down" | "left" | "right" | "south" | "start";
/** A button's number, or an axis's with the value that it takes. */
type Part = number | [number, number];

export interface Layout {
  mapping: string;
  /** The axes at rest. */
  axes: number[];
  parts: Record<Name, Part>;
}

export const STANDARD: Layout = {
  mapping: "standard",
  axes: [0, 0, 0, 0],
  parts: { up: 12, down: 13, left: 14, right: 15, south: 0, start: 9 },
};

export class Pad {
  constructor(
    private readonly visitor: Visitor,
    private readonly layout: Layout,
  ) {}

  async plugIn(): Promise<void> {
    await this.visitor.page.evaluate(({ mapping, axes }) => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
      const gamepad = { id: "Simulated pad", index: 0, connected: true, mapping, axes, buttons };
      globalThis.pad = gamepad;
      navigator.getGamepads = () => {
        queueMicrotask(() => globalThis.onPadRead?.());
        return [gamepad as unknown as Gamepad, null];
      };
      dispatchEvent(new Event("gamepadconnected"));
    }, this.layout);
    await this.visitor.wait(3);
  }

  /** Each is held for one reading, so that no delay can make it repeat. */
  async tap(...names: Name[]): Promise<void> {
    for (const name of names) {
      await this.visitor.page.evaluate(async (part) => {
        const rest = [...pad.axes];
        for (const pressed of [true, false]) {
          if (typeof part === "number") pad.buttons[part] = { pressed };
          else pad.axes[part[0]] = pressed ? part[1] : (rest[part[0]] ?? 0);
          await new Promise<void>((resolve) => {
            globalThis.onPadRead = resolve;
          });
        }
      }, this.layout.parts[name]);
      await this.visitor.wait(2);
    }
  }

  /** Steers from e4, where each turn starts, and pulls the trigger. */
  async play(square: string): Promise<void> {
    const steps = (count: number, less: Name, more: Name): Name[] =>
      Array(Math.abs(count)).fill(count < 0 ? less : more);
    const [right, down] = [square.charCodeAt(0) - "e".charCodeAt(0), Number(square[1]) - 4];
    await this.tap(...steps(right, "left", "right"), ...steps(down, "up", "down"), "south");
  }
}
