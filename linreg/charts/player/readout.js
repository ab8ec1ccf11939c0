// The equation and the loss, in numbers. Python decides how many digits each coefficient needs.

import { element, legendKey, write } from "./dom.js";
import { rowOf, times } from "./matrix.js";

/** Enough to check homework against. More than four would only flicker while the line moves. */
const DIGITS_AT_REST = 7;

/** @param {number} value @param {number} digits */
export function printed(value, digits) {
  const size = Math.abs(value);
  if (size && (size < 1e-4 || size >= 10 ** Math.max(7, digits))) {
    const short = value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
    return short.replace(/^-/, "−");
  }
  const rounded = Number(value.toPrecision(Math.max(digits, size.toFixed(0).length)));
  const [whole, fraction] = String(rounded).replace("-", "−").split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/** @param {Scene["equation"]} equation @param {Vector} theta @param {number} least digits */
function equationText({ target, names, digits, more, intercept, toData }, theta, least) {
  const terms = Array.from(times(toData, theta), (value, i) => printed(value, Math.max(least, digits[i])));
  for (const [i, name] of names.entries()) terms[i] += ` × ${name}`;
  if (more) terms.splice(terms.length - Number(intercept), 0, `… (${more} more)`);
  const signed = terms.slice(1).map((term) => (term.startsWith("−") ? `− ${term.slice(1)}` : `+ ${term}`));
  return [target, "=", terms[0], ...signed].join(" ");
}

export class Readout {
  equation = element("div", { className: "lr-equation" });
  loss = element("span", { className: "lr-figures" });
  /** @type {HTMLElement[]} */
  racers = [];

  /** @param {Scene} scene */
  set(scene) {
    const race = scene.mode === "race";
    const keys = race ? scene.runs.map((run) => legendKey(run.label, run.colour)) : [];
    this.racers = keys.map((key) => key.appendChild(element("b")));
    this.equation.replaceChildren(...keys);
    // The size is settled once, from the longest form, so that it does not pump during play.
    const length = equationText(scene.equation, scene.exact, DIGITS_AT_REST).length;
    this.equation.dataset.size = race ? "race" : length > 150 ? "small" : length > 62 ? "medium" : "large";
    write(this.loss, "Loss J");
  }

  /** @param {Stage} stage @param {boolean} moving */
  draw({ scene, frames }, moving) {
    const digits = moving ? 4 : DIGITS_AT_REST;
    for (const [i, racer] of this.racers.entries()) {
      write(racer, ` ${printed(scene.runs[i].loss.values[frames[i].index], 4)}`);
    }
    if (scene.mode === "race") return;
    const [run, { index, theta, loss: live }] = [scene.runs[0], frames[0]];
    const byHand = scene.mode === "hand";
    const loss = byHand ? live : run.loss.values[index];
    write(this.equation, equationText(scene.equation, byHand ? theta : rowOf(run.theta, index), digits));
    const figures = [`Loss J ${printed(loss, digits)}`];
    if (!(byHand && run.mse)) figures.push(`MSE ${printed(run.mse ? run.mse.values[index] : 2 * loss, 4)}`);
    if (run.held && !byHand) figures.push(`held out ${printed(run.held.values[index], 4)}`);
    write(this.loss, figures.join(" · "));
  }
}
