// The player's files, in IndexedDB. A folder is a *shelf* there.

import { causeOf } from "./messages.js";

// Any other name or version would have to wait for the tabs of an earlier release to close.
const NAME = "astrojello";
const VERSION = 1;
const STORE = "shelves";
/** A browser may never answer, as some do not when storage is forbidden. In milliseconds. */
const PATIENCE = 20_000;
const SILENCE = "it does not answer";
/**
 * If a worker ends just after a `commit()`, WebKit neither finishes that transaction nor aborts it, and the store
 * stays locked after a reload. Chromium names itself as version 537.36 for ever.
 */
const IS_WEBKIT = /AppleWebKit\/(?!537\.36)/.test(navigator.userAgent);

export interface Shelved {
  shelf: string;
  name: string;
  /** When it was written, in milliseconds since 1970. */
  time: number;
  bytes: Uint8Array;
}

/** The shelf with the first bytes of another's files, so that listing reads none whole. */
function headsOf(shelf: string): string {
  return `${shelf} heads`;
}

function allOn(shelf: string): IDBKeyRange {
  // An array sorts after every string.
  return IDBKeyRange.bound([shelf], [shelf, []]);
}

function inPlainWords(error: unknown): Error {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return new Error("this browser's storage is full");
  if (name === "SecurityError") return new Error("this browser's storage is forbidden");
  return new Error(`this browser's storage has failed (${causeOf(error)})`);
}

export class Shelves {
  /** The connection, and the time that it has to open. */
  private opening: [Promise<IDBDatabase>, Promise<never>] | undefined;

  /** `onLoss` is called when the browser has closed the database, which it may have emptied. */
  constructor(private readonly onLoss: () => void) {}

  /** Each file has only its first `head` bytes. */
  async list(shelf: string, head: number): Promise<Shelved[]> {
    const [keys, heads] = await this.transact("readonly", (store): [IDBRequest, IDBRequest<Shelved[]>] => [
      store.getAllKeys(allOn(shelf)),
      store.getAll(allOn(headsOf(shelf))),
    ]);
    const known = new Map(heads.result.map((file) => [file.name, file]));
    const files: Shelved[] = [];
    for (const [, name] of keys.result as [string, string][]) {
      // Those that an earlier release wrote have no head.
      const file = known.get(name) ?? (await this.get(shelf, name));
      if (file) files.push(file.bytes.length > head ? { ...file, bytes: file.bytes.slice(0, head) } : file);
    }
    return files;
  }

  async read(shelf: string, name: string): Promise<Uint8Array | undefined> {
    return (await this.get(shelf, name))?.bytes;
  }

  async write(shelf: string, name: string, bytes: Uint8Array, head: number): Promise<void> {
    const file: Shelved = { shelf, name, time: Date.now(), bytes };
    await this.transact("readwrite", (store) => {
      store.put(file);
      if (head > 0) store.put({ ...file, shelf: headsOf(shelf), bytes: bytes.slice(0, head) });
    });
  }

  async delete(shelf: string, name: string): Promise<void> {
    await this.transact("readwrite", (store) => [shelf, headsOf(shelf)].map((from) => store.delete([from, name])));
  }

  private async get(shelf: string, name: string): Promise<Shelved | undefined> {
    return (await this.transact("readonly", (store) => store.get([shelf, name]))).result;
  }

  /** Gives what `ask` gave, once its transaction has committed. */
  private async transact<Asked>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => Asked): Promise<Asked> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      this.opening ??= this.open();
      const transaction = (await Promise.race(this.opening)).transaction(STORE, mode);
      const asked = ask(transaction.objectStore(STORE));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        // So that a write is finished even if the tab is not there to hear of it.
        if (!IS_WEBKIT) transaction.commit();
        timer = setTimeout(reject, PATIENCE, new DOMException(SILENCE, "UnknownError"));
      });
      return asked;
    } catch (error) {
      // Safari loses its connection with no `close` event.
      if (error instanceof DOMException && ["InvalidStateError", "UnknownError"].includes(error.name)) this.close();
      throw inPlainWords(error);
    } finally {
      clearTimeout(timer);
    }
  }

  private open(): [Promise<IDBDatabase>, Promise<never>] {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: ["shelf", "name"] });
    const opened = new Promise<IDBDatabase>((resolve, reject) => {
      request.onerror = () => {
        this.opening = undefined;
        reject(request.error);
      };
      request.onsuccess = () => {
        const lose = (): void => {
          this.close();
          this.onLoss();
        };
        Object.assign(request.result, { onclose: lose, onversionchange: lose });
        resolve(request.result);
      };
    });
    return [opened, new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error(SILENCE)))];
  }

  /** The next transaction opens the database again. */
  private close(): void {
    void this.opening?.[0].then((database) => database.close());
    this.opening = undefined;
  }
}
