// The legend, whose keys switch lines off and on. A line that is off is drawn in no colour.

import { element, legendKey } from "./dom.js";

export const NO_COLOUR = "transparent";
const ANSWER = ["exact", "truth"];

export class Legend {
  root = element("span", { className: "lr-legend" });
  /** @type {Scene | null} */
  scene = null;
  /** The names of the lines that are off. @type {Set<string>} */
  off = new Set();
  /** Each line's key, and how to give the line a colour. @type {{ name: string, key: HTMLElement, paint: () => void }[]} */
  lines = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * For a scene that has not been shown yet.
   * @param {Scene} scene @param {Element[]} keysAbove those that the readout has for a race's runs, or for groups
   */
  set(scene, keysAbove) {
    const { colours, mode, runs, help, fit, sweep } = scene;
    // By hand, the answer stays hidden until it is asked for.
    if ((mode === "hand") !== (this.scene?.mode === "hand")) this.off = new Set(mode === "hand" ? ANSWER : []);
    [this.scene, this.lines] = [scene, []];
    // Where groups have the colours, a line's dashes say what it is.
    const shade = (/** @type {string} */ colour) => (fit.groups.length ? colours.points : colour);
    const best = legendKey(
      sweep?.reference ?? "best fit",
      shade(colours.exact),
      mode === "exact" || !fit.line ? "solid" : "dashed",
    );
    const keys = [this.switchFor("exact", best, help.exact, colours, "exact")];
    if (mode === "exact") this.switchFor("exact", best, help.exact, runs[0], "colour");
    if (mode === "hand") keys.unshift(legendKey(runs[0].label, shade(runs[0].colour)));
    if (mode === "run" || sweep) {
      const key = legendKey(runs[0].label, shade(runs[0].colour));
      keys.unshift(sweep ? key : this.switchFor("run", key, help.run, runs[0], "colour"));
    }
    if (fit.line?.truth) {
      keys.push(this.switchFor("truth", legendKey("true line", colours.truth, "dotted"), help.truth, colours, "truth"));
    }
    if (fit.points.held?.values.some(Boolean)) {
      keys.push(legendKey("held out ○", runs[0].colour, "dotted"));
      keys[keys.length - 1].dataset.help = help.held;
    }
    const groupKeys =
      mode === "race" || sweep
        ? fit.groups.map(({ label, colour }) => legendKey(label, colour, sweep ? "solid" : "dashed"))
        : [];
    for (const [i, each] of [...(mode === "race" ? runs : []), ...fit.groups].entries()) {
      const key = /** @type {HTMLElement | undefined} */ ([...keysAbove, ...groupKeys][i]);
      if (key) this.switchFor(`line ${each.label}`, key, "", each, "colour");
    }
    this.root.replaceChildren(...keys, ...groupKeys, element("span", { className: "lr-title" }, fit.caption));
    this.paint();
  }

  /** @param {string} name @param {HTMLElement} key @param {string} help @param {any} owner @param {string} property its colour */
  switchFor(name, key, help, owner, property) {
    const colour = owner[property];
    this.lines.push({ name, key, paint: () => (owner[property] = this.off.has(name) ? NO_COLOUR : colour) });
    Object.assign(key, { role: "button", tabIndex: 0, onclick: () => this.turn([name], this.off.has(name)) });
    key.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      key.click();
    };
    if (help) key.dataset.help = `${help} Click to hide or show it.`;
    return key;
  }

  get showsAnswer() {
    return !this.off.has("exact");
  }

  toggleAnswer() {
    this.turn(ANSWER, !this.showsAnswer);
  }

  /** @param {string[]} names @param {boolean} on */
  turn(names, on) {
    for (const name of names) this.off[on ? "delete" : "add"](name);
    this.paint();
    this.changed();
  }

  paint() {
    for (const { name, key, paint } of this.lines) {
      key.ariaPressed = String(!this.off.has(name));
      paint();
    }
  }
}
