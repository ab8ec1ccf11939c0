"""Timing in the browser, by its own clock: from the user's last key or click until the page has answered."""

from collections.abc import Callable

from playwright.sync_api import Browser, Page

_WATCH = """
window.marks = { input: 0, scene: 0, finished: 0, chart: 0 };
for (const type of ["pointerup", "keydown", "change"]) {
  addEventListener(type, () => (marks.input = performance.now()), true);
}
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (marks.finished = performance.now()));
  }
};
new MutationObserver((changes) => {
  for (const { target, attributeName: name, oldValue, addedNodes } of changes) {
    const now = name && target.getAttribute(name);
    if (name === "data-scene" && now !== oldValue) marks.scene = performance.now();
    if (name === "data-test-script-state" && now === "notRunning") marks.finished = performance.now();
    if (addedNodes.length && target.closest(".lr-figure")) marks.chart = performance.now();
  }
}).observe(document, {
  subtree: true, childList: true, attributeOldValue: true, attributeFilter: ["data-scene", "data-test-script-state"],
});
"""

_QUIET = """() => marks.finished > marks.input && performance.now() - Math.max(...Object.values(marks)) > 700
  && document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-testid=stSkeleton]")
  && [...document.querySelectorAll(".lr-figure")].every((chart) => chart.querySelector("svg"))"""

# A frame counts only if marks were drawn in it, at other places than in the last. `each` runs before every frame.
_FRAME_RATE = """([seconds, each]) => new Promise((done) => {
  const pen = CanvasRenderingContext2D.prototype;
  const { lineTo, arc } = pen;
  let [changed, start, places, last] = [0, 0, 0, 0];
  pen.lineTo = function (x, y) { places += x + 3 * y || 0; lineTo.call(this, x, y); };
  pen.arc = function (x, y, ...more) { places += x + 3 * y || 0; arc.call(this, x, y, ...more); };
  const act = new Function(each);
  const count = (now) => {
    start ||= now;
    if (places && places !== last) [changed, last] = [changed + 1, places];
    places = 0;
    if (now - start > 1000 * seconds) {
      Object.assign(pen, { lineTo, arc });
      return done((1000 * changed) / (now - start));
    }
    act();
    requestAnimationFrame(count);
  };
  requestAnimationFrame(count);
})"""


def open_page(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(90_000)
    page.add_init_script(_WATCH)
    page.goto(url)
    return page


def answered(page: Page, act: Callable[[], object]) -> float:
    """Seconds until the server has finished, and the player or the charts have been drawn."""
    act()
    page.wait_for_function(_QUIET, polling=100)
    assert not page.get_by_test_id("stException").count()
    return page.evaluate("(Math.max(...Object.values(marks)) - marks.input) / 1000")


def frame_rate(page: Page, seconds: float = 6, each: str = "") -> float:
    """Frames a second in which the picture changed."""
    return page.evaluate(_FRAME_RATE, [seconds, each])
