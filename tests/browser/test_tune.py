import numpy as np
import pytest
from playwright.sync_api import expect

import linreg
from tests.browser.driver import link, new_scene, press, scene_id, settle
from tests.browser.looking import drawn_height, pixel


def test_a_sweep_plays_and_its_button_takes_the_value_under_the_slider_in_one_step(visit):
    page = visit(link("tune", tune="degree", rows=30, curvature=0.4))
    slider = page.get_by_role("slider", name="Degree")
    expect(slider).not_to_have_value("1")
    settle(page)
    data = linreg.generate(rows=30, curvature=0.4, noise=0.3)
    for degree in (1, 2):
        slider.fill(str(degree))
        x, y = pixel(page, 2.0, np.polyval(np.polyfit(data.X[:, 0], data.y, degree), 2.0))
        assert drawn_height(page, x) == pytest.approx(y, abs=2)
    with new_scene(page):
        press(page, "Use degree 2")
    expect(page.get_by_role("button", name="Using degree 2")).to_be_disabled()
    assert "degree=2" in page.url
    with new_scene(page):
        press(page, "Undo")
    expect(page.get_by_role("button", name="Use degree 2")).to_be_enabled()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()

    for title in ("Learning rate", "Lasso λ", "Rows", "New noise"):
        with new_scene(page):
            press(page, title)
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
        page.get_by_role("slider", name=title).press("End")
        expect(page.locator(".lr-message")).to_be_in_viewport(ratio=1)


def test_a_sweep_is_saved_as_a_page_that_plays_with_no_server(visit, tmp_path):
    page = visit(link("tune", weights=[2, 1, 0]))
    with page.expect_download() as download:
        page.get_by_role("button", name="Sweep page").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    page = visit(path.as_uri(), offline=True)
    scene_id(page)
    press(page, "Go to best")
    expect(page.locator(".lr-map header")).to_contain_text("“x2” joins")
    expect(page.get_by_role("button", name="Use")).to_have_count(0)
