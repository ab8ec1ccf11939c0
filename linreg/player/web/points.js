// Adding, dragging and deleting points. Python makes the edit and refits; this only shows the point in hand.

import { roundedDate } from "./dates.js";
import { ARROWS, button, element, follow, isMainButton } from "./dom.js";
import { clamp } from "./matrix.js";

const DOUBLE_CLICK = 700; // milliseconds
const EDITING_HELP =
  "Click to add a point, drag to move one, and drag it off the plot to delete it. " +
  "By keyboard: N picks the next point, A adds one, the arrows move it, and Delete removes it.";

export class PointEditor {
  on = false;
  /** @type {Scene | null} */
  scene = null;
  /** @type {FitScene | null} */
  fit = null;
  /** The chosen point: its row in the file (0 while it is new) and its place. @type {{ row: number, at: Point } | null} */
  chosen = null;
  held = false;
  timer = 0;
  /** The last click that added a point. @type {{ pixel: Point, time: number }} */
  lastAdded = { pixel: [0, 0], time: -Infinity };
  help = element("p", { className: "lr-help" }, EDITING_HELP);

  /** @param {import("./panel.js").Panel} panel @param {Send | null} send @param {() => void} toggled */
  constructor(panel, send, toggled) {
    this.panel = panel;
    this.send = send;
    this.toggle = button("Edit points", () => {
      [this.on, this.chosen] = [!this.on, null];
      toggled();
      if (this.on) panel.canvas.focus({ preventScroll: true });
    });
    this.remove = button("Delete", () => this.delete());
    this.restore = button("Restore", () => send?.({ kind: "restore" }));
    this.root = element("span", { className: "lr-tools" }, this.remove, this.restore, this.toggle);
    panel.canvas.addEventListener("pointerdown", (event) => this.on && isMainButton(event) && this.grab(event));
    panel.canvas.addEventListener("keydown", (event) => this.on && this.press(event));
  }

  /** @param {Scene} scene @param {boolean} visible @param {{ restore: boolean }} can */
  set(scene, visible, can) {
    const fresh = scene.fit !== this.fit;
    [this.scene, this.fit] = [scene, scene.fit];
    this.root.hidden = !(this.send && visible && scene.fit.editable);
    this.on &&= !this.root.hidden;
    this.toggle.ariaPressed = String(this.on);
    this.help.hidden = this.remove.hidden = !this.on;
    this.restore.hidden = !can.restore;
    if (!fresh || !this.chosen || this.held) return;
    const [{ x, y, numbers }, { row, at }] = [scene.fit.points, this.chosen];
    if (row) return this.choose(numbers.values.indexOf(row));
    // A new point is known by its place, until a scene brings its row number.
    const near = (/** @type {number} */ a, /** @type {number} */ b) => Math.abs(a - b) <= 1e-12 * Math.abs(b) + 1e-15;
    const i = y.values.findLastIndex((height, j) => near(height, at[1]) && near(x?.values[j] ?? Number.NaN, at[0]));
    if (i >= 0) this.choose(i);
  }

  /** @param {number} i an index into the drawn points */
  choose(i) {
    const points = this.scene?.fit.points;
    const at = /** @type {Point} */ ([points?.x?.values[i], points?.y.values[i]]);
    this.chosen = points && i >= 0 ? { row: points.numbers.values[i], at } : null;
  }

  /** @param {PointerEvent} press */
  grab(press) {
    const [pen, points, start] = [this.panel.pens?.moving, this.scene?.fit.points, this.panel.pixelOf(press)];
    if (!pen || !points?.x || !pen.sees(start)) return;
    const distances = Array.from(points.x.values, (x, i) => {
      const [across, down] = pen.pixel(x, points.y.values[i]);
      return Math.hypot(across - start[0], down - start[1]);
    });
    const [nearest, reach] = [Math.min(...distances), press.pointerType === "touch" ? 22 : 10];
    let moved = nearest > reach;
    if (moved) {
      // The second half of a double click may come before the first one's point is among the drawn ones.
      const { pixel, time } = this.lastAdded;
      if (press.timeStamp - time < DOUBLE_CLICK && Math.hypot(pixel[0] - start[0], pixel[1] - start[1]) <= reach)
        return;
      this.lastAdded = { pixel: start, time: press.timeStamp };
      this.add(start);
    } else this.choose(distances.indexOf(nearest));
    this.held = true;
    this.panel.redraw();
    const drag = (/** @type {PointerEvent} */ event) => {
      const pixel = this.panel.pixelOf(event);
      moved ||= Math.hypot(pixel[0] - start[0], pixel[1] - start[1]) > 3;
      if (moved) this.moveTo(pixel);
    };
    follow(press, drag, (event) => {
      this.held = false;
      if (event.type === "pointercancel") return;
      if (!pen.sees(this.panel.pixelOf(event))) this.delete();
      else if (moved) this.commit();
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const [pen, numbers] = [this.panel.pens?.moving, this.scene?.fit.points.numbers.values];
    if (!pen || !numbers) return;
    const { left, right, top, bottom } = pen.axes;
    const [key, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
    if (event.ctrlKey || event.metaKey) return;
    if (key === "n") {
      const next = numbers.indexOf(this.chosen?.row ?? 0) + (event.shiftKey ? -1 : 1);
      this.choose((Math.max(next, -1) + numbers.length) % numbers.length);
    } else if (key === "a") {
      this.add([(left + right) / 2, (top + bottom) / 2]);
      this.commit();
    } else if (key === "delete" || key === "backspace") {
      this.delete();
    } else if (arrow && this.chosen?.row) {
      const [x, y] = pen.pixel(...this.chosen.at);
      this.moveTo([clamp(x + 8 * arrow[0], left, right), clamp(y - 8 * arrow[1], top, bottom)]);
      this.held = true;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.commit(), 250);
    } else return;
    event.preventDefault();
    this.panel.redraw();
  }

  /** @param {Point} pixel */
  add(pixel) {
    this.chosen = { row: 0, at: [0, 0] };
    this.moveTo(pixel);
  }

  /** @param {Point} pixel */
  moveTo([x, y]) {
    const axes = this.panel.pens?.moving.axes;
    if (!axes || !this.chosen) return;
    const [here, beside] = [axes.valueAt([x, y]), axes.valueAt([x + 1, y + 1])];
    // No more decimals than a pixel can mean.
    const tidy = (/** @type {number} */ i) => {
      return Number(here[i].toFixed(clamp(Math.ceil(-Math.log10(Math.abs(beside[i] - here[i]))), 0, 100)));
    };
    const dated = this.scene?.fit.layout.xaxis.type === "date";
    this.chosen.at = [dated ? roundedDate(here[0], beside[0] - here[0]) : tidy(0), tidy(1)];
    this.panel.redraw();
  }

  commit() {
    this.held = false;
    if (!this.chosen) return;
    const [{ row, at }, straight] = [this.chosen, this.fit === this.scene?.fits.straight];
    this.send?.({ kind: "place", row, x: at[0], y: at[1], straight });
  }

  delete() {
    if (this.chosen?.row) this.send?.({ kind: "delete", row: this.chosen.row });
    this.chosen = null;
    this.panel.redraw();
  }

  draw() {
    const [pen, { chosen }] = [this.panel.pens?.moving, this];
    this.remove.disabled = !chosen;
    if (!pen || !chosen || !this.on) return;
    pen.fill(pen.look.text, 1, () => pen.circle(pen.pixel(...chosen.at), 4));
    pen.stroke({ colour: pen.look.text }, () => pen.circle(pen.pixel(...chosen.at), 9));
  }
}
