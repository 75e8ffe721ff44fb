// A graph whose edges are the state, as in Hackenbush, or whose vertices are, as in Snort.
import { make, styled } from "./dom.js";
import { textOf } from "./drawing.js";
import { contentOf } from "./looks.js";

/** @typedef {Map<string, number[]>} Places Each vertex's x and y, from 0 to 1. */

/**
 * Each vertex stands as far above the ground as it is from it, over the one that it was reached from. A layer is arched, so that no edge within it runs through a vertex.
 * @param {string[]} vertices
 * @param {string[][]} edges
 * @param {string} ground
 * @returns {Places}
 */
function layered(vertices, edges, ground) {
  const layers = [[ground]];
  for (let rest = vertices.filter((vertex) => vertex !== ground); rest.length > 0;) {
    const touching = layers[layers.length - 1].flatMap((below) => edges.filter((ends) => ends.includes(below)).flat());
    const layer = [...new Set(touching)].filter((vertex) => rest.includes(vertex));
    layers.push(layer.length > 0 ? layer : [rest[0]]);
    rest = rest.filter((vertex) => !layers[layers.length - 1].includes(vertex));
  }
  const step = 0.8 / Math.max(2, layers.length - 0.3);
  return new Map(
    layers.flatMap((layer, level) =>
      layer.map((vertex, i) => {
        const x = (i + 0.5) / layer.length;
        const rise = layer.length > 2 ? 0.7 * (1 - ((2 * i) / (layer.length - 1) - 1) ** 2) : 0;
        return [vertex, [x, 0.94 - step * (level + rise)]];
      }),
    ),
  );
}

/**
 * @param {string[]} vertices
 * @returns {Places}
 */
const circled = (vertices) =>
  new Map(
    vertices.map((vertex, i) => {
      const angle = 2 * Math.PI * ((i + 0.5) / vertices.length + 0.25);
      return [vertex, [0.5 + 0.4 * Math.cos(angle), 0.5 + 0.4 * Math.sin(angle)]];
    }),
  );

/**
 * @param {import("./drawing.js").Painter} painter
 * @param {Look} look
 * @param {Datum[]} items
 * @param {Shape} shape
 * @param {string} spot
 */
export function paintGraph(painter, look, items, shape, spot) {
  const given = look.edges ?? /** @type {Datum[][]} */ (items);
  const edges = given.map((edge) => edge.slice(0, 2).map(String));
  const vertices = [...new Set([...(look.edges ? items.map((_, i) => String(i)) : []), ...edges.flat()])];
  const places = look.ground === null ? circled(vertices) : layered(vertices, edges, String(look.ground));
  const placeOf = (/** @type {string} */ vertex) => places.get(vertex) ?? [0, 0];
  /** The places that an edge's label must keep clear of. */
  const taken = [...places.values()];
  const lines = edges.map((ends, i) => {
    // The ground is a line, so each stalk rises from a foot of its own.
    const footed = (/** @type {string} */ end, /** @type {number} */ which) =>
      end === String(look.ground) ? [placeOf(ends.toSorted()[1 - which])[0], placeOf(end)[1]] : placeOf(end);
    const [[x, y], [toX, toY]] = ends.toSorted().map(footed);
    const pointAt = (/** @type {number} */ share) => [x + share * (toX - x), y + share * (toY - y)];
    const roomAt = (/** @type {number} */ share) =>
      Math.min(0.14, ...taken.map(([atX, atY]) => Math.hypot(atX - pointAt(share)[0], atY - pointAt(share)[1])));
    const [along] = [0.5, 0.35, 0.65, 0.25, 0.75].sort((a, b) => roomAt(b) - roomAt(a));
    taken.push(pointAt(along));
    const kind = given[i].length > 2 ? textOf(given[i][2]) : "";
    const colour = ["blue", "red", "green"].includes(kind) ? kind : "";
    const classes = `edge ${colour}${ends[0] === ends[1] ? " loop" : ""}`;
    const sign = make("span", "sign", colour ? kind[0].toUpperCase() : kind);
    const edge = look.edges ? make("span", classes, sign) : painter.spot(`${spot}.${i}`, classes, sign);
    const twins = edges.flatMap((other, j) => (String(other.toSorted()) === String(ends.toSorted()) ? [j] : []));
    const lane = twins.indexOf(i) - (twins.length - 1) / 2;
    return styled(edge, {
      x,
      y,
      lane,
      along,
      length: Math.hypot(toX - x, toY - y),
      angle: `${Math.atan2(toY - y, toX - x)}rad`,
    });
  });
  const dots = [...places].map(([vertex, [x, y]]) => {
    const held = look.edges ? items[Number(vertex)] : undefined;
    if (vertex === String(look.ground) && !look.edges) return make("span", "caption ground", `ground: ${vertex}`);
    if (held === undefined) return styled(make("span", "vertex joint", vertex), { x, y });
    const drawn = painter.spot(
      `${spot}.${vertex}`,
      "vertex cell",
      contentOf(painter, look, held, shape.items[0], `${spot}.${vertex}`),
    );
    drawn.append(make("span", "caption", vertex));
    return styled(drawn, { x, y });
  });
  return make("div", look.ground === null ? "graph" : "graph grounded", ...lines, ...dots);
}
