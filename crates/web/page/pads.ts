// Gamepads. Their parts go by their names in the settings file.

import type { Send } from "./messages.js";

type Parts = Map<string, number>;

/** In milliseconds. The Gamepad API has no events for buttons. */
const POLL_INTERVAL = 8;
/** A stick at rest trembles by less than this. */
const TREMOR = 0.1;
/** The standard layout, whose first ten are also the order of most pads that the browser does not know. */
const BUTTONS = [
  ...["South", "East", "West", "North", "LeftTrigger", "RightTrigger", "LeftTrigger2", "RightTrigger2"],
  ...["Select", "Start", "LeftThumb", "RightThumb", "DPadUp", "DPadDown", "DPadLeft", "DPadRight", "Mode"],
];
const UNMAPPED_BUTTONS = BUTTONS.slice(0, 10);
/** On Windows and macOS a hat is this one axis, which goes from -1 to 1 clockwise from up. */
const HAT_AXIS = 9;

/** Right and down are positive. `centred` holds the axes that have been seen at rest, as a throttle seldom is. */
function hatOf({ axes }: Gamepad, centred: Set<number>): [number, number] {
  if (axes.length === HAT_AXIS + 1) {
    // At rest it is beyond 1 or -1, or at 0 until it has been touched; neither is one of the eight ways.
    const way = ((axes[HAT_AXIS] ?? 0) + 1) * 3.5;
    const isPointing = way > -0.1 && way < 7.1 && Math.abs(way - Math.round(way)) < 0.1;
    return isPointing ? [Math.sin((way * Math.PI) / 4), -Math.cos((way * Math.PI) / 4)] : [0, 0];
  }
  // Elsewhere it is the last two.
  const lean = (index: number): number => {
    const value = axes[index] ?? 0;
    if (Math.abs(value) < TREMOR) centred.add(index);
    return centred.has(index) ? value : 0;
  };
  return axes.length < 4 ? [0, 0] : [lean(axes.length - 2), lean(axes.length - 1)];
}

function partsOf(pad: Gamepad, centred: Set<number>): Parts {
  const parts: Parts = new Map();
  const press = (name: string, isDown: boolean): unknown => parts.set(name, parts.get(name) || Number(isDown));
  const lean = (name: string, value = 0): unknown => parts.set(name, Math.abs(value) < TREMOR ? 0 : value);
  const isStandard = pad.mapping === "standard";
  for (const [index, button] of pad.buttons.entries()) {
    press((isStandard ? BUTTONS : UNMAPPED_BUTTONS)[index] ?? "C", button.pressed);
  }
  lean("LeftStickX", pad.axes[0]);
  lean("LeftStickY", -(pad.axes[1] ?? 0));
  if (isStandard) {
    lean("RightStickX", pad.axes[2]);
  } else {
    const [x, y] = hatOf(pad, centred);
    press("DPadLeft", x < -0.5);
    press("DPadRight", x > 0.5);
    press("DPadUp", y < -0.5);
    press("DPadDown", y > 0.5);
  }
  return parts;
}

/** `onPress` is called whenever a button goes down. */
export function followPads(send: Send, onPress: () => void): void {
  const known = new Map<number, { parts: Parts; centred: Set<number> }>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const poll = (): void => {
    clearTimeout(timer);
    const pads = navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
    for (const index of known.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      known.delete(index);
      send("pad", index, undefined);
    }
    for (const pad of pads) {
      const before = known.get(pad.index);
      const centred = before?.centred ?? new Set();
      const parts = partsOf(pad, centred);
      known.set(pad.index, { parts, centred });
      // A browser reveals a pad at its first press, which was meant for no more than that.
      if (!before) send("pad", pad.index, pad.id);
      for (const [name, value] of parts) {
        if (before && value !== before.parts.get(name)) send("pad_part", pad.index, name, value);
      }
      if (pad.buttons.some((button) => button.pressed)) onPress();
    }
    if (pads.length > 0) timer = setTimeout(poll, POLL_INTERVAL);
  };

  try {
    poll();
    addEventListener("gamepadconnected", poll);
  } catch {
    // A page that is not secure, or is framed without leave, gets no pads. All else works.
  }
}
