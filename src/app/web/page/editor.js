// The Rules tab: the text, its params, and the answer that they give.
import { button, byId, control, follow, isOutdated, make, onSubmit, redraw, styled } from "./dom.js";
import { RulesFile } from "./file.js";
import { forecast, nameOf, sideNames } from "./words.js";

const source = /** @type {HTMLTextAreaElement} */ (byId("source"));
const LINE_HEIGHT = 20;

export class Editor {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    this.file = new RulesFile(app, () => this.apply());
    this.tabLeaves = false;
    /** The last that this game had, for while its rules or params are faulty. @type {Outline | undefined} */
    this.outline = undefined;
    byId("apply").onclick = () => this.apply();
    onSubmit("params-form", () => this.apply());
    byId("params-form").onchange = () => this.apply();
    byId("params").oninput = () => app.draw();
    byId("revert").onclick = () => this.revert();
    source.oninput = () => {
      app.drafts.change(app.state.name, { typed: source.value });
      this.file.forgetNews();
      app.draw();
    };
    source.onscroll = () => (byId("gutter").scrollTop = source.scrollTop);
    source.onkeydown = (event) => this.indent(event);
    addEventListener("keydown", (event) => {
      if (app.state.tab !== "rules" || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.apply();
    });
  }

  get inputs() {
    return [...byId("params").querySelectorAll("input")];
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

  /** Other rules or params make another game, which begins at its own start if it has one. */
  apply() {
    const { drafts, state } = this.app;
    const { typed, solved } = drafts.of(state.name);
    const declared = [...typed.matchAll(/^param\s+([^\s:=]+)/gm)].map((match) => match[1]);
    const set = this.inputs.filter((input) => input.value.trim() && declared.includes(input.name));
    const params = Object.fromEntries(set.map((input) => [input.name, input.value.trim()]));
    const misere = control("misere").checked;
    const hasOtherParams = Object.keys({ ...params, ...state.params }).some(
      (name) => params[name] !== state.params[name],
    );
    drafts.change(state.name, { solved: typed });
    if (!hasOtherParams && typed === solved)
      return misere === state.misere ? this.app.draw() : this.app.open({ misere, moves: [] });
    this.app.open({
      params,
      misere,
      moves: [],
      position: hasOtherParams && this.outline?.has_start ? "" : state.position,
    });
  }

  revert() {
    const { drafts, state } = this.app;
    const base = drafts.original(state.name);
    if (source.value === base || !confirm("Discard your changes to the rules?")) return;
    drafts.change(state.name, { base, typed: base });
    this.file.forgetNews();
    this.apply();
  }

  /** A param that has not been set shows its default faintly. */
  drawParams() {
    const { name: game, params, misere } = this.app.state;
    const defaults = new Map(this.outline?.params.map(({ name, value }) => [name, value]));
    const names = [...new Set([...defaults.keys(), ...Object.keys(params)])];
    redraw(byId("params"), [game, ...names], () =>
      names.map((name) => make("label", "", name, Object.assign(make("input"), { name, spellcheck: false }))),
    );
    const given = (/** @type {string} */ name) => (Object.hasOwn(params, name) ? params[name] : "");
    for (const input of this.inputs) {
      follow(input, given(input.name));
      input.placeholder = defaults.get(input.name) ?? "";
    }
    control("misere").checked = misere;
    return this.inputs.every((input) => input.value.trim() === given(input.name));
  }

  /** @param {Fault | undefined} fault */
  drawFaults(fault) {
    const errors = fault?.file === this.app.state.name ? (fault.errors ?? []) : [];
    const faulty = errors.map((error) => error.line);
    const lines = source.value.split("\n", 20000);
    redraw(byId("gutter"), [lines.length, fault], () =>
      lines.map((_, i) => make("div", faulty.includes(i + 1) ? "faulty" : "", String(i + 1))),
    );
    const stripes = faulty.map(
      (line) => `var(--stripe) 0 ${line * LINE_HEIGHT - 12}px / 100% ${LINE_HEIGHT}px no-repeat local`,
    );
    styled(source, { stripes: stripes.join(", ") || "none" });
    const scrollTo = (/** @type {number} */ line) => (source.scrollTop = (line - 6) * LINE_HEIGHT);
    if (isOutdated(byId("rules"), [fault]) && faulty.length > 0) scrollTo(faulty[0]);
    byId("gutter").scrollTop = source.scrollTop;
    const entries = () =>
      errors.map(({ line, text }) => {
        const entry = button("", () => {
          const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
          source.setSelectionRange(start, start);
          source.focus();
          scrollTo(line);
        });
        entry.append(make("pre", "", text));
        return entry;
      });
    redraw(byId("fault"), [fault], () => (errors.length > 0 ? entries() : fault ? [make("pre", "", fault.text)] : []));
  }

  /** @param {Reply<Outline>} described */
  draw(described) {
    const { drafts, questions, state } = this.app;
    const { typed, solved } = drafts.of(state.name);
    if (source.value !== typed) source.value = typed;
    if (isOutdated(source, [state.name])) {
      this.outline = undefined;
      this.file.forgetNews();
    }
    const outline = described.answer;
    this.outline = outline ?? this.outline;
    const isCurrent = this.drawParams() && typed === solved;
    const given = outline ? questions.ask("position", { position: state.position }) : {};
    // The fields may have changed under the position.
    const position =
      given.failure?.fault?.kind === "input" && given.failure.fault.file !== state.name ? "" : state.position;
    const reached = outline ? questions.ask("position", { position }) : {};
    const view = reached.answer;
    const answered = view ? questions.ask("values", { position }) : {};
    const stop = [described, reached, answered].find((each) => each.failure);
    const fault = stop?.failure?.fault?.kind === "input" ? stop.failure.fault : undefined;
    this.drawFaults(typed === solved ? fault : undefined);
    const values = answered.answer;
    redraw(byId("answer"), [isCurrent, values, fault], () => {
      if (!isCurrent) return [make("p", "note", "Save and solve, to see the answer for your changes.")];
      if (fault) return [make("p", "note", "There is none until the error is mended.")];
      return outline && view && values ? answerOf(outline, view, values) : [];
    });
    return fault ? undefined : stop;
  }
}

/**
 * @param {Outline} outline
 * @param {View} view
 * @param {Values} values
 */
function answerOf(outline, view, { value, best }) {
  const result = forecast({ side: view.turn, points: [0n, 0n] }, value, sideNames(outline));
  return [
    make("p", "", make("strong", "", result), value.grundy === null ? "" : ` · Grundy ${value.grundy}`),
    make("p", "note", "From ", make("code", "", view.position)),
    best ? make("p", "note", "A best move: ", make("code", "", nameOf(best))) : "",
    ...outline.warnings.map((warning) => make("pre", "", warning)),
  ];
}
