// The drawn position and the list of its moves. Either can be pointed at for a preview, or clicked to play.
import { byId, make, refill, steerWithArrows } from "./dom.js";
import { Painter } from "./drawing.js";
import { changesOf, leastMove, narrowed, soleMove, targetOf } from "./targets.js";
import { badge, brief, briefest, counted } from "./words.js";

export class Board {
  /** @param {(move: Move) => void} play */
  constructor(play) {
    this.play = play;
    /** @type {View | null} */
    this.view = null;
    /** @type {Values | null} */
    this.hints = null;
    /** Best first, once that is known. @type {Target[]} */
    this.targets = [];
    /** @type {Map<Move, {value: Value, keeps: boolean}>} */
    this.ratings = new Map();
    /** The spots that have been clicked towards a move. @type {string[]} */
    this.picked = [];
    /** @type {Map<string, HTMLElement>} */
    this.spots = new Map();
    steerWithArrows(byId("board"));
    steerWithArrows(byId("moves"));
  }

  /**
   * @param {View | null} view
   * @param {Values | null} hints
   * @param {boolean} isOpen Whether the user is to move.
   */
  show(view, hints, isOpen) {
    if (view !== this.view) this.picked = [];
    [this.view, this.hints] = [view, hints];
    const listed = view && isOpen ? view.moves : [];
    const rated = isOpen ? (hints?.moves ?? []) : [];
    this.ratings = new Map(rated.map((rating) => [listed[rating.index], rating]));
    const moves = rated.length > 0 ? [...this.ratings.keys()] : [...listed];
    if (isOpen && hints?.best && !view?.complete) {
      moves.unshift(hints.best);
      this.ratings.set(hints.best, { value: { ...hints.value, grundy: null }, keeps: true });
    }
    this.targets = view ? moves.map((move) => targetOf(view, move)) : [];
    this.pick(this.picked);
  }

  /** @param {string[]} picked */
  pick(picked) {
    this.picked = picked;
    const candidates = narrowed(this.targets, picked);
    this.drawPosition(candidates);
    this.listMoves(candidates);
    this.preview(null);
    const again = leastMove(candidates);
    byId("prompt").textContent =
      picked.length === 0
        ? ""
        : `${counted(candidates.length, "move")} could be meant. Click a dashed one, choose from the list${again ? `, click again for ${again.move}` : ""}, or press Escape.`;
  }

  /**
   * What a click on a spot would do: play a move, or else make these the picked spots.
   * @param {string} spot
   */
  meaningOf(spot) {
    if (this.picked.includes(spot)) return { move: leastMove(narrowed(this.targets, this.picked)), picked: [] };
    const picked = narrowed(this.targets, [...this.picked, spot]).length > 0 ? [...this.picked, spot] : [spot];
    return { move: soleMove(narrowed(this.targets, picked)), picked };
  }

  /** @param {Target[]} candidates */
  drawPosition(candidates) {
    if (!this.view) return refill(byId("board"), []);
    const next = new Set(this.picked.length > 0 ? candidates.flatMap((target) => [...target.all]) : []);
    const clickable = new Set([...this.targets.flatMap((target) => [...target.first]), ...next]);
    const painter = new Painter(this.view.game, clickable);
    const drawn = painter.position(this.view.parts, this.hints?.parts);
    this.spots = painter.spots;
    for (const [spot, element] of this.spots) {
      if (!clickable.has(spot)) continue;
      element.classList.toggle("picked", this.picked.includes(spot));
      element.classList.toggle("next", next.has(spot) && candidates.some((target) => !target.all.has(spot)));
      const { move, picked } = this.meaningOf(spot);
      const best = candidates.find((target) => target.marked.has(spot));
      const rating = best && this.ratings.get(best.move);
      const name = move
        ? move.move
        : `Choose ${element.textContent || "this"} at ${spot.split(/[.#]/).slice(2).join(", ")}`;
      element.setAttribute("aria-label", rating ? `${name}: ${brief(rating.value)}` : name);
      if (rating) addHint(element, rating);
      this.attach(element, move, true);
      element.onclick = () => (move ? this.play(move) : this.pick(picked));
    }
    refill(byId("board"), drawn);
  }

  /** @param {Target[]} candidates */
  listMoves(candidates) {
    const rows = candidates.map(({ move }) => {
      const rating = this.ratings.get(move);
      const notes = [
        (this.view?.parts.length ?? 0) > 1 && `part ${move.part + 1}`,
        move.points !== 0 && `scores ${move.points}`,
        move.again && "again",
        typeof rating?.value.grundy === "number" && `Grundy ${rating.value.grundy}`,
      ];
      const row = make(
        "button",
        "",
        make("code", "", move.move),
        make("span", "note", notes.filter(Boolean).join(" · ")),
      );
      if (rating) row.append(badge(rating.value.outcome, brief(rating.value)));
      row.title = move.position;
      row.onclick = () => this.play(move);
      this.attach(row, move, false);
      return make("li", "", row);
    });
    if (this.view && !this.view.complete) rows.push(make("li", "note", "There are too many moves to list them all."));
    if (this.view && rows.length === 0)
      rows.push(make("li", "note", this.view.moves.length > 0 ? "Zermelo is to move." : "None."));
    refill(byId("moves"), rows);
    byId("moves-title").textContent = this.ratings.size > 0 ? "Moves, best first" : "Moves";
  }

  /**
   * @param {HTMLElement} element
   * @param {Move | null} move
   * @param {boolean} isOnBoard
   */
  attach(element, move, isOnBoard) {
    element.onmousemove = () => this.previewed !== move && this.preview(move, isOnBoard);
    element.onkeyup = (event) => /^(Arrow|Tab)/.test(event.key) && this.preview(move, isOnBoard);
    element.onmouseleave = element.onblur = () => this.preview(null);
  }

  /**
   * Shows the position after a move. From the board, that is only if its cells stay where they are.
   * @param {Move | null} move
   */
  preview(move, isOnBoard = false) {
    this.previewed = move;
    const touched = this.targets.find((target) => target.move === move)?.all;
    for (const [spot, element] of this.spots) element.classList.toggle("touched", touched?.has(spot) ?? false);
    const changes = move && this.view && changesOf(this.view, move);
    const staysPut = changes && this.view?.game.fields.every(({ shape }) => shape.kind === "grid");
    if (!move || !this.view || (isOnBoard && !staysPut)) return byId("preview").replaceChildren();
    const painter = new Painter(this.view.game);
    byId("preview").replaceChildren(...painter.position(this.view.parts.toSpliced(move.part, 1, ...move.pieces)));
    for (const spot of changes ?? []) painter.spots.get(spot)?.classList.add("touched");
  }
}

/**
 * @param {HTMLElement} element
 * @param {{value: Value, keeps: boolean}} rating
 */
function addHint(element, { value, keeps }) {
  if (!element.classList.contains("token"))
    return element.append(make("span", `hint ${value.outcome}`, briefest(value)));
  if (!keeps || value.outcome === "lose") return;
  element.classList.add("good");
  element.append("✓");
}
