// A sweep's values as a heat map, or for one name as dots. The pointer or the arrow keys choose a point.
import { ARROWS, make } from "./dom.js";

const WIDTH = 1280;
const OUTCOMES = ["lose", "draw", "win"];
// Both go from dark to light, so they read without their hues.
const OUTCOME_COLOURS = ["#7a1022", "#e9a23b", "#d5e6f2"];
const RAMP = [
  [38, 12, 82],
  [49, 104, 142],
  [53, 183, 121],
  [250, 235, 110],
];

/** @param {number} share */
function rampColour(share) {
  const stop = Math.min(2, Math.floor(3 * share));
  return `rgb(${RAMP[stop].map((from, i) => from + (RAMP[stop + 1][i] - from) * (3 * share - stop)).join(" ")})`;
}

/**
 * About `most` indices below `count`, a round number apart.
 * @param {number} count
 * @param {number} most
 */
function ticksOf(count, most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, count / most)));
  const step = power * ([1, 2, 5].find((factor) => count / (factor * power) <= most) ?? 10);
  return Array.from({ length: Math.ceil(count / step) }, (_, i) => i * step);
}

export class Plot {
  /**
   * @param {Table} table
   * @param {(point: Record<string, string>) => void} open
   */
  constructor(table, open) {
    this.table = table;
    this.isMap = table.axes.length === 2;
    this.numbers = table.values.map(Number);
    this.low = table.of === "outcome" ? -1 : this.numbers.reduce((a, b) => Math.min(a, b));
    this.high = table.of === "outcome" ? 1 : this.numbers.reduce((a, b) => Math.max(a, b));
    this.columns = table.axes[0].labels.length;
    this.rows = table.axes[1]?.labels.length ?? 1;
    /** The point in each cell, row by row from the bottom. */
    this.points = new Map(
      table.values.map((_, i) => [(table.axes[1]?.indices[i] ?? 0) * this.columns + table.axes[0].indices[i], i]),
    );
    this.cell = [0, 0];
    this.canvas = make("canvas");
    this.cursor = make("div", "cursor");
    this.readout = make("p", "", "Click a point to play from it.");
    this.readout.id = "readout";
    this.readout.ariaLive = "polite";
    this.paint();
    this.listen(open);
  }

  /** @param {Whole} value */
  textOf(value) {
    return this.table.of === "outcome" ? OUTCOMES[Number(value) + 1] : String(value);
  }

  /** @param {number} value */
  colourOf(value) {
    return this.table.of === "outcome"
      ? OUTCOME_COLOURS[value + 1]
      : rampColour((value - this.low) / (this.high - this.low || 1));
  }

  paint() {
    const height = this.isMap ? WIDTH * Math.min(0.72, Math.max(0.25, this.rows / this.columns)) : WIDTH / 2;
    Object.assign(this.canvas, { width: WIDTH, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const [wide, tall] = [WIDTH / this.columns, height / (this.isMap ? this.rows : this.high - this.low + 1)];
    const size = Math.min(wide, tall, 60) * 0.52;
    Object.assign(pen, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    for (const [cell, point] of this.points) {
      const value = this.numbers[point];
      const x = ((cell % this.columns) + 0.5) * wide;
      const y = height - ((this.isMap ? Math.floor(cell / this.columns) : value - this.low) + 0.5) * tall;
      if (!this.isMap) {
        pen.fillStyle = value === (this.table.of === "grundy" ? 0 : -1) ? "#d63a55" : "#4f94c4";
        pen.beginPath();
        pen.arc(x, y, Math.max(2, Math.min(11, wide * 0.42)), 0, 2 * Math.PI);
        pen.fill();
        continue;
      }
      const gap = size > 8 ? 2 : -0.5;
      pen.fillStyle = this.colourOf(value);
      pen.fillRect(x - (wide - gap) / 2, y - (tall - gap) / 2, wide - gap, tall - gap);
      pen.fillStyle = value - this.low < 0.45 * (this.high - this.low || 1) ? "#fff" : "#111";
      if (size > 12)
        pen.fillText(this.table.of === "outcome" ? "LD·"[value + 1] : String(this.table.values[point]), x, y, wide - 4);
    }
  }

  /**
   * Returns the swept names' values there, if it is a point.
   * @param {number[]} cell
   */
  moveTo(cell) {
    const [x, y] = (this.cell = [this.columns, this.rows].map((count, i) => Math.max(0, Math.min(count - 1, cell[i]))));
    const percent = (/** @type {number} */ share) => `${100 * share}%`;
    Object.assign(this.cursor.style, {
      left: percent(x / this.columns),
      bottom: percent(y / this.rows),
      width: percent(1 / this.columns),
      height: percent(1 / this.rows),
    });
    this.cursor.hidden = false;
    const settings = this.table.axes.map((axis, i) => [axis.name, axis.labels[this.cell[i]]]);
    const point = this.points.get(y * this.columns + x);
    const value =
      point === undefined ? "not in the sweep" : `${this.table.of} ${this.textOf(this.table.values[point])}`;
    this.readout.textContent = `${settings.map((setting) => setting.join(" = ")).join(", ")}: ${value}`;
    return point === undefined ? null : Object.fromEntries(settings);
  }

  /** @param {(point: Record<string, string>) => void} open */
  listen(open) {
    const { canvas } = this;
    const choose = (/** @type {number[]} */ cell) => {
      const point = this.moveTo(cell);
      if (point) open(point);
    };
    const under = (/** @type {MouseEvent} */ event) =>
      [(event.offsetX / canvas.clientWidth) * this.columns, (1 - event.offsetY / canvas.clientHeight) * this.rows].map(
        Math.floor,
      );
    Object.assign(canvas, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "Chart. The arrow keys choose a point, and Enter opens it.",
    });
    this.cursor.hidden = true;
    canvas.onmousemove = (event) => this.moveTo(under(event));
    canvas.onclick = (event) => choose(under(event));
    canvas.onfocus = () => this.moveTo(this.cell);
    canvas.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (event.key === "Enter") choose(this.cell);
      if (!arrow) return;
      event.preventDefault();
      this.moveTo([this.cell[0] + arrow[0], this.cell[1] - arrow[1]]);
    };
  }

  elements() {
    const [across, up] = this.table.axes;
    const longest = across.labels.reduce((most, label) => Math.max(most, label.length), 3);
    const parts = [
      make("span", "name up", up?.name ?? this.table.of),
      scale("up", up ? this.rows : this.high - this.low + 1, 8, (i) => up?.labels[i] ?? this.textOf(this.low + i)),
      make("div", "area", this.canvas, this.cursor),
      scale("across", this.columns, Math.max(2, 30 / longest), (i) => across.labels[i]),
      make("span", "name", across.name),
    ];
    return [this.readout, make("div", "plot", ...parts), this.legend()];
  }

  legend() {
    const present = [...new Set(this.isMap ? this.numbers : [])].sort((a, b) => a - b);
    return make(
      "div",
      "legend",
      ...ticksOf(present.length, 12).map((i) => {
        const swatch = make("i");
        swatch.style.background = this.colourOf(present[i]);
        return make("span", "", swatch, this.textOf(present[i]));
      }),
    );
  }
}

/**
 * @param {"up" | "across"} direction
 * @param {number} count
 * @param {number} most
 * @param {(index: number) => string} label
 */
function scale(direction, count, most, label) {
  return make(
    "div",
    `ticks ${direction}`,
    ...ticksOf(count, most).map((i) => {
      const tick = make("span", "", label(i));
      tick.style[direction === "up" ? "bottom" : "left"] = `${(100 * (i + 0.5)) / count}%`;
      return tick;
    }),
  );
}
