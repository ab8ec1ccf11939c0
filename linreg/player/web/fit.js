// The data with its moving line, or one for each group, and residuals; otherwise, predicted against actual.

import { NO_COLOUR } from "./legend.js";
import { clamp, times } from "./matrix.js";
import { DASHED, DOTTED } from "./pen.js";
import { placedRows, UNDO } from "./shapes.js";

/** @typedef {import("./pen.js").Pen} Pen */

/** @param {number} count */
function radiusFor(count) {
  return clamp(36 / Math.sqrt(count), 1.4, 5.5);
}

/** Held-out rows are hollow. @param {Pen} pen @param {Vector} x @param {Rows} rows @param {string[]} colours by group */
export function drawPoints(pen, x, { y, held, group }, colours, alpha = 0.85) {
  const radius = radiusFor(x.length);
  for (let i = 0; i < x.length; i++) {
    const [at, colour] = [pen.pixel(x[i], y.values[i]), colours[group?.values[i] ?? 0]];
    if (held?.values[i]) pen.stroke({ colour, width: 1.5, alpha }, () => pen.circle(at, radius));
    else if (radius < 2) pen.fill(colour, alpha, () => pen.context.rect(at[0] - 1.2, at[1] - 1.2, 2.4, 2.4));
    else pen.fill(colour, alpha, () => pen.circle(at, radius));
  }
}

/** @param {Pen} pen @param {Vector} x @param {Rows} rows @param {string} colour */
function drawErrorBars(pen, x, { bars }, colour) {
  if (!bars) return;
  const cap = radiusFor(x.length) - 1;
  pen.stroke({ colour, width: 1, alpha: clamp(100 / x.length, 0.15, 0.85) }, () => {
    for (let i = 0; i < x.length; i++) {
      const [low, high] = [pen.pixel(x[i], bars.values[2 * i]), pen.pixel(x[i], bars.values[2 * i + 1])];
      pen.segment(low, high);
      for (const [across, up] of [low, high]) pen.segment([across - cap, up], [across + cap, up]);
    }
  });
}

/** Each row's residual, from its point to the line. @param {Pen} pen @param {Rows} rows @param {Vector} predictions @returns {[Point, Point][]} */
function residualsOf(pen, { x, y }, predictions) {
  return Array.from(predictions, (predicted, i) => {
    const across = x ? x.values[i] : predicted;
    return [pen.pixel(across, y.values[i]), pen.pixel(across, predicted)];
  });
}

/** Each is widened by its row's weight, so that its area is its part of the loss.
 * @param {Pen} pen @param {[Point, Point][]} residuals @param {Rows} rows @param {string} colour */
function drawSquares(pen, residuals, { weights }, colour) {
  const outline = () => {
    for (const [i, [[x, y], [, onLine]]] of residuals.entries()) {
      const side = Math.min(Math.abs(onLine - y), 2000);
      pen.context.rect(x, onLine > y ? y : y - side, Math.min(side * (weights?.values[i] ?? 1), 4000), side);
    }
  };
  pen.fill(colour, 0.13, outline);
  pen.stroke({ colour, width: 1, alpha: clamp(8 / residuals.length, 0.2, 0.5) }, outline);
}

/** One for each group that has one.
 * @param {Pen} pen @param {FitScene} fit @param {Vector} y @param {string[]} colours @param {object} style */
export function drawLines(pen, { line, groups }, y, colours, style) {
  if (!line) return;
  const { x } = line;
  for (let first = 0; first < y.length; first += x.rows) {
    if (groups[first / x.rows]?.hasLine === false) continue;
    const colour = colours[(first / x.rows) % colours.length];
    pen.curve(0, x.rows - 1, (i) => pen.pixel(x.values[i], y[first + i]), { colour, ...style });
  }
}

/** When none of a line is in view, say which way it went. @param {Pen} pen @param {Point[]} pixels @param {string} text @param {string} colour @param {number} slot */
function pointTheWay(pen, pixels, text, colour, slot) {
  const { left, right, top, bottom } = pen.axes;
  const inset = (12 + 16 * slot) * pen.look.size;
  const [centre, middle] = [(left + right) / 2, (top + bottom) / 2];
  /** @type {[(pixel: Point) => boolean, string, Point, CanvasTextAlign][]} */
  const sides = [
    [([, y]) => y < top, `▲ ${text} above`, [centre, top + inset], "center"],
    [([, y]) => y > bottom, `▼ ${text} below`, [centre, bottom - inset], "center"],
    [([x]) => x < left, `◀ ${text} to the left`, [left + 4, middle + inset], "left"],
    [([x]) => x > right, `${text} to the right ▶`, [right - 4, middle + inset], "right"],
  ];
  const side = sides.find(([beyond]) => pixels.every(beyond));
  if (side) pen.label(side[1], side[2], colour, side[3]);
}

/** @param {Scene} scene @returns {View} */
export function fitView(scene) {
  const { fit, colours } = scene;
  const { points, line, layout, hover, groups, shapes } = fit;
  const heights = (/** @type {Matrix} */ design, /** @type {Vector} */ theta) =>
    times(design, theta).map(UNDO[shapes[1]]);
  const byGroup = (/** @type {string} */ otherwise) =>
    groups.length && otherwise !== NO_COLOUR ? groups.map(({ colour }) => colour) : [otherwise];
  const x = points.x?.values ?? times(points.design, scene.exact);
  // Plotly draws nothing of this trace. It is there to be hovered.
  const customdata = points.labels ?? Array.from(points.numbers.values);
  const trace = { x: Array.from(x), y: Array.from(points.y.values), customdata };
  return {
    figure: { layout, data: [{ ...trace, mode: "none", hoveron: "points", hovertemplate: hover }] },

    still(pen) {
      drawErrorBars(pen, x, points, colours.points);
      if (!line) {
        const ends = layout.yaxis.range;
        pen.line(pen.pixel(ends[0], ends[0]), pen.pixel(ends[1], ends[1]), { colour: colours.points, width: 1 });
        return drawPoints(pen, x, points, [colours.exact], scene.mode === "exact" ? 0.85 : 0.4);
      }
      drawPoints(pen, x, points, byGroup(colours.points), groups.length ? 0.6 : 0.85);
      if (line.truth) drawLines(pen, fit, line.truth.values, [colours.truth], { dash: DOTTED, width: 2.5 });
      drawLines(pen, fit, heights(line.design, scene.exact), byGroup(colours.exact), { dash: DASHED });
    },

    moving(pen, { frames, explanation }) {
      for (const [slot, { theta }] of frames.entries()) {
        const { colour } = scene.runs[slot];
        if (colour === NO_COLOUR) continue;
        if (scene.mode !== "race") {
          const residuals = residualsOf(pen, points, heights(points.design, theta)).slice(0, scene.fit.residuals);
          if (scene.mode === "hand") drawSquares(pen, residuals, points, colour);
          pen.stroke(
            {
              colour: groups.length ? colours.points : colour,
              width: 1,
              alpha: clamp(30 / residuals.length, 0.22, 0.6),
            },
            () => {
              for (const [from, to] of residuals) pen.segment(from, to);
            },
          );
        }
        const predicted = heights(line?.design ?? points.design, theta);
        if (line) drawLines(pen, fit, predicted, scene.mode === "race" ? [colour] : byGroup(colour), { width: 3 });
        else if (scene.mode !== "exact") drawPoints(pen, predicted, points, [colour]);
        const pixels = Array.from(predicted, (value, i) => {
          return line ? pen.pixel(line.x.values[i % line.x.rows], value) : pen.pixel(value, points.y.values[i]);
        });
        pointTheWay(pen, pixels, line ? "the line is" : "the predictions are", colour, slot);
      }
      if (!explanation?.rows) return;
      const rows = placedRows(explanation.rows, shapes);
      const used = residualsOf(pen, rows, heights(rows.design, frames[0].theta));
      pen.stroke({ colour: pen.look.text }, () => {
        for (const [from, to] of used) {
          pen.segment(from, to);
          pen.circle(from, radiusFor(x.length) + 3);
        }
      });
    },
  };
}
