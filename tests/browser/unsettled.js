// What the page is still waiting for, or null once it is at rest. It only looks: asking the server would cause a run.
async function unsettled() {
  const root = document.querySelector("[data-testid=stApp]");
  if (!root || !window.linregTab) return "the app to load";
  // The page does not show that a change is on its way to the server. Streamlit's own React component knows.
  let fiber = root[Object.keys(root).find((key) => key.startsWith("__reactFiber"))];
  while (!fiber.stateNode?.sendRerunBackMsg) fiber = fiber.return;
  const app = fiber.stateNode;
  const players = Object.values(window.linreg?.seats ?? {}).map(({ player }) => player);
  const shown = players.filter((player) => player.root.isConnected);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const fresh = (node) => node.scriptRunId === app.state.scriptRunId && (node.children ?? []).every(fresh);
  const ends = (animation) => animation.playState === "running" && animation.effect.getComputedTiming().endTime < 2000;

  const waits = {
    "a connection": () => root.dataset.testConnectionState !== "CONNECTED",
    "an upload": () => all("[data-testid=stFileChipIconSpinner]").length,
    "a change to reach the server": () => app.widgetMgr.flushScheduled || !app.hasReceivedNewSession,
    "the run to end": () => root.dataset.testScriptState !== "notRunning",
    "a run that draws the whole page": () => !app.state.fragmentIdsThisRun.length && !fresh(app.state.elements.main),
    "the answer to a gesture": () => linregTab.gestures.length || linregTab.awaited,
    "a widget's code": () => all("[data-testid=stSkeleton]").length,
    "a figure": () => all(".lr-figure").some((box) => box.clientWidth && !box.querySelector("svg")),
    "a step's explanation": () =>
      shown.some(({ asked, explanation }) => asked && asked !== `${explanation?.scene} ${explanation?.step}`),
    "a menu to open or close": () => document.getAnimations().some(ends),
  };
  // One thing starts the next by a timer or a change of size, so all must be quiet through several frames.
  for (let frame = 0; frame < 3; frame++) {
    await Promise.all([window.linreg?.loading, window.linreg?.atRest]);
    await Promise.all(shown.map((player) => player.laidOut));
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    const waiting = Object.keys(waits).find((name) => waits[name]());
    if (waiting) return waiting;
  }
  return null;
}
