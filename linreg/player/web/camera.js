// The camera's menu: the main chart or the whole frame as a PNG, or the animation as a GIF, which Python encodes.

import { phrasesIn } from "./captions.js";
import { button, element, iconButton, write } from "./dom.js";
import { Picture } from "./picture.js";
import { printed } from "./readout.js";
import { Timeline } from "./timeline.js";

const PNG_WIDTH = 2560;
const GIF_PATIENCE = 60_000; // for the server's answer, in milliseconds

/**
 * @typedef {import("./captions.js").Captions} Captions
 * @typedef {{ width: number, frames: number, frameSeconds: number, characters: number }} GifLimits see export/gif.py
 */

/** @param {string} href @param {string} download */
function saveAs(href, download) {
  element("a", { href, download }).click();
}

/** @param {import("./panel.js").Panel} panel @param {number[]} area @returns {import("./picture.js").Chart} */
function chartOf(panel, area) {
  return { view: panel.view, zoom: panel.zoom(), area };
}

export class CameraMenu {
  /** Null where there is no server. @type {GifLimits | null} */
  limits = null;
  /** The GIF that Python is working on. @type {{ id: string, settle: (answer: any) => void } | null} */
  awaited = null;
  busy = false;
  opener = iconButton("Save picture", "M4 8h4l2-3h4l2 3h4v11H4zM15 13a3 3 0 1 1-6 0 3 3 0 0 1 6 0", () =>
    this.open(Boolean(this.menu.hidden)),
  );
  chart = button("This chart (.png)", () => this.take(() => this.saveChart()));
  frame = button("The whole frame (.png)", () => this.take(() => this.saveFrame()));
  gif = button("The animation (.gif)", () => this.take(() => this.saveGif()));
  bar = element("progress", { hidden: true, ariaLabel: "Making the GIF" });
  status = element("p", { role: "status" });
  menu = element(
    "div",
    { className: "lr-menu", hidden: true },
    this.chart,
    this.frame,
    this.gif,
    this.bar,
    this.status,
  );
  root = element("span", { className: "lr-camera" }, this.opener, this.menu);

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.opener.ariaExpanded = "false";
    this.root.onkeydown = ({ key }) => key === "Escape" && this.close();
    document.addEventListener("pointerdown", (event) => {
      if (!this.busy && !event.composedPath().includes(this.root)) this.open(false);
    });
  }

  /** @param {boolean} on */
  open(on) {
    const { board, transport } = this.player;
    [this.menu.hidden, this.opener.ariaExpanded] = [!on, String(on)];
    if (!on || this.busy) return;
    this.chart.hidden = board.choice.value === "snapshots";
    this.gif.hidden = !this.limits || Boolean(transport.root.hidden);
    write(this.status, "");
  }

  close() {
    if (this.root.contains(document.activeElement)) this.opener.focus({ preventScroll: true });
    this.open(false);
  }

  /** One at a time. The menu stays open to tell of progress, or of a failure. @param {() => Promise<void>} save */
  async take(save) {
    if (this.busy) return;
    this.busy = true;
    this.menu.ariaBusy = "true";
    try {
      await save();
      this.close();
    } catch (error) {
      this.open(true);
      write(this.status, error instanceof Error ? error.message : String(error));
    } finally {
      [this.busy, this.menu.ariaBusy, this.bar.hidden] = [false, null, true];
    }
  }

  /** The words that the player shows just now. @param {Stage} stage @returns {Captions} */
  captions({ scene, frames }) {
    const clock = Math.max(...frames.map((frame) => frame.clock));
    const { readout, board, transport } = this.player;
    const count = scene.sweep ? "" : ` ${printed(clock, 12)} ${transport.total.textContent}`;
    const step = transport.unit.textContent + count;
    return {
      equation: phrasesIn(readout.equation),
      step: transport.root.hidden ? "" : step,
      legend: [board.legend.root, readout.quality].flatMap(phrasesIn),
      titles: ["", readout.loss.textContent, scene.sweep ? board.mapTitle.textContent : scene.map.title],
    };
  }

  /** With no steps there is no loss curve, and the landscape takes its room. */
  charts() {
    const { board, transport } = this.player;
    const split = transport.root.hidden ? 0.06 : 0.47;
    const loss = chartOf(board.loss, [0.59, 0, 1, split]);
    return [
      chartOf(board.fit, [0, 0, 0.575, 1]),
      transport.root.hidden ? { ...loss, view: null } : loss,
      chartOf(board.map, [0.59, split, 1, 1]),
    ];
  }

  /** The player's stage and words. A picture never glides between steps, or its line would not be its equation's. */
  present() {
    const { stage, transport } = this.player;
    if (!stage) throw new Error("There is nothing to save yet.");
    const now = {
      ...stage,
      frames: transport.playing && transport.timeline ? transport.timeline.frames(false) : stage.frames,
    };
    return { stage: now, captions: this.captions(now) };
  }

  saveChart() {
    const { stage, captions } = this.present();
    return this.savePng("linreg-chart.png", [chartOf(this.player.board.fit, [0, 0, 1, 1])], () => stage, captions);
  }

  saveFrame() {
    const [{ stage, captions }, { snapshots, choice, legend }] = [this.present(), this.player.board];
    if (choice.value !== "snapshots") return this.savePng("linreg.png", this.charts(), () => stage, captions);
    const charts = snapshots.cells.map(({ panel }, i) => {
      const [column, row] = [i % 3, Math.floor(i / 3)];
      return chartOf(panel, [column / 3, row / 2, (column + 1) / 3, (row + 1) / 2]);
    });
    const titles = snapshots.cells.map(({ step, loss }) => `step ${step.value} · ${loss.textContent}`);
    const stages = [...snapshots.stages];
    // The present step's equation is none of theirs, so the keys take its place.
    const groups = stage.scene.fit.groups.map(({ label, colour }) => ({
      text: label,
      swatch: { colour, style: "solid" },
    }));
    const words = { equation: [...phrasesIn(legend.root), ...groups], step: "", legend: [], titles };
    return this.savePng("linreg.png", charts, (i) => stages[i], words);
  }

  /** @param {string} name @param {import("./picture.js").Chart[]} charts @param {(chart: number) => Stage} stageOf @param {Captions} captions */
  async savePng(name, charts, stageOf, captions) {
    const picture = new Picture(PNG_WIDTH, this.player.look(), [captions]);
    await picture.arrange(charts);
    picture.draw(stageOf, captions);
    saveAs(picture.canvas.toDataURL("image/png"), name);
  }

  /** Even moments of the playing time, each with its words. The player is put back before it is seen to change.
   * @param {GifLimits} limits */
  moments({ frames: most, frameSeconds }) {
    const { stage } = this.present();
    const { scene } = stage;
    const { seen } = this.player.sweep;
    const timeline = new Timeline(scene);
    const count = Math.min(most, Math.ceil(scene.seconds / frameSeconds) + 1);
    const moments = Array.from({ length: count }, (_, i) => {
      if (i === count - 1) timeline.seek(Infinity);
      else if (i) timeline.advance(scene.seconds / (count - 1));
      const then = { ...stage, explanation: null, frames: timeline.frames(false) };
      if (scene.sweep) this.player.sweep.draw(scene, scene.sweep, then.frames[0].index);
      else this.player.readout.draw(then, true);
      return { stage: then, captions: this.captions(then) };
    });
    this.player.sweep.seen = seen;
    this.player.draw();
    return moments;
  }

  async saveGif() {
    const { limits, player } = this;
    if (!limits) return;
    const moments = this.moments(limits);
    const versions = moments.map(({ captions }) => captions);
    const picture = new Picture(limits.width, player.look(), versions);
    this.report("Drawing the frames…", 0);
    await picture.arrange(this.charts());
    /** @type {string[]} */
    const drawn = [];
    for (const [i, { stage, captions }] of moments.entries()) {
      picture.draw(() => stage, captions);
      drawn.push(picture.changes());
      this.report("Drawing the frames…", (0.7 * (i + 1)) / moments.length);
      if (i % 5 === 0) await new Promise((resume) => setTimeout(resume)); // so that the bar is seen to move
    }
    this.report("Making the GIF…", 0.85);
    saveAs(`data:image/gif;base64,${await this.encoded(drawn, limits)}`, "linreg.gif");
  }

  /** @param {string} text @param {number} value from 0 to 1 */
  report(text, value) {
    Object.assign(this.bar, { value, hidden: false });
    write(this.status, text);
  }

  /** Frames that would not fit in one message are thinned, from the last. @param {string[]} drawn @param {GifLimits} limits */
  async encoded(drawn, { characters }) {
    const [first, ...rest] = drawn.map(({ length }) => length);
    const every = Math.ceil((drawn.length * Math.max(...rest)) / (characters - first - Math.max(...rest)));
    const frames = drawn.filter((_, i) => i === 0 || (drawn.length - 1 - i) % every === 0);
    const id = String(Date.now());
    this.player.send?.({ kind: "gif", id, frames, every });
    const answer = await new Promise((settle) => {
      this.awaited = { id, settle };
      setTimeout(() => settle({ refusal: "The server did not answer. Try again." }), GIF_PATIENCE);
    });
    this.awaited = null;
    // Both sides would otherwise go on sending their last message.
    this.player.send?.({ kind: "gif", id, frames: [] });
    if (answer.refusal) throw new Error(answer.refusal);
    return answer.base64;
  }

  /** @param {{ id: string }} answer */
  receive(answer) {
    if (answer.id === this.awaited?.id) this.awaited.settle(answer);
  }
}
