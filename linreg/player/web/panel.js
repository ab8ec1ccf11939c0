// A static Plotly figure under two canvases: one for marks that stay, one for marks that move.

import { withDatesAsText } from "./dates.js";
import { element } from "./dom.js";
import { clamp } from "./matrix.js";
import { Pen } from "./pen.js";

/** Margins widen to hold the labels, so none needs measuring to be hidden. Widening means drawing twice, so they start wide. */
export const ROOM_FOR_LABELS = { automargin: true, ticklabeloverflow: "allow" };
/** On average, as a share of the font's size. */
const LETTER_WIDTH = 0.5;

/** @typedef {{ ranges: Point[], names: string }} Extent what a plot's two axes measure, and from where to where */

/**
 * Where Plotly put its axes. This is the only use of its private `_fullLayout`.
 * @param {any} plot @returns {import("./pen.js").Axes & Extent}
 */
function axesOf({ _fullLayout: { xaxis, yaxis } }) {
  /** @param {any} axis @returns {Point} */
  const ends = (axis) => axis.range.map((/** @type {unknown} */ end) => axis.r2l(end));
  /** @param {any} axis @returns {(value: number) => number} */
  const place = (axis) => {
    const [low, high] = ends(axis);
    const [start, length] =
      axis === xaxis ? [axis._offset, axis._length] : [axis._offset + axis._length, -axis._length];
    const log = axis.type === "log";
    // Zero has no place on a logarithmic axis, so it stands at the low edge.
    return (value) => start + (length * ((log ? (value > 0 ? Math.log10(value) : low) : value) - low)) / (high - low);
  };
  return {
    x: place(xaxis),
    y: place(yaxis),
    valueAt: ([x, y]) => [xaxis.p2l(x - xaxis._offset), yaxis.p2l(y - yaxis._offset)],
    ranges: [ends(xaxis), ends(yaxis)],
    names: JSON.stringify([xaxis, yaxis].map((axis) => [axis.title.text, axis.type])),
    left: xaxis._offset,
    right: xaxis._offset + xaxis._length,
    top: yaxis._offset,
    bottom: yaxis._offset + yaxis._length,
  };
}

/** The y axis's title shrinks to fit a low chart. @param {Figure["layout"]} layout @param {number} size @param {number} height */
function yTitleSize({ yaxis }, size, height) {
  const letters = String(yaxis.title?.text ?? "").length;
  return Math.floor(clamp((height - 34 * size) / (LETTER_WIDTH * letters), 10, 14 * size));
}

/** @param {Figure["layout"]} layout @param {Look} look @param {number} width @param {number} height */
function themed(layout, { text, background, font, size }, width, height) {
  const lines = { gridcolor: "rgba(128,128,128,0.16)", zerolinecolor: "rgba(128,128,128,0.4)", ...ROOM_FOR_LABELS };
  const touch = matchMedia("(pointer: coarse)").matches;
  /** Listed labels are never thinned, so they shrink to fit. @param {any} given @param {number} room @param {number} titleSize */
  const axis = (given, room, titleSize) => ({
    ...lines,
    ...given,
    title: { ...given.title, standoff: 6 * size, font: { size: titleSize } },
    tickfont: { size: Math.min((given.tickfont?.size ?? 13) * size, room / (given.tickvals?.length ?? 1)) },
  });
  return {
    ...layout,
    xaxis: axis(layout.xaxis, width, 14 * size),
    yaxis: axis(layout.yaxis, 0.9 * (height - 54 * size), yTitleSize(layout, size, height)),
    width,
    height,
    margin: { l: 52 * size, r: touch ? 30 : 10, t: 6, b: 40 * size },
    font: { color: text, family: font, size: 13 * size },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    hoverlabel: { bgcolor: background, font: { color: text } },
    modebar: { bgcolor: "rgba(0,0,0,0)", color: "#8a93a0", activecolor: text, orientation: touch ? "v" : "h" },
    hovermode: "closest",
    showlegend: false,
    // A finger on a chart should scroll the page; it zooms with the buttons.
    dragmode: touch ? false : "zoom",
  };
}

export class Panel {
  plot = element("div");
  stillCanvas = element("canvas", { className: "lr-still" });
  canvas = element("canvas", { className: "lr-moving" });
  root = element("div", { className: "lr-plot" }, this.plot, this.stillCanvas, this.canvas);
  /** @type {View | null} */
  view = null;
  /** @type {{ still: Pen, moving: Pen } | null} */
  pens = null;
  /** How far each run's trail has been drawn; null when the still marks need drawing. @type {number[] | null} */
  trailed = null;
  plotted = "";
  yAxis = "";
  /** The axes as they are without any zoom. @type {Extent | null} */
  home = null;
  /** Canvas pixels to one of the page's; null for the screen's own. @type {number | null} */
  density = null;

  /** @param {string} name @param {() => void} redraw @param {object} config */
  constructor(name, redraw, config = {}) {
    Object.assign(this.root, { role: "group", ariaLabel: name });
    this.redraw = redraw;
    this.config = {
      displaylogo: false,
      showSendToCloud: false,
      showTips: false,
      doubleClick: "reset",
      modeBarButtons: [["zoomIn2d", "zoomOut2d", "resetScale2d"]],
      ...config,
    };
  }

  /** Show a view, or fit the present one to a new size or theme. @param {View} view @param {Look} look @param {boolean} keepZoom */
  async show(view, look, keepZoom = false) {
    const { clientWidth: width, clientHeight: height } = this.root;
    [this.view, this.pens] = [view, null];
    if (!width || !height) return;
    const given = view.figure?.layout;
    // Labels that are sized to the height are drawn afresh when it changes.
    const sizedTo = given && ("tickvals" in given.yaxis ? height : yTitleSize(given, look.size, height));
    const plotted = JSON.stringify([view.figure, look, sizedTo]);
    const plot = /** @type {any} */ (this.plot);
    const zoom = this.zoom();
    if (!view.figure) {
      Plotly.purge(plot);
      this.home = null;
    } else if (plotted !== this.plotted || !this.home) {
      const { data, layout } = withDatesAsText(view.figure);
      const shown = themed(layout, look, width, height);
      // The same y axis will most likely need the margin that it had.
      const yAxis = JSON.stringify([layout.yaxis.title, layout.yaxis.ticktext, look.size]);
      if (this.home && yAxis === this.yAxis) shown.margin.l = axesOf(plot).left;
      this.yAxis = yAxis;
      await Plotly.newPlot(plot, data, shown, this.config);
      this.home = axesOf(plot);
      if (zoom && keepZoom) await this.zoomTo(zoom, this.home);
      for (const change of ["plotly_afterplot", "plotly_relayouting"]) {
        plot.on(change, () => this.pens && this.align(this.pens.moving.look));
      }
    } else if (plot.layout.width !== width || plot.layout.height !== height) {
      await Plotly.relayout(plot, { width, height });
      if (!zoom) this.home = axesOf(plot);
    }
    this.plotted = plotted;
    this.align(look);
  }

  /** The axes as the user has zoomed them, if they have. */
  zoom() {
    const now = this.home && axesOf(this.plot);
    return String(now?.ranges) === String(this.home?.ranges) ? null : now;
  }

  /** Unless the axes now measure something else, or the zoom would show none of it. @param {Extent} zoom @param {Extent} home */
  async zoomTo({ names, ranges }, home) {
    const overlaps = ranges.every((range, i) => {
      return Math.min(...range) < Math.max(...home.ranges[i]) && Math.max(...range) > Math.min(...home.ranges[i]);
    });
    if (names !== home.names || !overlaps) return;
    const xaxis = { type: this.view?.figure?.layout.xaxis.type, range: ranges[0] };
    const { layout } = withDatesAsText({ data: [], layout: { xaxis } });
    await Plotly.relayout(this.plot, { "xaxis.range": layout.xaxis.range, "yaxis.range": ranges[1] });
  }

  /** @param {Look} look */
  align(look) {
    const { clientWidth: right, clientHeight: bottom } = this.root;
    const same = (/** @type {any} */ value) => value;
    const axes = this.view?.figure
      ? axesOf(this.plot)
      : { x: same, y: same, valueAt: same, left: 0, top: 0, right, bottom };
    const density = this.density ?? devicePixelRatio;
    const [still, moving] = [this.stillCanvas, this.canvas].map((canvas) => {
      Object.assign(canvas, { width: right * density, height: bottom * density });
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      Object.assign(context, { lineJoin: "round", lineCap: "round" });
      context.scale(density, density);
      // A little beyond the axes, so that a marker at their edge is whole.
      const rim = 6 * look.size;
      context.rect(axes.left - rim, axes.top - rim, axes.right - axes.left + 2 * rim, axes.bottom - axes.top + 2 * rim);
      context.clip();
      return new Pen(context, axes, look);
    });
    [this.pens, this.trailed] = [{ still, moving }, null];
    this.redraw();
  }

  /** @param {Stage} stage */
  draw(stage) {
    if (!this.view || !this.pens) return;
    const { still, moving } = this.pens;
    const reached = stage.frames.map((frame) => frame.index);
    // A trail grows on the still canvas, so a frame costs the same at step 10,000 as at step 1.
    if (!this.trailed || (this.view.trail && this.trailed.some((index, i) => index > reached[i]))) {
      still.context.clearRect(0, 0, 1e4, 1e4);
      this.view.still?.(still, stage);
      this.trailed = reached.map(() => 0);
    }
    for (const [i, run] of stage.scene.runs.entries()) {
      if (reached[i] > this.trailed[i]) this.view.trail?.(still, run, this.trailed[i], reached[i]);
    }
    this.trailed = reached;
    moving.context.clearRect(0, 0, 1e4, 1e4);
    this.view.moving(moving, stage);
  }

  /** The pixel of this panel under a pointer. @param {PointerEvent} event @returns {Point} */
  pixelOf(event) {
    const { left, top } = this.root.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}
