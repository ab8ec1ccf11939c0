"""Curves, groups and the comparison of models, as they are seen."""

import re

import numpy as np
import plotly.data
import pytest
from playwright.sync_api import expect

from tests.browser.driver import choose, link, new_scene, press, scene_id, settle, upload
from tests.browser.looking import drawn_height, pixel, to_the_end


def test_a_decay_is_drawn_and_edited_in_its_own_units_and_can_be_straightened(visit):
    page = visit()
    scene_id(page)
    with new_scene(page):
        upload(page, "decay.csv", "t,n\n" + "".join(f"{t},{95.2 * np.exp(-0.0485 * t):.9f}\n" for t in range(0, 60, 4)))
    settle(page)
    with new_scene(page):
        choose(page, "n as", re.compile("^ln$"))
    to_the_end(page)
    expect(page.locator(".lr-equation")).to_have_text(re.compile(r"n = 95\.(2|19)\d*·e\^\(−0\.048\d* t\)"))
    x, y = pixel(page, 22, 95.2 * np.exp(-0.0485 * 22))
    assert drawn_height(page, x) == pytest.approx(y, abs=2)
    press(page, "Edit points")
    settle(page)
    with new_scene(page):
        page.mouse.click(*pixel(page, 40, 80))
    page.get_by_label("View", exact=True).select_option("straight")
    expect(page.locator(".lr-equation")).to_contain_text("ln(n) = ")
    settle(page)
    page.mouse.click(*pixel(page, 40, np.log(80)))
    expect(page.get_by_role("button", name="Delete")).to_be_enabled()
    with new_scene(page):
        page.keyboard.press("Delete")
    expect(page.get_by_role("button", name="Restore")).to_be_hidden()


def test_each_group_has_its_line_and_the_switch_gives_it_its_own_slope(visit):
    columns = {"target": "sepal_width", "features": ["sepal_length", "species"]}
    page = visit(link(source="sample", sample="iris", method="exact", **columns))
    lines = page.locator(".lr-equation .lr-key")
    expect(lines).to_have_count(3)
    expect(page.get_by_text("slopes differ by more than chance")).to_be_visible()
    slopes = [text.split(" = ")[1].split()[0] for text in lines.all_inner_texts()]
    assert len(set(slopes)) == 1
    with new_scene(page):
        page.get_by_text("A slope for each group").click()
    alone = plotly.data.iris().query("species == 'versicolor'")
    slope = float(lines.nth(1).inner_text().split(" = ")[1].split()[0])
    assert slope == pytest.approx(np.polyfit(alone.sepal_length, alone.sepal_width, 1)[0], rel=1e-3)


def test_results_says_whether_a_change_helped_and_goes_back_to_an_earlier_model(visit):
    page = visit(link("results", source="sample", sample="anscombe-2", method="exact"))
    page.get_by_role("button", name="degree 2").click()
    change = page.locator(".st-key-last-change")
    expect(change).to_contain_text("You added “x²”. That helped")
    settle(page)
    page.get_by_role("tab", name="Models").click()
    expect(page.locator(".st-key-models tr")).to_have_count(3)
    expect(page.locator(".st-key-figure-models .js-line")).to_have_count(4)  # two curves, and their keys
    press(page, "Go back to A")
    expect(change).to_contain_text("You removed “x²”. That did not help")
    change.get_by_role("button", name="Undo").press("Enter")  # a click this soon could count as a double one
    expect(page.locator("h1.linreg-equation")).to_contain_text("x²")
