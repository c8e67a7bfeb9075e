// The main thread: it passes the user's doings to the worker, and the worker's wishes to the browser.

import type { Request } from "./browser.js";
import { canvas, element } from "./elements.js";
import { Files } from "./files.js";
import { followKeys } from "./keys.js";
import { causeOf, type Probe, type Report, type Send } from "./messages.js";
import { followPads } from "./pads.js";
import { followPointers } from "./pointers.js";
import { Sound } from "./sound.js";

declare global {
  /** For the tests and the figures. */
  var probe: (label: string) => Promise<Probe>;
}

/** The player draws every pixel itself, so a larger canvas than this is left to the browser to enlarge. */
const MOST_PIXELS = 1920 * 1200;
const LARGEST_SCALE = 2;

const notice = element("notice", HTMLElement);
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const send: Send = (name, ...args) => {
  const isMoved = (arg: unknown): arg is Transferable => arg instanceof MessagePort || arg instanceof OffscreenCanvas;
  worker.postMessage([name, args], (args as unknown[]).filter(isMoved));
};
const files = new Files(send);
let scale = 1;
let hasFailed = false;

function fail(cause: string): void {
  if (hasFailed) return;
  hasFailed = true;
  notice.textContent = `astrojello has stopped: ${cause}. Reload the page to try again.`;
  notice.hidden = false;
}

function resize(): void {
  const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
  scale = Math.min(devicePixelRatio, LARGEST_SCALE, Math.sqrt(MOST_PIXELS / (width * height)));
  send("set_view", Math.ceil(width * scale), Math.ceil(height * scale), scale);
}

async function fillScreen(): Promise<void> {
  try {
    await element("stage", HTMLElement).requestFullscreen();
  } catch {
    send("set_full_screen", false);
    send("note", "The browser does not allow full screen now");
  }
}

const answers: Record<Request, (text: string) => unknown> = {
  copy: (text) => files.copy(text, "Copied"),
  share: (listing) => files.share(listing),
  pick: () => files.pick(),
  "side-a": (name) => files.runSideA(name),
  "full-screen": fillScreen,
  window: () => document.fullscreenElement && document.exitFullscreen(),
};

worker.onerror = (event) => fail(event.message || "its worker could not be loaded");
worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
  if (report.kind === "fail") fail(report.cause);
  else if (report.kind === "download") files.download(report.file);
  else if (report.kind === "ask") answers[report.request](report.text);
  else element(report.part, HTMLElement).textContent = report.text;
  notice.hidden = !hasFailed;
};

globalThis.probe = (label) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Probe>) => resolve(data);
    send("probe", label, port2);
  });

try {
  send("start", canvas.transferControlToOffscreen());
  resize();
  send("set_hidden", document.hidden);
  new ResizeObserver(resize).observe(canvas);
  document.addEventListener("visibilitychange", () => send("set_hidden", document.hidden));
  document.addEventListener("fullscreenchange", () => send("set_full_screen", document.fullscreenElement !== null));

  const sound = new Sound(send);
  followKeys(send, canvas);
  followPointers(send, canvas, () => scale);
  followPads(send, () => sound.wake());
  canvas.focus();
  void files.followLink();
} catch (error) {
  fail(`this browser is too old (${causeOf(error)})`);
}
