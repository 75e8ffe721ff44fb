// The Rules tab: the text, its params, and the answer that they give.
import { call, Failure, job } from "./api.js";
import { byId, control, make, onSubmit } from "./dom.js";
import { forecast, sideNames } from "./words.js";

const source = /** @type {HTMLTextAreaElement} */ (byId("source"));

export class Editor {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    this.tabLeaves = false;
    byId("apply").onclick = () => this.apply();
    onSubmit("params-form", () => this.apply());
    byId("misere").onchange = () => this.apply();
    byId("write").hidden = !app.start.can_save;
    byId("write").textContent = `Write ${app.start.game.name.split("/").pop()}`;
    byId("write").onclick = () => this.write();
    byId("download").onclick = () => this.download();
    byId("revert").onclick = () => this.revert();
    source.oninput = () => this.edited();
    source.onscroll = () => (byId("gutter").scrollTop = source.scrollTop);
    source.onkeydown = (event) => this.indent(event);
    addEventListener("keydown", (event) => {
      if (app.tab !== "rules" || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.apply();
    });
  }

  /** @param {Game} game */
  load(game) {
    source.value = game.rules;
    control("misere").checked = game.misere;
    this.listParams([]);
  }

  /**
   * A param that has not been set shows its default faintly.
   * @param {Outline["params"]} params
   */
  listParams(params) {
    const given = this.app.game.params;
    const defaults = new Map([
      ...Object.entries(given),
      ...params.map(({ name, value }) => /** @type {const} */ ([name, value])),
    ]);
    const focused = document.activeElement?.getAttribute("name");
    byId("params").replaceChildren(
      ...[...defaults].map(([name, placeholder]) =>
        make(
          "label",
          "",
          name,
          Object.assign(make("input"), {
            name,
            placeholder,
            value: Object.hasOwn(given, name) ? given[name] : "",
            spellcheck: false,
          }),
        ),
      ),
    );
    this.inputs.find((input) => input.name === focused)?.focus();
  }

  get inputs() {
    return [...byId("params").querySelectorAll("input")];
  }

  edited() {
    this.app.keepDraft(source.value);
    byId("written").textContent = "";
    this.number(0);
  }

  /** @param {number} faulty The line to mark, or 0. */
  number(faulty) {
    const lines = source.value.split("\n", 20000);
    byId("gutter").replaceChildren(
      ...lines.map((_, i) => make("div", i + 1 === faulty ? "faulty" : "", String(i + 1))),
    );
    source.classList.toggle("faulty", faulty > 0);
    source.style.setProperty("--line-number", String(faulty));
    if (faulty > 0) source.scrollTop = (faulty - 6) * parseFloat(getComputedStyle(source).lineHeight);
    byId("gutter").scrollTop = source.scrollTop;
  }

  /** @param {KeyboardEvent} event */
  indent(event) {
    const line = source.value.slice(0, source.selectionStart).split("\n").pop() ?? "";
    const spaces = line.slice(0, line.length - line.trimStart().length) + (line.trimEnd().endsWith(":") ? "    " : "");
    const isTab =
      event.key === "Tab" && !event.shiftKey && !this.tabLeaves && source.selectionStart === source.selectionEnd;
    this.tabLeaves = event.key === "Escape";
    if (event.isComposing || !(isTab || event.key === "Enter")) return;
    event.preventDefault();
    document.execCommand("insertText", false, isTab ? "    " : `\n${spaces}`); // the only way that keeps undo working
  }

  apply() {
    const declared = [...source.value.matchAll(/^param\s+([^\s:=]+)/gm)].map((match) => match[1]);
    const set = this.inputs.filter((input) => input.value.trim() && declared.includes(input.name));
    const params = Object.fromEntries(set.map((input) => [input.name, input.value]));
    this.app.open(
      { name: this.app.game.name, rules: source.value, params, misere: control("misere").checked },
      this.app.root,
      "rules",
    );
  }

  revert() {
    const original = this.app.originalRules(this.app.game.name);
    if (source.value === original || !confirm("Discard your changes to the rules?")) return;
    source.value = original;
    this.edited();
    this.apply();
  }

  write() {
    const { game: given } = this.app.start;
    if (this.app.game.name !== given.name && !confirm(`Replace ${given.name} with these rules?`)) return;
    this.app.attempt(
      async () => {
        const rules = source.value;
        await call("save", { rules });
        given.rules = rules;
        this.edited();
        this.apply();
        byId("written").textContent = "Written.";
      },
      () => this.write(),
    );
  }

  download() {
    const link = make("a");
    link.href = URL.createObjectURL(new Blob([source.value]));
    link.download = `${this.app.game.name
      .split("/")
      .pop()
      ?.replace(/\.(game|ztb)$/, "")}.game`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  async activate() {
    byId("fault").hidden = true;
    byId("answer").replaceChildren();
    this.number(0);
    await this.app.attempt(
      () => this.answer().catch((error) => this.showFault(error)),
      () => this.activate(),
    );
  }

  async answer() {
    const { app } = this;
    const view = await job("position", { game: app.game, position: app.root }).catch((error) => {
      const mayBeThePosition =
        error instanceof Failure && error.fault.kind === "input" && error.fault.file !== app.game.name;
      if (!mayBeThePosition || !app.root) throw error;
      app.setRoot(""); // the fields may have changed
      return job("position", { game: app.game });
    });
    app.describe(view.game);
    this.listParams(view.game.params);
    const { value, best } = await job("values", { game: app.game, position: app.root });
    const step = { position: view.position, side: view.turn, points: [0n, 0n] };
    byId("answer").replaceChildren(
      make(
        "p",
        "",
        make("strong", "", forecast(step, value, sideNames(view.game))),
        value.grundy === null ? "" : ` · Grundy ${value.grundy}`,
      ),
      make("p", "note", "From ", make("code", "", view.position)),
      best ? make("p", "note", "A best move: ", make("code", "", best.move)) : "",
      ...view.game.warnings.map((warning) => make("pre", "", warning)),
    );
  }

  /** @param {unknown} error */
  showFault(error) {
    if (!(error instanceof Failure) || error.fault.kind !== "input") throw error;
    byId("fault").textContent = error.fault.text;
    byId("fault").hidden = false;
    byId("answer").replaceChildren(make("p", "note", "There is none until the error is mended."));
    this.number(error.fault.file === this.app.game.name ? (error.fault.line ?? 0) : 0);
  }
}
