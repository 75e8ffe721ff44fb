// What the tabs share: the game, where it starts, and the address that holds them.
import { Failure, job, Superseded } from "./api.js";
import { Chart } from "./chart.js";
import { button, byId, control, make, steerWithArrows } from "./dom.js";
import { Editor } from "./editor.js";
import { Play } from "./play.js";

/** @type {Tab[]} */
const TABS = ["play", "chart", "rules"];

export class App {
  /** @param {Answers["start"]} start */
  constructor(start) {
    this.start = start;
    this.game = { ...start.game };
    this.root = start.position;
    /** @type {Tab} */
    this.tab = "play";
    /** @type {Outline | null} */
    this.outline = null;
    this.tabs = { play: new Play(this), chart: new Chart(this), rules: new Editor(this) };
    for (const tab of TABS) byId(`${tab}-tab`).onclick = () => this.show(tab);
    steerWithArrows(/** @type {HTMLElement} */ (document.querySelector("nav")));
    const names = new Set([start.game.name, ...Object.keys(start.bundled)]);
    const labelOf = (/** @type {string} */ name) =>
      Object.hasOwn(start.bundled, name) ? name.replace(/\.game$/, "") : name;
    byId("game").append(...[...names].map((name) => new Option(labelOf(name), name)));
    byId("game").onchange = () => {
      history.pushState(null, "", `#${new URLSearchParams({ game: control("game").value, tab: this.tab })}`);
      this.followAddress();
    };
    addEventListener("popstate", () => this.followAddress());
  }

  /** @param {string} name */
  originalRules(name) {
    return name === this.start.game.name ? this.start.game.rules : this.start.bundled[name];
  }

  /**
   * Edits outlive a reload and a change of game, in this tab of the browser.
   * @param {string} rules
   */
  keepDraft(rules) {
    const key = `draft ${this.game.name}`;
    if (rules === this.originalRules(this.game.name)) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, rules);
  }

  followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const named = address.get("game") ?? "";
    const isGiven = named === this.start.game.name || !Object.hasOwn(this.start.bundled, named);
    const base = isGiven ? this.start.game : { name: named, params: {}, misere: false };
    const params = [...address].filter(([key]) => key.startsWith("p.")).map(([key, value]) => [key.slice(2), value]);
    const game = {
      name: base.name,
      rules: sessionStorage.getItem(`draft ${base.name}`) ?? this.originalRules(base.name),
      params: { ...base.params, ...Object.fromEntries(params) },
      misere: address.has("misere") ? address.get("misere") === "true" : base.misere,
    };
    control("sweep").value = address.get("sweep") ?? "";
    control("game").value = game.name;
    this.game = game;
    this.tabs.rules.load(game);
    this.enter(
      game,
      address.get("position") ?? (isGiven ? this.start.position : ""),
      TABS.find((tab) => tab === address.get("tab")) ?? "play",
    );
  }

  /** Puts the game and the position into the address. */
  remember() {
    const { name, params, misere } = this.game;
    const base =
      name === this.start.game.name ? this.start.game : { params: /** @type {Game["params"]} */ ({}), misere: false };
    const address = new URLSearchParams({ game: name, position: this.tabs.play.last.position });
    for (const [param, value] of Object.entries(params)) {
      if (value !== base.params[param]) address.set(`p.${param}`, value);
    }
    if (misere !== base.misere) address.set("misere", String(misere));
    if (control("sweep").value) address.set("sweep", control("sweep").value);
    if (this.tab !== "play") address.set("tab", this.tab);
    history.replaceState(null, "", `#${address}`);
  }

  /**
   * As a new entry in the browser's history.
   * @param {Game} game
   * @param {string} position
   * @param {Tab} tab
   */
  open(game, position, tab) {
    history.pushState(null, "");
    this.enter(game, position, tab);
  }

  /**
   * @param {Game} game
   * @param {string} position
   * @param {Tab} tab
   */
  enter(game, position, tab) {
    this.game = game;
    this.outline = null;
    if (tab !== "rules") this.tabs.rules.listParams([]);
    this.setRoot(position);
    this.show(tab);
  }

  /** @param {string} position */
  setRoot(position) {
    this.root = position;
    this.tabs.play.startFrom(position);
  }

  /** @param {Tab} shown */
  show(shown) {
    this.tab = shown;
    for (const tab of TABS) {
      byId(tab).hidden = tab !== shown;
      byId(`${tab}-tab`).ariaSelected = String(tab === shown);
    }
    byId("problem").hidden = true;
    this.remember();
    this.tabs[shown].activate();
  }

  /** @param {Outline} outline */
  describe(outline) {
    this.outline = outline;
    byId("description").textContent = outline.description;
    document.title = `${this.game.name} · Zermelo`;
    return outline;
  }

  async outlined() {
    return this.outline ?? this.describe((await job("position", { game: this.game, position: this.root })).game);
  }

  /**
   * Runs work, and shows what stops it.
   * @param {() => Promise<unknown>} work
   * @param {() => void} retry
   */
  async attempt(work, retry) {
    byId("problem").hidden = true;
    try {
      await work();
    } catch (error) {
      if (error instanceof Superseded) return;
      const isInRules = error instanceof Failure && error.fault.file === this.game.name;
      const isInput = error instanceof Failure && error.fault.kind === "input";
      showProblem(
        error,
        isInRules && isInput
          ? button("Edit the rules", () => this.show("rules"))
          : isInput
            ? ""
            : button("Try again", retry),
      );
    }
  }
}

/**
 * @param {unknown} error
 * @param {Node | string} remedy
 */
export function showProblem(error, remedy) {
  const isCancelled = error instanceof Failure && error.fault.kind === "cancelled";
  const text = isCancelled ? "Cancelled." : error instanceof Error ? error.message : String(error);
  byId("problem").replaceChildren(make("pre", "", text), remedy);
  byId("problem").hidden = false;
}
