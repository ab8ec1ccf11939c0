// The Data page's grid. It shows text and reports what was typed; Python reads it, checks it and sorts.
// Streamlit's own grid parses numbers by the browser's locale, and sorts any other cell as text.

const ROW = 28; // pixels, as in grid.css
const PINNED = 112; // the width of the row numbers and ticks, which never scroll away
const USE = -1; // the column of ticks
/** @type {Record<string, number[] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-8, 0],
  PageDown: [8, 0],
};

/**
 * @typedef {{ name: string, label: string, kind: string, cells: string[], corrected: number[] }} Column
 * @typedef {{ by: string | null, descending: boolean }} Sort
 * @typedef {{ rows: number[], why: string[], columns: Column[], view: string, sort: Sort, mayAdd: boolean, done: number }} Page
 */

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => Math.min(from, to) + i);

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Page} page */
const labelsOf = (page) => JSON.stringify(page.columns.map(({ label }) => label));

/** @param {string} label @param {string[]} cells */
function widthFor(label, cells) {
  const longest = Math.max(8, label.length + 2, ...cells.slice(0, 200).map((cell) => cell.length));
  return `${Math.min(longest, 30) + 3}ch`;
}

/** Writing even the same value would make the browser lay out a wide table again. @param {object} element @param {object} properties */
function update(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  }
}

class Grid {
  /** @type {Page} */
  page = { rows: [], why: [], columns: [], view: "", sort: { by: null, descending: false }, mayAdd: false, done: 0 };
  /** The chosen cell's row and column on this page, and the far corner of the selection. */
  at = [0, 0];
  corner = [0, 0];
  editing = false;
  touched = false;
  /** What was typed, shown until Python has answered. @type {Map<string, { value: string | boolean, number: number }>} */
  pending = new Map();
  /** Only the rows in view exist. @type {Map<number, HTMLTableRowElement>} */
  drawn = new Map();
  sortBy = (/** @type {Sort} */ _) => {};
  head = make("tr");
  reasons = make("th", {}, "Left out because");
  body = make("tbody");
  // One box lies over the chosen cell and keeps the focus, so that typing, copying and pasting are the browser's own.
  box = make("input", { autocomplete: "off", spellcheck: false, inputMode: "none" });
  table = make("table", { role: "grid" }, make("thead", {}, this.head), this.body);
  sheet = make("div", {}, this.table, this.box);
  root = make("div", { className: "linreg-grid", tabIndex: -1 }, this.sheet);

  constructor() {
    const { root, body, box } = this;
    root.onscroll = () => this.draw();
    body.addEventListener("pointerdown", ({ pointerType }) => (this.touched = pointerType !== "mouse"));
    body.onmousedown = (event) => this.press(event);
    body.onmouseover = (event) => event.buttons === 1 && !this.editing && this.choose(this.placeOf(event), true);
    box.onkeydown = (event) => this.key(event);
    box.oninput = () => this.edit(box.value);
    box.onblur = () => this.commit();
    box.onpaste = (event) => this.paste(event);
    box.oncopy = (event) => this.copy(event);
  }

  /** @param {Page} page */
  show(page) {
    const old = this.page;
    this.page = page;
    for (const [key, { number }] of this.pending) if (number <= page.done) this.pending.delete(key);
    const [otherRows, otherColumns] = [page.view !== old.view, labelsOf(page) !== labelsOf(old)];
    if (otherRows) [this.at[0], this.root.scrollTop] = [0, 0];
    if (otherColumns) [this.at[1], this.root.scrollLeft] = [0, 0];
    if (otherRows || otherColumns) this.startAfresh();
    [this.at, this.corner] = [this.onPage(this.at), this.onPage(this.corner)]; // Undo can take a row away
    this.reasons.style.width = widthFor("Left out because", [...new Set(page.why)]);
    this.root.classList.toggle("linreg-reasons", page.why.some(Boolean));
    this.sheet.style.height = `${ROW * (page.rows.length + 1)}px`;
    for (const [i, line] of this.drawn) if (i < page.rows.length) this.fill(line, i);
    this.draw();
  }

  /** The columns' widths are set only here, so that an edit never moves a cell. */
  startAfresh() {
    this.corner = this.at;
    this.drawn.clear();
    this.body.replaceChildren();
    const headings = this.page.columns.map(({ name, label, kind, cells }) =>
      Object.assign(this.heading(label, name), { className: kind, style: `width: ${widthFor(label, cells)}` }),
    );
    this.head.replaceChildren(this.heading("Row", null), make("th", {}, "Use"), ...headings, this.reasons);
  }

  /** @param {string} label @param {string | null} by */
  heading(label, by) {
    const { sort } = this.page;
    const onclick = () => this.sortBy({ by, descending: sort.by === by && !sort.descending });
    const cell = make("th", { title: label }, make("button", { onclick, tabIndex: -1 }, label));
    if (sort.by === by && (by || sort.descending)) cell.ariaSort = sort.descending ? "descending" : "ascending";
    return cell;
  }

  /** @param {number} j */
  headingOver(j) {
    return this.head.cells[j + 2];
  }

  /** @param {number} i @param {number} j */
  value(i, j) {
    const { rows, why, columns } = this.page;
    return this.pending.get(`${rows[i]} ${j}`)?.value ?? (j === USE ? !why[i] : columns[j].cells[i]);
  }

  draw() {
    const { page, box, at, corner } = this;
    this.drawRowsInView();
    const within = (/** @type {number} */ k, /** @type {number} */ axis) => (k - at[axis]) * (k - corner[axis]) <= 0;
    for (const [i, line] of this.drawn) {
      for (const [k, cell] of [...line.cells].entries()) {
        update(cell, { ariaSelected: within(i, 0) && within(k - 2, 1) ? "true" : null });
      }
    }
    const heading = this.headingOver(at[1]);
    const place = { top: `${ROW * (at[0] + 1)}px`, left: `${heading.offsetLeft}px`, width: `${heading.offsetWidth}px` };
    Object.assign(box.style, place);
    box.hidden = !page.rows.length;
    box.ariaLabel = `Row ${page.rows[at[0]]}, ${page.columns[at[1]]?.label ?? "Use"}`;
    box.classList.toggle("linreg-editing", this.editing);
  }

  drawRowsInView() {
    const { page, body, drawn } = this;
    const first = Math.max(0, Math.floor(this.root.scrollTop / ROW) - 6);
    const end = Math.min(first + 24, page.rows.length);
    for (const [i, line] of drawn) {
      if (first <= i && i < end) continue;
      line.remove();
      drawn.delete(i);
    }
    for (let i = end - 1; i >= first; i--) {
      if (!drawn.has(i)) drawn.set(i, body.insertBefore(this.newRow(i), drawn.get(i + 1) ?? null));
    }
    body.style.setProperty("--above", `${first * ROW}px`);
  }

  /** @param {number} i */
  newRow(i) {
    const tick = make("input", { type: "checkbox", tabIndex: -1, onchange: () => this.tick([i], tick.checked) });
    const cells = this.page.columns.map(() => make("td"));
    const line = make("tr", { ariaRowIndex: i + 2 }, make("th"), make("td", {}, tick), ...cells, make("td"));
    this.fill(line, i);
    return line;
  }

  /** @param {HTMLTableRowElement} line @param {number} i */
  fill(line, i) {
    const { rows, why, columns } = this.page;
    const [number, use, ...cells] = line.cells;
    update(line, { className: this.value(i, USE) ? "" : "linreg-left-out" });
    update(number, { textContent: String(rows[i]) });
    update(use.children[0], { checked: this.value(i, USE), ariaLabel: `Use row ${rows[i]}` });
    for (const [j, { kind, corrected }] of columns.entries()) {
      const text = String(this.value(i, j));
      if (corrected.includes(rows[i]))
        update(cells[j], { textContent: text, title: `${text} (corrected)`, className: `${kind} linreg-corrected` });
      else update(cells[j], { textContent: text, title: text, className: kind });
    }
    update(cells[columns.length], { textContent: why[i], title: why[i] });
  }

  /** @param {MouseEvent} event */
  placeOf(event) {
    const cell = /** @type {HTMLTableCellElement | null} */ (/** @type {Element} */ (event.target).closest("td, th"));
    return cell ? [Number(cell.parentElement?.ariaRowIndex) - 2, cell.cellIndex - 2] : this.corner;
  }

  /** @param {MouseEvent} event */
  press(event) {
    event.preventDefault();
    const place = this.placeOf(event);
    // A single click must not start an edit, or what is typed next would be added to the cell's old text.
    // A finger has no keys to type with, so its second tap does, however late.
    const chosen = String(place) === String(this.at) && document.activeElement === this.box;
    const again = chosen && (event.detail > 1 || this.touched);
    this.commit();
    if (again) this.box.blur(); // a phone shows its keyboard only as a box takes the focus
    this.choose(place, event.shiftKey, false);
    if (again && place[1] !== USE) this.edit(String(this.value(place[0], place[1])));
    this.box.focus({ preventScroll: true });
  }

  /** The nearest cell that exists. @param {number[]} place */
  onPage([i, j]) {
    return [clamp(i, 0, this.page.rows.length - 1), clamp(j, USE, this.page.columns.length - 1)];
  }

  /** @param {number[]} place @param {boolean} extend */
  choose(place, extend = false, reveal = true) {
    const { root } = this;
    this.corner = this.onPage(place);
    if (!extend) this.at = this.corner;
    if (reveal) {
      const top = ROW * this.corner[0];
      const { offsetLeft: left, offsetWidth: width } = this.headingOver(this.corner[1]);
      root.scrollTop = clamp(root.scrollTop, top + 2 * ROW - root.clientHeight, top);
      const covered = innerWidth < 700 ? 0 : this.reasons.offsetWidth; // by a reason, as in grid.css
      root.scrollLeft = clamp(root.scrollLeft, left + width + covered - root.clientWidth, left - PINNED);
    }
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key, shiftKey } = event;
    const [{ editing, at }, back] = [this, shiftKey ? -1 : 1];
    const arrow = editing && /Left|Right/.test(key) ? undefined : MOVES[key];
    const inside = at[1] + back >= USE && at[1] + back < this.page.columns.length;
    const move = key === "Enter" && editing ? [back, 0] : key === "Tab" && inside ? [0, back] : arrow;
    if (event.isComposing) return;
    if (move) {
      const extend = Boolean(arrow) && shiftKey;
      const from = extend ? this.corner : at;
      this.commit();
      this.choose([from[0] + move[0], from[1] + move[1]], extend);
    } else if (editing) {
      if (key !== "Escape") return;
      this.stopEditing();
    } else if (at[1] === USE) {
      if (key !== " " && key !== "Enter") return;
      this.tick(range(at[0], this.corner[0]), !this.value(at[0], USE));
    } else if (key === "Enter" || key === "F2") {
      this.edit(String(this.value(at[0], at[1])));
    } else if (key === "Delete" || key === "Backspace") {
      this.type(this.corner, "");
    } else return;
    event.preventDefault();
  }

  /** @param {string} text */
  edit(text) {
    if (this.at[1] === USE) return this.stopEditing();
    if (this.box.value !== text) this.box.value = text;
    [this.editing, this.box.inputMode] = [true, "text"];
    this.choose(this.at);
  }

  stopEditing() {
    [this.editing, this.box.value, this.box.inputMode] = [false, "", "none"];
    this.draw();
  }

  commit() {
    if (!this.editing) return;
    if (this.box.value !== this.value(this.at[0], this.at[1])) this.type(this.at, this.box.value);
    this.stopEditing();
  }

  /** One text into every cell from the chosen one to `corner`. @param {number[]} corner @param {string} text */
  type(corner, text) {
    const across = range(this.at[1], corner[1]).filter((j) => j !== USE);
    const columns = across.map((j) => this.page.columns[j].name);
    this.send({ kind: "type", columns, text }, range(this.at[0], corner[0]), across, text);
  }

  /** @param {number[]} down @param {boolean} used */
  tick(down, used) {
    this.send({ kind: "tick", used }, down, [USE], used);
  }

  /** @param {object} gesture @param {number[]} down @param {number[]} across @param {string | boolean} value */
  send(gesture, down, across, value) {
    const rows = down.map((i) => this.page.rows[i]);
    const number = Reflect.get(window, "linregTab").send({ ...gesture, rows });
    for (const row of rows) for (const j of across) this.pending.set(`${row} ${j}`, { value, number });
    for (const [i, line] of this.drawn) this.fill(line, i);
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r?\n$/, "");
    const isBlock = /[\t\n]/.test(text);
    if (this.editing && !isBlock) return;
    event.preventDefault();
    this.stopEditing();
    if (!isBlock) return this.type(this.corner, text);
    const { rows, columns, mayAdd } = this.page;
    const [top, left] = this.at.map((k, axis) => Math.max(0, Math.min(k, this.corner[axis])));
    const names = columns.slice(left).map(({ name }) => name);
    this.send({ kind: "paste", columns: names, text: `${text}\n`, mayAdd }, range(top, rows.length - 1), [], "");
  }

  /** @param {ClipboardEvent} event */
  copy(event) {
    if (this.editing) return;
    event.preventDefault();
    const across = range(this.at[1], this.corner[1]).filter((j) => j !== USE);
    const lines = range(this.at[0], this.corner[0]).map((i) => across.map((j) => this.value(i, j)).join("\t"));
    event.clipboardData?.setData("text/plain", lines.join("\n"));
  }
}

/** @param {any} component */
export default function render({ data: bytes, parentElement, setStateValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  parentElement.grid ??= new Grid();
  const { grid } = parentElement;
  if (!grid.root.isConnected) parentElement.append(grid.root);
  grid.sortBy = (/** @type {Sort} */ sort) => setStateValue("sort", sort);
  grid.show(data);
}
