// Values as people read them. Each has a word or a sign, so that none is told by its colour alone.
import { make } from "./dom.js";

/**
 * @param {Whole | bigint} number
 * @param {string} noun
 */
export const counted = (number, noun) =>
  `${BigInt(number).toLocaleString("en")} ${noun}${BigInt(number) === 1n ? "" : "s"}`;

const ENDLESS = 10n ** 30n; // beyond any score

/** @param {Whole} margin */
const wholeOf = (margin) => (margin === "inf" ? ENDLESS : margin === "-inf" ? -ENDLESS : BigInt(margin));

/** @param {Whole} number */
export const signed = (number) => `${wholeOf(number) > 0 ? "+" : ""}${number}`.replace("-", "−").replace("inf", "∞");

/** @param {Move} move */
export const nameOf = (move) => move.label ?? move.move;

/** @param {string} path */
export const stemOf = (path) => path.replace(/^.*\//, "").replace(/\.(game|ztb)$/, "");

/** @param {Outline} outline */
export function sideNames(outline) {
  if (outline.players.length === 2) return outline.players;
  return outline.partizan ? ["Player 0", "Player 1"] : ["First player", "Second player"];
}

/**
 * For the mover: "win in 5", "draw", "+3".
 * @param {Value} value
 */
export function brief(value) {
  if (value.margin !== null) return signed(value.margin);
  return value.distance === null || value.outcome === "draw" ? value.outcome : `${value.outcome} in ${value.distance}`;
}

/**
 * The same, to fit in a cell: "W5", "D".
 * @param {Value} value
 */
export const briefest = (value) => brief(value).replace(/^(\w)[a-z]+( in )?/, (_, letter) => letter.toUpperCase());

/**
 * @param {Outcome} tone
 * @param {string} text
 */
export const badge = (tone, text) => make("span", `badge ${tone}`, text);

/**
 * How far side 0 ends ahead under best play, counting the points so far; 1, 0 or -1 in a game without points.
 * @param {Standing} step
 * @param {Value} value
 */
export function leadOf(step, value) {
  const ahead = wholeOf(value.margin ?? { win: 1, draw: 0, lose: -1 }[value.outcome]) * (step.side === 0 ? 1n : -1n);
  return ahead === ENDLESS || ahead === -ENDLESS ? ahead : ahead + step.points[0] - step.points[1];
}

/**
 * A value for the mover, with the points so far counted in.
 * @param {Standing} step
 * @param {Value} value
 * @returns {Value}
 */
export function withPoints(step, value) {
  if (value.margin === null || String(value.margin).endsWith("inf")) return value;
  const margin = leadOf(step, value) * (step.side === 0 ? 1n : -1n);
  return { ...value, margin: String(margin), outcome: margin > 0 ? "win" : margin < 0 ? "lose" : "draw" };
}

/**
 * "X wins in 5 moves", "Draw".
 * @param {Standing} step
 * @param {Value} value
 * @param {string[]} names
 */
export function forecast(step, value, names) {
  const lead = leadOf(step, value);
  if (lead === 0n) return "Draw";
  const name = names[lead > 0 ? 0 : 1];
  const winner = name.endsWith("s") ? `A win for ${name}` : `${name} wins`; // it may be a plural
  if (lead === ENDLESS || lead === -ENDLESS) return `${winner} by endless play`;
  if (value.margin !== null) return `${winner} by ${lead > 0 ? lead : -lead}`;
  return value.distance ? `${winner} in ${counted(value.distance, "move")}` : winner;
}
