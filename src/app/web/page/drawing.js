// A position as elements, from its looks or else its fields' types. Each cell, item or token has a spot: its part, its field and its
// indices, as in "0.1.2". A heap's tokens follow the heap's own spot, as in "0.1#4".
import { make, styled } from "./dom.js";
import { lookOf, paintLook } from "./looks.js";
import { sideNames } from "./words.js";

export const MOST_TOKENS = 120;
const MOST_CELLS = 4096;

/**
 * @param {Shape} shape
 * @param {number} index
 */
const itemShape = (shape, index) =>
  shape.kind === "grid"
    ? /** @type {Shape} */ ({ ...shape, kind: "list" })
    : shape.items[shape.kind === "tuple" ? index : 0];

/** @param {Shape} shape */
export const isHeap = (shape) => shape.kind === "int" || shape.kind === "range";

/**
 * A bag of unbounded numbers is heaps; any other is cards.
 * @param {Shape} shape
 */
export const isHeaps = (shape) => shape.kind === "bag" && shape.items[0].kind === "int";

/** @param {Shape} shape */
export const isUnordered = (shape) => ["bag", "set", "dict"].includes(shape.kind);

/**
 * @param {Datum} value
 * @returns {string}
 */
export function textOf(value) {
  if (Array.isArray(value)) return `(${value.map(textOf).join(", ")})`;
  return typeof value === "boolean" ? (value ? "True" : "False") : String(value);
}

export class Painter {
  /**
   * @param {Scene} scene
   * @param {Set<string>} clickable These spots become buttons.
   */
  constructor(scene, clickable = new Set()) {
    this.scene = scene;
    this.outline = scene.outline;
    this.clickable = clickable;
    /** @type {Map<string, HTMLElement>} */
    this.spots = new Map();
    /** The most cells across or down, by which all boards are scaled alike. */
    this.span = 1;
  }

  /**
   * @param {Datum[][]} parts
   * @param {string[]} captions What each is worth, if that is to be shown.
   */
  position(parts, captions = []) {
    if (parts.length === 0) return [make("p", "note", "Nothing is left.")];
    const drawn = parts.map((values, part) => {
      const fields = this.fields(values, part);
      if (parts.length === 1) return make("div", "part", ...fields);
      const caption = `Part ${part + 1}${part in captions ? ` · ${captions[part]}` : ""}`;
      return make("div", "part of-sum", make("span", "caption", caption), ...fields);
    });
    return drawn.map((part) => styled(part, { span: this.span }));
  }

  /**
   * Where the rules swap two fields, each player keeps to one place: the first is the nearer.
   * @param {Datum[]} values
   * @param {number} part
   */
  fields(values, part) {
    const { fields, swapped } = this.outline;
    return fields.flatMap((_, place) => {
      const player = swapped.includes(place) ? 1 - swapped.indexOf(place) : -1;
      const field = player < 0 ? place : swapped[player ^ this.scene.side];
      const look = lookOf(this.outline, field);
      const isWhole = look?.style === "lines" || look?.style === "pits";
      if (isWhole && look.fields[0] !== field) return [];
      const caption = isWhole || fields.length === 1 ? "" : player < 0 ? fields[field].name : this.playerName(player);
      const size = [values[field]].flat(2).length;
      const picture =
        size + this.spots.size > MOST_CELLS
          ? make("span", "note", `${size} items: too many to draw`)
          : ((look && paintLook(this, look, values, part, field)) ??
            this.value(values[field], fields[field].shape, `${part}.${field}`));
      return [make("div", "field", make("span", "caption", caption), picture)];
    });
  }

  /** @param {number} player */
  playerName(player) {
    return sideNames(this.outline)[player] + (player === this.scene.side ? ", to move" : "");
  }

  /**
   * @param {string} spot
   * @param {string} classes
   * @param {Node | string} content
   */
  spot(spot, classes, content = "") {
    const element = make(this.clickable.has(spot) ? "button" : "span", classes, content);
    element.dataset.spot = spot;
    this.spots.set(spot, element);
    return element;
  }

  /**
   * @param {Datum} value
   * @param {Shape} shape
   * @param {string} spot
   * @returns {HTMLElement}
   */
  value(value, shape, spot, look = lookOf(this.outline, Number(spot.split(".")[1]))) {
    if (isHeap(shape)) return this.heap(value, spot, look?.pieces[0]);
    const items = shape.kind === "text" ? [...String(value)] : value;
    if (!Array.isArray(items)) return this.spot(spot, "cell", textOf(items));
    if (items.length === 0) return make("span", "note", "empty");
    if (items.length > MOST_CELLS) return make("span", "note", `${items.length} items: too many to draw`);
    const isNested =
      shape.kind !== "text" &&
      (shape.kind === "grid" || ["list", "bag", "ring", "grid", "set", "dict"].includes(shape.items[0].kind));
    if (isNested || (isHeaps(shape) && look?.style !== "cards") || look?.style === "heaps" || shape.kind === "tuple")
      return make("div", "lines", ...items.map((item, i) => this.value(item, itemShape(shape, i), `${spot}.${i}`)));
    const isCards = isUnordered(shape) || look?.style === "cards";
    const cells = items.map((item, i) =>
      this.spot(`${spot}.${i}`, `cell${isCards ? " card" : ""}${item ? "" : " zero"}`, textOf(item)),
    );
    if (shape.kind === "ring" || look?.style === "ring") return ring(cells);
    if (isCards) return make("div", "row", ...cells);
    return make("div", "row", ...cells.map((cell, i) => make("div", "slot", make("span", "caption", String(i)), cell)));
  }

  /**
   * @param {Datum} size
   * @param {string} spot
   */
  heap(size, spot, sign = "") {
    const length = Number(size) <= MOST_TOKENS && this.spots.size < MOST_CELLS ? Math.max(0, Number(size)) : 0;
    const tokens = Array.from({ length }, (_, i) =>
      this.spot(`${spot}#${i}`, sign === "|" ? "token pin" : "token", sign === "|" ? "" : sign),
    );
    return make(
      "div",
      "heap",
      this.spot(spot, "cell", String(size)),
      ...(length > 0 ? [make("div", "tokens", ...tokens)] : []),
    );
  }
}

/** @param {HTMLElement[]} cells */
const ring = (cells) =>
  styled(make("div", "ring", ...cells.map((cell, i) => styled(cell, { angle: `${i / cells.length}turn` }))), {
    count: cells.length,
  });
