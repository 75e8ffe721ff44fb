// The state changes only here, and the address and every view then follow from it.
import { Chart } from "./chart.js";
import { button, byId, control, make, redraw, steerWithArrows } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Play } from "./play.js";
import { Questions } from "./questions.js";
import { Run } from "./run.js";
import { Shelf } from "./shelf.js";
import { addressOf, freshState, stateAt, TABS } from "./state.js";

export class App {
  /** @param {Answers["start"]} start */
  constructor(start) {
    this.start = start;
    this.state = stateAt(location.hash, start);
    this.shelf = new Shelf(start);
    this.drafts = new Drafts(this.shelf, () => this.draw());
    this.questions = new Questions(() => this.draw());
    /** What the last change did besides the obvious. */
    this.notice = "";
    /** Where this game last began, and under what. @type {{settings: string, start: string} | undefined} */
    this.beginning = undefined;
    this.tabs = { play: new Play(this), run: new Run(this), chart: new Chart(this), rules: new Editor(this) };
    for (const tab of TABS) byId(`${tab}-tab`).onclick = () => this.change({ tab });
    steerWithArrows(/** @type {HTMLElement} */ (document.querySelector("nav")));
    byId("game").onchange = () => this.choose(control("game").value);
    addEventListener("popstate", () => this.followAddress());
  }

  /** Rules that the address carries are a stranger's, so they become a game of their own. */
  followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const rules = address.get("rules");
    if (rules !== null) address.set("game", this.shelve("from-a-link", rules.replace(/\r\n?/g, "\n")));
    this.change(stateAt(`#${address}`, this.start));
  }

  /**
   * @param {string} stem
   * @param {string} rules
   */
  shelve(stem, rules) {
    const name = this.shelf.add(stem, rules, (each) => this.drafts.stored(each).length > 0);
    this.drafts.switchTo(name);
    return name;
  }

  /**
   * Opens new rules in the editor.
   * @param {string} stem
   * @param {string} rules
   */
  begin(stem, rules) {
    this.open({ ...freshState(this.shelve(stem, rules), this.start), tab: "rules" });
  }

  /** @param {string} name */
  choose(name) {
    this.open({ ...freshState(name, this.start), tab: this.state.tab });
  }

  /**
   * Only the editor may show text that is not solved: every other view is of the rules as they are typed.
   * @param {Partial<State>} change
   */
  change(change, notice = "") {
    this.state = { ...this.state, ...change };
    this.notice = notice;
    const { name, tab } = this.state;
    const { typed, solved } = this.drafts.of(name);
    if (tab !== "rules" && typed !== solved) {
      this.drafts.change(name, { solved: typed });
      this.state = { ...this.state, moves: [] };
    }
    history.replaceState(null, "", addressOf(this.state, this.start));
    this.draw();
  }

  /**
   * As a new entry in the browser's history, so that Back undoes it.
   * @param {Partial<State>} change
   */
  open(change, notice = "") {
    history.pushState(null, "");
    this.change(change, notice);
  }

  draw() {
    const { name, params, misere, tab } = this.state;
    const isKnown = this.shelf.rulesOf(name) !== undefined;
    const { names } = this.shelf;
    const labelOf = (/** @type {string} */ each) =>
      Object.hasOwn(this.start.bundled, each) ? each.replace(/\.game$/, "") : each;
    redraw(byId("game"), names, () => names.map((each) => new Option(labelOf(each), each)));
    control("game").value = name;
    document.title = `${name} · Zermelo`;
    for (const each of TABS) {
      byId(each).hidden = each !== tab || !isKnown;
      byId(`${each}-tab`).ariaSelected = String(each === tab);
    }
    this.drawFileProblem();
    redraw(byId("notice"), [this.notice], () =>
      this.notice ? [this.notice, " ", button("Go back", () => history.back())] : [],
    );
    this.questions.round(isKnown ? { name, rules: this.drafts.of(name).solved, params, misere } : null, () => {
      /** @type {Reply<Outline>} */
      const outline = isKnown
        ? this.questions.ask("outline")
        : { failure: new Error(`There is no game '${name}'. Choose one from the list.`) };
      byId("description").textContent = outline.answer?.description ?? "";
      const settings = outline.answer?.params.map((param) => `${param.name} = ${param.value}`) ?? [];
      const isEdited = isKnown && this.drafts.of(name).solved !== this.drafts.of(name).base;
      const shown = [isEdited && "edited", outline.answer?.misere && "misère", ...settings].filter(Boolean).join(" · ");
      if (outline.answer) this.followStart(outline.answer.start);
      byId("settings").textContent = byId("settings").title = shown;
      const stop = isKnown ? this.tabs[tab].draw(outline) : outline;
      redraw(byId("problem"), [stop?.failure], () => (stop?.failure ? this.problem(stop) : []));
    });
  }

  /**
   * An edit of the rules' start takes the place of a position that was chosen before it.
   * @param {string} start
   */
  followStart(start) {
    const { name, params, position } = this.state;
    const [before, settings] = [this.beginning, JSON.stringify([name, params])];
    this.beginning = { settings, start };
    if (position && before?.settings === settings && before.start !== start && !start.includes("? "))
      queueMicrotask(() => this.change({ position: "", moves: [] }));
  }

  drawFileProblem() {
    const { name } = this.state;
    const rules = this.shelf.rulesOf(name);
    const isStale = rules !== undefined && this.drafts.of(name).base !== rules;
    const problem = name === this.start.game.name ? this.start.file_problem : "";
    const load = () => {
      this.drafts.switchTo(name);
      this.open({ moves: [] });
    };
    redraw(byId("file-problem"), [name, problem, isStale], () =>
      problem
        ? [problem]
        : isStale
          ? [
              `${name} has changed, and what you see is from before that. `,
              button("Load it, and keep my edits aside", load),
            ]
          : [],
    );
  }

  /**
   * An answer, or else what there is to say in its place.
   * @template T
   * @param {Reply<T>} reply
   * @param {(answer: T) => (Node | string)[]} contents
   */
  contentsOf(reply, contents) {
    if (reply.answer) return contents(reply.answer);
    if (reply.failure) return [make("div", "problem", ...this.problem(reply))];
    return reply.isPending ? [make("p", "note", "Working…")] : [];
  }

  /**
   * A failure, with what can be done about it.
   * @param {Reply<unknown>} reply
   */
  problem({ failure, retry }) {
    const isInput = failure?.fault?.kind === "input";
    const remedies = [
      ...(isInput && failure.fault?.file === this.state.name
        ? [button("Edit the rules", () => this.change({ tab: "rules" }))]
        : []),
      ...(!isInput && retry ? [button("Try again", retry)] : []),
    ];
    return [make("pre", "", failure?.message ?? ""), ...remedies];
  }
}
