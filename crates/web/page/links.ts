// The two kinds of link: a listing in the fragment, and a file to fetch.

import { causeOf } from "./messages.js";

const MIB = 1 << 20;
/** A 45-minute stereo side at a CD's quality is 454 MiB. */
const LARGEST_FETCH = 1024 * MIB;
const LARGEST_LISTING = MIB;
/** A server that sends nothing for so many seconds is given up. */
const PATIENCE = 30;
/** What has arrived is handed to the browser, which may put it on disk, in lots of this size. */
const LOT = 16 * MIB;

export const LISTING = "#listing=";

function tooLarge(limit: number): Error {
  return new Error(`it is larger than ${limit / MIB} MiB`);
}

async function collect(stream: ReadableStream<BufferSource>, limit: number, onBytes?: (count: number) => void) {
  const reader = stream.getReader();
  const lots: Blob[] = [];
  let lot: BufferSource[] = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.byteLength;
    if (size > limit) {
      await reader.cancel();
      throw tooLarge(limit);
    }
    lot.push(piece.value);
    if (size > (lots.length + 1) * LOT) {
      lots.push(new Blob(lot));
      lot = [];
    }
    onBytes?.(size);
  }
  return new Blob([...lots, ...lot]);
}

/** A link to this page that runs the listing: zlib, then base64url. */
export async function linkTo(listing: string): Promise<string> {
  const packed = new Blob([listing]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.origin + location.pathname + LISTING + text;
}

export async function listingIn(fragment: string): Promise<File> {
  try {
    const base64 = fragment.slice(LISTING.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new File([await collect(text, LARGEST_LISTING)], "shared.txt");
  } catch (error) {
    const isDamaged = error instanceof TypeError || error instanceof DOMException;
    throw new Error(`The link's listing cannot be read: ${isDamaged ? "it is cut short or damaged" : causeOf(error)}`);
  }
}

/** What `?open=` names, which may be relative to the page. */
export function urlOf(address: string): URL {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error("The link's ?open= is not an http or https address");
  return url;
}

export function nameIn(url: URL): string {
  const name = url.pathname.split("/").findLast(Boolean) ?? url.host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** `onProgress` gets the file's name, and the share that has come if the server says how much will. */
export async function fetchFile(
  url: URL,
  cancel: AbortSignal,
  onProgress: (name: string, share?: number) => void,
): Promise<File> {
  const name = nameIn(url);
  const stop = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const progress = (share?: number): void => {
    clearTimeout(timer);
    timer = setTimeout(
      () => stop.abort(new Error(`${url.host} sent nothing for ${PATIENCE} seconds`)),
      PATIENCE * 1000,
    );
    onProgress(name, share);
  };
  const signal = AbortSignal.any([cancel, stop.signal]);
  // The browser does not say which it was.
  let trouble = `${url.host} cannot be reached, or does not let other sites read its files (CORS)`;
  if (location.protocol === "https:" && url.protocol === "http:") trouble = "an https page may not fetch from http";
  try {
    progress();
    const response = await fetch(url, { signal, credentials: "omit", referrerPolicy: "no-referrer" });
    if (!response.ok || !response.body)
      throw new Error(`${url.host} answers ${response.status} ${response.statusText}`);
    const size = Number(response.headers.get("Content-Length"));
    if (size > LARGEST_FETCH) throw tooLarge(LARGEST_FETCH);
    trouble = `the connection to ${url.host} broke`;
    const body = await collect(response.body, LARGEST_FETCH, (count) => progress(size ? count / size : undefined));
    return new File([body], name);
  } catch (error) {
    const cause = error instanceof TypeError ? trouble : causeOf(signal.aborted ? signal.reason : error);
    throw new Error(`${name} was not fetched: ${cause}`);
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}
