"""A short tour, the same in Firefox and in WebKit, which is Safari's engine. Run by `make test-browsers`."""

from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from selenium.webdriver.common.keys import Keys

import linreg
from tests.browser import other_browsers
from tests.browser.conftest import require
from tests.browser.driver import eventually, linreg_server, new_scene, scene_id, settle
from tests.browser.looking import centre, drawn_height, equation, pixel, rise, shows_line
from tests.browser.relay import Relay

pytestmark = pytest.mark.browsers

DATA = linreg.generate(noise=0.3)
X, Y = DATA.X[:, 0], DATA.y
WATER, HEIGHT = [10, 20, 30, 40, 50], [14, 31, 38, 60, 67]
PLANTS = "water;höhe\n" + "".join(f"{x};{y}\n" for x, y in zip(WATER, HEIGHT, strict=True))


@pytest.fixture(scope="module")
def relay():
    with linreg_server() as server, closing(Relay(int(server.url.rpartition(":")[2]))) as relay:
        yield relay


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def page(request, tmp_path_factory):
    for program, path in other_browsers.programs(request.param).items():
        require(path, f"{program} is not installed")
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp(request.param)) as page:
        yield page


def plays_to_the_answer(page):
    page.shows("Pause", ".lr")
    scene_id(page)
    first = page.text(".lr-equation")
    eventually(lambda: page.text(".lr-equation") != first, True)
    page.press("Skip to the end")
    page.shows("Reached the exact answer", ".lr-message")


def test_the_run_plays_and_a_line_is_dragged_without_selecting_text(page, relay):
    page.open(relay.url)
    plays_to_the_answer(page)
    shows_line(page, X, Y)
    settle(page)
    across, down = pixel(page, 2, np.polyval(np.polyfit(X, Y, 1), 2))
    assert drawn_height(page, across) == pytest.approx(down, abs=1.5)
    assert page.locator("[data-testid=stMain]").evaluate("main => main.scrollHeight <= main.clientHeight")

    with new_scene(page):
        page.press("By hand")
    settle(page)
    for end in (lambda: centre(page.locator(".lr-equation")), lambda: pixel(page, X.max(), 3)):
        across, down = centre(page.locator("[aria-label='Right end of the line']"))
        with new_scene(page):
            page.drag((across, down), (across - 20, down - 20), end())
        settle(page)
        assert page.evaluate("() => String(getSelection())") == ""
    assert np.polyval(equation(page), [X.min(), X.max()]) == pytest.approx([0, 3], abs=0.02)


def test_an_upload_is_corrected_and_downloaded_and_outlives_back_a_reload_and_a_lost_connection(page, relay):
    page.open(f"{relay.url}/data?method=exact")
    settle(page)
    page.upload("plants.csv", PLANTS)
    page.shows("2 columns and 5 rows")
    settle(page)
    page.drag(centre(page.find_text("td", "38")))
    page.type("45" + Keys.ENTER)
    page.shows("45", ".linreg-corrected")
    corrected = [14, 31, 45, 60, 67]
    page.press("Fit")
    shows_line(page, WATER, corrected)

    for button in ("Results", "Save"):
        settle(page)
        page.press(button)
    settle(page)
    rows = pd.read_csv(page.download("Rows (.csv)", "rows.csv"), sep=None, engine="python")
    assert rows["höhe"].tolist() == corrected

    page.browser.back()
    shows_line(page, WATER, corrected)
    settle(page)
    page.browser.refresh()
    shows_line(page, WATER, corrected)
    page.shows("plants.csv", "[data-testid=stSidebar]")
    settle(page)

    relay.swallows = True
    page.press("Undo")
    assert relay.swallowed.wait(30)
    relay.cut()
    shows_line(page, WATER, HEIGHT)


def test_the_camera_saves_a_picture_and_an_exported_page_plays(page, relay):
    page.open(relay.url)
    plays_to_the_answer(page)
    settle(page)
    page.press("Save picture")
    with Image.open(page.download("This chart (.png)", "linreg-chart.png")) as picture:
        assert rise(picture, 0.15, 0.9) > 0.2
    for button in ("Results", "Save"):
        page.press(button)
        settle(page)
    page.open(page.download("Web page (.html)", "fit.html").as_uri())
    plays_to_the_answer(page)
    shows_line(page, X, Y)
