// Marks on a canvas, placed in the data's units.

import { clamp } from "./matrix.js";

/**
 * @typedef {{ x(value: number): number, y(value: number): number, valueAt(pixel: Point): Point,
 *   left: number, top: number, right: number, bottom: number }} Axes
 * @typedef {{ colour: string, width?: number, dash?: number[], alpha?: number }} Stroke
 */

export const DASHED = [7, 5];
export const DOTTED = [2, 4];

export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Axes} axes @param {Look} look */
  constructor(context, axes, look) {
    this.context = context;
    this.axes = axes;
    this.look = look;
  }

  /** @param {number} x @param {number} y @returns {Point} */
  pixel(x, y) {
    return [this.axes.x(x), this.axes.y(y)];
  }

  /** @param {Point} pixel */
  sees([x, y]) {
    const { left, right, top, bottom } = this.axes;
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /** Stroke whatever `trace` adds to the path. @param {Stroke} stroke @param {() => void} trace */
  stroke({ colour, width = 2, dash = [], alpha = 1 }, trace) {
    const { context, look } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: width * look.size, globalAlpha: alpha });
    context.setLineDash(dash.map((length) => length * look.size));
    context.beginPath();
    trace();
    context.stroke();
  }

  /** @param {string} colour @param {number} alpha @param {() => void} trace */
  fill(colour, alpha, trace) {
    Object.assign(this.context, { fillStyle: colour, globalAlpha: alpha });
    this.context.beginPath();
    trace();
    this.context.fill();
  }

  /**
   * Add the part of a segment that is in view: a canvas cannot place the far ends of a diverging run.
   * @param {Point} from @param {Point} to @param {boolean} joined whether the path already ends at `from`
   */
  segment(from, to, joined = false) {
    const fromSeen = this.sees(from);
    if (fromSeen && this.sees(to)) {
      if (!joined) this.context.moveTo(...from);
      return this.context.lineTo(...to);
    }
    // Measured from the end that is in view, so that the other's size cannot round it away.
    const [[x, y], far] = fromSeen || !this.sees(to) ? [from, to] : [to, from];
    const [dx, dy] = [far[0] - x, far[1] - y];
    const { left, right, top, bottom } = this.axes;
    const across = [(left - 2 - x) / dx, (right + 2 - x) / dx];
    const down = [(top - 2 - y) / dy, (bottom + 2 - y) / dy];
    const enter = Math.max(0, Math.min(...across), Math.min(...down));
    const leave = Math.min(1, Math.max(...across), Math.max(...down));
    if (enter < leave) {
      this.context.moveTo(x + enter * dx, y + enter * dy);
      this.context.lineTo(x + leave * dx, y + leave * dy);
    }
    this.context.moveTo(...to);
  }

  /** A line through the pixels `at(first)` to `at(last)`. @param {number} first @param {number} last @param {(i: number) => Point} at @param {Stroke} stroke */
  curve(first, last, at, stroke) {
    this.stroke(stroke, () => {
      let [before, joined] = [at(first), false];
      for (let i = first + 1; i <= last; i++) {
        const next = at(i);
        if (i < last && Math.abs(next[0] - before[0]) + Math.abs(next[1] - before[1]) < 1) continue;
        this.segment(before, next, joined);
        [before, joined] = [next, true];
      }
    });
  }

  /** @param {Point} from @param {Point} to @param {Stroke} stroke */
  line(from, to, stroke) {
    this.stroke(stroke, () => this.segment(from, to));
  }

  /** Add a circle, if it is in view. @param {Point} centre @param {number} radius */
  circle(centre, radius) {
    if (!this.sees(centre)) return;
    const size = radius * this.look.size;
    this.context.moveTo(centre[0] + size, centre[1]);
    this.context.arc(centre[0], centre[1], size, 0, 2 * Math.PI);
  }

  /** Where a run is now. Out of view, it waits at the edge as a ring. @param {Point} centre @param {string} colour */
  marker(centre, colour) {
    const { left, right, top, bottom } = this.axes;
    if (!this.sees(centre)) {
      /** @type {Point} */
      const edge = [clamp(centre[0], left + 6, right - 6), clamp(centre[1], top + 6, bottom - 6)];
      return this.stroke({ colour }, () => this.circle(edge, 4));
    }
    this.fill(this.look.background, 1, () => this.circle(centre, 6.5));
    this.fill(colour, 1, () => this.circle(centre, 5));
  }

  /** @param {Point} centre @param {string} colour */
  cross([x, y], colour) {
    const arm = 6 * this.look.size;
    this.line([x - arm, y - arm], [x + arm, y + arm], { colour, width: 2.5 });
    this.line([x - arm, y + arm], [x + arm, y - arm], { colour, width: 2.5 });
  }

  /** @param {Point} from @param {number} angle @param {number} length @param {string} colour */
  arrow(from, angle, length, colour) {
    /** @type {(start: Point, turn: number, reach: number) => Point} */
    const along = ([x, y], turn, reach) => {
      return [x + reach * this.look.size * Math.cos(angle + turn), y + reach * this.look.size * Math.sin(angle + turn)];
    };
    const tip = along(from, 0, length);
    for (const end of [from, along(tip, 0.45, -10), along(tip, -0.45, -10)]) this.line(tip, end, { colour });
  }

  get font() {
    return `${13 * this.look.size}px ${this.look.font}`;
  }

  /** Of a label. @param {string} text */
  widthOf(text) {
    this.context.font = this.font;
    return this.context.measureText(text).width;
  }

  /** @param {string} text @param {Point} at @param {string} colour @param {CanvasTextAlign} textAlign */
  label(text, [x, y], colour = this.look.text, textAlign = "center", room = 1e4) {
    const { context, look, font } = this;
    Object.assign(context, { font, textAlign, textBaseline: "middle", globalAlpha: 1, lineWidth: 3 });
    Object.assign(context, { strokeStyle: look.background, fillStyle: colour });
    context.setLineDash([]);
    context.strokeText(text, x, y, room);
    context.fillText(text, x, y, room);
  }
}
