// A frame in the shape of a slide. It has panels of its own, out of sight, so it is the same from a phone as from a
// projector, and the player is not disturbed. Plotly's own button would miss the canvases, and so the line.

import { Paragraph } from "./captions.js";
import { element } from "./dom.js";
import { Panel } from "./panel.js";

/** Small, so that the type is large. The picture has more pixels than this. */
const SLIDE = { width: 1280 / 1.5, height: 480, margin: 12, header: 22 };
/** Plotly's part is drawn as an image, which cannot use a page's web fonts. */
const SLIDE_FONT = "Arial, Helvetica, sans-serif";

/**
 * @typedef {import("./captions.js").Captions} Captions
 * @typedef {{ view: View | null, zoom: import("./panel.js").Extent | null, area: number[] }} Chart
 *   `area` is its left, top, right and bottom, as shares of the room under the equation
 */

export class Picture {
  /** @type {{ panel: Panel | null, figure: HTMLCanvasElement | null,
   *   left: number, top: number, above: number, width: number, height: number }[]} */
  cells = [];
  /** The pixels of an animation's first frame. @type {Uint32Array | null} */
  first = null;

  /** @param {number} pixels its width @param {Look} look @param {Captions[]} versions of its words, one for each frame */
  constructor(pixels, { text, background }, versions) {
    this.scale = pixels / SLIDE.width;
    this.look = { text, background, font: SLIDE_FONT, size: 1 };
    this.canvas = element("canvas", { width: pixels, height: Math.round(SLIDE.height * this.scale) });
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { willReadFrequently: true }));
    this.context.scale(this.scale, this.scale);
    this.context.textBaseline = "middle";
    this.versions = versions;
    const { context } = this;
    context.font = this.font(18);
    this.stepWidth = Math.max(...versions.map(({ step }) => context.measureText(step).width));
    const room = SLIDE.width - 2 * SLIDE.margin - (this.stepWidth && this.stepWidth + 24);
    const equations = versions.map(({ equation }) => equation);
    this.equation = new Paragraph(context, equations, room, [24, 21, 18, 16, 14, 12], (size) => this.font(size, true));
    /** @type {Paragraph | null} */
    this.legend = null;
  }

  /** @param {number} size */
  font(size, bold = false) {
    return `${bold ? "bold " : ""}${size}px ${SLIDE_FONT}`;
  }

  /** Lay out the charts, and draw their axes. The legend goes over the first. @param {Chart[]} charts */
  async arrange(charts) {
    const { width, height, margin, header } = SLIDE;
    const start = margin + Math.max(this.equation.height, 26) + 6;
    // Even numbers stay whole when they are scaled, which keeps the lines sharp.
    const even = (/** @type {number} */ length) => 2 * Math.round(length / 2);
    const across = (/** @type {number} */ share) => even(margin + share * (width - 2 * margin));
    const down = (/** @type {number} */ share) => even(start + share * (height - margin / 2 - start));
    const legends = this.versions.map(({ legend }) => legend);
    const room = across(charts[0].area[2]) - across(charts[0].area[0]);
    this.legend = new Paragraph(this.context, legends, room, [14, 12], (size) => this.font(size));
    for (const [i, chart] of charts.entries()) {
      const [left, top] = [across(chart.area[0]), down(chart.area[1])];
      const above = Math.max(header, i ? 0 : even(this.legend.height + 2));
      const box = { width: across(chart.area[2]) - left, height: down(chart.area[3]) - top - above };
      const drawn = chart.view ? await this.plot(chart.view, chart.zoom, box) : { panel: null, figure: null };
      this.cells.push({ ...drawn, left, top, above, ...box });
    }
  }

  /** @param {View} view @param {Chart["zoom"]} zoom @param {{ width: number, height: number }} size */
  async plot(view, zoom, { width, height }) {
    const panel = new Panel("", () => {}, { staticPlot: true });
    panel.density = this.scale;
    panel.root.classList.add("lr-unseen");
    Object.assign(panel.root.style, { width: `${width}px`, height: `${height}px` });
    document.body.append(panel.root);
    try {
      await panel.show(view, this.look);
      if (!panel.home) return { panel, figure: null };
      if (zoom) await panel.zoomTo(zoom, panel.home);
      const image = element("img", { src: await Plotly.toImage(panel.plot, { format: "svg", width, height }) });
      await image.decode();
      const figure = element("canvas", { width: width * this.scale, height: height * this.scale });
      figure.getContext("2d")?.drawImage(image, 0, 0, figure.width, figure.height);
      return { panel, figure };
    } finally {
      Plotly.purge(panel.plot);
      panel.root.remove();
    }
  }

  /** @param {(chart: number) => Stage} stageOf @param {Captions} captions */
  draw(stageOf, { equation, step, legend, titles }) {
    const { context, look } = this;
    context.fillStyle = look.background;
    context.fillRect(0, 0, SLIDE.width + 1, SLIDE.height + 1);
    context.fillStyle = look.text;
    const spare = Math.max(0, 26 - this.equation.height) / 2;
    this.equation.write(equation, SLIDE.margin, SLIDE.margin + spare);
    context.font = this.font(18);
    context.fillText(step, SLIDE.width - SLIDE.margin - this.stepWidth, SLIDE.margin + 15);
    this.legend?.write(legend, this.cells[0].left, this.cells[0].top + 2);
    context.font = this.font(14);
    for (const [i, { panel, figure, left, top, above, width, height }] of this.cells.entries()) {
      context.fillText(titles[i] ?? "", left, top + SLIDE.header / 2, width);
      if (!panel) continue;
      panel.draw(stageOf(i));
      for (const layer of [figure, panel.stillCanvas, panel.canvas]) {
        if (layer) context.drawImage(layer, left, top + above, width, height);
      }
    }
  }

  /** What has been drawn as a PNG in base64, clear wherever it is the same as the first time. That is far less to send. */
  changes() {
    const { canvas, context, first } = this;
    const image = context.getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(image.data.buffer);
    this.first ??= pixels;
    for (let i = 0; first && i < pixels.length; i++) if (pixels[i] === first[i]) pixels[i] = 0;
    context.putImageData(image, 0, 0);
    return canvas.toDataURL("image/png").split(",")[1];
  }
}
