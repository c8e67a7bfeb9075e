// The main thread: it passes the user's doings to the worker, and the worker's wishes to the browser.

import type { Part, Request } from "./browser.js";
import { Clipboard } from "./clipboard.js";
import { canvas, element } from "./elements.js";
import { Files } from "./files.js";
import { followKeys } from "./keys.js";
import { linkTo } from "./links.js";
import { causeOf, type Probe, type Report, type Send } from "./messages.js";
import { keepForOffline, keepForOfflineSoon } from "./offline.js";
import { followPads } from "./pads.js";
import { followPointers } from "./pointers.js";
import { ask } from "./question.js";
import { Sound } from "./sound.js";
import { askToPersist, guardLeaving, rememberEntry, rememberedEntry } from "./tab.js";
import { Workbench } from "./workbench.js";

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
let noteRun: () => void;
const hasRun = new Promise<void>((resolve) => {
  noteRun = resolve;
});
const files = new Files(send, hasRun);
const clipboard = new Clipboard(send, canvas);
const workbench = new Workbench(send);
let wouldLoseWork = false;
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

async function edit(text: string): Promise<void> {
  const edited = await ask({ words: "Name:", verb: "Done", text });
  if (edited !== undefined) send("text", edited);
}

function describe(part: Part, text: string): void {
  element(part, HTMLElement).textContent = text;
  noteRun();
  if (part === "moves" && text) keepForOffline(send);
}

const answers: Record<Request, (text: string) => unknown> = {
  copy: (text) => clipboard.copy(text, "Copied"),
  share: async (listing) => clipboard.copy(await linkTo(listing), "Copied a link that runs this program"),
  pick: () => files.pick(),
  edit,
  remember: rememberEntry,
  "leave-link": () => files.leaveLink(),
  "side-a": (name) => files.runSideA(name),
  "full-screen": fillScreen,
  window: () => document.fullscreenElement && document.exitFullscreen(),
  workbench: (news) => workbench.hear(news),
};

worker.onerror = (event) => fail(event.message || "its worker could not be loaded");
worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
  if (report.kind === "fail") fail(report.cause);
  else if (report.kind === "download") files.download(report.file);
  else if (report.kind === "ask") answers[report.request](report.text);
  else if (report.kind === "stored") askToPersist();
  else if (report.kind === "risk") wouldLoseWork = report.wouldLoseWork;
  else describe(report.part, report.text);
  notice.hidden = !hasFailed;
};

globalThis.probe = (label) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Probe>) => resolve(data);
    send("probe", label, port2);
  });

try {
  send("start", canvas.transferControlToOffscreen(), rememberedEntry());
  resize();
  send("set_hidden", document.hidden);
  new ResizeObserver(resize).observe(canvas);
  document.addEventListener("visibilitychange", () => send("set_hidden", document.hidden));
  document.addEventListener("fullscreenchange", () => send("set_full_screen", document.fullscreenElement !== null));

  const sound = new Sound(send);
  followKeys(send, canvas);
  followPointers(send, canvas, () => scale);
  followPads(send, () => sound.wake());
  guardLeaving(send, () => wouldLoseWork);
  canvas.focus();
  void files.followLink();
  void hasRun.then(() => keepForOfflineSoon(send));
} catch (error) {
  fail(`this browser is too old (${causeOf(error)})`);
}
