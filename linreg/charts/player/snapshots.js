// Six moments of a run, side by side.

import { element, write } from "./dom.js";
import { fitView } from "./fit.js";
import { clamp } from "./matrix.js";
import { Panel } from "./panel.js";
import { printed } from "./readout.js";
import { frameAt } from "./timeline.js";

export class Snapshots {
  /** @type {Scene | null} */
  scene = null;
  cells = Array.from({ length: 6 }, (_, i) => {
    const step = element("input", { type: "number", min: 0, ariaLabel: `Snapshot ${i + 1}` });
    const loss = element("span", { className: "lr-figures" });
    const panel = new Panel(`Plot of snapshot ${i + 1}`, () => this.draw(i), { staticPlot: true });
    const root = element("section", {}, element("header", {}, "step", step, loss), panel.root);
    return { step, loss, panel, root };
  });
  root = element("div", { className: "lr-snapshots" }, ...this.cells.map((cell) => cell.root));

  /** @param {(steps: number[]) => void} edited */
  constructor(edited) {
    for (const [i, { step }] of this.cells.entries()) {
      step.onchange = () => {
        this.draw(i);
        edited(this.cells.map((cell) => cell.step.valueAsNumber));
      };
    }
  }

  /** @param {Scene} scene @param {Look} look */
  async show(scene, look) {
    if (scene !== this.scene) {
      for (const [i, { step }] of this.cells.entries()) step.valueAsNumber = scene.snapshots[i];
    }
    this.scene = scene;
    const view = fitView(scene);
    await Promise.all(this.cells.map(({ panel }) => panel.show(view, { ...look, size: 0.9 * look.size })));
  }

  /** @param {number} i */
  draw(i) {
    const [{ step, loss, panel }, { scene }] = [this.cells[i], this];
    if (!scene) return;
    const frame = frameAt(scene.runs[0], clamp(step.valueAsNumber || 0, 0, Infinity), false);
    step.valueAsNumber = frame.clock;
    write(loss, `loss ${printed(frame.loss, 4)}`);
    panel.draw({ scene, frames: [frame], ghost: null, explanation: null });
  }
}
