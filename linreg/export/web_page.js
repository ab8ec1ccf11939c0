// Starts an exported page. It follows the player's own code in one module, so the imports are dropped on the way.

import { drawFigure } from "../player/web/figure.js";
import { Player } from "../player/web/player.js";

{
  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {{ scene: object, views: Views, figures: string[] }} */
  const content = JSON.parse(part("content").textContent);
  const player = new Player(null);
  player.mount(part("player"));
  player.show(content.scene, content.views);

  const boxes = content.figures.map(() => document.createElement("div"));
  part("figures").append(...boxes);
  const drawFigures = () => {
    for (const [place, box] of boxes.entries()) drawFigure(box, content.figures[place]);
  };
  new ResizeObserver(drawFigures).observe(part("figures"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawFigures);
}
