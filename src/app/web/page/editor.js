// The Rules tab: the text, its params, and the answer that they give.
import { Code } from "./code.js";
import { button, byId, control, follow, isOutdated, make, onSubmit, redraw } from "./dom.js";
import { RulesFile } from "./file.js";
import { forecast, nameOf, sideNames } from "./words.js";

export class Editor {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    this.file = new RulesFile(app, () => this.apply());
    /** The last that this game had, for while its rules or params are faulty. @type {Outline | undefined} */
    this.outline = undefined;
    this.code = new Code((typed) => {
      app.drafts.change(app.state.name, { typed });
      this.file.forgetNews();
      app.draw();
    });
    byId("apply").onclick = () => this.apply();
    onSubmit("params-form", () => this.apply());
    byId("params-form").onchange = () => this.apply();
    byId("params").oninput = () => app.draw();
    byId("revert").onclick = () => this.file.guarded(() => this.revert());
    addEventListener("keydown", (event) => {
      if (app.state.tab !== "rules" || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.apply();
    });
  }

  get inputs() {
    return [...byId("params").querySelectorAll("input")];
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
    this.app.questions.forgetFailures();
    if (!hasOtherParams && typed === solved)
      return misere === state.misere ? this.app.draw() : this.app.open({ misere, moves: [] });
    this.app.open({
      params,
      misere,
      moves: [],
      position: hasOtherParams && this.outline?.has_start ? "" : state.position,
    });
  }

  async revert() {
    const { drafts, shelf, state } = this.app;
    if (shelf.isFile(state.name)) await this.file.read();
    const base = shelf.rulesOf(state.name);
    const draft = drafts.of(state.name);
    if (draft.typed !== draft.base && draft.typed !== base && !confirm("Discard your changes to the rules?")) return;
    drafts.change(state.name, { base, typed: base });
    this.file.forgetNews();
    this.apply();
  }

  drawOtherDrafts() {
    const { drafts, state } = this.app;
    const others = drafts.others(state.name);
    const then = (/** @type {() => void} */ action) => () => {
      action();
      this.apply();
    };
    redraw(byId("other-drafts"), [state.name, ...others.map((other) => other.typed)], () =>
      others.map((other) =>
        make(
          "details",
          "",
          make(
            "summary",
            "",
            `Other edits of these rules are kept${other.time ? `, from ${new Date(other.time).toLocaleString()}` : ""}`,
          ),
          make("pre", "source", other.typed),
          button(
            "Switch to them",
            then(() => drafts.switchTo(state.name, other)),
          ),
          button(
            "Discard them",
            then(() => drafts.discard(state.name, other)),
          ),
        ),
      ),
    );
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
    if (isOutdated(byId("rules"), [fault])) this.code.showErrors(errors);
    const entries = () =>
      errors.map(({ line, text }) => {
        const entry = button("", () => this.code.goTo(line));
        entry.append(make("pre", "", text));
        return entry;
      });
    redraw(byId("fault"), [fault], () => (errors.length > 0 ? entries() : fault ? [make("pre", "", fault.text)] : []));
  }

  /** @param {Reply<Outline>} described */
  draw(described) {
    const { drafts, questions, state } = this.app;
    const { typed, solved } = drafts.of(state.name);
    const isAnotherGame = isOutdated(byId("source"), [state.name]);
    this.code.follow(typed, isAnotherGame);
    if (isOutdated(byId("rules-tab"), [state])) this.code.view.refresh(); // it cannot measure itself while hidden
    if (isAnotherGame) {
      this.outline = undefined;
      this.file.forgetNews();
    }
    byId("delete").hidden = !this.app.shelf.isOwn(state.name);
    this.drawOtherDrafts();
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
      if (!outline || !view || !values) return [];
      const toStart = () => this.app.open({ position: "", moves: [] });
      return [
        ...answerOf(outline, view, values),
        position && outline.has_start ? button("Use the rules' own start", toStart) : "",
      ];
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
