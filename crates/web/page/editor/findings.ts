// What lint finds: as marks in the text, and as a list below it that a finger can use.

import { type Diagnostic, forEachDiagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Columns, Finding } from "./news.js";

/** Lint counts characters, and the editor counts UTF-16's units. */
function rangeOf(text: Text, line: number, { start, end }: Columns): { from: number; to: number } {
  const { from, text: content } = text.line(Math.min(line, text.lines));
  const at = (column: number): number => from + [...content].slice(0, column - 1).join("").length;
  return { from: at(start), to: at(end) };
}

export function diagnosticOf(text: Text, { severity, line, number, columns, message, change }: Finding): Diagnostic {
  const marked = rangeOf(text, line, columns);
  const diagnostic = { ...marked, severity, message, ...(number !== null && { source: `Line ${number}` }) };
  if (!change) return diagnostic;
  const { from, to } = rangeOf(text, line, change.columns);
  const replaced = text.sliceString(from, to);
  const apply = (view: EditorView, markedFrom: number): void => {
    // The mark has moved with whatever was typed since.
    const start = from + markedFrom - marked.from;
    const changes = { from: start, to: start + replaced.length, insert: change.text };
    if (view.state.sliceDoc(changes.from, changes.to) === replaced) view.dispatch({ changes, userEvent: "input" });
  };
  return { ...diagnostic, actions: [{ name: "Mend", apply }] };
}

/** A row of the list. Its buttons do nothing once its mark has gone. */
export function rowOf(view: EditorView, diagnostic: Diagnostic): HTMLLIElement {
  const button = (text: string, act: (from: number, to: number) => void): HTMLButtonElement => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: text });
    button.addEventListener("click", () =>
      forEachDiagnostic(view.state, (other, from, to) => other === diagnostic && act(from, to)),
    );
    return button;
  };
  const { severity, source, message, actions = [] } = diagnostic;
  const row = Object.assign(document.createElement("li"), { className: severity });
  row.append(
    button(source ? `${source}: ${message}` : message, (anchor, head) => {
      view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
      view.focus();
    }),
    ...actions.map(({ name, apply }) => button(name, (from, to) => apply(view, from, to))),
  );
  return row;
}
