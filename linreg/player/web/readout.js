// The equation and the loss, in numbers. Python decides how many digits each coefficient needs.

import { element, legendKey, write } from "./dom.js";
import { rowOf, times } from "./matrix.js";
import { UNDO } from "./shapes.js";

/** Enough to check homework against. More than four would only flicker while the line moves. */
const DIGITS_AT_REST = 7;

/** @param {number} value @param {number} digits */
export function printed(value, digits) {
  const size = Math.abs(value);
  if (size === Infinity) return "∞";
  if (size && (size < 1e-4 || size >= 10 ** Math.max(12, digits))) {
    const short = value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
    return short.replace(/^-/, "−");
  }
  const rounded = Number(value.toPrecision(size < 1e7 ? Math.max(digits, size.toFixed(0).length) : digits));
  const [whole, fraction] = String(rounded).replace("-", "−").split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/** The coefficients and then the intercept, in the data's units. @param {{ toData: Matrix }} equation @param {Vector} theta */
export function inData({ toData }, theta) {
  return times(toData, theta).map((value, i) => {
    // A zero that has been through θ and back comes out as rounding noise.
    const size = rowOf(toData, i).reduce((sum, weight, j) => sum + Math.abs(weight * theta[j]), 0);
    return Math.abs(value) < 1e-14 * size ? 0 : value;
  });
}

/** @param {Scene["equation"]} equation @param {Vector} theta @param {number} least digits @param {number} count of terms */
function equationText(equation, theta, least, count) {
  const { target, names, digits, more } = equation;
  const values = Array.from(inData(equation, theta), (value, i) => printed(value, Math.max(least, digits[i])));
  const terms = names.slice(0, count).map((name, i) => `${values[i]} × ${name}`);
  if (more || count < names.length) terms.push(`… (${more + names.length - count} more)`);
  terms.push(...values.slice(names.length));
  return `${target} = ${terms[0]}${terms.slice(1).map(signed).join("")}`;
}

/** @param {string} term */
function signed(term) {
  return term.startsWith("−") ? ` − ${term.slice(1)}` : ` + ${term}`;
}

/** @param {Formula} formula @param {Vector} theta @param {number} least digits */
function formulaText(formula, theta, least) {
  // A polynomial's many terms keep only the digits that they need.
  const long = formula.filter((part) => typeof part !== "string").length > 3;
  const texts = formula.map((part) => {
    if (typeof part === "string") return part;
    const text = printed(
      UNDO[part.shape](inData({ toData: part.row }, theta)[0]),
      long ? part.digits : Math.max(least, part.digits),
    );
    return part.signed ? signed(text) : text;
  });
  return texts.join("");
}

/** A line that is worse than a flat one has an R² below zero. @param {NonNullable<Scene["quality"]>} quality @param {number} mse */
function qualityText({ variance, r }, mse) {
  /** Only a perfect fit may read as 1. @param {number} value */
  const equals = (value) => {
    const size = Math.abs(value);
    if (size > 0.99999 && size < 1 - 1e-14) return value > 0 ? "> 0.99999" : "< −0.99999";
    return `= ${value.toFixed(size > 0.999 && size < 1 - 1e-14 ? 5 : 3).replace("-", "−")}`;
  };
  const rSquared = 1 - mse / variance;
  return `R² ${rSquared > -1e-9 ? equals(Math.max(rSquared, 0)) : "< 0"}${r === null ? "" : ` · r ${equals(r)}`}`;
}

export class Readout {
  equation = element("div", { className: "lr-equation" });
  quality = element("span", { className: "lr-quality", tabIndex: 0, hidden: true });
  loss = element("span", { className: "lr-figures" });
  /** @type {HTMLElement[]} */
  racers = [];
  /** An equation for each group. @type {HTMLElement[]} */
  lines = [];
  terms = 1;
  size = "large";

  /** @param {Scene} scene */
  set(scene) {
    const race = scene.mode === "race";
    const keys = race ? scene.runs.map((run) => legendKey(run.label, run.colour)) : [];
    this.racers = keys.map((key) => key.appendChild(element("b")));
    const groups = race ? [] : scene.fit.groups.map(({ label, colour }) => legendKey(`${label}:`, colour));
    this.lines = groups.map((key) => key.appendChild(element("b")));
    this.equation.replaceChildren(...keys, ...groups);
    // The size is settled once, from the longest form, so that it does not pump during play.
    const { length } = this.text(scene, scene.exact, DIGITS_AT_REST, Infinity);
    const size = length > 150 ? "small" : length > 62 ? "medium" : "large";
    this.size = race ? "race" : groups.length ? "groups" : size;
    this.equation.dataset.size = this.size;
    write(this.loss, "Loss J");
    [this.loss.dataset.help, this.quality.dataset.help] = [scene.help.loss, scene.help.quality];
    this.quality.hidden = !scene.quality || (scene.mode === "hand" && Boolean(scene.runs[0].mse));
  }

  /** @param {Scene} scene @param {Vector} theta @param {number} digits @param {number} terms */
  text({ fit: { formulas }, equation }, theta, digits, terms) {
    return formulas.length ? formulaText(formulas[0], theta, digits) : equationText(equation, theta, digits, terms);
  }

  /** Use smaller type if need be, and then spell out as many terms as there is room for. @param {Scene} scene */
  fit(scene) {
    const { equation } = this;
    if (this.size === "race" || this.size === "groups") return;
    const overflows = () => {
      write(equation, `${this.text(scene, scene.exact, DIGITS_AT_REST, this.terms)} 0000`);
      return equation.scrollHeight > equation.clientHeight + 2 || equation.scrollWidth > equation.clientWidth + 2;
    };
    [this.terms, equation.dataset.size] = [scene.equation.names.length, this.size];
    if (this.size === "large" && overflows()) equation.dataset.size = "medium";
    while (this.terms > 1 && !scene.fit.formulas.length && overflows()) this.terms--;
  }

  /** @param {Stage} stage @param {boolean} moving */
  draw({ scene, frames }, moving) {
    const ended = frames[0].index === scene.runs[0].steps.rows - 1;
    const digits = moving ? 4 : ended ? (scene.endDigits ?? DIGITS_AT_REST) : DIGITS_AT_REST;
    for (const [i, racer] of this.racers.entries()) {
      const [run, { index }] = [scene.runs[i], frames[i]];
      const gone = run.diverged && index === run.steps.rows - 1;
      write(racer, gone ? " diverged" : ` loss ${printed(run.loss.values[index], 4)}`);
    }
    if (scene.mode === "race") return;
    const [run, { index, theta, loss: live }] = [scene.runs[0], frames[0]];
    const byHand = scene.mode === "hand";
    const loss = byHand ? live : run.loss.values[index];
    const shown = byHand ? theta : rowOf(run.theta, index);
    for (const [i, line] of this.lines.entries()) write(line, formulaText(scene.fit.formulas[i], shown, 4));
    if (!this.lines.length) write(this.equation, this.text(scene, shown, digits, this.terms));
    const mse = run.mse && !byHand ? run.mse.values[index] : 2 * loss;
    if (scene.quality) write(this.quality, qualityText(scene.quality, mse));
    const figures = [`Loss J ${printed(loss, digits)}`];
    // The held-out loss is a J, as on the chart, so it takes the place of the MSE.
    if (run.held && !byHand) figures.push(`held-out J ${printed(run.held.values[index], 4)}`);
    else if (!(byHand && run.mse)) figures.push(`MSE ${printed(mse, 4)}`);
    write(this.loss, figures.join(" · "));
  }
}
