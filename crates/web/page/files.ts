// Files on their way in and out: chosen, dropped, linked and downloaded.

import { canvas, element } from "./elements.js";
import { fetchFile, LISTING, listingIn, nameIn, urlOf } from "./links.js";
import { causeOf, type Send } from "./messages.js";
import { ask, close as withdraw } from "./question.js";

declare global {
  /** The files that an installed page was opened with. */
  var launchQueue: { setConsumer(consume: (launch: { files: FileSystemFileHandle[] }) => void): void } | undefined;
}

const ONE_AT_A_TIME = "Open one file at a time, or a zip of them";

const chooser = element("file", HTMLInputElement);
const fetchBar = element("fetch", HTMLElement);
const fetchProgress = element("fetch-progress", HTMLProgressElement);

export class Files {
  private fetching: AbortController | undefined;
  /** Whether the player has been given what the address names, or something instead. */
  private hasFollowed = false;

  /** `hasRun` waits until the player has named the entry that it began with, if it has one. */
  constructor(
    private readonly send: Send,
    private readonly hasRun: Promise<void>,
  ) {
    chooser.addEventListener("click", () => send("set_choosing", true));
    // Not every browser says that its chooser has closed.
    for (const sign of ["change", "cancel", "focus", "keydown", "pointerdown", "drop"]) {
      addEventListener(sign, () => send("set_choosing", false), { capture: true });
    }
    chooser.addEventListener("change", () => {
      this.open(chooser.files);
      // So that the same file can be chosen again.
      chooser.value = "";
    });
    chooser.addEventListener("cancel", () => canvas.focus());
    globalThis.launchQueue?.setConsumer(({ files: [handle, another] }) => {
      if (another) send("warn", ONE_AT_A_TIME);
      else if (handle) void this.run(handle.getFile());
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.open(event.dataTransfer?.files);
    });
    addEventListener("hashchange", () => void this.followLink());
    element("fetch-cancel", HTMLButtonElement).addEventListener("click", () => this.cancel());
  }

  /** Opens what the page's address names. A file on another site is fetched only if the user agrees. */
  async followLink(): Promise<void> {
    const address = new URLSearchParams(location.search).get("open");
    const isListing = location.hash.startsWith(LISTING);
    if (!isListing && !address) return;
    this.hasFollowed = false;
    this.hasFollowed = await this.run(address && !isListing ? this.fetchLinked(address) : listingIn(location.hash));
  }

  /** Call when a reload would go on with what is running. Until then it has to follow the link again. */
  leaveLink(): void {
    if (this.hasFollowed) history.replaceState(null, "", location.pathname);
    this.hasFollowed = false;
  }

  async runSideA(name: string): Promise<void> {
    await this.run(this.fetch(urlOf("side-a.ogg")).then((file) => new File([file], name)));
  }

  pick(): void {
    try {
      // WebKit takes `click` only in a gesture's own handler, and the worker's answer is later than that.
      chooser.showPicker();
      this.send("set_choosing", true);
    } catch {
      // A pad's button may not count as a gesture at all.
      this.send("note", "Use “Open a file” below, or drop a file here");
    }
  }

  download(file: File): void {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  private open(files: Iterable<File> | null | undefined): void {
    const [file, another] = files ?? [];
    // A link that failed is not to come back in this file's place.
    if (file) this.hasFollowed = true;
    this.cancel();
    if (another) this.send("warn", ONE_AT_A_TIME);
    else if (file) this.send("open_file", file, false);
  }

  private cancel(): void {
    this.fetching?.abort(new Error("it was cancelled"));
    withdraw();
    canvas.focus();
  }

  private async run(coming: Promise<File>): Promise<boolean> {
    try {
      const [file] = await Promise.all([coming, this.hasRun]);
      this.send("open_file", file, true);
      return true;
    } catch (error) {
      this.send("warn", causeOf(error));
      return false;
    }
  }

  private async fetchLinked(address: string): Promise<File> {
    const url = urlOf(address);
    if (url.origin !== location.origin) {
      const words = `This link opens a file from another site, ${url.host}: ${nameIn(url)}`;
      if ((await ask({ words, verb: "Open" })) === undefined) {
        history.replaceState(null, "", location.pathname + location.hash);
        throw new Error(`${nameIn(url)} was not fetched`);
      }
    }
    return this.fetch(url);
  }

  private async fetch(url: URL): Promise<File> {
    this.cancel();
    const fetching = new AbortController();
    this.fetching = fetching;
    try {
      return await fetchFile(url, fetching.signal, (name, share) => {
        fetchBar.hidden = false;
        element("fetch-name", HTMLElement).textContent = `Fetching ${name}`;
        if (share === undefined) fetchProgress.removeAttribute("value");
        else fetchProgress.value = share;
      });
    } finally {
      if (this.fetching === fetching) fetchBar.hidden = true;
    }
  }
}
