// The drawn position and the list of its moves. Either can be pointed at for a preview, or clicked to play.
import { byId, make, refill, steerWithArrows } from "./dom.js";
import { Painter } from "./drawing.js";
import { changesOf, leastMove, narrowed, piecesOf, soleMove, targetOf } from "./targets.js";
import { badge, brief, briefest, counted, nameOf } from "./words.js";

export class Board {
  /** @param {(move: Move) => void} play */
  constructor(play) {
    this.play = play;
    /** @type {Scene | null} */
    this.scene = null;
    /** What each part of a sum is worth. @type {string[]} */
    this.captions = [];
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

  get view() {
    return this.scene?.view;
  }

  /**
   * @param {Scene | null} scene
   * @param {Values | undefined} hints
   * @param {string[]} captions
   * @param {boolean} isOpen Whether the user is to move.
   */
  show(scene, hints, captions, isOpen) {
    const view = scene?.view;
    if (view !== this.view) [this.picked, byId("moves").scrollTop] = [[], 0];
    [this.scene, this.captions] = [scene, captions];
    const listed = view && isOpen ? view.moves : [];
    const rated = isOpen ? (hints?.moves ?? []) : [];
    this.ratings = new Map(rated.map((rating) => [listed[rating.index], rating]));
    const moves = rated.length > 0 ? [...this.ratings.keys()] : [...listed];
    if (isOpen && hints?.best && !view?.complete) {
      moves.unshift(hints.best);
      this.ratings.set(hints.best, { value: { ...hints.value, grundy: null }, keeps: true });
    }
    this.targets = scene ? moves.map((move) => targetOf(scene, move)) : [];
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
        : `${counted(candidates.length, "move")} could be meant. Click a dashed one, choose from the list${again ? `, click again for ${nameOf(again)}` : ""}, or press Escape.`;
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
    if (!this.scene) return refill(byId("board"), []);
    const next = new Set(this.picked.length > 0 ? candidates.flatMap((target) => [...target.all]) : []);
    const clickable = new Set([...this.targets.flatMap((target) => [...target.first]), ...next]);
    const painter = new Painter(this.scene, clickable);
    const drawn = painter.position(this.scene.view.parts, this.captions);
    this.spots = painter.spots;
    for (const [spot, element] of this.spots) {
      if (!clickable.has(spot)) continue;
      element.classList.toggle("picked", this.picked.includes(spot));
      element.classList.toggle("next", next.has(spot) && candidates.some((target) => !target.all.has(spot)));
      const { move, picked } = this.meaningOf(spot);
      // A hint is of the move that a click here plays, or else of the best that the click keeps within reach.
      const reachable = picked.length > 0 ? narrowed(this.targets, picked) : candidates;
      const meant = move ? this.targets.find((target) => target.move === move) : reachable[0];
      const rating = meant && this.ratings.get(meant.move);
      const place = spot.split(/[.#]/).slice(2).join(", ");
      const name = move ? nameOf(move) : `Choose ${element.textContent || "this"}${place && ` at ${place}`}`;
      const outlook = !rating
        ? ""
        : move
          ? `: ${brief(rating.value)}`
          : `, towards ${nameOf(meant.move)}: ${brief(rating.value)}`;
      element.ariaLabel = element.title = name + outlook;
      if (rating && (this.picked.length > 0 ? next.has(spot) : meant.marked.has(spot)))
        addHint(element, rating, move !== null);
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
        move.label && move.move,
        move.points !== 0 && `scores ${move.points}`,
        move.again && "again",
        typeof rating?.value.grundy === "number" && `Grundy ${rating.value.grundy}`,
      ];
      const row = make(
        "button",
        "",
        make("code", "", nameOf(move)),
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
    const { scene } = this;
    const changes = move && scene && changesOf(scene, move);
    const staysPut = changes && scene.outline.fields.every(({ shape }) => shape.kind === "grid");
    if (!move || !scene || (isOnBoard && !staysPut)) return byId("preview").replaceChildren();
    const painter = new Painter(scene);
    byId("preview").replaceChildren(
      ...painter.position(scene.view.parts.toSpliced(move.part, 1, ...piecesOf(scene, move))),
    );
    for (const spot of changes ?? []) painter.spots.get(spot)?.classList.add("touched");
  }
}

/**
 * @param {HTMLElement} element
 * @param {{value: Value, keeps: boolean}} rating
 * @param {boolean} plays Whether a click makes that move, or only goes towards it.
 */
function addHint(element, { value, keeps }, plays) {
  if (!element.classList.contains("token"))
    return element.append(make("span", `hint ${value.outcome}`, briefest(value) + (plays ? "" : "…")));
  if (!keeps || value.outcome === "lose") return;
  element.classList.add(plays ? "good" : "ahead");
  element.replaceChildren(plays ? "✓" : "…");
}
