// Buttons that act in the browser alone: one copies, and one saves a figure as a file.

/** The clipboard's newer interface needs HTTPS, which a classroom's server lacks. @param {Record<string, string>} forms by type */
function copy(forms) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    for (const [type, text] of Object.entries(forms)) event.clipboardData?.setData(type, text);
  };
  addEventListener("copy", fill, { capture: true });
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  return copied;
}

/** @param {any} component */
export default function render({ data: bytes, parentElement }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, { type: "button", className: "linreg-button", textContent: data.label });
  button.onclick = async () => {
    if (data.copy) {
      button.textContent = copy(data.copy) ? "Copied" : "Not allowed";
      return setTimeout(() => (button.textContent = data.label), 1500);
    }
    const box = document.querySelector(`.st-key-figure-${data.figureKey} .lr-figure`);
    (await Reflect.get(window, "linreg").loading).saveFigure(box, data.format);
  };
}
