// The loss, step by step. Only the past is drawn, so that a class can still guess what comes next.

import { lastUpTo } from "./matrix.js";
import { DASHED, DOTTED } from "./pen.js";

/** @param {import("./pen.js").Pen} pen @param {RunScene} run @param {Matrix} losses @returns {(i: number) => Point} */
function lossPixels(pen, run, losses) {
  return (i) => pen.pixel(run.steps.values[i] * run.stride, losses.values[i]);
}

/** Each is drawn once its run has got there. @param {import("./pen.js").Pen} pen @param {Scene} scene @param {Frame[]} frames */
function drawMarks(pen, { marks, runs }, frames) {
  for (const mark of marks) {
    const run = runs[mark.run];
    const [index, losses] = [lastUpTo(run.steps.values, mark.step), run[mark.curve]];
    // That a loss was the least is known only at the end.
    const due = mark.curve === "held" ? run.steps.rows - 1 : index;
    if (!losses || frames[mark.run].index < due) continue;
    const [x, y] = lossPixels(pen, run, losses)(index);
    pen.stroke({ colour: mark.label ? pen.look.text : run.colour }, () => pen.circle([x, y], 7));
    const side = x < (pen.axes.left + pen.axes.right) / 2 ? 1 : -1;
    const beside = /** @type {Point} */ ([x + 12 * side * pen.look.size, y]);
    if (pen.sees([x, y])) pen.label(mark.label, beside, pen.look.text, side > 0 ? "left" : "right");
  }
}

/** @param {Scene} scene @param {boolean} log @returns {View} */
export function lossView(scene, log) {
  const hoverable = scene.runs.map((run) => {
    const every = Math.ceil(run.steps.rows / 500);
    const kept = (/** @type {Matrix} */ { values }) => Array.from(values).filter((_, i) => i < 100 || i % every === 0);
    return {
      x: kept(run.steps).map((step) => step * run.stride),
      y: kept(run.loss),
      mode: "none",
      hoveron: "points",
      hovertemplate: `${scene.clock} %{x:,}<br>loss %{y:.6~g}<extra></extra>`,
    };
  });
  return {
    figure: { data: hoverable, layout: log ? scene.loss.log : scene.loss.linear },

    still(pen, { ghost }) {
      const y = pen.axes.y(scene.least);
      pen.line([pen.axes.left, y], [pen.axes.right, y], { colour: scene.colours.exact, dash: DASHED, width: 1.5 });
      if (!ghost) return;
      const faint = { colour: scene.colours.points, alpha: 0.55, width: 1.5 };
      pen.curve(0, ghost.steps.rows - 1, lossPixels(pen, ghost, ghost.loss), faint);
    },

    trail(pen, run, from, to) {
      pen.curve(from, to, lossPixels(pen, run, run.loss), { colour: run.colour });
    },

    moving(pen, { frames }) {
      for (const [i, { index, clock, loss }] of frames.entries()) {
        const run = scene.runs[i];
        // Drawn whole each time, since dots added a step at a time would run together.
        if (run.held) pen.curve(0, index, lossPixels(pen, run, run.held), { colour: run.colour, dash: DOTTED });
        const [from, to] = [lossPixels(pen, run, run.loss)(index), pen.pixel(clock, loss)];
        // The tip glides along the drawn segment, which on a logarithmic axis is not the loss's own way.
        if (clock > run.steps.values[index] * run.stride) {
          const next = lossPixels(pen, run, run.loss)(index + 1);
          to[1] = from[1] + ((next[1] - from[1]) * (to[0] - from[0])) / (next[0] - from[0] || 1);
        }
        pen.line(from, to, { colour: run.colour });
        pen.marker(to, run.colour);
      }
      drawMarks(pen, scene, frames);
    },
  };
}
