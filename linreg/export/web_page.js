// Starts an exported page. It follows the player's own code in one module, so the import is dropped on the way.

import { Player } from "../charts/player/player.js";

{
  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {{ scene: object, views: Views, config: object, figures: { data: object[], layout: object }[] }} */
  const content = JSON.parse(part("content").textContent);
  const player = new Player(null);
  player.mount(part("player"));
  player.show(content.scene, content.views);

  const boxes = content.figures.map(() => document.createElement("div"));
  part("figures").append(...boxes);
  const drawFigures = () => {
    const { color, fontFamily } = getComputedStyle(document.body);
    const lines = { gridcolor: "#8a93a030", zerolinecolor: "#8a93a060", automargin: true };
    const look = { font: { color, family: fontFamily }, paper_bgcolor: "#0000", plot_bgcolor: "#0000" };
    const template = { layout: { ...look, xaxis: lines, yaxis: lines } };
    content.figures.forEach(({ data, layout }, place) => {
      Plotly.newPlot(boxes[place], data, { ...layout, template }, { ...content.config, responsive: true });
    });
  };
  drawFigures();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawFigures);
}
