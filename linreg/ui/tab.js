// The tab's copy of the work, and the one channel by which gestures reach Python. See tab.py for the other side.

const STORE = "linreg-work";
const FILE = "linreg-file-";
const DOWNLOAD = "[data-testid=stDownloadButton] button";
const BUTTONS = `[data-testid=stButton] button, [data-testid=stFormSubmitButton] button, ${DOWNLOAD}`;

/** @typedef {{ work: string | null, files: Record<string, object> }} Copy */

/** The tab's storage ends with the tab. A browser may refuse it, and then the copy lasts as long as the page. @returns {Copy} */
function read() {
  try {
    const files = Object.entries(sessionStorage).filter(([key]) => key.startsWith(FILE));
    const parsed = files.map(([key, text]) => [key.slice(FILE.length), JSON.parse(text)]);
    return { work: sessionStorage.getItem(STORE), files: Object.fromEntries(parsed) };
  } catch {
    return { work: null, files: {} };
  }
}

/** @param {string} key @param {string | null} text */
function write(key, text) {
  try {
    // Removed first, so that a full store is never left with an older version.
    sessionStorage.removeItem(key);
    if (text !== null) sessionStorage.setItem(key, text);
  } catch {}
}

class Tab {
  copy = read();
  /** @type {any} */
  component = null;
  visitor = "";
  count = 0;
  /** Those that Python has not confirmed. @type {{ number: number }[]} */
  gestures = [];
  /** The copy, while a new session has yet to take it. @type {object | null} */
  offered = null;
  /** After a break, the message whose answer will show that the session is whole again. */
  awaited = 0;
  /** The last button pressed, until the server has answered it. @type {HTMLElement | null} */
  pressed = null;
  saved = 0;
  connected = true;
  app = /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));

  constructor() {
    const attributeFilter = ["data-test-connection-state", "data-test-script-state", "disabled"];
    new MutationObserver(() => this.watch()).observe(this.app, { attributeFilter, subtree: true });
    // A connection that died during sleep looks alive until something is sent on it.
    let hiddenAt = 0;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) hiddenAt = Date.now();
      else if (Date.now() - hiddenAt > 30_000) this.wake();
    });
    addEventListener("online", () => this.wake());
    document.addEventListener("click", (event) => this.hold(event), { capture: true });
  }

  /** @param {object} gesture @returns {number} */
  send(gesture) {
    this.gestures.push({ ...gesture, number: this.count + 1 });
    return this.tell();
  }

  tell() {
    const { visitor, gestures, offered: copy } = this;
    const message = { visitor, gestures, copy, files: Object.keys(this.copy.files), number: ++this.count };
    this.component.setStateValue("message", message);
    return this.count;
  }

  wake() {
    this.awaited = this.tell();
  }

  /** @param {MouseEvent} event */
  hold(event) {
    const button = event.target instanceof Element && event.target.closest(BUTTONS);
    if (!(button instanceof HTMLElement) || !event.isTrusted) return;
    this.pressed = button;
    if (this.awaited) event.stopPropagation();
  }

  watch() {
    const { testConnectionState, testScriptState } = this.app.dataset;
    const was = this.connected;
    this.connected = testConnectionState === "CONNECTED";
    if (!this.connected) return;
    if (!was) return this.wake();
    // A download starts no run. Its button is disabled until the file has come.
    const answered = testScriptState === "running" || this.pressed?.matches(`${DOWNLOAD}:enabled`);
    if (answered && !this.awaited) this.pressed = null;
    if (testScriptState !== "notRunning" || this.component.data.waiting) return;
    const { heard, saved } = this.component.data;
    if (this.awaited && heard >= this.awaited) {
      const { pressed, offered } = this;
      [this.awaited, this.pressed, this.offered] = [0, null, null];
      if (offered) this.tell(); // or Streamlit would send the whole copy again with every click
      pressed?.click();
    }
    // A lesson is downloaded only once the server has the form's last word.
    if (saved > this.saved)
      /** @type {HTMLElement | null} */ (document.querySelector(".st-key-lesson-file button"))?.click();
    this.saved = saved;
  }

  /** @param {any} component */
  receive(component) {
    const { data } = component;
    this.component = component;
    if (data.visitor !== this.visitor) {
      const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
      const resume = this.visitor !== "" || arrival?.type === "reload";
      const { work, files } = this.copy;
      [this.visitor, this.saved] = [data.visitor, 0];
      this.offered = work ? { work, files: Object.values(files), resume } : null;
      if (work || data.waiting) this.wake();
    }
    if (data.waiting || (this.offered && !data.heard)) return;
    this.gestures = this.gestures.filter(({ number }) => number > data.done);
    this.keep(data.copy);
    this.watch();
  }

  /** A file is sent once, and after that only named. @param {{ work: string, files: Record<string, object | null> }} sent */
  keep({ work, files }) {
    for (const digest of Object.keys(this.copy.files).filter((digest) => !(digest in files))) {
      delete this.copy.files[digest];
      write(FILE + digest, null);
    }
    if (work !== this.copy.work) write(STORE, work);
    this.copy.work = work;
    for (const [digest, file] of Object.entries(files)) {
      if (digest in this.copy.files) continue;
      if (!file) return void this.tell(); // it was missed, and the list of those held asks for it again
      this.copy.files[digest] = file;
      write(FILE + digest, JSON.stringify(file));
    }
  }
}

/** @param {any} component */
export default function render(component) {
  if (!Reflect.has(window, "linregTab")) Reflect.set(window, "linregTab", new Tab());
  Reflect.get(window, "linregTab").receive({
    ...component,
    data: JSON.parse(new TextDecoder().decode(component.data)),
  });
}
