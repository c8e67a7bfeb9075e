// Runs the whole player, so that neither it nor a long decoding holds up the main thread.

import type { Browser, Part } from "./browser.js";
import { type Calls, causeOf, type Duties, type Probe, type Report, type SoundReport } from "./messages.js";
import init, { Page } from "./player.js";
import { Shelves } from "./shelves.js";
import { FileSource } from "./source.js";

/** A speaker that has not reported for so many milliseconds has been suspended. */
const SPEAKER_TIMEOUT = 300;

let page: Page;
let context: OffscreenCanvasRenderingContext2D;
let scale = 1;
let timer: ReturnType<typeof setTimeout> | undefined;
let busy = 0;
let hasFailed = false;
let speaker: { port: MessagePort; heardAt: number; report?: SoundReport } | undefined;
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

function browserOn(shelves: Shelves): Browser {
  return {
    now: () => performance.now(),
    log: (line) => console.info(line),
    fail,
    list: (shelf) => shelves.list(shelf),
    date: (shelf, name) => shelves.date(shelf, name),
    read: (shelf, name) => shelves.read(shelf, name),
    write: (shelf, name, bytes) => shelves.write(shelf, name, bytes),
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
}

/** A timer sets the pace, so the display's refresh rate has no say in it. */
function step(): void {
  const start = performance.now();
  timer = setTimeout(step, Math.ceil(page.step(liveSpeaker()?.report?.level)));
  busy += performance.now() - start;
}

const duties: Duties = {
  async start(canvas) {
    const found = canvas.getContext("2d", { alpha: false });
    if (!found) throw new Error("this browser cannot draw from a worker");
    context = found;
    const [shelves] = await Promise.all([Shelves.open(), init()]);
    page = new Page(browserOn(shelves));
    shelves.onTrouble((line) => page.warn(line));
  },
  set_view(width, height, newScale) {
    Object.assign(context.canvas, { width, height });
    scale = newScale;
    page.resize(width, height, scale);
  },
  set_hidden(isHidden) {
    clearTimeout(timer);
    if (isHidden) {
      page.lose_focus();
      page.keep();
    } else {
      page.resume();
      step();
    }
  },
  connect_sound(port, rate) {
    page.set_sample_rate(rate);
    port.onmessage = ({ data }: MessageEvent<SoundReport>) => {
      speaker = { port, heardAt: performance.now(), report: data };
    };
  },
  open_file: (file, isLinked) => page.open(new FileSource(file), isLinked),
  probe(label, reply) {
    const [x, y] = page.place_of(label) ?? [];
    const place = x === undefined || y === undefined ? undefined : { x: x / scale, y: y / scale };
    const probe: Probe = { place, now: performance.now(), busy, ticks: page.ticks(), sound: speaker?.report };
    reply.postMessage(probe);
  },
};

// Calls wait their turn behind the start.
let turn: Promise<unknown> = Promise.resolve();
addEventListener("message", ({ data: [name, args] }: MessageEvent<[keyof Calls, unknown[]]>) => {
  const call = (): unknown => {
    const callee = (name in duties ? duties : page) as Calls;
    return hasFailed || Reflect.apply(callee[name], callee, args);
  };
  turn = turn.then(call).catch(fail);
});
addEventListener("error", (event) => fail(event.message));
