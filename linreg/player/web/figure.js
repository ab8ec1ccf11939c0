// A figure that stands on a page by itself, in the page's own colours.

import { withDatesAsText } from "./dates.js";
import { element } from "./dom.js";
import { clamp } from "./matrix.js";
import { ROOM_FOR_LABELS } from "./panel.js";

/**
 * Draws it, or leaves it be if nothing has changed.
 * @param {HTMLElement} box @param {string} json a figure with its config, from `style.encoded`
 */
export function drawFigure(box, json) {
  const { color, fontFamily } = getComputedStyle(box);
  Reflect.set(box, "figure", json);
  const drawn = [json, color, box.clientWidth].join();
  if (!box.clientWidth || drawn === Reflect.get(box, "drawn")) return;
  Reflect.set(box, "drawn", drawn);
  const { data, layout, config } = coloured(json, { color, family: fontFamily }, "#0000");
  // A finger on a chart should scroll the page; it zooms with the buttons.
  const touch = matchMedia("(pointer: coarse)").matches;
  // There the buttons are always shown, so they get a margin of their own.
  const margin = { ...layout.margin, ...(touch ? { r: 32 } : {}) };
  const annotations = layout.annotations?.map((/** @type {any} */ each) =>
    fitted(each, box.clientWidth - margin.r, margin.l, fontFamily),
  );
  const shown = { margin, annotations, dragmode: touch ? false : "zoom", modebar: { orientation: touch ? "v" : "h" } };
  Plotly.newPlot(box, data, { ...layout, ...shown, width: box.clientWidth }, config);
}

/** A caption above the plot that is too long moves into the left margin, and then shrinks.
 * @param {any} caption @param {number} room @param {number} margin @param {string} family */
function fitted(caption, room, margin, family) {
  if (caption.xref !== "paper" || caption.x !== 0) return caption;
  const ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
  ruler.font = `12px ${family}`;
  const width =
    4 +
    Math.max(
      ...String(caption.text)
        .split("<br>")
        .map((line) => ruler.measureText(line).width),
    );
  const xshift = -clamp(margin + width - room, 0, margin);
  return { ...caption, xshift, font: { ...caption.font, size: 12 * Math.min(1, room / width) } };
}

/** Black on white at a page's width, whatever the screen shows. A PNG has 450 dots an inch there.
 * @param {HTMLElement} box that `drawFigure` has drawn in @param {"svg" | "png"} format */
export async function saveFigure(box, format) {
  const figure = coloured(
    Reflect.get(box, "figure"),
    { color: "#000", family: "Arial, Helvetica, sans-serif" },
    "#fff",
  );
  const size = { width: 640, height: figure.layout.height + 80, scale: format === "png" ? 4.5 : 1 };
  element("a", { href: await Plotly.toImage(figure, { format, ...size }), download: `figure.${format}` }).click();
}

/** @param {string} json @param {object} font @param {string} background */
function coloured(json, font, background) {
  const { config, ...figure } = JSON.parse(json);
  const { data, layout } = withDatesAsText(figure);
  const lines = { gridcolor: "#8a93a030", zerolinecolor: "#8a93a060", ...ROOM_FOR_LABELS };
  const paper = {
    paper_bgcolor: background,
    plot_bgcolor: background,
    modebar: { bgcolor: "#0000", color: "#8a93a0" },
  };
  return { data, layout: { ...layout, template: { layout: { ...paper, font, xaxis: lines, yaxis: lines } } }, config };
}
