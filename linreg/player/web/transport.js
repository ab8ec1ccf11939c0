// Play, pause, step, scrub and speed, by button and by key.

import { button, element, fillSelect, iconButton, write } from "./dom.js";
import { printed } from "./readout.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4].map((speed) => [String(speed), `${speed}×`]);

export class Transport {
  /** Whether the user stopped it. Reaching the end is not a pause: the next run then plays. */
  paused = false;
  /** @type {import("./timeline.js").Timeline | null} */
  timeline = null;
  request = 0;
  byKeyboard = false;

  playButton = button("Play", () => this.toggle());
  slider = element("input", { type: "range", min: 0, step: 1 });
  typed = element("input", { type: "number", min: 0, step: 1 });
  unit = element("span");
  total = element("span");
  speed = element("select", { ariaLabel: "Speed" });
  root = element(
    "div",
    { className: "lr-transport" },
    iconButton("Restart", "M6 5v14M19 5l-9 7 9 7z", () => this.restart()),
    iconButton("Back one", "M15 5l-7 7 7 7", () => this.move((timeline) => timeline.step(-1))),
    this.playButton,
    iconButton("Forward one", "M9 5l7 7-7 7", () => this.move((timeline) => timeline.step(1))),
    iconButton("Skip to the end", "M18 5v14M5 5l9 7-9 7z", () => this.skip()),
    this.slider,
    element("span", { className: "lr-count" }, this.unit, this.typed, this.total),
    this.speed,
  );

  /** @param {() => void} draw */
  constructor(draw) {
    this.changed = draw;
    this.release();
    this.playButton.className = "lr-play";
    fillSelect(this.speed, SPEEDS, "1");
    this.slider.oninput = () => this.move((timeline) => timeline.seek(this.slider.valueAsNumber));
    this.typed.onfocus = () => this.playing && this.toggle();
    this.typed.onchange = () => this.move((timeline) => timeline.seek(this.typed.valueAsNumber || 0));
  }

  /** Let the next run play by itself, unless the user has asked their system for less motion. */
  release() {
    this.paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  get playing() {
    return !this.paused && this.timeline?.finished === false;
  }

  /** @param {import("./timeline.js").Timeline} timeline */
  set(timeline) {
    this.timeline = timeline;
    const { clock, mode } = timeline.scene;
    this.root.hidden = mode === "exact" || mode === "hand";
    this.slider.ariaLabel = clock === "step" ? "Step" : "Rows processed";
    this.typed.ariaLabel = "Go to";
    this.slider.min = String(timeline.scene.pace[0]);
    this.slider.max = this.typed.max = String(timeline.end);
    this.typed.style.width = `${this.typed.max.length + 2}ch`;
    write(this.unit, clock === "step" ? "step" : "row");
    write(this.total, `of ${printed(timeline.end, 12)}`);
  }

  /** Draw, and go on drawing for as long as it plays. */
  run() {
    cancelAnimationFrame(this.request);
    /** @param {number} [before] */
    const next = (before) => {
      this.show();
      if (!this.playing) return;
      this.request = requestAnimationFrame((now) => {
        // A hidden tab gets no frames; it should come back where it was.
        const seconds = Math.min(0.1, (now - (before ?? now)) / 1000);
        this.timeline?.advance(seconds * Number(this.speed.value));
        next(now);
      });
    };
    next();
  }

  show() {
    const clock = String(Math.floor(this.timeline?.clock ?? 0));
    this.slider.value = this.typed.value = clock;
    write(this.playButton, this.playing ? "Pause" : "Play");
    this.changed();
  }

  toggle() {
    if (this.playing) return this.move((timeline) => timeline.seek(timeline.clock));
    if (this.timeline?.finished) this.timeline.seek(0);
    this.paused = false;
    this.run();
  }

  restart() {
    this.timeline?.seek(0);
    this.run();
  }

  skip() {
    this.timeline?.seek(Infinity);
    this.run();
  }

  /** @param {(timeline: import("./timeline.js").Timeline) => void} how */
  move(how) {
    this.paused = true;
    if (this.timeline) how(this.timeline);
    this.run();
  }

  /** Space and the arrows work anywhere on the page, except in a control that needs them. @param {AbortSignal} signal */
  listen(signal) {
    document.addEventListener("pointerdown", () => (this.byKeyboard = false), { signal, capture: true });
    document.addEventListener("keydown", (event) => this.press(event), { signal, capture: true });
    signal.addEventListener("abort", () => cancelAnimationFrame(this.request));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "Tab") this.byKeyboard = true;
    const target = /** @type {HTMLElement} */ (event.target);
    const direction = { ArrowLeft: -1, ArrowRight: 1, " ": 0 }[event.key];
    if (direction === undefined || this.root.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const types = target.closest("input:not([type=checkbox], [type=radio]), textarea, select, canvas, [role=slider]");
    // A button that was clicked keeps the focus, but only someone who tabbed to it means to press it again.
    const presses = this.byKeyboard && target.closest("a, button, input, summary, [role]");
    const ours = this.root.contains(target) && direction !== 0 && !types;
    if (target !== this.slider && !ours && (types || presses)) return;
    event.preventDefault();
    event.stopPropagation();
    if (target.closest("button, input") && !this.root.contains(target)) target.blur();
    if (direction) this.move((timeline) => timeline.step(direction));
    else this.toggle();
  }
}
