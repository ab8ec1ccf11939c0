"""Each page, control, gesture and export in a real browser:  python -m benchmarks.controls [ROWSxFEATURES ...]"""

import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from benchmarks.stopwatch import answered, open_page
from benchmarks.tables import write_table
from benchmarks.timing import met, print_table
from linreg.export.formats import FORMATS
from tests.browser.driver import chromium, correct, enter, go_to, linreg_server, press, scene_id, settle

SIZES = ("100x10", "10000x10", "1000000x10", "10000x200")
# The most that any control may take. Pages and exports have no goal.
SLOWEST = {"100x10": 0.4, "10000x10": 0.4, "1000000x10": 1.5, "10000x200": 0.5}
USUAL = {"100x10": 0.2, "10000x10": 0.2}  # for nine controls in ten
Timing = tuple[str, float, bool]  # what, seconds, and whether it is a control


def pick(page: Page, label: str, option: str) -> None:
    box = page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()
    settle(page)  # a menu closes when the page scrolls
    box.click()
    if label in ("Features x", "Filter by", "Row weights"):
        box.fill(option)  # a long list draws only the options in view
    page.get_by_role("option", name=option, exact=True).click()


def touch(page: Page, panel: str, drag: int = 0) -> None:
    box = page.locator(f"{panel} .lr-plot").bounding_box()
    x, y = box["x"] + 0.6 * box["width"], box["y"] + 0.2 * box["height"]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + drag, y)
    page.mouse.up()


def tour(page: Page, file: Path) -> Iterator[Timing]:
    def timed(what, act, *arguments, control=True):
        return what, answered(page, partial(act, *arguments)), control

    def tab(name):
        page.get_by_role("tab", name=name).click()

    def switch(name):
        page.get_by_text(name, exact=True).click()

    scene_id(page)
    yield timed("upload to a moving line", page.locator("input[type=file]").set_input_files, file, control=False)
    yield timed("click the landscape", touch, page, ".lr-map")
    press(page, "Edit points")
    yield timed("add or drag a point", touch, page, ".lr-fit", 20)
    yield timed("undo", press, page, "Undo")
    press(page, "Edit points")
    yield timed("degree 3", pick, page, "Degree", "3")
    answered(page, partial(pick, page, "Degree", "1"))
    answered(page, partial(go_to, page, "Results"))
    answered(page, partial(tab, "Predict"))
    yield timed("x from y", enter, page, "Or read", 500)
    answered(page, partial(tab, "Quality"))
    answered(page, partial(go_to, page, "Fit"))
    yield timed("shape: ln of the target", pick, page, "price as", "ln")
    answered(page, partial(pick, page, "price as", "itself"))
    yield timed("a line for each group", pick, page, "Features x", "region")
    page.keyboard.press("Escape")
    yield timed("a slope for each group", switch, "A slope for each group")
    answered(page, partial(switch, "A slope for each group"))
    yield timed("use all columns", press, page, "Use all columns")
    for method in ("Closed form", "By hand", "Stochastic", "Mini-batch"):
        yield timed(f"method: {method.lower()}", press, page, method)
    yield timed("rate", enter, page, "Learning rate", 0.01)
    answered(page, partial(enter, page, "Learning rate", ""))
    yield timed("pause, and explain the step", press, page, "Back one")
    press(page, "Play")
    answered(page, partial(press, page, "Batch"))
    yield timed("steps: 5,000", enter, page, "Steps", 5000)
    yield timed("standardise off", switch, "Standardise")
    answered(page, partial(switch, "Standardise"))
    yield timed("penalty: ridge", pick, page, "Penalty", "Ridge")
    yield timed("ridge λ", enter, page, "Ridge λ", 7)
    yield timed("penalty: lasso", pick, page, "Penalty", "Lasso")
    yield timed("lasso λ", enter, page, "Lasso λ", 0.017)
    answered(page, partial(pick, page, "Penalty", "None"))
    yield timed("open a popover", page.get_by_role("button", name="Weights, products").click)
    yield timed("weights", pick, page, "Row weights", "price")
    answered(page, partial(pick, page, "Row weights", "No weights"))
    page.keyboard.press("Escape")
    yield timed("six snapshots", page.get_by_label("View", exact=True).select_option, "snapshots")
    answered(page, partial(page.get_by_label("View", exact=True).select_option, "data"))

    press(page, "Save picture")
    began = time.perf_counter()
    with page.expect_download():
        page.get_by_role("button", name="The animation").click()
    yield "save a GIF", time.perf_counter() - began, False
    settle(page)

    yield timed("Data page", go_to, page, "Data", control=False)
    yield timed("correct a cell", correct, page, 4, 0, "21.5")
    answered(page, partial(press, page, "Undo"))
    page.get_by_role("button", name="How the file is read").click()
    yield timed("decimal mark (reads the file again)", pick, page, "Decimal mark", "point", control=False)
    page.keyboard.press("Escape")
    press(page, "Use only some rows")
    yield timed("filter by a level", pick, page, "Keep these values", "west")
    answered(page, partial(pick, page, "Filter by", "day"))
    yield timed("filter by a range", enter, page, "From", "2018-01-01")
    answered(page, partial(press, page, "Use all rows"))
    yield timed("Compare page", go_to, page, "Compare", control=False)
    yield timed("another race", press, page, "Update rules")
    yield timed("clock", press, page, "Rows processed")
    yield timed("repeat 20 times", press, page, "With new seeds", control=False)
    yield timed("Lessons page", go_to, page, "Lessons", control=False)
    yield timed("Results page", go_to, page, "Results", control=False)
    press(page, "Baseline")
    yield timed("baseline", pick, page, "Compare the levels", "west")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Standard errors and").click()
    yield timed("HC3 standard errors", press, page, "HC3")
    page.keyboard.press("Escape")
    for name in ("Quality", "Residuals", "Models", "Predict", "Code", "Save"):
        yield timed(f"tab: {name.lower()}", tab, name)
    for export in (each for name, each in FORMATS.items() if name != "predictions"):
        began, title = time.perf_counter(), export.title.lower()
        if prepared := page.get_by_role("button", name=f"Prepare {title}").count():
            press(page, f"Prepare {title}")
        with page.expect_download() as download:
            press(page, f"Download {title}" if prepared else f"{export.title} ({export.suffix})")
        download.value.path()
        yield f"export: {title}", time.perf_counter() - began, False
        settle(page)


def main(sizes: list[str]) -> None:
    table: dict[str, list[str]] = {}
    summary = []
    headings = ["{:,} x {}".format(*map(int, size.split("x"))) for size in sizes]
    with chromium() as browser, linreg_server() as server, tempfile.TemporaryDirectory() as folder:
        for size, heading in zip(sizes, headings, strict=True):
            page = open_page(browser, server.url)
            timings = list(tour(page, write_table(Path(folder), *map(int, size.split("x")))))
            page.close()
            for what, seconds, control in timings:
                table.setdefault(what if control else f"{what} †", []).append(f"{seconds:.2f}")
            controls = [seconds for _, seconds, control in timings if control]
            usual, slowest = np.percentile(controls, 90, method="higher"), max(controls)
            cells = _beside(usual, USUAL.get(size)), _beside(slowest, SLOWEST.get(size))
            summary.append([heading, f"{np.median(controls):.2f} s", *cells])
    print_table(["controls", "median", "nine in ten within", "slowest"], summary)
    print_table(["seconds", *headings], ([what, *cells] for what, cells in table.items()))


def _beside(seconds: float, goal: float | None) -> str:
    return f"{seconds:.2f} s" + ("" if goal is None else f" (goal {goal:g}: {met(seconds <= goal)})")


if __name__ == "__main__":
    main(sys.argv[1:] or list(SIZES))
