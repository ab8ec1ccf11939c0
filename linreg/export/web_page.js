// Starts an exported page. It follows the player's own code in one module, so the imports are dropped on the way.

import { element } from "../player/web/dom.js";
import { drawFigure } from "../player/web/figure.js";
import { Player } from "../player/web/player.js";

{
  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const unpacked = (/** @type {string} */ id) => {
    const bytes = Uint8Array.from(atob(part(id).textContent), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  };
  document.head.append(element("script", { text: await unpacked("plotly").text() }));

  /** @type {{ scene: object, views: Views, figures: string[] }} */
  const content = await unpacked("content").json();
  const player = new Player(null);
  player.mount(part("player"));
  // A lesson waits, so that its question comes first. The player has the rest of the window.
  const question = document.getElementById("question");
  if (question) {
    player.hold();
    const makeRoom = () => document.documentElement.style.setProperty("--question", `${question.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(question);
  }
  player.show(content.scene, content.views);

  const boxes = content.figures.map(() => document.createElement("div"));
  part("figures").append(...boxes);
  const drawFigures = () => {
    for (const [place, box] of boxes.entries()) drawFigure(box, content.figures[place]);
  };
  new ResizeObserver(drawFigures).observe(part("figures"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawFigures);

  // In a notebook the page is in a frame, which is told how tall to be. It leaves room for the other cells.
  if (parent !== window) {
    document.documentElement.classList.add("framed");
    const more = element("details", { ontoggle: drawFigures }, element("summary", {}, "Measures and figures"));
    part("figures").before(more);
    more.append(part("figures"));
    const tell = () => player.large || parent.postMessage({ linregHeight: document.documentElement.offsetHeight }, "*");
    new ResizeObserver(tell).observe(document.documentElement);
  }
}
