// The editor in the player's colours.

import { EditorView } from "@codemirror/view";

export const theme = EditorView.theme(
  {
    "&": { height: "100%", color: "#efece4" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "ui-monospace, 'DejaVu Sans Mono', Menlo, Consolas, monospace", lineHeight: "1.45" },
    ".cm-line": { paddingLeft: "calc(4ch + 2px)", textIndent: "-4ch" },
    ".cm-tooltip": { maxWidth: "min(28em, 90vw)", background: "#2e313c", font: "14px / 1.3 system-ui, sans-serif" },
    // CodeMirror's own squiggle is a data: image, which the content security policy forbids.
    ".cm-lintRange-error": { backgroundImage: "none", backgroundColor: "#ff5a4a44", borderBottom: "2px solid #ff5a4a" },
    ".cm-lintRange-warning": { backgroundImage: "none", borderBottom: "2px solid #eeb94a" },
    ".basic-number": { color: "#9da1af" },
    ".basic-keyword": { color: "#eeb94a" },
    ".basic-string": { color: "#7fe0a0" },
    ".basic-remark": { color: "#7fabd9" },
    ".basic-running": { background: "#224434" },
    ".basic-stopped": { background: "#5c2420" },
    ".basic-help": { padding: "6px 8px" },
    ".basic-help b": { display: "block" },
  },
  { dark: true },
);
