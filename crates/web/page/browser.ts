// What the Rust side (src/browser.rs) asks of the worker.

export type Part = "title" | "screen-text" | "status" | "moves" | "menu";
export type Request = "copy" | "share" | "pick" | "side-a" | "full-screen" | "window";

export interface Browser {
  /** Milliseconds since any fixed moment. */
  now(): number;
  log(line: string): void;
  /** The player has stopped for good. */
  fail(cause: string): void;

  /** The names on a shelf, the newest first. */
  list(shelf: string): string[];
  date(shelf: string, name: string): string;
  read(shelf: string, name: string): Uint8Array | undefined;
  /** With no bytes, deletes. False if what is written is known not to outlast the tab. */
  write(shelf: string, name: string, bytes: Uint8Array | undefined): boolean;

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
