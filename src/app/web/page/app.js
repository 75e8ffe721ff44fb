// The state changes only here, and the address and every view then follow from it.
import { Chart } from "./chart.js";
import { button, byId, control, make, redraw, steerWithArrows } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Play } from "./play.js";
import { Questions } from "./questions.js";
import { addressOf, freshState, stateAt, TABS } from "./state.js";

export class App {
  /** @param {Answers["start"]} start */
  constructor(start) {
    this.start = start;
    this.state = stateAt(location.hash, start);
    this.drafts = new Drafts(start);
    this.questions = new Questions(() => this.draw());
    /** What the last change did besides the obvious. */
    this.notice = "";
    this.tabs = { play: new Play(this), chart: new Chart(this), rules: new Editor(this) };
    for (const tab of TABS) byId(`${tab}-tab`).onclick = () => this.change({ tab });
    steerWithArrows(/** @type {HTMLElement} */ (document.querySelector("nav")));
    const labelOf = (/** @type {string} */ name) =>
      Object.hasOwn(start.bundled, name) ? name.replace(/\.game$/, "") : name;
    const names = new Set([start.game.name, ...Object.keys(start.bundled)]);
    byId("game").append(...[...names].map((name) => new Option(labelOf(name), name)));
    byId("game").onchange = () => this.open({ ...freshState(control("game").value, start), tab: this.state.tab });
    addEventListener("popstate", () => this.change(stateAt(location.hash, start)));
  }

  /** @param {Partial<State>} change */
  change(change, notice = "") {
    this.state = { ...this.state, ...change };
    this.notice = notice;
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
    const isKnown = this.drafts.original(name) !== undefined;
    control("game").value = name;
    document.title = `${name} · Zermelo`;
    for (const each of TABS) {
      byId(each).hidden = each !== tab || !isKnown;
      byId(`${each}-tab`).ariaSelected = String(each === tab);
    }
    byId("file-problem").hidden = !this.start.file_problem || name !== this.start.game.name;
    byId("file-problem").textContent = this.start.file_problem;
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
      const shown = [...(outline.answer?.misere ? ["misère"] : []), ...settings].join(" · ");
      byId("settings").textContent = byId("settings").title = shown;
      const stop = isKnown ? this.tabs[tab].draw(outline) : outline;
      redraw(byId("problem"), [stop?.failure], () => (stop?.failure ? this.problem(stop) : []));
    });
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
