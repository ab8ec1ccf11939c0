// The Streamlit component around the player and the figures. Players outlive their page, so a pause survives a change of page.

/**
 * @typedef {{ player: import("../player/web/player.js").Player, component: any }} Seat
 * @type {{ loading?: Promise<any>, visitor?: string, seats: Record<string, Seat>, lessons: number, files: number,
 *   blank?: any, drawing?: boolean, undos?: number, atRest?: Promise<void> }}
 */
const shared = Reflect.get(window, "linreg") ?? { seats: {}, lessons: 0, files: 0 };
Reflect.set(window, "linreg", shared);

/** @param {{ plotly: string, player: string, styles: string }} paths */
async function load(paths) {
  /** @type {(tag: string, properties: object) => Promise<unknown>} */
  const add = (tag, properties) => {
    return new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
    });
  };
  const [module] = await Promise.all([
    import(new URL(paths.player, document.baseURI).href),
    add("script", { src: paths.plotly }),
    add("link", { rel: "stylesheet", href: paths.styles }),
  ]);
  return module;
}

/** Fill the window below whatever the page has put above the player. @param {Seat} seat */
function fitHeight({ player, component }) {
  if (!player.root.isConnected) return;
  const scrolled = player.root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  const top = component.parentElement.getBoundingClientRect().top + scrolled;
  player.root.style.setProperty("--lr-height", `${Math.floor(innerHeight - top - component.data.roomBelow - 10)}px`);
}

/** Resolves once Streamlit has ended its run and cleared away the last run's notes, or else after 150 ms. */
function pageAtRest() {
  shared.atRest ??= (async () => {
    const began = performance.now();
    do await new Promise((resolve) => setTimeout(resolve, 4));
    while (
      document.querySelector("[data-stale=true], [data-test-script-state=running]") &&
      performance.now() - began < 150
    );
    shared.atRest = undefined;
  })();
  return shared.atRest;
}

/** A button under a race's verdict asks for a new race. @param {Event} event */
function pressesRemedy({ target }) {
  return target instanceof Element && target.closest("[class*=st-key-remedy-verdicts] button") !== null;
}

/** @param {any} component @param {any} module @returns {Seat} */
function seatFor(component, module) {
  const { name } = component.data;
  /** @type {Send} */
  const send = (gesture) => Reflect.get(window, "linregTab").send({ ...gesture, player: name });
  shared.seats[name] ??= { player: new module.Player(send), component };
  return Object.assign(shared.seats[name], { component });
}

/** @param {any} component @param {Promise<any>} loading */
function showFigure({ data, parentElement }, loading) {
  const box = parentElement.querySelector(".lr-figure") ?? parentElement.appendChild(document.createElement("div"));
  box.classList.add("lr-figure");
  Object.assign(box.style, { height: `${data.height}px`, contentVisibility: data.mayWait ? "auto" : "" });
  const draw = () => {
    // One of many small plots that is out of view can wait to be drawn again.
    if (data.mayWait && box.querySelector("svg") && box.getBoundingClientRect().top > innerHeight) return;
    // Each in a task of its own, so that the first of several is seen at once.
    loading.then((all) => setTimeout(() => all.drawFigure(box, data.figure)));
  };
  const stopWatching = () => {
    for (const watcher of box.watchers ?? []) watcher.disconnect();
  };
  stopWatching();
  box.watchers = [new ResizeObserver(draw), new IntersectionObserver(draw)];
  for (const watcher of box.watchers) watcher.observe(box);
  return () => {
    stopWatching();
    loading.then(() => Plotly.purge(box));
  };
}

/** @param {any} component @param {any} module */
function showBlank({ data, parentElement }, module) {
  shared.blank ??= new module.BlankPlot((/** @type {object} */ gesture) =>
    Reflect.get(window, "linregTab").send(gesture),
  );
  parentElement.append(shared.blank.root);
  shared.blank.show(data.blank);
  shared.drawing = true;
}

/** @param {{ data: Uint8Array, parentElement: HTMLElement }} sent */
export default function render({ data: bytes, parentElement }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  /** @type {any} */
  const component = { data, parentElement };
  shared.loading ??= load(data.assets);
  if (data.figure) return showFigure(component, shared.loading);
  if (data.gif) {
    shared.loading.then(() => shared.seats[data.name]?.player.camera.receive(data.gif));
    return;
  }
  if (data.blank) return void shared.loading.then((module) => showBlank(component, module));
  if (!data.scene) {
    shared.loading.then(() => shared.seats.run?.player.explain(data.explanation));
    return;
  }
  Promise.all([shared.loading, pageAtRest()]).then(([module]) => {
    if (!parentElement.isConnected) return;
    const seat = seatFor(component, module);
    const { player } = seat;
    if (player.root.parentElement !== parentElement) {
      player.mount(parentElement);
      // A note that moves the player mostly comes with a new scene, so the old one need not be fitted first.
      const watcher = new ResizeObserver(() => pageAtRest().then(() => fitHeight(seat)));
      watcher.observe(/** @type {Element} */ (parentElement.closest("[data-testid=stMainBlockContainer]")));
      watcher.observe(document.documentElement);
      addEventListener("resize", () => fitHeight(seat), player.listening);
      addEventListener("click", (event) => pressesRemedy(event) && player.playNext(), player.listening);
      player.listening.signal.addEventListener("abort", () => watcher.disconnect());
    }
    // After a long break a new session counts from the start.
    if (shared.visitor !== data.visitor) Object.assign(shared, { visitor: data.visitor, lessons: 0, files: 0 });
    // A new file plays at once. A lesson opens paused, so that its question comes first.
    if (data.lessons > shared.lessons) player.hold();
    else if (data.files > shared.files) player.release();
    // Someone who has clicked two points onto the blank plot goes on clicking.
    if (shared.drawing) [player.editor.on, shared.drawing] = [data.blankTable, false];
    [shared.lessons, shared.files, player.can] = [data.lessons, data.files, data.can];
    player.camera.limits = data.gifLimits;
    // A line that was moved and at once taken back brings no new scene.
    if (data.undos !== shared.undos) player.hand.putBack();
    shared.undos = data.undos;
    fitHeight(seat);
    player.show(data.scene, data.views);
  });
  return () => {
    const player = shared.seats[data.name]?.player;
    if (player?.root.parentElement === parentElement) player?.unmount();
  };
}
