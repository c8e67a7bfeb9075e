// Reads a file in the worker, a piece at a time.

import type { Source } from "./browser.js";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Each reading is slow to start, so it takes this many bytes. */
const PIECE = 1 << 20;

export class FileSource implements Source {
  readonly name: string;
  readonly size: number;
  private start = 0;
  private piece = new Uint8Array();

  constructor(private readonly file: File) {
    this.name = file.name;
    this.size = file.size;
  }

  read(offset: number, into: Uint8Array): number | undefined {
    if (offset >= this.size) return 0;
    if (offset < this.start || offset >= this.start + this.piece.length) {
      try {
        this.piece = new Uint8Array(new FileReaderSync().readAsArrayBuffer(this.file.slice(offset, offset + PIECE)));
        this.start = offset;
      } catch {
        return undefined;
      }
    }
    const bytes = this.piece.subarray(offset - this.start).subarray(0, into.length);
    into.set(bytes);
    return bytes.length;
  }
}
