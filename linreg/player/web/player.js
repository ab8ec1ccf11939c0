// The player: Python computes a whole run or sweep once, and this plays it. It serves every page, and the exported one.

import { Board } from "./board.js";
import { CameraMenu } from "./camera.js";
import { element, iconButton } from "./dom.js";
import { Hand } from "./hand.js";
import { explainTerms } from "./help.js";
import { unpack } from "./matrix.js";
import { Message } from "./message.js";
import { PointEditor } from "./points.js";
import { Readout } from "./readout.js";
import { viewsOf } from "./shapes.js";
import { Sweep } from "./sweep.js";
import { sweepViews } from "./sweep_views.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

/** Full screen belongs to the window, so it holds for the player of whichever page comes next. */
let enlarged = false;

/** The page makes room for an enlarged player when it has this class. */
function tellPage() {
  document.documentElement.classList.toggle("lr-large-page", document.querySelector(".lr-large") !== null);
}

export class Player {
  /** @type {Stage | null} */
  stage = null;
  /** @type {Views} */
  views = { panel: "data", landscape: "map", log_loss: null };
  can = { restore: false };
  /** @type {Explanation | null} */
  explanation = null;
  asked = "";
  askTimer = 0;
  /** Whether the user has asked for the run that comes next, which then plays in spite of any pause. */
  asksToPlay = false;
  /** Plotly works asynchronously, so one layout waits for the last. */
  laidOut = Promise.resolve();
  layoutWaits = false;
  listening = new AbortController();
  readout = new Readout();
  /** @type {CameraMenu} */
  camera = new CameraMenu(this);
  transport = new Transport(() => this.draw());

  /** @param {Send | null} send tells Python of a gesture; null on a page with no server */
  constructor(send) {
    this.send = send;
    const redraw = () => this.draw();
    this.board = new Board(redraw, (changes) => this.changeView(changes), send, this.readout.loss);
    /** @type {Send} */
    const sendAndPlay = (gesture) => {
      this.playNext();
      send?.(gesture);
    };
    this.hand = new Hand(this.board.fit, send, () => this.playNext(), this.board.legend);
    this.editor = new PointEditor(this.board.fit, send, () => this.layOut());
    this.sweep = new Sweep(this.transport, this.readout, this.board, send);
    this.message = new Message(send && sendAndPlay);
    this.board.fitHeader.append(this.editor.root);
    this.board.fit.root.after(this.editor.help);
    const tools = element(
      "span",
      { className: "lr-tools" },
      this.board.choice,
      this.camera.root,
      iconButton("Full screen", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", () => this.enlarge(!this.large)),
    );
    const head = element("div", { className: "lr-head" }, this.readout.equation, this.readout.quality, tools);
    const parts = [head, this.board.root, this.transport.root, this.hand.root, this.message.root];
    this.root = element("div", { className: "lr" }, ...parts);
    explainTerms(this.root);
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.enlarge(false));
    this.sizes = new ResizeObserver(() => this.layOut());
  }

  /** @param {HTMLElement} parent */
  mount(parent) {
    if (this.root.parentElement === parent) return;
    this.unmount();
    this.listening = new AbortController();
    parent.append(this.root);
    this.root.classList.toggle("lr-large", enlarged);
    tellPage();
    this.transport.listen(this.listening.signal);
    this.sizes.observe(this.board.root);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.layOut(), this.listening);
  }

  unmount() {
    this.listening.abort();
    this.sizes.disconnect();
    this.root.remove();
    tellPage();
  }

  /** Show a scene. One that is already showing keeps its place. @param {any} sent @param {Views} views */
  async show(sent, views) {
    this.views = { ...views };
    const before = this.stage;
    if (sent.id !== before?.scene.id) {
      /** @type {Scene} */
      const scene = unpack(sent);
      scene.fits = viewsOf(scene.fit);
      const related = before?.scene.lineage === scene.lineage && scene.mode !== "race";
      const ghost = related ? (before.scene.mode === "run" ? before.scene.runs[0] : before.ghost) : null;
      this.stage = { scene, ghost, frames: [], explanation: null };
      this.root.dataset.mode = scene.mode;
      for (const panel of this.board.panels) panel.pens = null;
      if (!scene.sweep) this.readout.set(scene);
      this.board.legend.set(scene, [...this.readout.equation.querySelectorAll(".lr-key")]);
      const byHand = this.hand.root.contains(document.activeElement);
      this.hand.set(scene);
      const clock = this.transport.timeline?.clock ?? 0;
      this.transport.set(new Timeline(scene));
      if (scene.sweep) {
        this.sweep.set(scene, scene.sweep);
        // A paused sweep keeps its value while the data or the model changes. Another setting's plays.
        if (related && this.transport.paused) this.transport.timeline?.seek(clock);
        else if (before) this.transport.release();
      }
      if (this.asksToPlay && !scene.hand) [this.transport.paused, this.asksToPlay] = [false, false];
      if (byHand && !scene.hand) this.transport.playButton.focus({ preventScroll: true });
    }
    await this.layOut();
    this.transport.run();
  }

  /** Wait at step 0, with no earlier run's curve to give anything away. */
  hold() {
    [this.transport.paused, this.editor.on, this.stage] = [true, false, null];
    this.board.legend.scene = null;
    this.board.legend.off.clear();
    [this.asksToPlay, this.sweep.conceals] = [false, true];
    this.board.forgetZoom();
  }

  /** Let the next run play, whatever the last one was left doing. */
  release() {
    this.transport.release();
    this.editor.on = false;
    this.board.forgetZoom();
  }

  playNext() {
    this.asksToPlay = true;
  }

  /** @param {object} changes */
  changeView(changes) {
    Object.assign(this.views, changes);
    this.send?.({ kind: "change", changes });
    this.layOut();
  }

  layOut() {
    if (this.layoutWaits) return this.laidOut;
    this.layoutWaits = true;
    const work = async () => {
      this.layoutWaits = false;
      if (!this.stage || !this.root.isConnected) return;
      const { scene } = this.stage;
      this.board.arrange(scene, this.views, this.look());
      this.editor.set(scene, ["data", "straight"].includes(this.board.choice.value), this.can);
      if (scene.sweep) {
        const log = this.board.log.ariaPressed === "true";
        await this.board.showViews(
          sweepViews(scene, scene.sweep, log, () => this.sweep.seen),
          this.look(),
        );
      } else {
        this.readout.fit(scene);
        await this.board.show(scene, this.look(), this.editor.on || scene.mode === "hand");
      }
      for (const panel of [this.board.fit, this.board.map]) {
        const handled = !panel.view?.figure || (panel === this.board.fit && this.editor.on);
        const keyed = handled || (panel === this.board.map && this.board.canStart);
        panel.canvas.classList.toggle("lr-handled", handled);
        Object.assign(panel.canvas, { tabIndex: keyed ? 0 : -1, ariaLabel: keyed ? "Use the arrow keys" : null });
      }
      this.root.dataset.scene = scene.id;
    };
    this.laidOut = this.laidOut.then(work, work);
    return this.laidOut;
  }

  /** @returns {Look} */
  look() {
    const { color, backgroundColor, fontFamily, fontSize } = getComputedStyle(this.root);
    return { text: color, background: backgroundColor, font: fontFamily, size: Number.parseFloat(fontSize) / 15 };
  }

  draw() {
    const { stage, transport } = this;
    if (!stage || !transport.timeline) return;
    const { scene } = stage;
    const { timeline, playing } = transport;
    if (scene.sweep) return this.drawSweep(stage, scene.sweep, timeline.frames(playing));
    stage.frames = scene.hand ? [this.hand.frame(scene, scene.hand)] : timeline.frames(playing);
    const waiting = scene.mode === "run" && !playing && !timeline.finished;
    const answered = this.explanation?.scene === scene.id && this.explanation.step === timeline.clock;
    stage.explanation = waiting && answered ? this.explanation : null;
    // Python tries a failed run's remedies only when they are about to be seen.
    const failed = scene.mode === "run" && ["unfinished", "diverged"].includes(scene.verdict?.status ?? "");
    this.ask((waiting || (failed && timeline.finished)) && !answered ? timeline : null);

    for (const panel of [this.board.fit, this.board.loss, this.board.map]) panel.draw(stage);
    this.editor.draw();
    if (scene.hand) this.hand.draw(scene, scene.hand, stage.frames[0].loss);
    this.readout.draw(stage, playing || this.hand.ahead);
    const verdict = (answered && this.explanation?.verdict) || scene.verdict;
    this.message.show((timeline.finished ? verdict : stage.explanation) ?? scene.caption);
  }

  /** @param {Stage} stage @param {SweepScene} sweep @param {Frame[]} frames */
  drawSweep(stage, sweep, frames) {
    const { scene } = stage;
    stage.frames = frames;
    this.sweep.draw(scene, sweep, frames[0].index);
    for (const panel of [this.board.fit, this.board.loss, this.board.map]) panel.draw(stage);
    this.message.show((this.sweep.told && scene.verdict) || scene.caption);
    if (!this.sweep.buttons.parentElement) this.message.root.append(this.sweep.buttons);
  }

  /** Ask Python to explain the step that playback waits at, once it has stopped moving. @param {Timeline | null} timeline */
  ask(timeline) {
    const question = timeline ? `${timeline.scene.id} ${timeline.clock}` : "";
    if (question === this.asked) return;
    this.asked = question;
    clearTimeout(this.askTimer);
    if (timeline) this.askTimer = setTimeout(() => this.send?.({ kind: "explain", step: timeline.clock }), 80);
  }

  /** One that is already here is kept, so that its buttons hold still. @param {any} sent */
  explain(sent) {
    if (!sent || (sent.scene === this.explanation?.scene && sent.step === this.explanation?.step)) return;
    this.explanation = unpack(sent);
    this.draw();
  }

  get large() {
    return enlarged;
  }

  /** Some phones allow no full screen, and there it only fills the page. @param {boolean} on */
  enlarge(on) {
    enlarged = on;
    this.root.classList.toggle("lr-large", on);
    tellPage();
    if (on && document.fullscreenEnabled) document.documentElement.requestFullscreen();
    else if (document.fullscreenElement) document.exitFullscreen();
    this.layOut();
  }
}
