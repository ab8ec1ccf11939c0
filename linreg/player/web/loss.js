// The loss, step by step. Only the past is drawn, so that a class can still guess what comes next.

import { clamp, lastUpTo } from "./matrix.js";
import { DASHED, DOTTED } from "./pen.js";

/** @param {import("./pen.js").Pen} pen @param {RunScene} run @param {Matrix} losses @returns {(i: number) => Point} */
function lossPixels(pen, run, losses) {
  return (i) => pen.pixel(run.steps.values[i] * run.stride, losses.values[i]);
}

/**
 * The height nearest to `y` at which a label from `left` to `right` lies on none of the curves.
 * @param {import("./pen.js").Pen} pen @param {Point[][]} curves @param {number} left @param {number} right @param {number} y
 */
function clearHeight({ axes, look }, curves, left, right, y) {
  const half = 9 * look.size;
  const crossed = (/** @type {number} */ height) =>
    curves.some((curve) =>
      curve.slice(1).some(([x1, y1], i) => {
        const [x0, y0] = curve[i];
        return x1 > left && x0 < right && Math.max(y0, y1) > height - half && Math.min(y0, y1) < height + half;
      }),
    );
  const heights = Array.from({ length: 30 }, (_, i) => y + (-1) ** i * Math.ceil(i / 2) * half);
  return heights.find((each) => each > axes.top + half / 2 && each < axes.bottom - half && !crossed(each)) ?? y;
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
    if (!mark.label || !pen.sees([x, y])) continue;
    const { axes, look } = pen;
    const [width, gap] = [pen.widthOf(mark.label), 14 * look.size];
    const left = clamp(x + gap, axes.left, axes.right - width);
    const curves = [run.loss, losses].map((each) => Array.from(each.values, (_, i) => lossPixels(pen, run, each)(i)));
    const height = clearHeight(pen, curves, left, left + width, y);
    pen.line([x, y], [clamp(x, left, left + width), height], { colour: look.text, width: 1, alpha: 0.5 });
    pen.label(mark.label, [left, height], look.text, "left");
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
