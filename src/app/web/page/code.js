// The text of the rules, in CodeMirror. The language is Python's, with some words added.
import { byId, make } from "./dom.js";

const WORDS = `param const state move main players look win lose draw end final stuck symmetry endless family
  require prefer score again split of`;

export class Code {
  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.view = CodeMirror(byId("source"), {
      mode: /** @type {{name: string}} */ ({ name: "python", extra_keywords: WORDS.split(/\s+/) }),
      theme: "zermelo",
      lineNumbers: true,
      indentUnit: 4,
      screenReaderLabel: "Rules",
      extraKeys: { Tab: "indentMore", "Shift-Tab": "indentLess" },
    });
    /** Undo what shows the errors. @type {(() => void)[]} */
    this.shown = [];
    let tabLeaves = false;
    this.view.on("keydown", (_, event) => {
      if (tabLeaves && event.key === "Tab") Object.assign(event, { codemirrorIgnore: true });
      if (event.key !== "Shift") tabLeaves = event.key === "Escape";
    });
    this.isFollowing = false;
    this.view.on("changes", () => this.isFollowing || onEdit(this.view.getValue()));
  }

  /**
   * @param {string} text
   * @param {boolean} isAnotherGame Undo must then not bring back the one before.
   */
  follow(text, isAnotherGame) {
    this.isFollowing = true;
    if (this.view.getValue() !== text) this.view.setValue(text);
    if (isAnotherGame) this.view.clearHistory();
    this.isFollowing = false;
  }

  /** @param {number} line From 1. */
  goTo(line) {
    this.view.setCursor(line - 1, 0);
    this.view.focus();
  }

  /**
   * Each under its line.
   * @param {{line: number, text: string}[]} errors
   */
  showErrors(errors) {
    for (const undo of this.shown) undo();
    const placed = errors.filter(({ line }) => line >= 1 && line <= this.view.lineCount());
    this.shown = placed.map(({ line, text }) => {
      const handle = this.view.addLineClass(line - 1, "wrap", "faulty");
      const message = text.split("\n")[0].replace(/^.*?:\d+:\d+: /, "");
      const widget = this.view.addLineWidget(handle, make("div", "error-here", message));
      return () => {
        widget.clear();
        this.view.removeLineClass(handle, "wrap", "faulty");
      };
    });
    if (placed.length > 0) this.view.scrollIntoView({ line: placed[0].line - 1, ch: 0 }, 80);
  }
}
