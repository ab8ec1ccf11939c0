// What the player says of a sweep, whose frames are the values of a setting, and the button that uses one.

import { button, element, write } from "./dom.js";

export class Sweep {
  /** @type {SweepScene | null} */
  sweep = null;
  index = 0;
  /** The furthest frame shown. Under a lesson's question, what comes later is not given away. */
  seen = Infinity;
  conceals = false;
  hidesBest = false;
  marks = element("span", { className: "lr-marks", ariaHidden: "true" });
  track = element("span", { className: "lr-track" });

  /**
   * @param {import("./transport.js").Transport} transport @param {import("./readout.js").Readout} readout
   * @param {import("./board.js").Board} board @param {Send | null} send
   */
  constructor(transport, readout, board, send) {
    this.transport = transport;
    this.readout = readout;
    this.board = board;
    this.toBest = button("Go to best", () => this.stopAt(this.sweep?.best ?? 0));
    this.use = button("Use", () => {
      this.stopAt(this.index);
      send?.({ kind: "change", changes: this.sweep?.frames[this.index].changes });
    });
    this.use.className = "lr-use";
    this.buttons = element(
      "span",
      { className: "lr-tools", ariaLive: "off" },
      this.toBest,
      ...(send ? [this.use] : []),
    );
  }

  /** Whether what the sweep found may be told. */
  get told() {
    return this.seen >= (this.sweep?.frames.length ?? 0) - 1;
  }

  /** @param {number} index */
  stopAt(index) {
    this.transport.move((timeline) => timeline.seek(timeline.scene.runs[0].steps.values[index]));
  }

  /** @param {Scene} scene @param {SweepScene} sweep */
  set(scene, sweep) {
    const { frames, best, limit } = sweep;
    const { slider, unit } = this.transport;
    if (this.conceals) this.hidesBest = false; // a lesson opens with every line switched on
    [this.sweep, this.seen, this.conceals] = [sweep, this.conceals ? 0 : Infinity, false];
    const longest = (/** @type {"value" | "equation"} */ text) => Math.max(...frames.map((each) => each[text].length));
    this.readout.equation.dataset.size = longest("equation") > 62 ? "medium" : "large";
    // Neither may change its width, or the slider would move under the pointer.
    unit.style.width = `${longest("value") + 1}ch`;
    this.use.style.width = `${longest("value") + 9}ch`;
    this.use.hidden = !frames.some((frame) => frame.changes);
    slider.ariaLabel = scene.clock;
    this.readout.loss.dataset.help = scene.help.loss;
    this.board.log.hidden = !sweep.runs;
    if (!this.track.contains(slider)) {
      slider.replaceWith(this.track);
      this.track.append(slider, this.marks);
    }
    const marks = Object.entries({ best, limit }).flatMap(([name, at]) => {
      const mark = element("span", { className: `lr-${name}` }, name);
      mark.style.left = `${(100 * (at ?? 0)) / (frames.length - 1)}%`;
      return at === null ? [] : [mark];
    });
    this.marks.replaceChildren(...marks);
  }

  /** @param {Scene} scene @param {SweepScene} sweep @param {number} index */
  draw(scene, sweep, index) {
    const { value, equation, figures, change, changes, inUse } = sweep.frames[index];
    [this.index, this.seen] = [index, Math.max(this.seen, index)];
    write(this.readout.equation, equation);
    write(this.readout.loss, figures);
    write(this.board.mapTitle, change || scene.map.title);
    write(this.transport.unit, value);
    this.transport.slider.ariaValueText = value;
    write(this.use, inUse ? `Using ${value}` : `Use ${value}`);
    this.use.disabled = inUse || !changes;
    this.toBest.hidden = sweep.best === null || !this.told;
    this.marks.hidden = !this.told;
    if (this.hidesBest !== (!this.told && sweep.reference === "best")) {
      this.hidesBest = !this.hidesBest;
      this.board.legend.turn(["exact"], !this.hidesBest);
    }
  }
}
