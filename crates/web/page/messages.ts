// What the main thread and the worker say to each other.

import type { Part, Request } from "./browser.js";
import type { Page } from "./player.js";

/** For the tests and the figures. */
export interface Probe {
  /** Where the thing that was asked for is, in CSS pixels of the canvas. */
  place: { x: number; y: number } | undefined;
  /** The worker's clock, and how much of it has been spent in the player, in milliseconds. */
  now: number;
  busy: number;
  ticks: number;
  sound: SoundReport | undefined;
}

export interface SoundReport {
  /** The queue's length, as a multiple of its target. */
  level: number;
  underruns: number;
  /** The loudest sample so far, from 0 to 1. */
  peak: number;
}

/** The worker's own duties. */
export interface Duties {
  start(canvas: OffscreenCanvas, remembered: string | undefined): void;
  set_view(width: number, height: number, scale: number): void;
  set_hidden(isHidden: boolean): void;
  /** The file chooser is open, or is not. */
  set_choosing(isChoosing: boolean): void;
  connect_sound(port: MessagePort, rate: number): void;
  open_file(file: File, isLinked: boolean): void;
  load_extras(): void;
  probe(label: string, reply: MessagePort): void;
}

/** The main thread may call those, and the player's methods. */
export type Calls = Duties & Omit<Page, symbol>;

export type Send = <Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) => void;

export type Report =
  | { kind: "describe"; part: Part; text: string }
  | { kind: "ask"; request: Request; text: string }
  | { kind: "download"; file: File }
  | { kind: "stored" }
  | { kind: "risk"; wouldLoseWork: boolean }
  | { kind: "fail"; cause: string };

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
