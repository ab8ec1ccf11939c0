// The words of a picture: read from the player as it shows them, and written on a canvas.

/**
 * @typedef {{ text: string, swatch?: { colour: string, style: string } }} Phrase what stays together on a line
 * @typedef {{ equation: Phrase[], step: string, legend: Phrase[], titles: string[] }} Captions
 */

import { DASHED, DOTTED } from "./pen.js";

const SWATCH = 1.7; // its room, in ems
const LINE_HEIGHT = 1.3;

/** The keys and the text in an element. Text may break before a sign outside brackets. @param {Node} node @returns {Phrase[]} */
export function phrasesIn(node) {
  if (node instanceof HTMLElement && (node.hidden || node.ariaPressed === "false")) return [];
  const swatch = node instanceof Element && node.matches(".lr-key") && node.querySelector("i");
  const inside = Array.from(node.childNodes).flatMap(phrasesIn);
  if (swatch) {
    const text = inside.map((phrase) => phrase.text).join(" ");
    return [{ text, swatch: { colour: swatch.style.borderTopColor, style: swatch.style.borderTopStyle } }];
  }
  if (node.hasChildNodes()) return inside;
  const text = node.textContent?.trim();
  return text ? text.split(/ (?=[+−] )(?![^(]*\))/).map((part) => ({ text: part })) : [];
}

/** Phrases in lines. In an animation the keys stay in their places, whatever their numbers do. */
export class Paragraph {
  size = 0;
  font = "";
  height = 0;
  /** Of each phrase, over the versions. @type {number[]} */
  widest = [];

  /**
   * Takes the first of the sizes at which every version fits in little room, or else the last.
   * @param {CanvasRenderingContext2D} context @param {Phrase[][]} versions one for each frame
   * @param {number} width @param {number[]} sizes @param {(size: number) => string} fontOf
   */
  constructor(context, versions, width, sizes, fontOf) {
    this.context = context;
    this.width = width;
    for (const size of sizes) {
      this.size = size;
      this.font = context.font = fontOf(size);
      this.widest = versions[0].map((_, i) => Math.max(...versions.map((each) => this.measure(each[i]))));
      const lines = Math.max(...versions.map((each) => (this.places(each).at(-1)?.line ?? 0) + 1));
      this.height = lines * size * LINE_HEIGHT;
      if (this.height <= 1.5 * sizes[0] * LINE_HEIGHT) break;
    }
  }

  /** @param {Phrase | undefined} phrase */
  measure(phrase) {
    return this.context.measureText(phrase?.text ?? "").width;
  }

  /** @param {Phrase[]} phrases */
  places(phrases) {
    let [left, line] = [0, 0];
    return phrases.map((phrase, i) => {
      const width = phrase.swatch ? this.widest[i] + SWATCH * this.size : this.measure(phrase);
      if (left && left + width > this.width) [left, line] = [0, line + 1];
      const place = { ...phrase, left, line };
      // Only an equation's terms follow closely.
      left += width + this.size * (/^[+−] /.test(phrases[i + 1]?.text) ? 0.28 : 1.1);
      return place;
    });
  }

  /** In the context's fill colour. @param {Phrase[]} phrases @param {number} x @param {number} y the top left corner */
  write(phrases, x, y) {
    const { context, size } = this;
    context.font = this.font;
    for (const { text, swatch, left, line } of this.places(phrases)) {
      const [middle, indent] = [y + (line + 0.5) * size * LINE_HEIGHT, swatch ? SWATCH * size : 0];
      context.fillText(text, x + left + indent, middle, this.width - indent);
      if (!swatch) continue;
      Object.assign(context, { strokeStyle: swatch.colour, lineWidth: 0.2 * size });
      context.setLineDash({ dashed: DASHED, dotted: DOTTED }[swatch.style] ?? []);
      context.beginPath();
      context.moveTo(x + left, middle);
      context.lineTo(x + left + indent - 0.35 * size, middle);
      context.stroke();
    }
  }
}
