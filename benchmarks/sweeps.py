"""The Tune page in a real browser:  python -m benchmarks.sweeps"""

from collections.abc import Iterator
from functools import partial

import psutil
from playwright.sync_api import Browser

from benchmarks.stopwatch import answered, frame_rate, open_page
from benchmarks.timing import met, print_table
from tests.browser.driver import chromium, link, linreg_server, press, scene_id, settle

GOALS = {10_000: 0.5, 1_000_000: 3.0}  # seconds, by rows
WEIGHTS = [2, -1, 0.5, 0.2, 0.1, 0, 0, 0, 0, 0]
SETTINGS = ("Degree", "Ridge λ", "Lasso λ", "Features", "Rows", "New noise", "Learning rate")

# Another value for every frame, to and fro.
_SCRUB = """
  const slider = document.querySelector(".lr-track input");
  if (slider.value === slider.max) window.way = -1;
  if (slider.value === slider.min) window.way = 1;
  slider.valueAsNumber += window.way ?? 1;
  slider.dispatchEvent(new Event("input"));
"""


def timed(browser: Browser, server, rows: int, settings: tuple[str, ...], **recipe: object) -> Iterator[list[str]]:
    page = open_page(browser, server.url + link("tune", rows=rows, **recipe))
    scene_id(page)
    settle(page)
    size, goal, process = f"{rows:,} x {len(recipe['weights'])}", GOALS[rows], psutil.Process(server.pid)
    for setting in settings:
        seconds = answered(page, partial(press, page, setting))
        process.cpu_percent()
        rate = frame_rate(page, 1.5, _SCRUB)
        waited = [f"{seconds:.2f} s", f"{goal:g} s", met(seconds <= goal)]
        yield [f"{setting}, {size}", *waited, f"{rate:.0f} frames/s", met(rate >= 55), f"{process.cpu_percent():.0f}%"]
    page.close()


def measurements() -> Iterator[list[str]]:
    with chromium() as browser, linreg_server() as server:
        for rows in GOALS:
            # Each page opens on a sweep that is not timed.
            yield from timed(browser, server, rows, SETTINGS[:-1], weights=WEIGHTS, tune="rate")
            # With its columns in another order the model is not the generator's, so the page resamples.
            features = [f"x{number}" for number in range(10, 0, -1)]
            others = (SETTINGS[-1], "Resampling")
            yield from timed(browser, server, rows, others, weights=WEIGHTS, features=features, tune="ridge")
        curves = ("Degree", "Rows", "New noise", "Learning rate")
        yield from timed(browser, server, 10_000, curves, weights=[1], curvature=0.3, degree=2, tune="ridge")


if __name__ == "__main__":
    print_table(["sweep", "to playing", "goal", "result", "scrubbing", "of 55", "server meanwhile"], measurements())
