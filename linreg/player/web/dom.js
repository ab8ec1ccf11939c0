// Users' names only ever enter the page as text, through these.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} properties @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => void} onclick */
export function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

/** @param {string} label @param {string} path an SVG outline, 24 units square @param {() => void} onclick */
export function iconButton(label, path, onclick) {
  const made = element("button", { type: "button", className: "lr-icon", title: label, ariaLabel: label, onclick });
  made.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
  return made;
}

/** @param {HTMLSelectElement} select @param {string[][]} options value and label @param {string} chosen */
export function fillSelect(select, options, chosen) {
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/** Writing the same text again would cost a layout. @param {HTMLElement} target @param {string} text */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} label @param {string} colour @param {string} style a CSS border style */
export function legendKey(label, colour, style = "solid") {
  const swatch = element("i");
  Object.assign(swatch.style, { borderTopColor: colour, borderTopStyle: style });
  return element("span", { className: "lr-key" }, swatch, element("span", {}, label));
}

/** The left button, a finger or a pen. With Ctrl held, a Mac's left button is its right. @param {PointerEvent} press */
export function isMainButton(press) {
  return press.button === 0 && !press.ctrlKey;
}

/**
 * Follow one pointer, mouse or finger, until it lifts.
 * @param {PointerEvent} press @param {(event: PointerEvent) => void} move @param {(event: PointerEvent) => void} lift
 */
export function follow(press, move, lift) {
  const done = new AbortController();
  /** @param {PointerEvent} event */
  const handle = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") return move(event);
    done.abort();
    lift(event);
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    document.addEventListener(type, handle, { signal: done.signal });
  }
  // WebKit would select the text that the pointer passes, whatever the styles say.
  document.addEventListener("selectstart", (event) => event.preventDefault(), { signal: done.signal });
}

/** Which way each arrow key points, as on a graph. @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
