// The Play tab: a line of positions, their values, and the opponent.
import { job, pause } from "./api.js";
import { Board } from "./board.js";
import { byId, control, make, onSubmit, refill, steerWithArrows } from "./dom.js";
import { badge, forecast, leadOf, sideNames } from "./words.js";

const PATIENCE = 150; // milliseconds to wait for values before drawing without them
const OPPONENT_DELAY = 400; // so that its move can be followed

export class Play {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    this.board = new Board((move) => this.make(move));
    /** @type {Step[]} */
    this.steps = [];
    /** These two are of the last step. @type {View | null} */
    this.view = null;
    /** @type {Values | null} */
    this.values = null;
    this.round = 0;
    byId("undo").onclick = () => this.undo();
    byId("restart").onclick = () => this.goBackTo(0);
    byId("hints").onchange = byId("opponent").onchange = () => this.activate();
    onSubmit("position-form", () => app.open(app.game, control("position").value.trim(), "play"));
    steerWithArrows(byId("history"));
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("input:not([type]), select");
      if (app.tab !== "play" || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "u" || event.key === "h") byId(event.key === "u" ? "undo" : "hints").click();
      if (event.key === "Escape") this.board.pick([]);
    });
  }

  get last() {
    return this.steps[this.steps.length - 1];
  }

  get opponent() {
    return control("opponent").value ? Number(control("opponent").value) : null;
  }

  /** @param {string} position */
  startFrom(position) {
    this.steps = [{ position, side: 0, points: [0n, 0n] }];
    this.view = this.values = null;
    control("position").value = position;
    ++this.round;
  }

  /** @param {Move} move */
  make(move) {
    if (!this.view) return; // the drawing is of an earlier position
    const { side, points } = this.last;
    const text = `${move.move}${this.view.parts.length > 1 ? ` in part ${move.part + 1}` : ""}`;
    this.steps.push({
      position: move.position,
      side: move.again ? side : 1 - side,
      points: points.with(side, points[side] + BigInt(move.points)),
      move: text,
    });
    this.goBackTo(this.steps.length - 1);
  }

  /** @param {number} step */
  goBackTo(step) {
    this.steps.length = step + 1;
    this.view = this.values = null;
    this.activate();
  }

  undo() {
    this.goBackTo(
      Math.max(
        0,
        this.steps.slice(0, -1).findLastIndex((step) => step.side !== this.opponent),
      ),
    );
  }

  async activate() {
    const round = ++this.round;
    byId("play").ariaBusy = "true";
    const timer = setInterval(
      () => round === this.round && this.shown !== (this.values ?? this.view) && this.draw(),
      PATIENCE,
    );
    await this.app.attempt(
      () => this.load(),
      () => this.activate(),
    );
    clearInterval(timer);
    if (round !== this.round) return;
    this.draw();
    const reply = this.last.side === this.opponent && this.values?.best;
    if (!reply) return void (byId("play").ariaBusy = "false");
    await pause(OPPONENT_DELAY);
    if (round === this.round && this.app.tab === "play") this.make(reply);
  }

  async load() {
    const step = this.last;
    const request = { game: this.app.game, position: step.position };
    this.app.remember();
    if (!this.view) {
      this.view = await job("position", request);
      if (this.view.game.partizan) step.side = this.view.turn;
      this.app.describe(this.view.game);
      control("position").value = this.view.position;
    }
    this.values ??= await job("values", request);
    step.value = this.values.value;
    if (control("hints").checked && step.side !== this.opponent && !this.values.moves)
      this.values = await job("values", { ...request, moves: true });
  }

  draw() {
    const { view, values, last } = this;
    this.shown = values ?? view;
    const isOver = view !== null && view.complete && view.moves.length === 0;
    const hints = control("hints").checked;
    const names = view ? sideNames(view.game) : [];
    this.board.show(view, hints ? values : null, last.side !== this.opponent);
    const toMove = view ? (isOver ? "Game over" : `${names[last.side]} to move`) : "";
    const result = values && (hints || isOver) ? forecast(last, values.value, names) : "";
    byId("verdict").textContent = result || toMove;
    byId("standing").textContent = [
      result && toMove,
      hints && typeof values?.value.grundy === "number" && `Grundy ${values.value.grundy}`,
      view?.game.scoring && `score ${last.points.join(" : ")}`,
    ]
      .filter(Boolean)
      .join(" · ");
    const opponent = control("opponent").value;
    if (view)
      byId("opponent").replaceChildren(
        new Option("neither side", ""),
        ...names.map((name, side) => new Option(name, String(side))),
      );
    control("opponent").value = opponent;
    control("undo").disabled = control("restart").disabled = this.steps.length === 1;
    this.drawHistory(names, hints || isOver);
  }

  /**
   * @param {string[]} names
   * @param {boolean} withValues
   */
  drawHistory(names, withValues) {
    const rows = (names.length > 0 ? this.steps : []).map((step, i) => {
      const before = this.steps[i - 1];
      const row = make(
        "button",
        "",
        make("span", "note", i > 0 ? `${i}.` : ""),
        make("code", "", step.move ?? "start"),
      );
      row.title = `${before ? `Played by ${names[before.side]}. ` : ""}Click to go back to ${step.position || "the start"}`;
      row.onclick = () => this.goBackTo(i);
      if (withValues && step.value) {
        const isBlunder = before?.value !== undefined && leadOf(before, before.value) !== leadOf(step, step.value);
        if (isBlunder) row.append(badge("lose", "blunder"));
        row.classList.toggle("blunder", isBlunder);
        row.append(make("span", "note", forecast(step, { ...step.value, distance: null }, names)));
      }
      return make("li", "", row);
    });
    refill(byId("history"), rows);
    byId("history").scrollTop = byId("history").scrollHeight;
  }
}
