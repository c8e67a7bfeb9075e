// Files on their way in and out: chosen, dropped, linked, downloaded and shared.

import { canvas, element } from "./elements.js";
import { fetchFile, LISTING, linkTo, listingIn } from "./links.js";
import { causeOf, type Send } from "./messages.js";

const chooser = element("file", HTMLInputElement);
const fetchBar = element("fetch", HTMLElement);
const fetchProgress = element("fetch-progress", HTMLProgressElement);
const copyBar = element("copy", HTMLElement);
const copyText = element("copy-text", HTMLInputElement);

export class Files {
  private fetching: AbortController | undefined;

  constructor(private readonly send: Send) {
    chooser.addEventListener("change", () => {
      this.open(chooser.files);
      // So that the same file can be chosen again.
      chooser.value = "";
    });
    chooser.addEventListener("cancel", () => canvas.focus());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.open(event.dataTransfer?.files);
    });
    addEventListener("hashchange", () => void this.followLink());
    element("fetch-cancel", HTMLButtonElement).addEventListener("click", () => this.cancel());
    element("copy-close", HTMLButtonElement).addEventListener("click", () => canvas.focus());
    canvas.addEventListener("focus", () => {
      copyBar.hidden = true;
    });
  }

  /** Opens what the page's address names. The address then loses it, so that a reload goes on with the game. */
  async followLink(): Promise<void> {
    const address = new URLSearchParams(location.search).get("open");
    const isListing = location.hash.startsWith(LISTING);
    if (!isListing && !address) return;
    if (await this.run(address && !isListing ? this.fetch(address) : listingIn(location.hash))) {
      history.replaceState(null, "", location.pathname);
    }
  }

  async runSideA(name: string): Promise<void> {
    await this.run(this.fetch("side-a.ogg").then((file) => new File([file], name)));
  }

  pick(): void {
    // A browser may not count a pad's button as a reason to show its chooser.
    if (navigator.userActivation?.isActive === false) this.send("note", "Use “Open a file” below, or drop a file here");
    else chooser.click();
  }

  download(file: File): void {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  async share(listing: string): Promise<void> {
    await this.copy(await linkTo(listing), "Copied a link that runs this program");
  }

  /** If the clipboard refuses, the text is shown for the user to copy. */
  async copy(text: string, news: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.send("note", news);
    } catch {
      copyBar.hidden = false;
      copyText.value = text;
      copyText.focus();
      copyText.select();
    }
  }

  private open(files: FileList | null | undefined): void {
    const [file, another] = files ?? [];
    this.cancel();
    if (another) this.send("warn", "Open one file at a time, or a zip of them");
    else if (file) this.send("open_file", file, false);
  }

  private cancel(): void {
    this.fetching?.abort(new Error("it was cancelled"));
    canvas.focus();
  }

  private async run(file: Promise<File>): Promise<boolean> {
    try {
      this.send("open_file", await file, true);
      return true;
    } catch (error) {
      this.send("warn", causeOf(error));
      return false;
    }
  }

  private async fetch(address: string): Promise<File> {
    this.cancel();
    const fetching = new AbortController();
    this.fetching = fetching;
    try {
      return await fetchFile(address, fetching.signal, (name, share) => {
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
