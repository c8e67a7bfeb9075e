// What the tab does so that no work is lost: it remembers its entry, and does not close on what is unsaved.

import type { Send } from "./messages.js";

/** Other pages of the site share a tab's storage. */
const ENTRY = "astrojello/entry";

let hasAskedToPersist = false;

export function rememberedEntry(): string | undefined {
  try {
    return sessionStorage.getItem(ENTRY) ?? undefined;
  } catch {
    return undefined;
  }
}

export function rememberEntry(entry: string): void {
  try {
    sessionStorage.setItem(ENTRY, entry);
  } catch {
    // A reload then goes on with the last entry that is not in use, which is most likely this one.
  }
}

/** Asks the browser not to clear the library when it is short of room. Firefox passes that on to the user. */
export function askToPersist(): void {
  if (hasAskedToPersist || navigator.userActivation?.hasBeenActive === false) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => undefined);
}

export function guardLeaving(send: Send, wouldLoseWork: () => boolean): void {
  addEventListener("beforeunload", (event) => {
    // The worker is ended with the page, and this is the earliest word of that.
    send("save");
    if (wouldLoseWork()) event.preventDefault();
  });
}
