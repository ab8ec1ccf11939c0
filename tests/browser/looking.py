"""What a person would see in the player: its numbers, and where things are, going by the axes' own ticks."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import eventually

_TICKS = """(panel, axis) => {
  const lines = [...panel.querySelectorAll(`.${axis}grid, .${axis}zl`)].map((line) => {
    const box = line.getBoundingClientRect();
    return axis === "x" ? box.left + box.width / 2 : box.top + box.height / 2;
  });
  const ticks = [...panel.querySelectorAll(`.${axis}tick text`)].filter((tick) => tick.getBoundingClientRect().width);
  return ticks.map((tick) => {
    const box = tick.getBoundingClientRect();
    const near = axis === "x" ? box.left + box.width / 2 : box.top + box.height / 2;
    return [tick.textContent, lines.find((line) => Math.abs(line - near) < 4) ?? near];
  });
}"""

_RUN_PIXELS = """(canvas, x) => {
  const box = canvas.getBoundingClientRect();
  const ratio = canvas.height / box.height;
  const { data } = canvas.getContext("2d").getImageData((x - box.left) * ratio, 0, 1, canvas.height);
  const rows = [...Array(canvas.height).keys()].filter((y) => data[4 * y] > 200 && data[4 * y + 3] > 200);
  return rows.map((y) => box.top + (y + 0.5) / ratio);
}"""


def number(text):
    return float(text.replace("−", "-").replace(",", "").replace(" ", ""))


def tick(text):
    """A time of day counts in hours."""
    time = re.match(r"(\d\d):(\d\d)", text)
    return int(time[1]) + int(time[2]) / 60 if time else number(text)


def pixel(page, x, y, panel=".lr-fit"):
    """Where the point (x, y) is in the window."""
    place = []
    for axis, value in (("x", x), ("y", y)):
        labels, pixels = zip(*page.locator(panel).first.evaluate(_TICKS, axis), strict=True)
        place.append(float(np.polyval(np.polyfit([*map(tick, labels)], pixels, 1), value)))
    return place


def drawn_height(page, x):
    """The window's y at which the run's line crosses the window's x."""
    return np.mean(page.locator(".lr-fit .lr-moving").evaluate(_RUN_PIXELS, x))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def rise(image, left, right):
    """How far the run's orange line climbs between two shares of the width, as a share of the height."""
    pixels = np.asarray(image.convert("RGB"), dtype=int)[image.height // 6 :]
    orange = np.abs(pixels - (0xE0, 0x5C, 0x00)).sum(axis=2) < 30
    start, end = (np.flatnonzero(orange[:, int(share * image.width)]).mean() for share in (left, right))
    return (start - end) / image.height


def equation(page):
    """The numbers of the printed equation."""
    right = page.locator(".lr-equation").inner_text().split(" = ")[1]
    return [number(term.split(" × ")[0]) for term in re.split(r" (?=[+−] )", right)]


def loss(page):
    return number(page.locator(".lr-loss .lr-figures").inner_text().split()[2])


def slider(page):
    return page.get_by_role("slider", name="Step", exact=True)


def step(page):
    return int(slider(page).input_value())


def playing(page):
    """Waits until it is seen to move."""
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    before = page.locator(".lr-equation").inner_text()
    expect(page.locator(".lr-equation")).not_to_have_text(before)


def to_the_end(page):
    page.wait_for_selector(".lr[data-scene]")
    page.get_by_role("button", name="Skip to the end").click()
    return page.locator(".lr-message")


def shows_line(page, x, y):
    """Waits until the equation is the least-squares line of these points."""
    page.wait_for_selector(".lr[data-scene]")
    eventually(lambda: equation(page), pytest.approx(np.polyfit(x, y, 1), rel=1e-4))
