// What the program sends: see session.cpp and explorer.cpp. A whole number beyond 2^53 comes as text.

type Whole = number | string;
type Datum = Whole | boolean | Datum[];
type Outcome = "win" | "draw" | "lose";
type Tab = "play" | "run" | "chart" | "rules";

interface Shape {
  kind: "int" | "bool" | "range" | "text" | "list" | "bag" | "ring" | "grid" | "tuple" | "set" | "dict";
  low: Whole;
  high: Whole;
  items: Shape[];
}

interface Game {
  name: string;
  rules: string;
  params: Record<string, string>;
  misere: boolean;
}

/** All that the address holds. */
interface State {
  name: string;
  params: Record<string, string>;
  misere: boolean;
  /** Where play began. */
  position: string;
  /** Each by its index among its position's moves; -1 for the best, where they are too many to list. */
  moves: number[];
  opponent: string;
  hints: boolean;
  tab: Tab;
  sweep: string;
  show: string;
  claim: string;
}

interface Draft {
  /** The text that the edits were made to. */
  base: string;
  solved: string;
  typed: string;
  /** Its key in the browser's storage, and when it was last typed in. */
  home: string;
  time: number;
}

interface Reply<T> {
  isPending?: boolean;
  answer?: T;
  failure?: Error & { fault?: Fault };
  retry?: () => void;
}

interface Look {
  style: "cells" | "hexagons" | "dominoes" | "bar" | "lines" | "pits" | "heaps" | "cards" | "ring" | "graph";
  fields: number[];
  pieces: string[];
  sides: string[];
  rows: string;
  columns: string;
  relative: boolean;
  marks: boolean;
  poison: boolean;
  centred: boolean;
  ground: Whole | null;
  edges: Datum[][] | null;
}

interface Outline {
  description: string;
  players: string[];
  partizan: boolean;
  /** Whether moves score points. */
  scoring: boolean;
  splits: boolean;
  /** The fields' starts, with "?" for one that has none. */
  start: string;
  misere: boolean;
  has_values: boolean;
  has_main: boolean;
  has_start: boolean;
  owned_pieces: boolean;
  looks: Look[];
  /** Two fields that change places when the turn passes: the mover's, and the other's. */
  swapped: number[];
  sweep: string;
  warnings: string[];
  params: { name: string; value: string }[];
  fields: { name: string; shape: Shape }[];
}

interface Value {
  outcome: Outcome;
  distance: Whole | null;
  grundy: number | null;
  margin: Whole | null;
}

interface Move {
  move: string;
  label?: string;
  index: number;
  part: number;
  points: Whole;
  again: boolean;
  position: string;
  /** What its part becomes. */
  pieces: Datum[][];
  anchors: (number | null)[][][];
  /** The cells that its rule writes, in order. */
  written: number[][];
}

interface View {
  position: string;
  turn: number;
  parts: Datum[][];
  complete: boolean;
  moves: Move[];
}

interface Values {
  value: Value;
  best: Move | null;
  parts: number[];
  /** Best first. */
  moves: { index: number; value: Value; keeps: boolean }[] | null;
}

interface Worth {
  value: string;
  class: string;
  left_stop: string;
  right_stop: string;
  atomic_weight: string | null;
  parts: string[];
  /** Empty for a loopy value, which has no stops either. */
  svg: string;
}

interface Axis {
  name: string;
  labels: string[];
  indices: number[];
}
interface Table {
  of: string;
  values: Whole[];
  axes: Axis[];
  svg: string;
  stopped: string;
}

interface Law {
  of: string;
  formula: string;
  status: string;
  checked: number;
  beyond: number;
  domain: string[];
  /** It alone, as C++ that compiles. */
  file?: string;
}

interface Answers {
  start: { game: Game; position: string; path: string; file_problem: string; bundled: Record<string, string> };
  outline: Outline;
  worth: Worth;
  prove: { status: string; reason?: string; counterexample?: object | null; breaks_at?: object };
  export: { source?: string; laws?: string[]; left_out?: string };
  run: { output: string; laws: string[]; explanation: string; stopped: { text: string; is_limit: boolean } | null };
  submission: { source: string; laws: string[] };
  decode: { text: string };
  position: View;
  values: Values;
  chart: Table;
  law: { laws: Law[]; points: number; near_miss?: { formula: string; misses: number } };
  check: {
    holds: boolean;
    checked: number;
    counterexample: Record<string, string> | null;
    value?: Value;
    sides?: string[];
  };
  progress: { progress: string };
  cancel: { progress?: string };
  /** With the file's text, if that is no longer what the edits were made to. */
  save: { conflict?: string };
}

/** An answer of any kind, as it arrives. */
type Sent = { error?: Fault; progress?: string };

interface Fault {
  kind: "input" | "limit" | "cancelled" | "link";
  text: string;
  message?: string;
  file?: string;
  /** This error, and those that were found with it. */
  errors?: { line: number; text: string }[];
}

/** Who is to move, and the points so far. */
interface Standing {
  side: number;
  points: bigint[];
}

/** Whose a move was, and the spots at which it was made. */
interface Played {
  side: number;
  spots: string[];
}

/** A position in the history, and the move that led to it. */
interface Step extends Standing {
  position: string;
  played: Played[];
  move?: string;
}

/** A position as it is drawn. */
interface Scene extends Standing {
  outline: Outline;
  view: View;
  played: Played[];
}

/** Where a move can be clicked first; every spot that it involves; and where its hint goes. */
interface Target {
  move: Move;
  path: string[];
  /** The cells that the mover's one piece will cover, if it has several. */
  shape: string[];
  first: Set<string>;
  all: Set<string>;
  marked: Set<string>;
}
