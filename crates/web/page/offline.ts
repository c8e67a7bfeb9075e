// Has the rest of the site fetched and kept, once that cannot hold up the first move.

import type { Send } from "./messages.js";

/** Milliseconds after which someone who makes no move gets it all the same. */
const DELAY = 20_000;

let hasAsked = false;

export function keepForOffline(send: Send): void {
  if (hasAsked) return;
  hasAsked = true;
  send("load_extras");
  const register = async (): Promise<unknown> => navigator.serviceWorker.register("service-worker.js");
  // An insecure page, or a private window, may have none. All else works.
  register().catch((error: unknown) => console.info(`The page will not work offline: ${error}`));
}

export function keepForOfflineSoon(send: Send): void {
  setTimeout(keepForOffline, DELAY, send);
}
