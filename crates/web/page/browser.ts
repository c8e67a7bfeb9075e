// What the Rust side (src/browser.rs) asks of the worker.

import type { Shelves } from "./shelves.js";

export type Part = "title" | "screen-text" | "status" | "saved" | "moves" | "menu";
export type Request =
  "copy" | "share" | "pick" | "edit" | "remember" | "leave-link" | "side-a" | "full-screen" | "window" | "workbench";

export interface Browser {
  /** Milliseconds since any fixed moment. */
  now(): number;
  /** Milliseconds since 1970, in local time. */
  formatDate(date: number): string;
  log(line: string): void;
  /** The player has stopped for good. */
  fail(cause: string): void;

  readonly shelves: Shelves;
  lock(name: string): Promise<boolean>;
  unlock(name: string): Promise<void>;
  /** The player's jobs with the storage are done, well or not. */
  stored(): void;

  /** Whole rows of RGBA, which are only lent. */
  show(rows: Uint8Array<ArrayBuffer>, top: number): void;
  play(samples: Int16Array): void;
  describe(part: Part, text: string): void;

  download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  ask(request: Request, text: string): void;
}

export interface Source {
  readonly name: string;
  readonly size: number;
  /** How many bytes it gave, or undefined if the file cannot be read. */
  read(offset: number, into: Uint8Array): number | undefined;
}
