// A term of art explains itself when it is pointed at, touched or given the focus.

import { element } from "./dom.js";

/** For every element in `root` that has `data-help`. @param {HTMLElement} root */
export function explainTerms(root) {
  const tip = element("div", { className: "lr-tip", role: "tooltip", hidden: true });
  root.append(tip);
  let timer = 0;
  const show = (/** @type {Event} */ { target, type }) => {
    const term = /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("[data-help]") : null);
    clearTimeout(timer);
    tip.hidden = !term?.dataset.help;
    if (!term || tip.hidden) return;
    tip.textContent = term.dataset.help ?? "";
    const [own, whole] = [term.getBoundingClientRect(), root.getBoundingClientRect()];
    const left = Math.max(0, Math.min(own.left - whole.left, whole.width - tip.offsetWidth));
    // Above its term where there is room, so that the plot below stays in view.
    const above = own.top - tip.offsetHeight - 4;
    Object.assign(tip.style, { left: `${left}px`, top: `${(above > 60 ? above : own.bottom + 4) - whole.top}px` });
    // A finger does not leave as a pointer does.
    if (type !== "pointerover") timer = setTimeout(() => (tip.hidden = true), 8000);
  };
  for (const type of ["pointerover", "click", "focusin"]) root.addEventListener(type, show);
  root.addEventListener("pointerleave", ({ pointerType }) => (tip.hidden ||= pointerType !== "touch"));
  root.addEventListener("focusout", () => (tip.hidden = true));
}
