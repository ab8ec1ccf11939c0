"""The Data page's grid stays where it is, and loses nothing that is typed."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import cell, correct, go_to, link, press, settle, upload
from tests.browser.looking import centre, pixel, shows_line

CORRECTED = re.compile("linreg-corrected")


def opened(visit, text, **options):
    page = visit(link("data", method="exact"), **options)
    upload(page, "table.csv", text)
    expect(page.get_by_role("button", name="How the file is read")).to_be_visible()
    settle(page)
    return page


def test_scroll_and_focus_survive_quick_ticks_and_typing(visit):
    points = {x: 3 * x + x % 7 for x in range(2, 61)}
    page = opened(visit, "x,y\n" + "".join(f"{x},{y}\n" for x, y in points.items()))
    page.locator(".linreg-grid").evaluate("grid => grid.scrollTop = 450")
    tick, first_cell = page.get_by_label("Use row 20").bounding_box(), cell(page, 20, 1).bounding_box()
    expect(page.get_by_text("Left out because")).to_be_hidden()
    for below, used in ((0, 58), (1, 57)):
        page.mouse.click(tick["x"] + 5, tick["y"] + 5 + below * cell(page, 20, 0).bounding_box()["height"])
        expect(page.get_by_text(f"of which {used} are used")).to_be_visible()
    cell(page, 22, 1).click()
    page.keyboard.type("101\n102\n103\n")
    expect(cell(page, 24, 1)).to_have_class(CORRECTED)
    expect(page.get_by_text("Left out because")).to_be_visible()
    assert cell(page, 20, 1).bounding_box() == first_cell
    page.keyboard.press("Control+z")
    expect(cell(page, 24, 1)).to_have_text(str(points[24]))
    go_to(page, "Results")
    expect(page.get_by_text(re.compile("2 cells"))).to_be_attached()
    go_to(page, "Fit")
    points = {x: y for x, y in (points | {22: 101, 23: 102}).items() if x not in (20, 21)}
    shows_line(page, list(points), list(points.values()))


def test_cells_sort_and_are_read_as_their_column_is_in_a_german_browser(visit):
    text = "km;Preis\n30.232;23.909,31\n9.500;28.000,00\n120.000;8.100,50\n61.000;folgt\n"
    page = opened(visit, text, locale="de-DE", has_touch=True, permissions=["clipboard-read", "clipboard-write"])
    order = page.locator(".linreg-grid tbody th")
    expect(page.get_by_text("Could not read")).to_be_visible()
    press(page, "km")
    expect(order).to_have_text(["3", "2", "5", "4"])
    correct(page, 3, 0, "200.000")
    cell(page, 5, 1).click()
    correct(page, 5, 1, "1.800,50")
    expect(page.get_by_text("Could not read")).to_have_count(0)
    expect(order).to_have_text(["3", "2", "5", "4"])
    correct(page, 4, 1, "viel")
    expect(page.get_by_role("alert")).to_contain_text("viel")
    expect(cell(page, 4, 1)).to_have_text("8.100,50")
    for place in (1, 0, 0):
        cell(page, 2, place).tap()
    expect(page.get_by_label("Row 2, km")).to_have_value("30.232")
    page.keyboard.press("Escape")
    page.evaluate("navigator.clipboard.writeText('45.000\\t11,5\\r\\n50.000\\t12\\r\\n')")
    cell(page, 3, 0).click()
    page.keyboard.press("Control+v")
    expect(cell(page, 2, 1)).to_have_text("12")
    go_to(page, "Fit")
    shows_line(page, [50_000, 45_000, 120_000, 61_000], [12, 11.5, 8100.5, 1800.5])


def test_a_plot_below_the_fold_shows_a_correction_once_it_is_scrolled_to(visit):
    page = opened(visit, "a,b,c,d,e,f,g,y\n3,1,4,1,5,9,20,2\n2,7,1,8,2,8,50,3\n1,4,1,4,2,1,30,7\n5,7,7,2,1,5,90,9\n")
    plot = ".lr-figure:has(.xtitle:text-is('g'))"
    expect(page.locator(plot)).not_to_be_in_viewport()
    correct(page, 2, 6, "70")
    settle(page)
    page.locator(plot).scroll_into_view_if_needed()
    settle(page)
    drawn = sorted(centre(point) for point in page.locator(plot).locator(".points .point").all())
    wanted = [pixel(page, x, y, plot) for x, y in ((30, 7), (50, 3), (70, 2), (90, 9))]
    assert np.array(drawn) == pytest.approx(np.array(wanted), abs=2)
