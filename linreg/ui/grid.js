// The Data page's grid. It shows text and reports what was typed; Python reads it, checks it and sorts.
// Streamlit's own grid parses numbers by the browser's locale, and sorts any other cell as text.

const ROW = 28; // pixels, as in grid.css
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

class Grid {
  /** @type {Page} */
  page = { rows: [], why: [], columns: [], view: "", sort: { by: null, descending: false }, mayAdd: false, done: 0 };
  /** The chosen cell's row and column on this page, and the far corner of the selection. */
  at = [0, 0];
  corner = [0, 0];
  editing = false;
  /** What was typed, shown until Python has answered. @type {Map<string, { value: string | boolean, number: number }>} */
  pending = new Map();
  /** Only the rows in view exist. @type {Map<number, HTMLTableRowElement>} */
  drawn = new Map();
  sortBy = (/** @type {Sort} */ _) => {};
  head = make("tr");
  body = make("tbody");
  // One box lies over the chosen cell and keeps the focus, so that typing, copying and pasting are the browser's own.
  box = make("input", { autocomplete: "off", spellcheck: false, inputMode: "none" });
  sheet = make("div", {}, make("table", { role: "grid" }, make("thead", {}, this.head), this.body), this.box);
  root = make("div", { className: "linreg-grid", tabIndex: -1 }, this.sheet);

  constructor() {
    const { root, body, box } = this;
    root.onscroll = () => this.draw();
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
    const [old, names] = [
      this.page,
      (/** @type {Page} */ each) => JSON.stringify(each.columns.map(({ label }) => label)),
    ];
    this.page = page;
    for (const [key, { number }] of this.pending) if (number <= page.done) this.pending.delete(key);
    if (page.view !== old.view || names(page) !== names(old)) {
      [this.at, this.corner, this.root.scrollTop] = [[0, 0], [0, 0], 0];
      this.drawn.clear();
      this.head.replaceChildren(this.heading("Row", null), make("th", {}, "Use"));
      let total = 40; // for the numbers, the ticks and the reasons
      for (const { name, label, kind, cells } of page.columns) {
        const width =
          3 + Math.min(30, Math.max(8, label.length + 2, ...cells.slice(0, 200).map((cell) => cell.length)));
        this.head.append(Object.assign(this.heading(label, name), { className: kind, style: `width: ${width}ch` }));
        total += width + 1;
      }
      this.sheet.style.setProperty("--width", `${total}ch`);
      this.head.append(make("th", {}, "Left out because"));
    }
    this.root.classList.toggle("linreg-reasons", page.why.some(Boolean));
    this.sheet.style.height = `${ROW * (page.rows.length + 1)}px`;
    this.draw();
  }

  /** @param {string} label @param {string | null} by */
  heading(label, by) {
    const { sort } = this.page;
    const onclick = () => this.sortBy({ by, descending: sort.by === by && !sort.descending });
    const cell = make("th", { title: label }, make("button", { onclick, tabIndex: -1 }, label));
    if (sort.by === by && (by || sort.descending)) cell.ariaSort = sort.descending ? "descending" : "ascending";
    return cell;
  }

  /** @param {number} i @param {number} j */
  value(i, j) {
    const { rows, why, columns } = this.page;
    return this.pending.get(`${rows[i]} ${j}`)?.value ?? (j === USE ? !why[i] : columns[j].cells[i]);
  }

  draw() {
    const { page, body, box, at, corner } = this;
    const first = Math.max(0, Math.floor(this.root.scrollTop / ROW) - 8);
    const shown = page.rows.slice(first, first + 32).map((_, k) => first + k);
    this.drawn = new Map(shown.map((i) => [i, this.drawn.get(i) ?? this.newRow(i)]));
    const lines = [...this.drawn.values()];
    if (lines.length !== body.rows.length || lines[0] !== body.rows[0]) body.replaceChildren(...lines);
    body.style.setProperty("--above", `${first * ROW}px`);
    const within = (/** @type {number} */ k, /** @type {number} */ axis) => (k - at[axis]) * (k - corner[axis]) <= 0;
    for (const [i, line] of this.drawn) {
      const [number, use, ...cells] = line.cells;
      number.textContent = String(page.rows[i]);
      Object.assign(use.children[0], { checked: this.value(i, USE), ariaLabel: `Use row ${page.rows[i]}` });
      use.ariaSelected = String(within(i, 0) && within(USE, 1));
      line.classList.toggle("linreg-left-out", !this.value(i, USE));
      for (const [j, cell] of cells.entries()) {
        const corrected = page.columns[j]?.corrected.includes(page.rows[i]) ?? false;
        const text = String(j < page.columns.length ? this.value(i, j) : page.why[i]);
        if (cell.textContent !== text) cell.textContent = text;
        cell.title = corrected ? `${text} (corrected)` : text;
        cell.classList.toggle("linreg-corrected", corrected);
        cell.ariaSelected = String(within(i, 0) && within(j, 1));
      }
    }
    const heading = /** @type {HTMLElement} */ (this.head.children[at[1] + 2]);
    const place = { top: `${ROW * (at[0] + 1)}px`, left: `${heading.offsetLeft}px`, width: `${heading.offsetWidth}px` };
    Object.assign(box.style, place);
    box.hidden = !page.rows.length;
    box.ariaLabel = `Row ${page.rows[at[0]]}, ${page.columns[at[1]]?.label ?? "Use"}`;
    box.classList.toggle("linreg-editing", this.editing);
  }

  /** @param {number} i */
  newRow(i) {
    const tick = make("input", { type: "checkbox", tabIndex: -1, onchange: () => this.tick([i], tick.checked) });
    const cells = this.page.columns.map(({ kind }) => make("td", { className: kind }));
    return make("tr", { ariaRowIndex: i + 2 }, make("th"), make("td", {}, tick), ...cells, make("td"));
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
    const again = String(place) === String(this.at) && event.detail > 1;
    this.commit();
    this.choose(place, event.shiftKey, false);
    if (again && place[1] !== USE) this.edit(String(this.value(place[0], place[1])));
    this.box.focus({ preventScroll: true });
  }

  /** @param {number[]} place @param {boolean} extend */
  choose([i, j], extend = false, reveal = true) {
    const { page, root } = this;
    this.corner = [Math.min(Math.max(i, 0), page.rows.length - 1), Math.min(Math.max(j, USE), page.columns.length - 1)];
    if (!extend) this.at = this.corner;
    if (reveal) {
      const [top, heading] = [
        ROW * this.corner[0],
        /** @type {HTMLElement} */ (this.head.children[this.corner[1] + 2]),
      ];
      const [right, pinned] = [heading.offsetLeft + heading.offsetWidth, 4 * ROW];
      root.scrollTop = Math.min(Math.max(root.scrollTop, top + 2 * ROW - root.clientHeight), top);
      root.scrollLeft = Math.min(
        Math.max(root.scrollLeft, right + 2 * pinned - root.clientWidth),
        heading.offsetLeft - pinned,
      );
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
    this.draw();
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
export default function render({ data, parentElement, setStateValue }) {
  parentElement.grid ??= new Grid();
  const { grid } = parentElement;
  if (!grid.root.isConnected) parentElement.append(grid.root);
  grid.sortBy = (/** @type {Sort} */ sort) => setStateValue("sort", sort);
  grid.show(data);
}
