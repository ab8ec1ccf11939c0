// The two views in three dimensions: the bowl of the loss, and a plane through the points.
// They are drawn on the canvas, which keeps the frame rate that a WebGL scene of Plotly's loses.

import { ARROWS, follow, isMainButton } from "./dom.js";
import { pathLayers } from "./landscape.js";
import { clamp, rowOf, times } from "./matrix.js";

/** @typedef {import("./pen.js").Pen} Pen */

/** Looks at a box from an angle that a drag or the arrow keys change. */
export class Camera {
  turn = 0.6;
  tilt = 0.42;

  /** @param {import("./panel.js").Panel} panel */
  constructor(panel) {
    /** @type {(across: number, down: number) => void} */
    const rotate = (across, down) => {
      this.turn += across;
      this.tilt = clamp(this.tilt + down, 0.05, 1.4);
      panel.trailed = null;
      panel.redraw();
    };
    panel.canvas.addEventListener("pointerdown", (press) => {
      if (panel.view?.figure || !isMainButton(press)) return;
      let before = press;
      const move = (/** @type {PointerEvent} */ event) => {
        rotate((event.clientX - before.clientX) / 120, (event.clientY - before.clientY) / 120);
        before = event;
      };
      follow(press, move, () => {});
    });
    panel.canvas.addEventListener("keydown", (event) => {
      if (panel.view?.figure || !ARROWS[event.key]) return;
      event.preventDefault();
      rotate(0.1 * ARROWS[event.key][0], -0.1 * ARROWS[event.key][1]);
    });
  }

  /** A point of the cube from -1 to 1. @param {Pen} pen @param {number[]} point @returns {Point} */
  pixel({ axes: { right, bottom } }, [x, y, z]) {
    const [sin, cos] = [Math.sin(this.turn), Math.cos(this.turn)];
    const [lean, rise] = [Math.sin(this.tilt), Math.cos(this.tilt)];
    const up = (x * sin + y * cos) * lean + z * rise;
    return [right * (0.5 + 0.25 * (x * cos - y * sin)), bottom * (0.47 - (0.43 * up) / (1.42 * lean + rise))];
  }

  /** @param {Pen} pen @param {SolidScene} solid @param {Vector} values in the axes' units */
  place(pen, { axes }, values) {
    const inCube = axes.map(({ range: [low, high] }, i) => (2 * (values[i] - low)) / (high - low) - 1);
    return this.pixel(pen, inCube);
  }

  /** The floor, and the three axes on the edges nearest the viewer. @param {Pen} pen @param {SolidScene} solid */
  drawAxes(pen, { axes }) {
    const [nearX, nearY] = [Math.sin(this.turn) > 0 ? -1 : 1, Math.cos(this.turn) > 0 ? -1 : 1];
    /** @type {((along: number, out: number) => number[])[]} */
    const edges = [
      (along, out) => [along, nearY * out, -1],
      (along, out) => [nearX * out, along, -1],
      (along, out) => (nearX * nearY > 0 ? [nearX * out, -nearY * out, along] : [-nearX * out, nearY * out, along]),
    ];
    const faint = { colour: pen.look.text, width: 1, alpha: 0.2 };
    for (const [i, { label, range, ticks }] of axes.entries()) {
      const at = (/** @type {number} */ along, /** @type {number} */ out) => this.pixel(pen, edges[i](along, out));
      pen.line(at(-1, 1), at(1, 1), { ...faint, alpha: 0.6 });
      for (const [value, text] of ticks) {
        const along = (2 * (value - range[0])) / (range[1] - range[0]) - 1;
        if (i < 2) pen.line(at(along, 1), at(along, -1), faint);
        pen.label(text, at(along, i < 2 ? 1.22 : 1.03), undefined, i < 2 ? "center" : "right");
      }
      const [across, down] = i < 2 ? at(0, 1.75) : at(1.28, 1);
      const half = pen.widthOf(label) / 2;
      pen.label(label, [clamp(across, half, pen.axes.right - half), down]);
    }
  }
}

/** @param {Pen} pen @param {Point[]} pixels rows of `across` points @param {number} across @param {string} colour */
function drawMesh(pen, pixels, across, colour, alpha = 0.1) {
  for (let i = 0; i + across + 1 < pixels.length; i++) {
    const corners = [i, i + 1, i + across + 1, i + across].map((corner) => pixels[corner]);
    if ((i + 1) % across === 0 || !corners.every((corner) => pen.sees(corner))) continue;
    pen.fill(colour, alpha, () => {
      for (const corner of corners) pen.context.lineTo(...corner);
    });
  }
  pen.stroke({ colour, width: 0.8, alpha: 0.55 }, () => {
    for (const [i, pixel] of pixels.entries()) {
      if ((i + 1) % across) pen.segment(pixel, pixels[i + 1]);
      if (i + across < pixels.length) pen.segment(pixel, pixels[i + across]);
    }
  });
}

/** @param {Scene} scene @param {SolidScene} bowl @param {Camera} camera @returns {View} */
export function bowlView(scene, bowl, camera) {
  return {
    figure: null,
    still(pen) {
      camera.drawAxes(pen, bowl);
      const pixels = Array.from({ length: bowl.mesh.rows }, (_, i) => camera.place(pen, bowl, rowOf(bowl.mesh, i)));
      drawMesh(pen, pixels, bowl.across, scene.colours.points);
    },
    ...pathLayers(scene, (pen, theta, loss) => camera.place(pen, bowl, [...times(scene.map.project, theta), loss])),
  };
}

/** @param {Scene} scene @param {SolidScene} plane @param {Camera} camera @returns {View} */
export function planeView(scene, plane, camera) {
  const [design, points] = /** @type {Matrix[]} */ ([plane.design, plane.points]);
  /** @type {(pen: Pen, theta: Vector) => Point[]} */
  const surface = (pen, theta) => {
    return Array.from(times(design, theta), (height, i) => camera.place(pen, plane, [...rowOf(plane.mesh, i), height]));
  };
  return {
    figure: null,
    still(pen) {
      camera.drawAxes(pen, plane);
      drawMesh(pen, surface(pen, scene.exact), plane.across, scene.colours.exact, 0);
      pen.fill(scene.colours.points, 0.9, () => {
        for (let i = 0; i < points.rows; i++) pen.circle(camera.place(pen, plane, rowOf(points, i)), 2.5);
      });
    },
    moving(pen, { frames }) {
      for (const [i, { theta }] of frames.entries()) {
        drawMesh(pen, surface(pen, theta), plane.across, scene.runs[i].colour, 0.2);
      }
    },
  };
}
