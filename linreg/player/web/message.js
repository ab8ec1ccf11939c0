// The strip under the controls: what is running, then the paused step in numbers, and at the end the verdict.

import { button, element } from "./dom.js";

export class Message {
  root = element("div", { className: "lr-message", role: "status" });
  /** @type {unknown} */
  shown = null;

  /** @param {Send | null} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {string | Explanation | Verdict} content */
  show(content) {
    if (content === this.shown) return;
    this.shown = content;
    if (typeof content === "string") {
      this.fill("caption", [element("p", {}, content)]);
    } else if ("lines" in content) {
      const lines = content.lines.map((line) => element("p", {}, line));
      this.fill("explanation", lines);
    } else {
      const remedies = (this.send ? content.remedies : []).map(({ label, changes }) => {
        return button(label, () => this.send?.({ kind: "change", changes }));
      });
      this.fill(content.status, [element("p", {}, content.text), ...remedies]);
    }
  }

  /** @param {string} kind @param {HTMLElement[]} children */
  fill(kind, children) {
    this.root.dataset.kind = kind;
    this.root.replaceChildren(...children);
  }
}
