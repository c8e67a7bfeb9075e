// Web Locks, which the browser lets go when the tab ends, however it ends.

/** Other pages of the site share the names. */
const PREFIX = "astrojello/";
/** The start waits for a lock, so an answer that never comes must not stop it. In milliseconds. */
const PATIENCE = 20_000;

/** For each lock that this tab holds, the way to let it go. */
const held = new Map<string, () => Promise<unknown>>();

/** False if any tab holds it, this one included. */
export function lock(name: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    if (!navigator.locks) throw new Error("browsers give locks only to pages from https or localhost");
    const released: Promise<unknown> = navigator.locks.request(PREFIX + name, { ifAvailable: true }, (granted) => {
      resolve(granted !== null);
      if (!granted) return undefined;
      return new Promise<void>((release) =>
        held.set(name, () => {
          release();
          return released;
        }),
      );
    });
    released.catch(reject);
    setTimeout(reject, PATIENCE, new Error("this browser's locks do not answer"));
  });
}

export async function unlock(name: string): Promise<void> {
  const release = held.get(name);
  held.delete(name);
  await release?.();
}
