// The page's one state, and the address that holds it. The rules' text is in drafts.js.

/** @type {Tab[]} */
export const TABS = ["play", "run", "chart", "rules"];

/**
 * @param {string} name
 * @param {Answers["start"]} start
 * @returns {State}
 */
export function freshState(name, start) {
  const { params, misere } = name === start.game.name ? start.game : { params: {}, misere: false };
  const position = name === start.game.name ? start.position : "";
  return {
    name,
    params,
    misere,
    position,
    moves: [],
    opponent: "",
    hints: true,
    tab: "play",
    sweep: "",
    show: "",
    claim: "",
  };
}

/**
 * @param {string} hash
 * @param {Answers["start"]} start
 * @returns {State}
 */
export function stateAt(hash, start) {
  const address = new URLSearchParams(hash.slice(1));
  const named = address.get("game") ?? start.game.name;
  const state = freshState(
    Object.hasOwn(start.bundled, `${named}.game`) && named !== start.game.name ? `${named}.game` : named,
    start,
  );
  const set = [...address].filter(([key]) => key.startsWith("p.")).map(([key, value]) => [key.slice(2), value]);
  for (const key of /** @type {const} */ (["position", "opponent", "sweep", "show", "claim"]))
    state[key] = address.get(key) ?? state[key];
  for (const key of /** @type {const} */ (["misere", "hints"]))
    state[key] = (address.get(key) ?? String(state[key])) === "true";
  return {
    ...state,
    params: Object.fromEntries(
      Object.entries({ ...state.params, ...Object.fromEntries(set) }).filter(([, value]) => value),
    ),
    moves: address.get("moves")?.split(".").map(Number) ?? [],
    tab: TABS.find((tab) => tab === address.get("tab")) ?? "play",
  };
}

/**
 * It leaves out what a fresh state has.
 * @param {State} state
 * @param {Answers["start"]} start
 */
export function addressOf(state, start) {
  const fresh = freshState(state.name, start);
  const address = new URLSearchParams({ game: state.name });
  for (const param of Object.keys({ ...fresh.params, ...state.params })) {
    if (state.params[param] !== fresh.params[param]) address.set(`p.${param}`, state.params[param] ?? "");
  }
  for (const key of /** @type {const} */ ([
    "misere",
    "position",
    "opponent",
    "hints",
    "tab",
    "sweep",
    "show",
    "claim",
  ])) {
    if (state[key] !== fresh[key]) address.set(key, String(state[key]));
  }
  if (state.moves.length > 0) address.set("moves", state.moves.join("."));
  return `#${address}`;
}

/**
 * An address that carries the rules too, for another browser.
 * @param {State} state
 * @param {string} rules
 * @param {Answers["start"]} start
 */
export function linkTo(state, rules, start) {
  // With no name, nothing is left out for being what the explorer was started with.
  const address = new URLSearchParams(addressOf({ ...state, name: "" }, start).slice(1));
  address.delete("game");
  address.set("rules", rules);
  return new URL(`#${address}`, location.href).href;
}
