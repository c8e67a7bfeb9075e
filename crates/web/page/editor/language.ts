// BASIC's words in the editor: their colours, their completion and their help.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { Decoration, type EditorView, hoverTooltip, MatchDecorator, type Tooltip, ViewPlugin } from "@codemirror/view";
import type { Word } from "./news.js";

/** Each group is named for its class in the theme. */
function patternOf(words: Word[]): RegExp {
  const names = words.map(({ name }) => name).sort((one, other) => other.length - one.length);
  const parts = [
    "(?<number>^\\s*\\d+)",
    "(?<string>[\"“][^\"”]*[\"”]?|'[^']*'?)",
    "(?<remark>\\..*)",
    `(?<keyword>${names.join("|")}|mul|div)`,
  ];
  return new RegExp(parts.join("|"), "gi");
}

function colours(pattern: RegExp): Extension {
  const matcher = new MatchDecorator({
    regexp: pattern,
    decoration: ({ groups = {} }) =>
      Decoration.mark({ class: `basic-${Object.keys(groups).find((name) => groups[name])}` }),
  });
  return ViewPlugin.define(
    (view) => ({
      decorations: matcher.createDeco(view),
      update(update) {
        this.decorations = matcher.updateDeco(update, this.decorations);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

/** The number, string, remark or keyword that holds the character at an offset. */
function partAt(pattern: RegExp, line: string, offset: number): RegExpExecArray | undefined {
  return [...line.matchAll(pattern)].find(({ 0: text, index }) => index <= offset && offset < index + text.length);
}

function complete(words: Word[], pattern: RegExp, context: CompletionContext): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const { string, remark } = partAt(pattern, line.text, context.pos - line.from - 1)?.groups ?? {};
  const typed = context.matchBefore(/[a-z]*/i);
  // One letter is a variable, and a whole name needs no more: Enter must then end the line.
  const begun = typed?.text.toUpperCase() ?? "";
  const isWanted = context.explicit || (begun.length > 1 && !words.some(({ name }) => name === begun));
  if (string || remark || !typed || !isWanted) return null;
  const isSmall = /^[a-z]+$/.test(typed.text);
  const options = words
    .filter(({ name }) => name.startsWith(begun))
    .map(({ name, usage, help }) => ({
      label: name,
      apply: (isSmall ? name.toLowerCase() : name) + (/^[ (=]/.exec(usage)?.[0] ?? ""),
      detail: usage,
      info: help,
    }));
  return { from: typed.from, options, filter: false };
}

function help(words: Word[], pattern: RegExp, view: EditorView, position: number, side: number): Tooltip | null {
  const line = view.state.doc.lineAt(position);
  const part = partAt(pattern, line.text, position - line.from - (side < 0 ? 1 : 0));
  const word = words.find(({ name }) => name === part?.groups?.keyword?.toUpperCase());
  if (!part || !word) return null;
  const dom = Object.assign(document.createElement("div"), { className: "basic-help" });
  dom.append(Object.assign(document.createElement("b"), { textContent: word.name + word.usage }), word.help);
  const pos = line.from + part.index;
  return { pos, end: pos + word.name.length, create: () => ({ dom }) };
}

export function language(words: Word[]): Extension {
  const pattern = patternOf(words);
  return [
    colours(patternOf(words)),
    autocompletion({ override: [(context) => complete(words, pattern, context)], icons: false }),
    hoverTooltip((view, position, side) => help(words, pattern, view, position, side)),
  ];
}
