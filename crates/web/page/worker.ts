// Runs the whole player, so that neither it nor a long decoding holds up the main thread.

import type { Browser, Part } from "./browser.js";
import { expectExtras, fetchExtras, loadExtras } from "./extras.js";
import { lock, unlock } from "./locks.js";
import { type Calls, causeOf, type Duties, type Probe, type Report, type SoundReport } from "./messages.js";
import init, { Page } from "./player.js";
import { Shelves } from "./shelves.js";
import { FileSource } from "./source.js";

/** A speaker that has not reported for so many milliseconds has been suspended. */
const SPEAKER_TIMEOUT = 300;
/** These seldom need the extras, and so do not wait for them. */
const COMMON_FILE = /\.(bin|wav)$/i;

let page: Page;
let context: OffscreenCanvasRenderingContext2D;
let scale = 1;
let timer: ReturnType<typeof setTimeout> | undefined;
let busy = 0;
let hasFailed = false;
let wouldLoseWork = false;
/** The reasons for which the player stands still. */
const halts = new Set<"hidden" | "choosing">();
/** Calls wait their turn behind the start. */
let turn: Promise<unknown> = Promise.resolve();
let speaker: { port: MessagePort; heardAt: number; report?: SoundReport } | undefined;
let lastFile: File | undefined;
const described = new Map<Part, string>();

function report(message: Report): void {
  postMessage(message);
}

function fail(cause: unknown): void {
  if (!hasFailed) report({ kind: "fail", cause: causeOf(cause) });
  hasFailed = true;
  clearTimeout(timer);
}

function liveSpeaker(): typeof speaker {
  return speaker && performance.now() - speaker.heardAt < SPEAKER_TIMEOUT ? speaker : undefined;
}

function inTurn(call: () => unknown): void {
  turn = turn.then(() => hasFailed || call()).catch(fail);
}

function reportRisk(): void {
  if (wouldLoseWork === page.would_lose_work()) return;
  wouldLoseWork = !wouldLoseWork;
  report({ kind: "risk", wouldLoseWork });
}

const browser: Browser = {
  now: () => performance.now(),
  // Swedish dates are ISO's, which the player's font can always show.
  formatDate: new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" }).format,
  log: (line) => console.info(line),
  fail,
  shelves: new Shelves(() => inTurn(() => page.lose_storage())),
  lock,
  unlock,
  stored() {
    report({ kind: "stored" });
    inTurn(reportRisk);
  },
  show(rows, top) {
    const pixels = new Uint8ClampedArray(rows.buffer, rows.byteOffset, rows.length);
    context.putImageData(new ImageData(pixels, context.canvas.width), 0, top);
  },
  play: (samples) => liveSpeaker()?.port.postMessage(samples, [samples.buffer]),
  describe(part, text) {
    if (described.get(part) !== text) report({ kind: "describe", part, text });
    described.set(part, text);
  },
  download: (name, bytes) => report({ kind: "download", file: new File([bytes], name) }),
  ask: (request, text) => report({ kind: "ask", request, text }),
};

/** A timer sets the pace, so the display's refresh rate has no say in it. */
function step(): void {
  const start = performance.now();
  timer = setTimeout(step, Math.ceil(page.step(liveSpeaker()?.report?.level)));
  reportRisk();
  busy += performance.now() - start;
}

function halt(reason: "hidden" | "choosing", isHalted: boolean): void {
  if (isHalted) {
    halts.add(reason);
    clearTimeout(timer);
    timer = undefined;
    page.lose_focus();
    page.save();
    return;
  }
  halts.delete(reason);
  if (halts.size > 0 || timer !== undefined) return;
  page.resume();
  step();
}

const duties: Duties = {
  async start(canvas, remembered) {
    const found = canvas.getContext("2d", { alpha: false });
    if (!found) throw new Error("this browser cannot draw from a worker");
    context = found;
    canvas.addEventListener("contextrestored", () => inTurn(() => page.resize(canvas.width, canvas.height, scale)));
    // What an earlier visit has stored is read by the extras. If they fail to come, the player asks again.
    const isReturning = browser.shelves.list("settings", 0).then((files) => files.length > 0 && fetchExtras());
    const [player, extras] = await Promise.all([init(), isReturning.catch(() => false)]);
    expectExtras(player);
    if (extras) await loadExtras();
    page = await Page.start(browser, remembered);
  },
  set_view(width, height, newScale) {
    Object.assign(context.canvas, { width, height });
    scale = newScale;
    page.resize(width, height, scale);
  },
  set_hidden: (isHidden) => halt("hidden", isHidden),
  set_choosing(isChoosing) {
    if (isChoosing !== halts.has("choosing")) halt("choosing", isChoosing);
  },
  connect_sound(port, rate) {
    page.set_sample_rate(rate);
    port.onmessage = ({ data }: MessageEvent<SoundReport>) => {
      speaker = { port, heardAt: performance.now(), report: data };
    };
  },
  open_file(file, isLinked) {
    lastFile = file;
    const open = (): unknown => file === lastFile && page.open(new FileSource(file), isLinked);
    if (COMMON_FILE.test(file.name)) open();
    else
      loadExtras().then(
        () => inTurn(open),
        (error: unknown) => inTurn(() => page.warn(`${file.name} was not opened: ${causeOf(error)}`)),
      );
  },
  load_extras() {
    loadExtras().catch(() => undefined);
  },
  probe(label, reply) {
    const [x, y] = page.place_of(label) ?? [];
    const place = x === undefined || y === undefined ? undefined : { x: x / scale, y: y / scale };
    const probe: Probe = { place, now: performance.now(), busy, ticks: page.ticks(), sound: speaker?.report };
    reply.postMessage(probe);
  },
};

addEventListener("message", ({ data: [name, args] }: MessageEvent<[keyof Calls, unknown[]]>) =>
  inTurn(() => {
    const callee = (name in duties ? duties : page) as Calls;
    return Reflect.apply(callee[name], callee, args);
  }),
);
addEventListener("error", (event) => fail(event.message));
