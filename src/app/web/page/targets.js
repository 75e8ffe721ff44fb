// Which spots of the drawing stand for which moves: those that a move's rule names, those that it changes, and the
// tokens that it takes.
import { isHeap, isHeaps, isUnordered, MOST_TOKENS } from "./drawing.js";
import { lookOf, squaresOf, withOwnersSwapped } from "./looks.js";

/**
 * The spots that a path from the program stands for.
 * @param {Datum} value
 * @param {(number | null)[]} path
 * @param {string} spot
 * @returns {string[]}
 */
function spotsOf(value, path, spot) {
  if (path.length === 0 || !(Array.isArray(value) || typeof value === "string")) return [spot];
  const indices = path[0] === null ? [...Array(value.length).keys()] : [path[0] < 0 ? path[0] + value.length : path[0]];
  return indices.flatMap((i) => (value[i] === undefined ? [] : spotsOf(value[i], path.slice(1), `${spot}.${i}`)));
}

/**
 * The spots that differ, or null if the two are not drawn alike.
 * @param {Datum} before
 * @param {Datum} after
 * @param {string} spot
 * @returns {string[] | null}
 */
function differences(before, after, spot) {
  if (typeof before === "string" && typeof after === "string" && before.length > 1)
    return differences([...before], [...after], spot);
  if (!Array.isArray(before) || !Array.isArray(after)) return before === after ? [] : [spot];
  if (before.length !== after.length) return null;
  const inside = before.map((item, i) => differences(item, after[i], `${spot}.${i}`));
  return inside.includes(null) ? null : /** @type {string[][]} */ (inside).flat();
}

/**
 * What a move makes of its part, with the fields and pieces that the rules swap still in their places.
 * @param {Scene} scene
 * @param {Move} move
 */
export function piecesOf({ outline }, move) {
  const [mine, theirs] = outline.swapped;
  const relative = outline.looks.flatMap((look) => (look.relative ? look.fields : []));
  if (move.again) return move.pieces;
  return move.pieces.map((values) =>
    values.map((value, field) =>
      field === mine
        ? values[theirs]
        : field === theirs
          ? values[mine]
          : relative.includes(field)
            ? withOwnersSwapped(value)
            : value,
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Move} move
 */
export function changesOf(scene, move) {
  if (move.pieces.length !== 1) return null;
  const pictured = (/** @type {Datum[]} */ values) =>
    values.map((value, field) =>
      lookOf(scene.outline, field)?.style === "bar" ? squaresOf(value, scene.view.parts[move.part][field]) : value,
    );
  return differences(pictured(scene.view.parts[move.part]), pictured(piecesOf(scene, move)[0]), `${move.part}`);
}

/**
 * @param {Datum[]} items
 * @param {Datum[]} others
 */
function without(items, others) {
  const rest = [...items];
  for (const other of others) {
    if (rest.includes(other)) rest.splice(rest.indexOf(other), 1);
  }
  return rest;
}

/**
 * The heaps that a move takes from or cuts, each with the heaps that are left of it.
 * @param {Scene} scene
 * @param {Move} move
 * @returns {{spot: string, size: number, left: number[]}[]}
 */
function cutsOf(scene, move) {
  const { outline, view } = scene;
  const { fields } = outline;
  if (move.pieces.length !== 1 && fields.length !== 1) return [];
  return fields.flatMap(({ shape }, field) => {
    const [spot, before] = [`${move.part}.${field}`, view.parts[move.part][field]];
    const after = piecesOf(scene, move).map((piece) => piece[field]);
    if (isHeap(shape)) return after[0] === before ? [] : [{ spot, size: Number(before), left: after.map(Number) }];
    if (!isHeaps(shape) || !Array.isArray(before)) return [];
    const [gone, left] = [without(before, after.flat()), without(after.flat(), before).map(Number)];
    return before.flatMap((size, i) =>
      gone.includes(size) ? [{ spot: `${spot}.${i}`, size: Number(size), left }] : [],
    );
  });
}

/**
 * The cells that the mover's piece will cover, where each player has one piece of several cells, as in the L game.
 * @param {Scene} scene
 * @param {Move} move
 */
function shapeOf(scene, move) {
  const field = scene.outline.looks.find((look) => look.relative)?.fields[0];
  if (field === undefined || move.pieces.length !== 1) return [];
  const rows = [piecesOf(scene, move)[0][field]].flat();
  const cells = rows.flatMap((row, r) => [row].flat().flatMap((held, c) => (held === 1 ? [[r, c]] : [])));
  const joined = cells.slice(0, 1);
  for (const [r, c] of joined)
    joined.push(
      ...cells.filter((cell) => !joined.includes(cell) && Math.abs(cell[0] - r) + Math.abs(cell[1] - c) === 1),
    );
  return cells.length > 1 && joined.length === cells.length
    ? cells.map(([r, c]) => `${move.part}.${field}.${r}.${c}`)
    : [];
}

/**
 * The counters that a cut takes, and those of them by which it is chosen. From a row, it may take them at either end.
 * @param {Outline} outline
 * @param {{size: number, left: number[]}} cut
 * @returns {{run: number[], handles: number[]}[]}
 */
function runsOf(outline, { size, left }) {
  const [start, kept] = [left[0] ?? 0, left.slice(1).reduce((sum, heap) => sum + heap, 0)];
  if (size > MOST_TOKENS || start < 0 || start >= size) return [];
  const run = Array.from({ length: Math.max(0, size - kept - start) }, (_, i) => start + i);
  if (!outline.splits || run.length === 0) return [{ run, handles: [start] }];
  const isCentred = outline.looks.some((look) => look.centred);
  return [run, ...(left.length === 1 && start > 0 ? [run.map((token) => token - start)] : [])].map((each) => {
    // A run of even length has been cut short by an end of the row.
    const isMiddle = (/** @type {number} */ i) =>
      2 * i + 1 === each.length ||
      (2 * i + 2 === each.length && each[0] === 0) ||
      (2 * i === each.length && each.at(-1) === size - 1);
    return { run: each, handles: isCentred ? each.filter((_, i) => isMiddle(i)) : each };
  });
}

/**
 * One for each place at which the move can be made.
 * @param {Scene} scene
 * @param {Move} move
 * @returns {Target[]}
 */
export function targetsOf(scene, move) {
  const { outline, view } = scene;
  const spots = (/** @type {(number | null)[][]} */ paths) =>
    paths.flatMap((path) => spotsOf(view.parts[move.part], path, `${move.part}`));
  const has = (/** @type {Look["style"]} */ style) => outline.looks.some((look) => look.style === style);
  const [named, path, cuts] = [spots(move.anchors.flat()), spots(move.written), cutsOf(scene, move)];
  // Items that are put in order again, and parts that are cropped, change in ways that mislead.
  const isRearranged =
    path.length > 1 || outline.fields.some(({ shape }) => isUnordered(shape) || shape.kind === "ring");
  const changed = isRearranged ? path : (changesOf(scene, move) ?? []);
  const starts = has("bar")
    ? changed.slice(0, 1)
    : path.length > 1
      ? path.slice(0, has("dominoes") ? undefined : 1)
      : named.length === 0 || outline.looks.some((look) => look.relative)
        ? [...named, ...changed]
        : named;
  const first = new Set([...starts, ...cuts.map((cut) => cut.spot)]);
  const all = new Set([...first, ...changed]);
  const both = starts.filter((spot) => changed.includes(spot));
  const marked = new Set(both.length > 0 ? both : first);
  const shape = shapeOf(scene, move);
  if (shape.length > 0) {
    // Cells that the piece merely leaves say nothing about the move.
    const held = (/** @type {Datum} */ part, /** @type {string} */ spot) =>
      spot
        .split(".")
        .slice(1)
        .reduce((value, i) => /** @type {Datum[]} */ (value)[Number(i)], part);
    const others = changed.filter(
      (spot) => held(view.parts[move.part], spot) !== 1 || held(piecesOf(scene, move)[0], spot) !== 0,
    );
    return [
      { move, path: [], shape, first: new Set(shape), all: new Set([...shape, ...others]), marked: new Set(shape) },
    ];
  }
  /** @type {Target[]} */
  let targets = [{ move, path, shape, first, all, marked }];
  for (const cut of cuts) {
    const runs = runsOf(outline, cut);
    const joined = (/** @type {Set<string>} */ set, /** @type {number[]} */ tokens) =>
      new Set([...set, ...tokens.map((token) => `${cut.spot}#${token}`)]);
    if (runs.length === 0) continue;
    targets = targets.flatMap((target) =>
      runs.map(({ run, handles }) => ({
        ...target,
        first: joined(target.first, handles),
        all: joined(target.all, [...handles, ...run]),
        marked: joined(target.marked, handles),
      })),
    );
  }
  return targets;
}

/**
 * Where the moves were made, for pictures that show more than the position holds. A split moves every spot.
 * @param {Scene} scene
 * @param {Move} move
 * @returns {Played[]}
 */
export function playedAfter(scene, move) {
  if (scene.view.parts.length > 1 || move.pieces.length !== 1) return [];
  const [{ path, marked }] = targetsOf(scene, move);
  return [...scene.played, { side: scene.side, spots: path.length > 0 ? path : [...marked] }];
}

/**
 * The moves that the clicks so far could mean. A shape is clicked out first. They are those that write the cells in that order, if any do.
 * @param {Target[]} targets
 * @param {string[]} picked
 */
export function narrowed(targets, picked) {
  const fits = (/** @type {Target} */ { shape, first, all }, /** @type {string} */ spot, /** @type {number} */ i) =>
    i < shape.length ? shape.includes(spot) : (i === 0 ? first : all).has(spot);
  const possible = targets.filter((target) => picked.every((spot, i) => fits(target, spot, i)));
  const inOrder = possible.filter((target) => picked.every((spot, i) => target.path[i] === spot));
  return inOrder.length > 0 && inOrder.every((target) => target.path.length > 1) ? inOrder : possible;
}

/**
 * The move that these all amount to, if they do.
 * @param {Target[]} targets
 */
export function soleMove(targets) {
  const move = targets[0]?.move;
  const isAlike = (/** @type {Target} */ { move: other }) =>
    other.position === move.position && other.points === move.points && other.again === move.again;
  return move && targets.every(isAlike) ? move : null;
}

/**
 * The move that involves the fewest spots, if there is just one.
 * @param {Target[]} targets
 */
export function leastMove(targets) {
  const fewest = Math.min(...targets.map((target) => target.all.size));
  return soleMove(targets.filter((target) => target.all.size === fewest));
}
