// Keeps the site's files for when there is no network. It knows nothing of the library.
//
// A version's code lies in a folder of its own, which only its index.html names, so no two are ever mixed.

/** tools/stamp.ts puts these first: that folder, and every file of the site but index.html and this. */
declare const VERSION: string;
declare const FILES: string[];

const service = self as unknown as ServiceWorkerGlobalScope;
const HOME = service.registration.scope;
/** A site may have several copies of the page, and other pages with caches. */
const PREFIX = `astrojello ${HOME} `;
const CACHE = PREFIX + VERSION;
/** The kept page is opened if the network has not answered in so many milliseconds. */
const PATIENCE = 3000;

async function keepAll(): Promise<void> {
  const index = await fetch(HOME, { cache: "no-cache" });
  if (!(await index.clone().text()).includes(VERSION)) throw new Error("the site is being replaced");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.includes("/") ? "default" : "no-cache" })));
  await cache.put(HOME, index);
}

/** It is activated only when the last tab of the version before has closed. */
async function dropOtherVersions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await service.clients.claim();
}

function kept(address: string): Promise<Response | undefined> {
  return caches.match(address, { cacheName: CACHE }).catch(() => undefined);
}

async function newestPage(request: Request): Promise<Response> {
  const fetching = fetch(request);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetching.catch(() => undefined), late]);
  return fresh && fresh.status < 400 ? fresh : ((await kept(HOME)) ?? fetching);
}

service.addEventListener("install", (event) => event.waitUntil(keepAll()));
service.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  if (request.method !== "GET" || !address.startsWith(HOME)) return;
  const file = address.slice(HOME.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(file)) event.respondWith(newestPage(request));
  else if (FILES.includes(file)) event.respondWith(kept(address).then((found) => found ?? fetch(request)));
});
