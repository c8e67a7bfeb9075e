// Gives a site its version, which comes from its content, and its service worker.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** What belongs to one version. Links and the manifest name the rest, so that stays where it is. */
const CODE = /\.(css|js|wasm)$/;

/** Moves the code into a folder that is named for the version. `serviceWorker` is that script, compiled. */
export function stamp(site: string, serviceWorker: string): void {
  const names = readdirSync(site).sort();
  const hash = createHash("sha256").update(serviceWorker);
  for (const name of names) hash.update(name).update(readFileSync(join(site, name)));
  const version = `v-${hash.digest("hex").slice(0, 12)}`;
  const placeOf = (name: string): string => (CODE.test(name) ? `${version}/${name}` : name);

  mkdirSync(join(site, version));
  for (const name of names) renameSync(join(site, name), join(site, placeOf(name)));
  const index = join(site, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replaceAll(/(?<=(?:href|src)=")[^"]+/g, placeOf));
  const files = names.filter((name) => name !== "index.html").map(placeOf);
  const facts = `const VERSION = "${version}";\nconst FILES = ${JSON.stringify(files)};\n`;
  writeFileSync(join(site, "service-worker.js"), facts + serviceWorker);
}

// node stamp.js SITE SERVICE_WORKER
const [, program, site, script] = process.argv;
if (program === fileURLToPath(import.meta.url) && site && script) stamp(site, readFileSync(script, "utf8"));
