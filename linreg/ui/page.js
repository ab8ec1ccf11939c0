// What every page needs of the browser's history, keys and clicks. It is set up once, however often this script runs.
if (!Object.hasOwn(history, "pushState")) {
  const send = (/** @type {object} */ gesture) => Reflect.get(window, "linregTab")?.send(gesture);

  // The address follows every setting. Were each a page in the browser's history, Back could never leave the app.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const { pathname, href } = new URL(url ?? "", location.href);
    if (pathname !== location.pathname) push(state, title, url);
    else if (href !== location.href) history.replaceState(state, title, url);
  };

  addEventListener("popstate", () => send({ kind: "back", page: location.pathname.split("/").pop() }));

  // The keys for Undo and Redo. While something is half typed they are the box's own.
  /** @type {EventTarget | null} */
  let typingIn = null;
  document.addEventListener("beforeinput", ({ target }) => (typingIn = target), { capture: true });
  document.addEventListener("focusout", () => (typingIn = null), { capture: true });
  const undoByKey = (/** @type {KeyboardEvent} */ event) => {
    const { target, ctrlKey, metaKey } = event;
    if (["Enter", "Escape", "Tab"].includes(event.key) && !(target instanceof HTMLTextAreaElement)) typingIn = null;
    const kind = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!kind || !(ctrlKey || metaKey) || event.altKey || (typingIn === target && Reflect.get(target ?? {}, "value")))
      return;
    event.preventDefault();
    send({ kind });
  };
  document.addEventListener("keydown", undoByKey, { capture: true });

  // A control may be replaced, or go once it has done its work. The focus then stays where it was, and not at the top.
  /** The control with the focus, and then what it is inside. @type {HTMLElement[]} */
  let focused = [];
  document.addEventListener("focusin", (event) => {
    const path = event.composedPath().filter((each) => each instanceof HTMLElement);
    focused = path[0].matches("input, button") ? path : [];
  });
  document.addEventListener("pointerdown", () => (focused = []), { capture: true });
  const keepFocus = () => {
    const [old] = focused;
    if (!old || (old.isConnected && !old.matches(":disabled"))) return;
    if (!focused.includes(/** @type {HTMLElement} */ (document.activeElement))) return;
    const name = (/** @type {Element} */ each) => (each.ariaLabel || each.textContent || "").split(" (")[0];
    const twin = [...document.querySelectorAll(`${old.tagName}:enabled`)].find((each) => name(each) === name(old));
    const next = twin ?? focused.find((each) => each !== old && each.isConnected && each.offsetHeight);
    if (!(next instanceof HTMLElement)) return;
    // Without a twin, the part of the page that held it takes the focus, and Tab goes on from there.
    const earlier = focused;
    if (!twin) next.tabIndex = -1;
    next.focus({ preventScroll: true });
    if (!twin && old instanceof HTMLInputElement) focused = earlier;
  };
  new MutationObserver(keepFocus).observe(document.body, { childList: true, subtree: true });

  // Streamlit puts an open popover at the very end of the page, so Tab would pass every other control first.
  const tabIntoPopover = (/** @type {KeyboardEvent} */ event) => {
    const { key, shiftKey, target } = event;
    if (key !== "Tab" || shiftKey || !(target instanceof Element)) return;
    if (!target.matches("[data-testid=stPopoverButton][aria-expanded=true]")) return;
    const body = [...document.querySelectorAll("[data-testid=stPopoverBody]")].at(-1);
    if (!(body instanceof HTMLElement)) return;
    // The key then goes on from there, to the first control inside.
    body.tabIndex = -1;
    body.focus({ preventScroll: true });
  };
  document.addEventListener("keydown", tabIntoPopover, { capture: true });

  // A remedy gives way to the next at once, so the second click of a double one would land on that.
  /** @type {MouseEvent | null} */
  let onRemedy = null;
  const ignoreSecondClick = (/** @type {MouseEvent} */ event) => {
    const near = onRemedy && Math.hypot(event.x - onRemedy.x, event.y - onRemedy.y) < 8;
    if (onRemedy && (event.detail > 1 || (event.detail && near && event.timeStamp - onRemedy.timeStamp < 500))) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    const remedy =
      event.target instanceof Element && event.target.closest("[class*=st-key-remedy-], .lr-message button");
    onRemedy = remedy ? event : null;
  };
  addEventListener("click", ignoreSecondClick, { capture: true });

  // Streamlit counts quick presses of a button as one, so Undo and Redo go the same way as their keys.
  const undoByButton = (/** @type {MouseEvent} */ event) => {
    const button = event.target instanceof Element && event.target.closest("button:enabled");
    const kind = button && ["undo", "redo"].find((kind) => button.closest(`[class*=st-key-${kind}-]`));
    if (!kind) return;
    event.stopPropagation();
    send({ kind });
  };
  addEventListener("click", undoByButton, { capture: true });

  // On a phone the pages are listed in the sidebar, which would stay open over the page that was chosen.
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-testid=stSidebarNavLink]"))) return;
    /** @type {HTMLElement | null} */ (document.querySelector("[data-testid=stSidebarCollapseButton] button"))?.click();
  });
}
