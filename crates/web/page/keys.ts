// The keyboard and the clipboard's text.

import type { Send } from "./messages.js";

/** Reload, full screen and the developer's tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
/** A user may bind Ctrl to a trigger, so these work while it is held. */
const WITH_CTRL = /^(Arrow|Control|Space)/;
const TYPED: Record<string, string> = { Enter: "\r", Backspace: "\b" };

function isForControl({ target }: Event): boolean {
  return target instanceof Element && target.closest("a, button, input, textarea, .bar") !== null;
}

function isShortcut(event: KeyboardEvent): boolean {
  const { altKey, ctrlKey, metaKey, key } = event;
  // AltGr types, and Windows reports it as Ctrl with Alt. So does Option on a Mac.
  const isAltTyping = event.getModifierState("AltGraph") || (altKey && /^Mac/.test(navigator.platform));
  return metaKey || ((altKey || ctrlKey) && !(isAltTyping && key.length === 1));
}

function isForBrowser(event: KeyboardEvent): boolean {
  const { code, altKey, metaKey, shiftKey } = event;
  if (isShortcut(event)) return altKey || metaKey || !WITH_CTRL.test(code);
  return BROWSER_KEYS.includes(code) || (shiftKey && ["Tab", "Insert"].includes(code));
}

export function followKeys(send: Send, canvas: HTMLCanvasElement): void {
  const held = new Set<string>();
  const release = (code: string): void => {
    held.delete(code);
    send("key_up", code);
  };
  addEventListener("keydown", (event) => {
    if (isForControl(event)) {
      if (event.key === "Escape") canvas.focus();
    } else if (isForBrowser(event)) {
      send("shortcut", "");
    } else {
      event.preventDefault();
      held.add(event.code);
      const typed = TYPED[event.key] ?? ([...event.key].length === 1 ? event.key : "");
      if (!isShortcut(event)) send("key_down", event.code, typed, event.repeat);
      else if (!event.repeat) send("shortcut", event.code);
    }
  });
  addEventListener("keyup", ({ code, key }) => {
    // A Mac tells of no other key's rising while Cmd is down.
    if (key === "Meta") held.forEach(release);
    release(code);
  });
  addEventListener("blur", () => send("lose_focus"));
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (file && !text) send("open_file", file, false);
    else send("paste", text);
  });
}
