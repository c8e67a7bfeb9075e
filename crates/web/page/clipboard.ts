// Puts text on the clipboard when the player asks, which is a moment after the user did.

import { element } from "./elements.js";
import type { Send } from "./messages.js";
import { ask } from "./question.js";

/** WebKit takes a copy only in a gesture's own handler, though its text may come later. */
const MUST_PROMISE = navigator.vendor.startsWith("Apple");
/** Milliseconds for which the player's text is waited for. */
const PATIENCE = 30_000;

export class Clipboard {
  /** Fulfils the copy that was promised at the last gesture. */
  private fulfil: ((text: string) => Promise<void>) | undefined;

  constructor(
    private readonly send: Send,
    canvas: HTMLCanvasElement,
  ) {
    if (!MUST_PROMISE || !navigator.clipboard) return;
    const menu = element("menu", HTMLElement);
    canvas.addEventListener("pointerup", () => menu.textContent && this.promise());
    canvas.addEventListener("keydown", ({ key }) => menu.textContent && ["Enter", " "].includes(key) && this.promise());
  }

  /** If the clipboard refuses, the text is shown, with a button whose press it cannot refuse. */
  async copy(text: string, news: string): Promise<void> {
    try {
      await (this.fulfil?.(text) ?? navigator.clipboard.writeText(text));
      this.send("note", news);
    } catch {
      // A page that is not secure has no clipboard, and there the user copies from the field.
      const answer = await ask({ words: "Copy this:", verb: navigator.clipboard ? "Copy" : "Done", text });
      if (answer !== undefined && navigator.clipboard) await this.copy(text, news);
    }
  }

  /** Any choice in a menu may be a copy. A promise that is broken leaves the clipboard as it was. */
  private promise(): void {
    let give: (text: Blob) => void;
    const promised = new Promise<Blob>((resolve, reject) => {
      give = resolve;
      setTimeout(() => {
        if (this.fulfil === fulfil) this.fulfil = undefined;
        reject(new Error("nothing was copied"));
      }, PATIENCE);
    });
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": promised })]);
    void Promise.allSettled([promised, written]);
    const fulfil = (text: string): Promise<void> => {
      this.fulfil = undefined;
      give(new Blob([text], { type: "text/plain" }));
      return written;
    };
    this.fulfil = fulfil;
  }
}
