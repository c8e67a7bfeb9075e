// The workbench's editor. It is bundled with CodeMirror into one file, which the page fetches when it is wanted.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, linter, lintKeymap } from "@codemirror/lint";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { diagnosticOf, rowOf } from "./editor/findings.js";
import { language } from "./editor/language.js";
import { light, lights, lit, startOf } from "./editor/lights.js";
import type { Lint, News, Sight } from "./editor/news.js";
import { theme } from "./editor/theme.js";
import { canvas, element } from "./elements.js";
import type { Send } from "./messages.js";

/** So many characters are within the player's limit for a listing, in any encoding. */
const LONGEST_TEXT = 200_000;
/** Milliseconds from the last key to the findings. */
const LINT_DELAY = 200;

export class Editor {
  private readonly view: EditorView;
  private readonly language = new Compartment();
  private checking = { serial: 0, answer: (_: Lint): void => {} };

  constructor(private readonly send: Send) {
    const run = (): boolean => this.work("run");
    const leave = (): boolean => {
      canvas.focus();
      return true;
    };
    this.view = new EditorView({
      // In a shadow root CodeMirror needs no <style>, which the content security policy forbids.
      parent: element("listing", HTMLElement).attachShadow({ mode: "open" }),
      extensions: [
        theme,
        lights,
        history(),
        linter(() => this.check(), { delay: LINT_DELAY }),
        placeholder("Type or paste a listing"),
        this.language.of([]),
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Escape", run: leave },
        ]),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The listing" }),
        EditorState.changeFilter.of((transaction) => this.allows(transaction)),
        EditorView.updateListener.of(({ transactions, state }) => {
          const isTheUsers = (it: Transaction): boolean => it.docChanged && !it.annotation(Transaction.remote);
          if (transactions.some(isTheUsers)) send("set_listing", state.doc.toString());
        }),
      ],
    });
    for (const button of element("workbench", HTMLElement).querySelectorAll<HTMLElement>("[data-work]")) {
      button.addEventListener("click", () => this.work(button.dataset.work ?? ""));
    }
  }

  hear(news: News): void {
    if (news.kind === "open") this.view.dispatch({ effects: this.language.reconfigure(language(news.words)) });
    else if (news.kind === "focus") this.view.focus();
    else if (news.kind === "text") this.replace(news.text);
    else if (news.kind === "sight") this.show(news.sight, news.differs);
    else if (news.kind === "lint" && news.serial === this.checking.serial) this.checking.answer(news.lint);
  }

  private work(task: string): boolean {
    this.send("work", task);
    if (task === "run") canvas.focus();
    return true;
  }

  private allows(transaction: Transaction): boolean {
    const fits = transaction.newDoc.length <= Math.max(LONGEST_TEXT, transaction.startState.doc.length);
    if (fits || transaction.annotation(Transaction.remote)) return true;
    this.send("warn", `That is too long for a listing: the most is ${LONGEST_TEXT} characters`);
    return false;
  }

  private replace(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }

  private async check(): Promise<Diagnostic[]> {
    const text = this.view.state.doc;
    const lint = await new Promise<Lint>((answer) => {
      this.checking = { serial: this.checking.serial + 1, answer };
      this.send("check_listing", this.checking.serial, text.toString());
    });
    const diagnostics = lint.findings.map((finding) => diagnosticOf(text, finding));
    element("findings", HTMLElement).replaceChildren(...diagnostics.map((it) => rowOf(this.view, it)));
    const count = diagnostics.length + lint.omitted;
    const findings = count === 1 ? "1 finding" : `${count || "No"} findings`;
    element("size", HTMLElement).textContent = `${findings} · ${lint.used} bytes used, ${lint.free} free`;
    return diagnostics;
  }

  private show({ running, stopped, status, variables, array }: Sight, differs: boolean): void {
    const before = this.view.state.field(lit);
    if (before.running !== running || before.stopped !== stopped) {
      const start = this.view.hasFocus ? undefined : startOf(this.view.state.doc, stopped);
      const scroll = start === undefined ? [] : [EditorView.scrollIntoView(start, { y: "nearest", yMargin: 40 })];
      this.view.dispatch({ effects: [light.of({ running, stopped }), ...scroll] });
    }
    const values = variables.map(([name, value]) => `${name}=${value}`);
    if (array.length > 0) values.push(`\n@(0)… ${array.join(", ")}`);
    element("values", HTMLElement).textContent = values.join("  ").trim();
    element("doing", HTMLElement).textContent = `Console: ${status}`;
    element("revert", HTMLElement).hidden = !differs;
  }
}
