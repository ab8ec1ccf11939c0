// The panels, their headers, and the choice of what each one shows.

import { ARROWS, button, element, fillSelect, follow, isMainButton, write } from "./dom.js";
import { fitView } from "./fit.js";
import { landscapeView, startAt } from "./landscape.js";
import { Legend } from "./legend.js";
import { lossView } from "./loss.js";
import { rowOf, times } from "./matrix.js";
import { Panel } from "./panel.js";
import { Snapshots } from "./snapshots.js";
import { bowlView, Camera, planeView } from "./solid.js";

/** In a wide window that is low for the size of its type, one chart above another leaves neither enough height.
 * @param {Scene} scene @param {Look} look */
function goSideBySide({ mode, map }, { size }) {
  if (mode === "exact" || mode === "hand") return false;
  const hasList = mode !== "sweep" && map.kind === "coefficients";
  return innerWidth >= 1200 && innerHeight / size <= (hasList ? 780 : 680);
}

export class Board {
  /** @type {Scene | null} */
  scene = null;
  legend = new Legend(() => {
    for (const panel of this.panels) panel.trailed = null;
    this.fit.redraw();
    for (const { panel } of this.snapshots.cells) panel.redraw();
  });
  mapTitle = element("span", { className: "lr-title" });
  choice = element("select", { ariaLabel: "View" });

  /**
   * @param {() => void} redraw @param {(changes: object) => void} changeView @param {Send | null} send
   * @param {HTMLElement} figures the loss in numbers
   */
  constructor(redraw, changeView, send, figures) {
    this.send = send;
    this.fit = new Panel("Data and fit", redraw);
    this.loss = new Panel("Loss curve", redraw);
    this.map = new Panel("Loss landscape", redraw, { doubleClick: false });
    this.cameras = { plane: new Camera(this.fit), bowl: new Camera(this.map) };
    this.snapshots = new Snapshots((snapshots) => changeView({ snapshots }));
    this.log = button("Log scale", () => changeView({ log_loss: this.log.ariaPressed !== "true" }));
    this.bowl = button("3D", () => changeView({ landscape: this.bowl.ariaPressed === "true" ? "map" : "bowl" }));
    this.choice.onchange = () => changeView({ panel: this.choice.value });
    this.fitHeader = element("header", {}, this.legend.root);
    this.root = element(
      "div",
      { className: "lr-board" },
      element("section", { className: "lr-fit" }, this.fitHeader, this.fit.root),
      element("section", { className: "lr-loss" }, element("header", {}, figures, this.log), this.loss.root),
      element("section", { className: "lr-map" }, element("header", {}, this.mapTitle, this.bowl), this.map.root),
      this.snapshots.root,
    );
    this.map.root.addEventListener("pointerdown", (press) => this.startFrom(press));
    this.map.canvas.addEventListener("keydown", (event) => this.nudgeStart(event));
  }

  get panels() {
    return [this.fit, this.loss, this.map, ...this.snapshots.cells.map((cell) => cell.panel)];
  }

  /** Set the headers, which decide how much room the plots have. @param {Scene} scene @param {Views} views @param {Look} look */
  arrange(scene, views, look) {
    this.scene = scene;
    this.root.classList.toggle("lr-side-by-side", goSideBySide(scene, look));
    const { line, own, groups } = scene.fits.straight;
    const drawn = `Data and ${own ? "curve" : "line"}${groups.length > 1 ? "s" : ""}`;
    const options = [["data", line ? drawn : "Predicted and actual"]];
    if (own) options.push(["straight", "Straightened"]);
    if (scene.plane) options.push(["plane", "Plane in 3D"]);
    if (scene.mode === "run") options.push(["snapshots", "Six snapshots"]);
    fillSelect(this.choice, options, views.panel);
    this.choice.hidden = options.length < 2;
    this.root.dataset.panel = this.choice.value;
    scene.fit = scene.fits[this.choice.value === "straight" ? "straight" : "data"];
    this.log.ariaPressed = String(views.log_loss ?? scene.mode === "race");
    this.bowl.ariaPressed = String(Boolean(scene.bowl) && views.landscape === "bowl");
    this.bowl.hidden = !scene.bowl;
    const hint = this.bowl.ariaPressed === "true" ? " · drag to turn" : this.canStart ? " · click to start there" : "";
    write(this.mapTitle, scene.map.title + hint);
    this.mapTitle.dataset.help = scene.help[scene.map.kind === "coefficients" ? "coefficients" : "map"];
  }

  forgetZoom() {
    for (const panel of this.panels) panel.home = null;
  }

  /** A sweep brings its own views of the three panels. @param {View[]} views @param {Look} look */
  async showViews([fit, loss, map], look) {
    await Promise.all([this.fit.show(fit, look, true), this.loss.show(loss, look), this.map.show(map, look)]);
  }

  /** The data keeps its zoom, and during edits the other panels do too. @param {Scene} scene @param {Look} look @param {boolean} editing */
  async show(scene, look, editing) {
    const [{ plane, bowl }, { cameras }, panel] = [scene, this, this.choice.value];
    const inBowl = bowl && this.bowl.ariaPressed === "true";
    await Promise.all([
      this.fit.show(plane && panel === "plane" ? planeView(scene, plane, cameras.plane) : fitView(scene), look, true),
      this.loss.show(lossView(scene, this.log.ariaPressed === "true"), look, editing),
      this.map.show(inBowl ? bowlView(scene, bowl, cameras.bowl) : landscapeView(scene), look, editing),
      panel === "snapshots" && this.snapshots.show(scene, look),
    ]);
  }

  get canStart() {
    return Boolean(this.send && this.scene?.map.unproject && this.scene.mode !== "exact");
  }

  /** A click on the landscape, as opposed to a drag that zooms it, starts from there. @param {PointerEvent} press */
  startFrom(press) {
    if (/** @type {Element} */ (press.target).closest(".modebar") || !isMainButton(press)) return;
    const lift = (/** @type {PointerEvent} */ event) => {
      const travelled = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (event.type === "pointerup" && travelled <= 5) this.startAtPixel(this.map.pixelOf(press));
    };
    follow(press, () => {}, lift);
  }

  /** @param {KeyboardEvent} event */
  nudgeStart(event) {
    const [{ scene }, pen, arrow] = [this, this.map.pens?.moving, ARROWS[event.key]];
    if (!scene || !pen || !arrow) return;
    event.preventDefault();
    const [x, y = scene.runs[0].loss.values[0]] = times(scene.map.project, rowOf(scene.runs[0].theta, 0));
    const [across, down] = pen.pixel(x, y);
    this.startAtPixel([across + 12 * arrow[0], down - 12 * arrow[1]]);
  }

  /** @param {Point} pixel */
  startAtPixel(pixel) {
    const [{ scene }, pen] = [this, this.map.pens?.moving];
    if (!this.canStart || !scene?.map.unproject || !this.map.view?.figure || !pen?.sees(pixel)) return;
    const point = [...pen.axes.valueAt(pixel), 1];
    this.send?.({ kind: "start", changes: startAt(scene, times(scene.map.unproject, point)) });
  }
}
