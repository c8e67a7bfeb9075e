// Questions that the page asks by itself, in a bar above the picture.

import { canvas, element } from "./elements.js";

const bar = element("question", HTMLElement);
const words = element("question-words", HTMLElement);
const field = element("question-text", HTMLInputElement);
const agree = element("question-agree", HTMLButtonElement);
const cancel = element("question-cancel", HTMLButtonElement);

interface Question {
  words: string;
  /** What the button that agrees says. */
  verb: string;
  /** Text to show in a field. */
  text?: string;
}

let answer: ((text: string | undefined) => void) | undefined;

/** With no text, takes the question back. */
export function close(text?: string): void {
  if (!answer) return;
  answer(text);
  answer = undefined;
  bar.hidden = true;
  canvas.focus();
}

agree.addEventListener("click", () => close(field.value));
cancel.addEventListener("click", () => close());
// A field is left by going back to the picture. A question waits for its answer.
canvas.addEventListener("focus", () => field.hidden || close());
bar.addEventListener("keydown", ({ key, target, isComposing }) => {
  if (key === "Escape") close();
  else if (key === "Enter" && target === field && !isComposing) close(field.value);
});

/** Gives the field's text if the user agrees. Another question takes its place. */
export function ask(question: Question): Promise<string | undefined> {
  close();
  words.textContent = question.words;
  agree.textContent = question.verb;
  Object.assign(field, { value: question.text ?? "", hidden: question.text === undefined });
  bar.hidden = false;
  // Not the button that agrees, which a key that was meant for the game would press.
  (field.hidden ? bar : field).focus();
  if (!field.hidden) field.select();
  return new Promise((resolve) => {
    answer = resolve;
  });
}
