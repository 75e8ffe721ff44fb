// The Play tab: the line of play that the state's moves give, its values, and the opponent.
import { Board } from "./board.js";
import { button, byId, control, follow, isOutdated, make, onSubmit, redraw, refill, steerWithArrows } from "./dom.js";
import { playedAfter } from "./targets.js";
import { badge, forecast, leadOf, nameOf, sideNames } from "./words.js";
import { worthPanel } from "./worth.js";

const PATIENCE = 150; // milliseconds to wait for values before drawing without them
const OPPONENT_DELAY = 400; // so that its move can be followed

export class Play {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    this.board = new Board((move) => this.drawnLine === this.lineKey && this.make(move));
    /** As far as it is known. @type {Step[]} */
    this.steps = [];
    /** A typed position, which replaces the game only once it has been read. @type {string | null} */
    this.opening = null;
    this.isLoading = true;
    this.drawnLine = "";
    this.askedLine = "";
    this.askedAt = 0;
    this.timer = 0;
    byId("undo").onclick = () => this.undo();
    byId("restart").onclick = () => app.open({ moves: [] });
    byId("hints").onchange = () => app.change({ hints: control("hints").checked });
    byId("opponent").onchange = () => app.change({ opponent: control("opponent").value });
    const openPosition = (/** @type {string | null} */ text) => {
      this.opening = text;
      app.draw();
    };
    byId("position").oninput = () => openPosition(null);
    onSubmit("position-form", () => openPosition(control("position").value.trim()));
    steerWithArrows(byId("history"));
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("input:not([type]), select, textarea");
      if (app.state.tab !== "play" || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "u" || event.key === "h") byId(event.key === "u" ? "undo" : "hints").click();
      if (event.key === "Escape") this.board.pick([]);
    });
  }

  get lineKey() {
    const { name, params, misere, position, moves } = this.app.state;
    return JSON.stringify([name, params, misere, position, moves]);
  }

  /** @param {Move} move */
  make(move) {
    this.opening = null;
    this.app.change({ moves: [...this.app.state.moves, move.index] });
  }

  undo() {
    const { moves, opponent } = this.app.state;
    // While the game is still being read, it is not known whose the last moves were.
    if (this.isLoading) return this.app.change({ moves: moves.slice(0, -1) });
    const earlier = this.steps.slice(0, moves.length).findLastIndex((step) => String(step.side) !== opponent);
    this.app.change({ moves: moves.slice(0, Math.max(0, earlier)) });
  }

  /**
   * Plays the state's moves into `steps`, and gives the last position.
   * @param {Outline} outline
   * @returns {Reply<View>}
   */
  replay(outline) {
    const { questions, state } = this.app;
    this.steps = [{ position: state.position, side: 0, points: [0n, 0n], played: [] }];
    for (let i = 0; ; ++i) {
      const step = this.steps[i];
      const reply = questions.ask("position", { position: step.position });
      const view = reply.answer;
      if (view && outline.partizan) step.side = view.turn;
      if (!view || i === state.moves.length) return reply;
      const solved = state.moves[i] < 0 ? questions.ask("values", { position: step.position }) : null;
      if (solved && !solved.answer) return { ...solved, answer: undefined };
      const move = solved ? solved.answer?.best : view.moves[state.moves[i]];
      if (!move)
        return {
          failure: new Error(`Move ${i + 1} of this address cannot be played under these rules. Undo goes back.`),
        };
      this.steps.push({
        position: move.position,
        side: move.again ? step.side : 1 - step.side,
        points: step.points.with(step.side, step.points[step.side] + BigInt(move.points)),
        played: playedAfter({ ...step, outline, view }, move),
        move: nameOf(move) + (view.parts.length > 1 ? ` in part ${move.part + 1}` : ""),
      });
    }
  }

  /**
   * Whether the state has moved to the typed position. The position that is shown already keeps its game.
   * @param {View | undefined} shown
   */
  followOpening(shown) {
    const typed = this.opening === null ? {} : this.app.questions.ask("position", { position: this.opening });
    redraw(byId("position-problem"), [typed.failure], () => (typed.failure ? this.app.problem(typed) : []));
    const position = typed.answer?.position;
    if (position === undefined) return false;
    this.opening = null;
    if (position !== shown?.position) queueMicrotask(() => this.app.open({ position, moves: [] }));
    return position !== shown?.position;
  }

  /**
   * Returns what stands in its way.
   * @param {Reply<Outline>} described
   * @returns {Reply<unknown> | undefined}
   */
  draw(described) {
    const { questions, state } = this.app;
    const outline = described.answer;
    clearTimeout(this.timer);
    byId("play").ariaBusy = "true";
    if (!outline) this.steps = [];
    const reached = outline ? this.replay(outline) : {};
    const view = reached.answer;
    this.isLoading = !view && !(reached.failure && !reached.failure.fault);
    if (this.followOpening(view)) return undefined;
    const last = this.steps[this.steps.length - 1];
    const isOpen = String(last?.side) !== state.opponent;
    const solved = view ? questions.ask("values", { position: last.position }) : {};
    const rated =
      solved.answer && state.hints && isOpen ? questions.ask("values", { position: last.position, moves: true }) : {};

    if (this.askedLine !== this.lineKey) [this.askedLine, this.askedAt] = [this.lineKey, performance.now()];
    if (questions.wanted.length > 0 && performance.now() < this.askedAt + PATIENCE) {
      this.timer = setTimeout(() => this.app.draw(), PATIENCE);
      return undefined;
    }
    this.drawnLine = this.lineKey;
    // Earlier positions may have been left before their values came.
    const history = solved.answer
      ? this.steps.map(({ position }) => questions.ask("values", { position }).answer?.value)
      : [];
    const reply = !isOpen && solved.answer?.best;
    byId("play").ariaBusy = String(Boolean(reply) || questions.wanted.length > 0);
    if (reply) this.timer = setTimeout(() => this.app.state === state && this.make(reply), OPPONENT_DELAY);

    const hasWorth = outline?.has_values && outline.partizan && state.hints && solved.answer;
    const worth = hasWorth ? questions.ask("worth", { position: last.position }) : {};
    redraw(byId("worth"), [worth.answer, worth.failure], () => worthPanel(worth));
    this.drawPosition(outline && view ? { ...last, outline, view } : null, rated.answer ?? solved.answer, worth.answer);
    this.drawControls(outline);
    follow(control("position"), view?.position ?? last?.position ?? state.position);
    this.drawHistory(
      outline ? sideNames(outline) : [],
      state.hints || (view?.complete && view.moves.length === 0) ? history : [],
    );
    return [described, reached, solved, rated].find((each) => each.failure);
  }

  /**
   * @param {Scene | null} scene
   * @param {Values | undefined} values
   * @param {Worth | undefined} worth
   */
  drawPosition(scene, values, worth) {
    const { hints, opponent } = this.app.state;
    if (!isOutdated(byId("board"), [scene?.view, this.drawnLine, values, worth, hints, opponent])) return;
    const isOver = scene !== null && scene.view.complete && scene.view.moves.length === 0;
    const names = scene ? sideNames(scene.outline) : [];
    const result = scene && values && (hints || isOver) ? forecast(scene, values.value, names) : "";
    const final = isOver ? BigInt(values?.value.margin ?? 0) : 0n;
    const gainer = scene && names[final > 0 ? scene.side : 1 - scene.side];
    const ending = final === 0n ? "" : `, and ${final > 0 ? final : -final} more to ${gainer} at the end`;
    const captions = !hints ? [] : (worth?.parts ?? values?.parts.map((grundy) => `Grundy ${grundy}`) ?? []);
    this.board.show(scene, hints ? values : undefined, captions, String(scene?.side) !== opponent);
    const toMove = scene ? (isOver ? "Game over" : `${names[scene.side]} to move`) : "";
    byId("verdict").textContent = result || toMove;
    byId("standing").textContent = [
      result && toMove,
      hints && typeof values?.value.grundy === "number" && `Grundy ${values.value.grundy}`,
      scene?.outline.scoring && `score ${scene.points.join(" : ")}${ending}`,
    ]
      .filter(Boolean)
      .join(" · ");
  }

  /** @param {Outline | undefined} outline */
  drawControls(outline) {
    const { hints, opponent, moves } = this.app.state;
    const names = outline ? sideNames(outline) : [];
    redraw(byId("opponent"), [outline], () => [
      new Option("neither side", ""),
      ...names.map((name, side) => new Option(name, String(side))),
    ]);
    byId("sides").textContent =
      outline?.looks.flatMap((look) => look.sides.map((aim, side) => `${names[side]}: ${aim}`)).join(" · ") ?? "";
    control("opponent").value = opponent;
    control("hints").checked = hints;
    control("undo").disabled = control("restart").disabled = moves.length === 0;
  }

  /**
   * @param {string[]} names
   * @param {(Value | undefined)[]} values
   */
  drawHistory(names, values) {
    if (!isOutdated(byId("history"), [this.drawnLine, this.steps.length, String(names), ...values])) return;
    const rows = this.steps.map((step, i) => {
      const [before, value, earlier] = [this.steps[i - 1], values[i], values[i - 1]];
      const row = button("", () => this.app.open({ moves: this.app.state.moves.slice(0, i) }));
      row.append(make("span", "note", i > 0 ? `${i}.` : ""), make("code", "", step.move ?? "start"));
      row.title = `${before ? `Played by ${names[before.side]}. ` : ""}Click to go back to ${step.position || "the start"}`;
      if (value && earlier && leadOf(before, earlier) !== leadOf(step, value)) {
        row.append(badge("lose", "blunder"));
        row.classList.add("blunder");
      }
      if (value) row.append(make("span", "note", forecast(step, { ...value, distance: null }, names)));
      return make("li", "", row);
    });
    refill(byId("history"), rows);
    byId("history").scrollTop = byId("history").scrollHeight;
  }
}
