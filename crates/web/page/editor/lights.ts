// Lights the line that is running, and the one at which the program stopped.

import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Sight } from "./news.js";

type Lit = Pick<Sight, "running" | "stopped">;

export const light = StateEffect.define<Lit>();

export const lit = StateField.define<Lit>({
  create: () => ({ running: null, stopped: null }),
  update: (value, { effects }) => effects.find((effect) => effect.is(light))?.value ?? value,
});

/** Where the line with a number in BASIC starts. Of two, BASIC has kept the later. */
export function startOf(text: Text, number: number | null): number | undefined {
  for (let index = text.lines; number !== null && index > 0; index--) {
    const line = text.line(index);
    if (Number.parseInt(line.text, 10) === number) return line.from;
  }
  return undefined;
}

export const lights: Extension = [
  lit,
  EditorView.decorations.compute([lit, "doc"], (state) => {
    const { running, stopped } = state.field(lit);
    const start = startOf(state.doc, running ?? stopped);
    const mark = Decoration.line({ class: running === null ? "basic-stopped" : "basic-running" });
    return start === undefined ? Decoration.none : Decoration.set(mark.range(start));
  }),
];
