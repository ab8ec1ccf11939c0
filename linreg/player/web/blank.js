// A blank plot that takes the first two points. From then on there is a fit, and the player takes over.

import { element, isMainButton } from "./dom.js";
import { Panel } from "./panel.js";

/** @typedef {{ layout: Figure["layout"], points: Point[], colour: string }} Blank */

export class BlankPlot {
  /** @type {Panel} */
  panel = new Panel("Blank plot", () => this.panel.draw(/** @type {any} */ ({ frames: [], scene: { runs: [] } })));
  root = element(
    "div",
    { className: "lr lr-blank" },
    element("p", {}, "Click on the plot to place your points, or type them on the Data page. Two make a line."),
    this.panel.root,
  );
  /** @type {View | null} */
  view = null;

  /** @param {Send} send */
  constructor(send) {
    new ResizeObserver(() => this.layOut()).observe(this.panel.root);
    this.panel.canvas.classList.add("lr-handled");
    this.panel.canvas.onpointerdown = (press) => {
      const [pen, pixel] = [this.panel.pens?.moving, this.panel.pixelOf(press)];
      if (!pen?.sees(pixel) || !isMainButton(press) || press.detail > 1) return;
      const [x, y] = pen.axes.valueAt(pixel).map((value) => Number(value.toFixed(2)));
      send({ kind: "draw", x, y });
    };
  }

  /** @param {Blank} blank */
  show({ layout, points, colour }) {
    /** @type {View["moving"]} */
    const moving = (pen) => {
      for (const point of points) pen.fill(colour, 1, () => pen.circle(pen.pixel(...point), 5.5));
    };
    this.view = { figure: { layout, data: [] }, moving };
    return this.layOut();
  }

  layOut() {
    const { color: text, backgroundColor: background, fontFamily: font } = getComputedStyle(this.root);
    return this.view && this.panel.show(this.view, { text, background, font, size: 1 });
  }
}
