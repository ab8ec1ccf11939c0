// A figure that stands on a page by itself, in the page's own colours.

import { withDatesAsText } from "./dates.js";

/**
 * Draws it, or leaves it be if nothing has changed.
 * @param {HTMLElement} box @param {string} json a figure with its config, from `style.encoded`
 */
export function drawFigure(box, json) {
  const { color, fontFamily } = getComputedStyle(box);
  const drawn = [json, color, box.clientWidth].join();
  if (!box.clientWidth || drawn === Reflect.get(box, "drawn")) return;
  Reflect.set(box, "drawn", drawn);
  const { config, ...figure } = JSON.parse(json);
  const { data, layout } = withDatesAsText(figure);
  const lines = { gridcolor: "#8a93a030", zerolinecolor: "#8a93a060", automargin: true };
  const clear = { paper_bgcolor: "#0000", plot_bgcolor: "#0000", modebar: { bgcolor: "#0000", color: "#8a93a0" } };
  const template = { layout: { ...clear, font: { color, family: fontFamily }, xaxis: lines, yaxis: lines } };
  // A finger on a chart should scroll the page; it zooms with the buttons.
  const dragmode = matchMedia("(pointer: coarse)").matches ? false : "zoom";
  Plotly.newPlot(box, data, { ...layout, template, dragmode, width: box.clientWidth }, config);
}
