// The workbench's place on the page. Its editor is fetched only when it is first opened.

import type { News } from "./editor/news.js";
import type { Editor } from "./editor.js";
import { canvas, element } from "./elements.js";
import { causeOf, type Send } from "./messages.js";

const panel = element("workbench", HTMLElement);

export class Workbench {
  private editor: Promise<Editor> | undefined;

  constructor(private readonly send: Send) {
    element("edit", HTMLButtonElement).addEventListener("click", () => send("work", "edit"));
    // What is typed, pasted or dropped here is not for the console.
    const keep = (event: Event): void => event.stopPropagation();
    panel.addEventListener("keydown", keep);
    panel.addEventListener("paste", keep);
    element("listing", HTMLElement).addEventListener("drop", keep);
  }

  async hear(json: string): Promise<void> {
    const news: News = JSON.parse(json);
    if (news.kind === "open" || news.kind === "closed") panel.hidden = news.kind === "closed";
    if (news.kind === "closed") return canvas.focus();
    if (news.kind === "open") this.editor ??= import("./editor.js").then(({ Editor }) => new Editor(this.send));
    const editor = await this.editor?.catch((error: unknown) => this.giveUp(error));
    editor?.hear(news);
  }

  private giveUp(error: unknown): undefined {
    if (!this.editor) return;
    this.editor = undefined;
    this.send("work", "close");
    this.send("warn", `The editor could not be fetched (${causeOf(error)}). Reload the page to try again`);
  }
}
