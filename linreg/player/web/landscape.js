// The path over the loss landscape; with more than two coefficients, each nearing its exact value.

import { rowOf, times } from "./matrix.js";
import { inData } from "./readout.js";

/** @typedef {import("./pen.js").Pen} Pen */

/**
 * The path layers, shared by the flat landscape and the bowl.
 * @param {Scene} scene @param {(pen: Pen, theta: Vector, loss: number) => Point} place
 * @returns {Required<Pick<View, "trail" | "moving">>}
 */
export function pathLayers(scene, place) {
  /** @type {(pen: Pen, run: RunScene) => (i: number) => Point} */
  const pixels = (pen, run) => (i) => place(pen, rowOf(run.theta, i), run.loss.values[i]);
  return {
    trail(pen, run, from, to) {
      const at = pixels(pen, run);
      pen.curve(from, to, at, { colour: run.colour, width: 1.6 });
      pen.fill(run.colour, 1, () => {
        for (let i = from; i <= Math.min(to, 30); i++) pen.circle(at(i), 2.2);
      });
    },

    moving(pen, { frames, explanation }) {
      pen.cross(place(pen, scene.exact, scene.least), scene.colours.exact);
      for (const [i, { index, theta, loss }] of frames.entries()) {
        const [run, here] = [scene.runs[i], place(pen, theta, loss)];
        if (scene.mode !== "hand") pen.line(pixels(pen, run)(index), here, { colour: run.colour, width: 1.6 });
        if (scene.mode !== "exact") pen.marker(here, run.colour);
        if (!explanation?.downhill.some(Boolean) || !pen.sees(here)) continue;
        const ahead = Array.from(theta, (value, j) => value + explanation.downhill[j]);
        const [x, y] = place(pen, ahead, loss + explanation.fall);
        const angle = Math.atan2(y - here[1], x - here[0]);
        pen.arrow(here, angle, 44, pen.look.text);
        const [reach, aside] = [36 * pen.look.size, angle + 0.7];
        pen.label("−∇J", [here[0] + reach * Math.cos(aside), here[1] + reach * Math.sin(aside)]);
      }
    },
  };
}

/** @param {Scene} scene @returns {View} */
function coefficientsView(scene) {
  const { figure, project } = scene.map;
  const count = scene.runs.length;
  return {
    figure,
    moving(pen, { frames }) {
      const gap = Math.abs(pen.axes.y(1) - pen.axes.y(0)) / pen.look.size;
      for (const [i, { theta }] of frames.entries()) {
        const { colour } = scene.runs[i];
        for (const [row, value] of times(project, theta).entries()) {
          const lane = row + (0.6 * (i - (count - 1) / 2)) / count;
          pen.line(pen.pixel(0, lane), pen.pixel(value, lane), { colour, width: Math.min(9, (0.5 * gap) / count) });
        }
      }
      for (const [row, value] of times(project, scene.exact).entries()) {
        const half = Math.min(0.36, 18 / gap);
        pen.line(pen.pixel(value, row - half), pen.pixel(value, row + half), { colour: scene.colours.exact, width: 3 });
      }
    },
  };
}

/** @param {Scene} scene @returns {View} */
export function landscapeView(scene) {
  const { kind, figure, project } = scene.map;
  if (kind === "coefficients") return coefficientsView(scene);
  const layers = pathLayers(scene, (pen, theta, loss) => {
    const [x, y = loss] = times(project, theta);
    return pen.pixel(x, y);
  });
  return { figure, ...layers };
}

/** The settings that start a run at θ. @param {Scene} scene @param {Vector} theta */
export function startAt({ equation }, theta) {
  const values = Array.from(inData(equation, theta), (value, i) => Number(value.toPrecision(equation.digits[i])));
  return { start: values.slice(0, equation.names.length), start_intercept: values[equation.names.length] ?? 0 };
}
