// The three panels of a sweep. Whatever a run's panels already draw is drawn by them.

import { drawLines, drawPoints, fitView } from "./fit.js";
import { landscapeView } from "./landscape.js";
import { lossView } from "./loss.js";
import { clamp, rowOf, times } from "./matrix.js";
import { DOTTED } from "./pen.js";
import { UNDO } from "./shapes.js";

const FANNED_POINTS = 120;

/** Each earlier fit stays, faintly. @param {Scene} scene @param {Matrix} heights @returns {View["trail"]} */
function fanLayer({ fit }, heights) {
  const { line, points, groups, shapes } = fit;
  return (pen, run, from, to) => {
    const colours = groups.length ? groups.map(({ colour }) => colour) : [run.colour];
    for (let i = from; i < to; i++) {
      const predicted = times(line?.design ?? points.design, rowOf(run.theta, i)).map(UNDO[shapes[1]]);
      if (line) drawLines(pen, fit, predicted, colours, { width: 1, alpha: 0.3 });
      else {
        pen.fill(run.colour, 0.25, () => {
          for (const [row, value] of predicted.subarray(0, FANNED_POINTS).entries()) {
            const [x, y] = pen.pixel(value, rowOf(heights, i)[row]);
            pen.context.rect(x - 1, y - 1, 2, 2);
          }
        });
      }
    }
  };
}

/** Where the rows change, each fit is drawn with its own. @param {Scene} scene @param {Matrix} heights @returns {View} */
function changingRowsView(scene, heights) {
  const { fit, sweep } = scene;
  const { points } = fit;
  const leavesRowsOut = heights.values.some(Number.isNaN);
  const { figure } = fitView(scene);
  return {
    figure: figure && (leavesRowsOut ? figure : { ...figure, data: [] }),
    still(pen) {
      if (leavesRowsOut && points.x)
        drawPoints(pen, points.x.values, { ...points, group: null }, [scene.colours.points], 0.18);
    },
    trail: sweep?.fan ? fanLayer(scene, heights) : undefined,
    moving(pen, stage) {
      const y = { ...points.y, values: rowOf(heights, stage.frames[0].index).map(UNDO[fit.shapes[1]]) };
      const view = fitView({ ...scene, fit: { ...fit, points: { ...points, y, bars: null } } });
      view.still?.(pen, stage);
      view.moving(pen, stage);
    },
  };
}

/** Heights for labels that are near the wanted ones, and a line apart. @param {number[]} wanted @param {import("./pen.js").Pen} pen */
function spreadOut(wanted, { axes, look }) {
  const [top, bottom] = [axes.top + 4, axes.bottom - 4];
  const gap = Math.min(14 * look.size, (bottom - top) / (wanted.length - 1));
  const order = Array.from(wanted.keys()).sort((a, b) => wanted[a] - wanted[b]);
  const placed = [...wanted];
  let above = top - gap;
  for (const [rank, i] of order.entries()) {
    placed[i] = above = clamp(wanted[i], above + gap, bottom - gap * (order.length - 1 - rank));
  }
  return placed;
}

/** Lines over the setting, named at their right, and a cursor. @param {Scene} scene @param {SweepChart} chart @param {() => number} seen @returns {View} */
function linesView({ colours, runs }, { figure, x, lines, ringed }, seen) {
  const last = x.rows - 1;
  const named = lines.filter((line) => line.label);
  return {
    figure,
    moving(pen, { frames: [{ index, clock }] }) {
      const { axes, look } = pen;
      const shown = Math.max(seen(), index); // a GIF runs ahead of the player
      /** @type {(y: Matrix, i: number) => Point} */
      const at = (y, i) => [axes.x(x.values[i]), Number.isNaN(y.values[i]) ? Number.NaN : axes.y(y.values[i])];
      const share = clock - runs[0].steps.values[index];
      /** @type {(y: Matrix) => Point} */
      const now = (y) => {
        const [from, to] = [at(y, index), at(y, Math.min(index + 1, last))];
        return share ? [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])] : from;
      };
      const [cursor] = now(x);
      pen.line([cursor, axes.top], [cursor, axes.bottom], { colour: look.text, width: 1, alpha: 0.45 });
      for (const { y, colour, dotted, label } of [...lines].reverse()) {
        const stroke = { colour, dash: dotted ? DOTTED : [], width: label ? 2 : 1, alpha: label ? 1 : 0.4 };
        pen.curve(0, Math.min(last, shown), (i) => at(y, i), stroke);
      }
      if (ringed !== null && shown >= last) {
        const [across, down] = at(lines[0].y, ringed);
        pen.stroke({ colour: colours.exact, width: 2.5 }, () => pen.circle([across, down], 7));
        const beside = clamp(across, axes.left + 16 * look.size, axes.x(x.values[last]) - 10 * look.size);
        pen.label("best", [beside, down + (down - axes.top > 26 * look.size ? -16 : 17) * look.size], colours.exact);
      }
      const places = named.map(({ y }) => now(y));
      const heights = spreadOut(
        places.map(([, down]) => (Number.isNaN(down) ? axes.top : down)),
        pen,
      );
      for (const [i, { y, colour, label }] of named.entries()) {
        // A coefficient at zero is out of the model, and its name fades.
        const out = y.values[index] === 0;
        if (!out) pen.fill(colour, 1, () => pen.circle(places[i], 3.5));
        const faded = `color-mix(in srgb, ${look.text} 48%, ${look.background})`;
        const left = axes.x(x.values[last]) + 9 * look.size;
        pen.label(label, [left, heights[i]], out ? faded : colour, "left", Math.max(axes.right + 5 - left, 1));
      }
    },
  };
}

/** A panel of the Fit page, showing the whole of the run at the present rate. @param {Scene} scene @param {RunScene[]} runs @param {(scene: Scene) => View} viewOf @returns {View} */
function wholeRunView(scene, runs, viewOf) {
  const scenes = runs.map((run) => ({ ...scene, clock: "step", runs: [run] }));
  const views = scenes.map(viewOf);
  const { figure, still } = viewOf({ ...scene, runs: [] });
  return {
    figure,
    still,
    moving(pen, stage) {
      const { index: frame, theta } = stage.frames[0];
      const [run, view] = [runs[frame], views[frame]];
      const index = run.steps.rows - 1;
      const end = { index, clock: run.steps.values[index], theta, loss: run.loss.values[index] };
      view.trail?.(pen, run, 0, index);
      view.moving(pen, { ...stage, scene: scenes[frame], frames: [end] });
    },
  };
}

/** @param {Scene} scene @param {SweepScene} sweep @param {boolean} log @param {() => number} seen @returns {View[]} */
export function sweepViews(scene, { heights, charts, runs }, log, seen) {
  const right = runs
    ? [wholeRunView(scene, runs, (each) => lossView(each, log)), wholeRunView(scene, runs, landscapeView)]
    : (charts ?? []).map((chart) => linesView(scene, chart, seen));
  return [heights ? changingRowsView(scene, heights) : fitView(scene), ...right];
}
