// Shows the program's plot of a sweep, and lets the pointer or the arrow keys choose a point on it.
import { ARROWS, make, pictureOf } from "./dom.js";

const OUTCOMES = ["lose", "draw", "win"];

export class Plot {
  /**
   * @param {Table} table
   * @param {(point: Record<string, string>) => void} open
   */
  constructor(table, open) {
    this.table = table;
    this.columns = table.axes[0].labels.length;
    this.rows = table.axes[1]?.labels.length ?? 1;
    /** The point in each cell, row by row from the bottom. */
    this.points = new Map(
      table.values.map((_, i) => [(table.axes[1]?.indices[i] ?? 0) * this.columns + table.axes[0].indices[i], i]),
    );
    this.cell = [0, 0];
    this.picture = pictureOf(table.svg);
    this.cursor = /** @type {SVGElement} */ (document.createElementNS(this.picture.namespaceURI, "rect"));
    this.area = /** @type {SVGRectElement} */ (this.picture.querySelector(".area"));
    this.area.after(this.cursor);
    this.cursor.classList.add("cursor");
    this.readout = make("p", "", "Click a point to play from it.");
    this.readout.id = "readout";
    this.readout.ariaLive = "polite";
    this.listen(open);
  }

  /** @param {Whole} value */
  textOf(value) {
    return this.table.of === "outcome" ? OUTCOMES[Number(value) + 1] : String(value);
  }

  /**
   * Returns the swept names' values there, if it is a point.
   * @param {number[]} cell
   */
  moveTo(cell) {
    const [x, y] = (this.cell = [this.columns, this.rows].map((count, i) => Math.max(0, Math.min(count - 1, cell[i]))));
    const [width, height] = [this.area.width.baseVal.value / this.columns, this.area.height.baseVal.value / this.rows];
    for (const [name, value] of Object.entries({ x: x * width, y: (this.rows - 1 - y) * height, width, height }))
      this.cursor.setAttribute(name, String(value));
    const settings = this.table.axes.map((axis, i) => [axis.name, axis.labels[this.cell[i]]]);
    const point = this.points.get(y * this.columns + x);
    const value =
      point === undefined ? "not in the sweep" : `${this.table.of} ${this.textOf(this.table.values[point])}`;
    this.readout.textContent = `${settings.map((setting) => setting.join(" = ")).join(", ")}: ${value}`;
    return point === undefined ? null : Object.fromEntries(settings);
  }

  /** @param {(point: Record<string, string>) => void} open */
  listen(open) {
    const { area } = this;
    const choose = (/** @type {number[]} */ cell) => {
      const point = this.moveTo(cell);
      if (point) open(point);
    };
    const under = (/** @type {MouseEvent} */ event) => {
      const { left, bottom, width, height } = area.getBoundingClientRect();
      return [((event.clientX - left) / width) * this.columns, ((bottom - event.clientY) / height) * this.rows].map(
        Math.floor,
      );
    };
    Object.assign(area, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "Chart. The arrow keys choose a point, and Enter opens it.",
    });
    area.onmousemove = (event) => this.moveTo(under(event));
    area.onclick = (event) => choose(under(event));
    area.onfocus = () => this.moveTo(this.cell);
    area.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (event.key === "Enter") choose(this.cell);
      if (!arrow) return;
      event.preventDefault();
      this.moveTo([this.cell[0] + arrow[0], this.cell[1] - arrow[1]]);
    };
  }

  elements() {
    return [this.readout, make("div", "plot", this.picture)];
  }
}
