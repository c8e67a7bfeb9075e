// The player's storage. It wants answers at once, so all is held in memory and IndexedDB follows.

const NAME = "astrojello";
const STORE = "shelves";
/** Each tab keeps its own game under this name. Told of another's, it would set that aside every time. */
const LATEST = "latest.state";
/** Some browsers never answer when storage is forbidden. In milliseconds. */
const PATIENCE = 10_000;

interface Entry {
  shelf: string;
  name: string;
  time: number;
  /** Undefined once it is deleted. */
  bytes: Uint8Array | undefined;
}

function outcomeOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE);
  });
}

export class Shelves {
  private readonly entries = new Map<string, Entry>();
  private database: IDBDatabase | undefined;
  /** Other tabs hear of each write, so that no two give a state the same name. */
  private readonly tabs = new BroadcastChannel(NAME);
  private isFailing = false;
  private trouble: string | undefined;
  private complain: ((line: string) => void) | undefined;

  static async open(): Promise<Shelves> {
    const shelves = new Shelves();
    shelves.tabs.onmessage = ({ data }: MessageEvent<Entry>) => shelves.note(data);
    try {
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: ["shelf", "name"] });
      const database = await outcomeOf(request);
      const entries: Entry[] = await outcomeOf(database.transaction(STORE).objectStore(STORE).getAll());
      for (const entry of entries) shelves.note(entry);
      shelves.database = database;
    } catch (error) {
      shelves.fail(error);
    }
    return shelves;
  }

  /** `complain` is called at most once. */
  onTrouble(complain: (line: string) => void): void {
    this.complain = complain;
    if (this.trouble) complain(this.trouble);
  }

  list(shelf: string): string[] {
    const entries = [...this.entries.values()].filter((entry) => entry.shelf === shelf && entry.bytes);
    return entries.sort((a, b) => b.time - a.time).map((entry) => entry.name);
  }

  date(shelf: string, name: string): string {
    const time = this.entries.get(`${shelf}/${name}`)?.time ?? 0;
    // Swedish dates are ISO's, which the player's font can always show.
    return new Date(time).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  }

  read(shelf: string, name: string): Uint8Array | undefined {
    return this.entries.get(`${shelf}/${name}`)?.bytes;
  }

  write(shelf: string, name: string, bytes: Uint8Array | undefined): boolean {
    const entry = { shelf, name, time: Date.now(), bytes };
    this.note(entry);
    if (name !== LATEST) this.tabs.postMessage(entry);
    // Later, since a complaint calls the player, which is now calling us.
    queueMicrotask(() => this.store(entry));
    return !this.isFailing;
  }

  private note(entry: Entry): void {
    this.entries.set(`${entry.shelf}/${entry.name}`, entry);
  }

  private store(entry: Entry): void {
    if (!this.database) return;
    try {
      const transaction = this.database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      if (entry.bytes) store.put(entry);
      else store.delete([entry.shelf, entry.name]);
      transaction.onabort = () => this.fail(transaction.error);
      transaction.oncomplete = () => {
        this.isFailing = false;
      };
      transaction.commit();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.isFailing = true;
    if (this.trouble) return;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    this.trouble = `This browser's storage is ${isFull ? "full" : "forbidden"}: you can play, but a reload will lose the game`;
    this.complain?.(this.trouble);
  }
}
