// The pictures that rules can declare with `look`. A grid that declares none is cells.
import { make, styled } from "./dom.js";
import { textOf } from "./drawing.js";
import { paintGraph } from "./graph.js";
import { sideNames } from "./words.js";

/** @typedef {import("./drawing.js").Painter} Painter */

const COLOURS = ["red", "yellow", "black", "white", "blue"];
const WIDEST_BAR = 60;

/**
 * @param {Outline} outline
 * @param {number} field
 */
export const lookOf = (outline, field) => outline.looks.find((look) => look.fields.includes(field));

/**
 * @param {Datum} value
 * @returns {Datum}
 */
export const withOwnersSwapped = (value) =>
  Array.isArray(value) ? value.map(withOwnersSwapped) : value === 1 ? 2 : value === 2 ? 1 : value;

/**
 * A bar as a grid, which is as wide as `widest` if it is given by its rows' lengths.
 * @param {Datum} bar
 * @param {Datum} widest
 */
export function squaresOf(bar, widest) {
  const width = Math.min(WIDEST_BAR, Math.max(0, ...[widest].flat().map(Number)));
  return [bar]
    .flat()
    .map((row) => (Array.isArray(row) ? row : Array.from({ length: width }, (_, c) => Number(c < Number(row)))));
}

/**
 * 0, 1, 2 or a, b, ..., z, aa.
 * @param {string} first
 * @param {number} index
 * @returns {string}
 */
function axisName(first, index) {
  if (first === "" || /\d/.test(first)) return first && String(Number(first) + index);
  return (
    (index < 26 ? "" : axisName(first, Math.floor(index / 26) - 1)) +
    String.fromCharCode(first.charCodeAt(0) + (index % 26))
  );
}

/** @param {string} text */
const caption = (text) => make("span", "caption", text);

/**
 * @param {Outline} outline
 * @param {number} player
 */
function colourOf(outline, player) {
  const name = outline.players[player]?.toLowerCase();
  return `${player === 0 ? "first" : "second"} ${COLOURS.includes(name) ? name : ""}`;
}

/**
 * In a small range, 1 and 2 are the players' pieces. A sign always goes with the colour.
 * @param {Painter} painter
 * @param {Look} look
 * @param {Datum} value
 * @param {Shape} shape
 */
function piece({ outline, scene }, look, value, shape) {
  if (shape.kind === "text") {
    const player = look.pieces.indexOf(String(value)) - 1;
    return player === -1
      ? ""
      : make("span", player === 0 || player === 1 ? `piece ${colourOf(outline, player)}` : "", String(value));
  }
  const declared = look.pieces[Number(value) - (shape.kind === "range" ? Number(shape.low) : 0)];
  if (!value && (declared ?? ".") === ".") return "";
  if (look.marks) return make("span", "mark", declared ?? textOf(value));
  const isSmall = (shape.kind === "bool" || shape.kind === "range") && shape.low === 0 && Number(shape.high) <= 3;
  if (!isSmall || !value) return make("span", "", declared ?? textOf(value));
  if (shape.high === 1 && !declared) return make("span", "piece solid");
  if (value === 3 || shape.high === 1) return make("span", "piece", declared ?? "3");
  const player = (Number(value) - 1) ^ (look.relative ? scene.side : 0);
  const initials = outline.players.map((name) => [...name][0]);
  const initial = initials[0] !== initials[1] ? initials[player] : String(player + 1);
  const sign = look.relative ? initial : (declared ?? (outline.owned_pieces ? initial : String(value)));
  return make("span", `piece ${colourOf(outline, player)}${look.relative ? " block" : ""}`, sign);
}

/**
 * A piece that says whose something is.
 * @param {Outline} outline
 * @param {number} player
 */
function badgeOf(outline, player) {
  const initials = sideNames(outline).map((name) => [...name][0]);
  return make(
    "span",
    `piece ${colourOf(outline, player)}`,
    initials[0] === initials[1] ? String(player + 1) : initials[player],
  );
}

/**
 * What stands at a spot: with marks, the piece of whoever has moved there.
 * @param {Painter} painter
 * @param {Look} look
 * @param {Datum} value
 * @param {Shape} shape
 * @param {string} spot
 */
export function contentOf(painter, look, value, shape, spot) {
  const move = look.marks && painter.scene.played.findLast(({ spots }) => spots[0] === spot);
  return move ? badgeOf(painter.outline, move.side) : piece(painter, look, value, shape);
}

/**
 * The classes of a covered cell: whose domino lies on it, and on which sides that goes on.
 * @param {Painter} painter
 * @param {string} spot
 */
function dominoAt({ outline, scene }, spot) {
  const move = scene.played.findLast(({ spots }) => spots.includes(spot));
  if (!move) return "gone";
  const [r, c] = spot.split(".").slice(2).map(Number);
  const sides = Object.entries({ up: [r - 1, c], down: [r + 1, c], left: [r, c - 1], right: [r, c + 1] });
  const joins = sides.filter(([, cell]) => move.spots.includes([...spot.split(".", 2), ...cell].join(".")));
  return `domino ${colourOf(outline, move.side)} ${joins.map(([side]) => `joins-${side}`).join(" ")}`;
}

/**
 * Cells, hexagons, dominoes and bars.
 * @param {Painter} painter
 * @param {Look} look
 * @param {Datum} value
 * @param {Shape} shape
 * @param {string} spot
 */
function board(painter, look, value, shape, spot) {
  const items =
    look.style === "bar" ? squaresOf(value, value) : shape.kind === "text" ? [...String(value)] : [value].flat();
  const isFlat = !Array.isArray(items[0]);
  const rows = /** @type {Datum[][]} */ (isFlat ? [items] : items);
  let cell = shape;
  while (cell.items.length > 0 && cell.kind !== "tuple") [cell] = cell.items;
  const columns = Math.max(0, ...rows.map((row) => row.length));
  if (columns === 0) return make("span", "note", "empty");
  const slant = look.style === "hexagons" ? (rows.length - 1) / 2 : 0;
  painter.span = Math.max(painter.span, columns + slant, rows.length * painter.outline.fields.length);
  const drawCell = (/** @type {Datum} */ held, /** @type {string} */ at) => {
    const isPoison = look.poison && at === `${spot}.0.0`;
    if (look.style === "bar")
      return painter.spot(at, held ? `cell${isPoison ? " poison" : ""}` : "cell gone", isPoison ? "☠" : "");
    if (look.style === "dominoes") return painter.spot(at, held ? `cell ${dominoAt(painter, at)}` : "cell");
    return painter.spot(at, "cell", contentOf(painter, look, held, cell, at));
  };
  const heads = Array.from({ length: columns }, (_, c) => caption(axisName(look.columns, c)));
  const lines = rows.flatMap((row, r) =>
    [
      caption(isFlat ? "" : axisName(look.rows, r)),
      ...heads.map((_, c) =>
        c < row.length ? drawCell(row[c], isFlat ? `${spot}.${c}` : `${spot}.${r}.${c}`) : caption(""),
      ),
    ].map((element) => styled(element, { row: r })),
  );
  return styled(make("div", `grid ${look.style}`, caption(""), ...heads, ...lines), { columns, slant });
}

/**
 * @param {Painter} painter
 * @param {Datum[][][]} grids The lines across, and those down.
 * @param {string[]} spots
 */
function dotsAndLines(painter, [across, down], spots) {
  const [rows, columns] = [across.length - 1, across[0]?.length ?? 0];
  if (down.length !== rows || down.some((row) => row.length !== columns + 1)) return undefined;
  painter.span = Math.max(painter.span, rows + 0.5, columns + 0.5);
  const line = (/** @type {number} */ which, /** @type {number} */ r, /** @type {number} */ c) =>
    painter.spot(
      `${spots[which]}.${r}.${c}`,
      `line ${which ? "down" : "across"}${[across, down][which][r][c] ? " drawn" : ""}`,
    );
  const items = Array.from({ length: (2 * rows + 1) * (2 * columns + 1) }, (_, i) => {
    const [y, x] = [Math.floor(i / (2 * columns + 1)), i % (2 * columns + 1)];
    const [r, c] = [y >> 1, x >> 1];
    if (y % 2 !== x % 2) return line(y % 2, r, c);
    const isClosed = y % 2 === 1 && across[r][c] && across[r + 1][c] && down[r][c] && down[r][c + 1];
    if (!isClosed) return make("span", y % 2 === 0 ? "dot" : "");
    const walls = [
      `${spots[0]}.${r}.${c}`,
      `${spots[0]}.${r + 1}.${c}`,
      `${spots[1]}.${r}.${c}`,
      `${spots[1]}.${r}.${c + 1}`,
    ];
    const closing = painter.scene.played.findLast((move) => move.spots.some((spot) => walls.includes(spot)));
    return closing ? make("span", "box owned", badgeOf(painter.outline, closing.side)) : make("span", "box");
  });
  return styled(make("div", "dots", ...items), { columns });
}

/**
 * The first player sits on the near side, with their store on the right. Sowing goes anticlockwise.
 * @param {Painter} painter
 * @param {Look} look
 * @param {Datum[]} values
 * @param {number} part
 */
function pits(painter, look, values, part) {
  const { outline, scene } = painter;
  const [near, far] = [0, 1].map((player) => {
    const field = look.fields[outline.swapped.includes(look.fields[0]) ? player ^ scene.side : player];
    return [values[field]].flat().map((seeds, i) => {
      const pit = painter.spot(`${part}.${field}.${i}`, "cell pit", make("b", "", textOf(seeds)));
      pit.append(make("span", "seeds", "•".repeat(Math.max(0, Math.min(12, Number(seeds))))));
      const name = caption(axisName(look.columns, i));
      return make("div", "slot", ...(player === 0 ? [pit, name] : [name, pit]));
    });
  });
  const store = (/** @type {number} */ player) =>
    make("span", "cell store", outline.scoring ? String(scene.points[player]) : "");
  const tray = make(
    "div",
    "tray",
    store(1),
    make("div", "side", ...far.reverse()),
    store(0),
    make("div", "side", ...near),
  );
  return styled(make("div", "pits", caption(painter.playerName(1)), tray, caption(painter.playerName(0))), {
    columns: near.length,
  });
}

/**
 * Undefined if the field's type draws it as well.
 * @param {Painter} painter
 * @param {Look} look
 * @param {Datum[]} values
 * @param {number} part
 * @param {number} field
 */
export function paintLook(painter, look, values, part, field) {
  const { shape } = painter.outline.fields[field];
  if (["heaps", "cards", "ring"].includes(look.style)) return undefined;
  if (look.style === "pits") return pits(painter, look, values, part);
  if (look.style === "graph") return paintGraph(painter, look, [values[field]].flat(), shape, `${part}.${field}`);
  if (look.style !== "lines") return board(painter, look, values[field], shape, `${part}.${field}`);
  const grids = /** @type {Datum[][][]} */ (look.fields.map((each) => values[each]));
  return dotsAndLines(
    painter,
    grids,
    look.fields.map((each) => `${part}.${each}`),
  );
}
