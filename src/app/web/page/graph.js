// A graph whose edges are the state, as in Hackenbush, or whose vertices are, as in Snort.
import { make, styled } from "./dom.js";
import { textOf } from "./drawing.js";
import { piece } from "./looks.js";

/** @typedef {Map<string, number[]>} Places Each vertex's x and y, from 0 to 1. */

/**
 * Each vertex stands as far above the ground as it is from it, over the one that it was reached from.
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
  const height = Math.max(3, layers.length - 1);
  return new Map(
    layers.flatMap((layer, level) =>
      layer.map((vertex, i) => [vertex, [(i + 0.5) / layer.length, 0.94 - (0.8 * level) / height]]),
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
  const lines = edges.map((ends, i) => {
    const [[x, y], [toX, toY]] = ends.toSorted().map(placeOf);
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
      length: Math.hypot(toX - x, toY - y),
      angle: `${Math.atan2(toY - y, toX - x)}rad`,
    });
  });
  const dots = [...places].map(([vertex, [x, y]]) => {
    const held = look.edges ? items[Number(vertex)] : undefined;
    if (held === undefined) return styled(make("span", "vertex joint"), { x, y });
    const drawn = painter.spot(`${spot}.${vertex}`, "vertex cell", piece(painter, look, held, shape.items[0]));
    drawn.append(make("span", "caption", vertex));
    return styled(drawn, { x, y });
  });
  return make("div", look.ground === null ? "graph" : "graph grounded", ...lines, ...dots);
}
