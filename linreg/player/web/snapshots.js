// Six moments of a run, side by side.

import { element, write } from "./dom.js";
import { fitView } from "./fit.js";
import { times } from "./matrix.js";
import { Panel } from "./panel.js";
import { printed } from "./readout.js";
import { UNDO } from "./shapes.js";
import { frameAt } from "./timeline.js";

/** Each snapshot has its own height, so that an early line is in the picture too. @param {Scene} scene @param {Frame} frame */
function stretched(scene, { theta }) {
  const { line, layout, shapes } = scene.fit;
  if (!line) return scene;
  const [low, high] = layout.yaxis.range;
  const [room, heights] = [(high - low) / 20, times(line.design, theta).map(UNDO[shapes[1]])];
  const range = [Math.min(low, Math.min(...heights) - room), Math.max(high, Math.max(...heights) + room)];
  if (!(range[1] - range[0] <= 8 * (high - low))) return scene;
  const yaxis = { ...layout.yaxis, range: /** @type {Point} */ (range) };
  return { ...scene, fit: { ...scene.fit, layout: { ...layout, yaxis } } };
}

export class Snapshots {
  /** @type {Scene | null} */
  scene = null;
  /** @type {Stage[]} */
  stages = [];
  cells = Array.from({ length: 6 }, (_, i) => {
    const step = element("input", { type: "number", min: 0, ariaLabel: `Snapshot ${i + 1}` });
    const loss = element("span", { className: "lr-figures" });
    /** @type {Panel} */
    const panel = new Panel(`Plot of snapshot ${i + 1}`, () => panel.draw(this.stages[i]), { staticPlot: true });
    const root = element("section", {}, element("header", {}, "step", step, loss), panel.root);
    return { step, loss, panel, root };
  });
  root = element("div", { className: "lr-snapshots" }, ...this.cells.map((cell) => cell.root));

  /** @param {(steps: number[]) => void} edited */
  constructor(edited) {
    for (const [i, { step }] of this.cells.entries()) {
      step.onchange = () => {
        if (!this.scene) return;
        this.scene.snapshots[i] = frameAt(this.scene.runs[0], step.valueAsNumber || 0, false).clock;
        edited(this.scene.snapshots);
      };
    }
  }

  /** @param {Scene} scene @param {Look} look */
  async show(scene, look) {
    this.scene = scene;
    const shown = this.cells.map(({ step, loss, panel }, i) => {
      const frame = frameAt(scene.runs[0], scene.snapshots[i], false);
      if (step !== document.activeElement) step.valueAsNumber = frame.clock;
      write(loss, `loss ${printed(frame.loss, 4)}`);
      this.stages[i] = { scene, frames: [frame], ghost: null, explanation: null };
      return panel.show(fitView(stretched(scene, frame)), { ...look, size: 0.9 * look.size });
    });
    await Promise.all(shown);
  }
}
