// What the player (src/workbench.rs) tells the editor.

/** Characters of a line, counted from 1. */
export interface Columns {
  start: number;
  end: number;
}

export interface Finding {
  severity: "error" | "warning";
  line: number;
  number: number | null;
  columns: Columns;
  message: string;
  change: { columns: Columns; text: string } | null;
}

export interface Lint {
  findings: Finding[];
  omitted: number;
  used: number;
  free: number;
}

export interface Word {
  name: string;
  usage: string;
  help: string;
}

export interface Sight {
  running: number | null;
  stopped: number | null;
  status: string;
  variables: [name: string, value: number][];
  array: number[];
}

export type News =
  | { kind: "open"; words: Word[] }
  | { kind: "closed" }
  | { kind: "focus" }
  | { kind: "text"; text: string }
  | { kind: "sight"; sight: Sight; differs: boolean }
  | { kind: "lint"; serial: number; lint: Lint };
