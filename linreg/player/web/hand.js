// Fitting by hand: two handles on the line, and a slider for each coefficient.

import { ARROWS, button, element, follow, isMainButton, write } from "./dom.js";
import { startAt } from "./landscape.js";
import { clamp, rowOf, times } from "./matrix.js";
import { inData, printed } from "./readout.js";

export class Hand {
  /** @type {Scene | null} */
  scene = null;
  /** @type {Vector} */
  theta = [];
  /** True from a change here until Python is told, so that a late scene cannot pull the line back. */
  ahead = false;
  timer = 0;
  /** @type {HTMLInputElement[]} */
  sliders = [];
  sliderBox = element("div", { className: "lr-sliders" });
  gap = element("span", { className: "lr-gap" });
  handles = ["Left", "Right"].map((side) => {
    return element("div", {
      className: "lr-handle",
      tabIndex: 0,
      role: "slider",
      ariaLabel: `${side} end of the line`,
    });
  });

  /** @param {import("./panel.js").Panel} panel @param {Send | null} send @param {() => void} playNext
   * @param {import("./legend.js").Legend} legend */
  constructor(panel, send, playNext, legend) {
    this.legend = legend;
    this.reveal = button("", () => legend.toggleAnswer());
    this.panel = panel;
    this.send = send;
    const carryOn = button("Let descent carry on", () => {
      playNext();
      this.commit({ method: "batch" });
    });
    carryOn.hidden = !send;
    this.root = element(
      "div",
      { className: "lr-hand" },
      this.sliderBox,
      element("p", {}, this.gap, this.reveal, carryOn),
    );
    panel.root.append(...this.handles);
    for (const [i, handle] of this.handles.entries()) {
      handle.onpointerdown = (press) => {
        if (!isMainButton(press)) return;
        const drag = (/** @type {PointerEvent} */ event) => this.lift(i, panel.pixelOf(event)[1]);
        follow(press, drag, () => this.ahead && this.commit());
      };
      handle.onkeydown = (event) => {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        this.lift(i, Number.parseFloat(handle.style.top) - 4 * (ARROWS[event.key][0] + ARROWS[event.key][1]));
        this.commitSoon();
      };
    }
  }

  /** @param {Scene} scene */
  set(scene) {
    const { hand } = scene;
    const keep = this.ahead && scene.lineage === this.scene?.lineage && this.theta.length === scene.exact.length;
    this.scene = scene;
    this.root.hidden = !hand;
    for (const [i, handle] of this.handles.entries()) handle.hidden = !hand?.handles[i];
    if (!hand) return clearTimeout(this.timer);
    if (!keep) this.theta = rowOf(scene.runs[0].theta, 0);
    if (this.sliders.length !== hand.sliders.length) {
      this.sliders = hand.sliders.map(() => element("input", { type: "range", step: "any" }));
      this.sliderBox.replaceChildren(...this.sliders.map((slider) => element("label", {}, element("span"), slider)));
    }
    for (const [i, { label, range }] of hand.sliders.entries()) {
      const slider = Object.assign(this.sliders[i], { min: range[0], max: range[1] });
      write(/** @type {HTMLElement} */ (slider.previousSibling), label);
      // A drag ends at once, so that Undo cannot overtake it. A held arrow key waits, to be one step.
      slider.onchange = () => (slider.matches(":focus-visible") ? this.commitSoon() : this.commit());
      slider.oninput = () => {
        const values = inData(scene.equation, this.theta);
        values[i] = slider.valueAsNumber;
        this.moveTo(times(hand.fromData, values));
      };
    }
  }

  /** @param {number} i @param {number} pixel where that handle should be */
  lift(i, pixel) {
    const [handle, axes] = [this.scene?.hand?.handles[i], this.panel.pens?.moving.axes];
    if (!handle || !axes) return;
    const rise = axes.valueAt([0, clamp(pixel, axes.top, axes.bottom)])[1] - this.heightAt(handle);
    this.moveTo(handle.move.map((share, j) => this.theta[j] + rise * share));
  }

  /** @param {HandScene["handles"][0]} handle */
  heightAt({ design }) {
    return design.reduce((sum, weight, j) => sum + weight * this.theta[j], 0);
  }

  /** @param {Vector} theta */
  moveTo(theta) {
    clearTimeout(this.timer);
    [this.theta, this.ahead] = [theta, true];
    this.panel.redraw();
  }

  putBack() {
    if (!this.ahead && this.scene?.hand) this.theta = rowOf(this.scene.runs[0].theta, 0);
  }

  commitSoon() {
    this.timer = setTimeout(() => this.commit(), 250);
  }

  /** @param {object} more settings to change as well */
  commit(more = {}) {
    clearTimeout(this.timer);
    this.ahead = !this.send;
    if (this.scene) this.send?.({ kind: "change", changes: { ...startAt(this.scene, this.theta), ...more } });
  }

  /** The line as it stands, with its loss from the problem's factor. @param {Scene} scene @param {HandScene} hand @returns {Frame} */
  frame(scene, { factor, target, lasso }) {
    const squares = times(factor, this.theta).reduce((sum, value, i) => sum + (value - target.values[i]) ** 2, 0);
    const sizes = lasso.reduce((sum, price, j) => sum + price * Math.abs(this.theta[j]), 0);
    return { index: 0, clock: 0, theta: this.theta, loss: squares / (2 * scene.rows) + sizes };
  }

  /** @param {Scene} scene @param {HandScene} hand @param {number} loss */
  draw(scene, hand, loss) {
    write(this.reveal, this.legend.showsAnswer ? "Hide the answer" : "Show the answer");
    const values = times(scene.equation.toData, this.theta);
    for (const [i, slider] of this.sliders.entries()) slider.value = String(values[i]);
    const gap = Math.max(0, loss - scene.least);
    const share = gap < 1e6 * scene.least ? ` (${printed((100 * gap) / scene.least, 2)}%)` : "";
    write(this.gap, `The best loss is ${printed(scene.least, 4)}. Yours is ${printed(gap, 3)} above it${share}.`);
    const axes = this.panel.pens?.moving.axes;
    if (!axes) return;
    for (const [i, handle] of hand.handles.entries()) {
      const height = this.heightAt(handle);
      const [left, top] = [
        clamp(axes.x(handle.x), axes.left, axes.right),
        clamp(axes.y(height), axes.top, axes.bottom),
      ];
      Object.assign(this.handles[i].style, { left: `${left}px`, top: `${top}px`, borderColor: scene.runs[0].colour });
      this.handles[i].ariaValueNow = String(height);
    }
  }
}
