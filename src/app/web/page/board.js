// The drawn position and the list of its moves. Either can be pointed at for a preview, or clicked to play.
import { button, byId, make, refill, steerWithArrows, styled } from "./dom.js";
import { Painter } from "./drawing.js";
import { changesOf, leastMove, narrowed, piecesOf, playedAfter, soleMove, targetsOf } from "./targets.js";
import { badge, brief, briefest, counted, nameOf, withPoints } from "./words.js";

const MOST_BUTTONS = 12;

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
    steerWithArrows(byId("placeless"));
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
    const total = (/** @type {Value} */ value) => (scene ? withPoints(scene, value) : value);
    this.ratings = new Map(rated.map(({ index, value, keeps }) => [listed[index], { value: total(value), keeps }]));
    const moves = rated.length > 0 ? [...this.ratings.keys()] : [...listed];
    if (isOpen && hints?.best && !view?.complete) {
      moves.unshift(hints.best);
      this.ratings.set(hints.best, { value: { ...total(hints.value), grundy: null }, keeps: true });
    }
    this.targets = scene ? moves.flatMap((move) => targetsOf(scene, move)) : [];
    this.offerPlacelessMoves();
    this.pick(this.picked);
  }

  /** A pass, say, has no place in the picture, so it gets a button under it. */
  offerPlacelessMoves() {
    const placeless = this.targets.filter((target) => target.first.size === 0).slice(0, MOST_BUTTONS);
    const buttons = placeless.map(({ move }) => {
      const rating = this.ratings.get(move);
      const element = button(nameOf(move), () => this.play(move));
      if (rating) element.append(" ", badge(rating.value.outcome, brief(rating.value)));
      this.attach(element, move, false);
      return element;
    });
    refill(byId("placeless"), buttons);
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
        : `${counted(new Set(candidates.map(({ move }) => move)).size, "move")} could be meant. Click a dashed one, choose from the list${again ? `, click again for ${nameOf(again)}` : ""}, or press Escape.`;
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
    const ahead = (/** @type {Target} */ { shape, all }) => (this.picked.length < shape.length ? shape : [...all]);
    const next = new Set(this.picked.length > 0 ? candidates.flatMap(ahead) : []);
    const clickable = new Set([...this.targets.flatMap((target) => [...target.first]), ...next]);
    const painter = new Painter(this.scene, clickable);
    const drawn = painter.position(this.scene.view.parts, this.captions);
    this.spots = painter.spots;
    for (const [spot, element] of this.spots) {
      if (!clickable.has(spot)) continue;
      element.classList.toggle("picked", this.picked.includes(spot));
      element.classList.toggle("next", next.has(spot) && candidates.some((target) => !ahead(target).includes(spot)));
      const { move, picked } = this.meaningOf(spot);
      // A hint is of the move that a click here plays, or else of the best that the click keeps within reach.
      const reachable = picked.length > 0 ? narrowed(this.targets, picked) : candidates;
      const meant = reachable.find((target) => !move || target.move === move);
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
      this.attach(element, move, true, meant);
      element.onclick = () => (move ? this.play(move) : this.pick(picked));
    }
    refill(byId("board"), drawn);
  }

  /** @param {Target[]} candidates */
  listMoves(candidates) {
    // A cut and its mirror image are one move of the rules.
    const named = new Map(candidates.toReversed().map(({ move }) => [`${move.part} ${move.move}`, move]));
    const moves = new Set(candidates.map(({ move }) => named.get(`${move.part} ${move.move}`) ?? move));
    const rows = [...moves].map((move) => {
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
   * @param {Target} [target] Which of the move's places is meant.
   */
  attach(element, move, isOnBoard, target) {
    element.onmousemove = () => this.previewed !== move && this.preview(move, isOnBoard, target);
    element.onkeyup = (event) => /^(Arrow|Tab)/.test(event.key) && this.preview(move, isOnBoard, target);
    element.onmouseleave = element.onblur = () => this.preview(null);
  }

  /**
   * Shows the position after a move. From the board, that is only if its cells stay where they are.
   * @param {Move | null} move
   * @param {Target} [target]
   */
  preview(move, isOnBoard = false, target = this.targets.find((each) => each.move === move)) {
    this.previewed = move;
    const touched = move ? target?.all : undefined;
    for (const [spot, element] of this.spots) element.classList.toggle("touched", touched?.has(spot) ?? false);
    const { scene } = this;
    const changes = move && scene && changesOf(scene, move);
    const staysPut = changes && scene.outline.fields.every(({ shape }) => shape.kind === "grid");
    if (!move || !scene || (isOnBoard && !staysPut)) return byId("preview").replaceChildren();
    const painter = new Painter({ ...scene, played: playedAfter(scene, move) });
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
  const text = briefest(value) + (plays ? "" : "…");
  if (!element.classList.contains("token"))
    return element.append(styled(make("span", `hint ${value.outcome}`, text), { letters: text.length }));
  if (!keeps || value.outcome === "lose") return;
  element.classList.add(plays ? "good" : "ahead");
  element.replaceChildren(plays ? "✓" : "…");
}
