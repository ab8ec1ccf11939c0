// The present frame as a PNG. Plotly's own button would miss the canvases, and so the line.

import { element } from "./dom.js";

const SHARPNESS = 2;

/** @param {HTMLElement} area @param {import("./panel.js").Panel[]} panels @param {Look} look @param {string} title */
export async function savePicture(area, panels, look, title) {
  const box = area.getBoundingClientRect();
  const heading = 40 * look.size;
  const canvas = element("canvas", { width: box.width * SHARPNESS, height: (box.height + heading) * SHARPNESS });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  context.fillStyle = look.background;
  context.fillRect(0, 0, box.width, box.height + heading);
  Object.assign(context, { fillStyle: look.text, font: `${17 * look.size}px ${look.font}`, textBaseline: "middle" });
  context.fillText(title, 8, heading / 2, box.width - 16);
  context.translate(-box.left, heading - box.top);
  context.font = `${14 * look.size}px ${look.font}`;
  for (const text of area.querySelectorAll(".lr-figures, .lr-key span, .lr-title, input[type=number]")) {
    const { left, top, width, height } = text.getBoundingClientRect();
    const swatch = text.previousElementSibling?.closest("i");
    context.fillStyle = swatch?.style.borderTopColor ?? look.text;
    const words = text instanceof HTMLInputElement ? `step ${text.value}` : text.textContent;
    if (width) context.fillText(words ?? "", left, top + height / 2);
  }
  for (const panel of panels) {
    const { left, top, width, height } = panel.root.getBoundingClientRect();
    if (!width) continue;
    if (panel.view?.figure) {
      const image = element("img", { src: await Plotly.toImage(panel.plot, { format: "svg", width, height }) });
      await image.decode();
      context.drawImage(image, left, top, width, height);
    }
    for (const layer of [panel.stillCanvas, panel.canvas]) context.drawImage(layer, left, top, width, height);
  }
  element("a", { href: canvas.toDataURL("image/png"), download: "linreg.png" }).click();
}
