import re

import numpy as np
import pytest
from playwright.sync_api import expect

import linreg
from tests.browser.driver import go_to, link, new_scene, press, scene_id, settle, upload
from tests.browser.looking import centre, equation, loss, pixel, playing, step, to_the_end

DATA = linreg.generate(noise=0.3)
X, Y = DATA.X[:, 0], DATA.y
POINTS = {1: 2, 2: 5, 3: 5, 4: 9, 6: 10}
TABLE = "x,y\n" + "".join(f"{x},{y}\n" for x, y in POINTS.items())
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def drag(page, start, end, lift=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    if lift:
        page.mouse.up()


def swipe(page, start, end):
    screen = page.context.new_cdp_session(page)
    for kind, (x, y) in [("touchStart", start), *(("touchMove", at) for at in np.linspace(start, end, 5).tolist())]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def fits(page, points, tolerance=0.03):
    assert equation(page) == pytest.approx(np.polyfit(list(points), list(points.values()), 1), abs=tolerance)


def editing(visit):
    page = visit(link(method="exact"))
    with new_scene(page):
        upload(page, "points.csv", TABLE)
    settle(page)
    press(page, "Edit points")
    settle(page)
    return page


def test_a_line_is_dragged_with_its_loss_live_and_descent_carries_on_from_it(visit):
    page = visit()
    playing(page)
    press(page, "Pause")
    with new_scene(page):
        press(page, "By hand")
    settle(page)
    drag(page, centre(page.get_by_label("Right end of the line")), pixel(page, X.max(), 3), lift=False)
    line = equation(page)
    assert np.polyval(line, [X.min(), X.max()]) == pytest.approx([0, 3], abs=0.02)
    assert loss(page) == pytest.approx(np.mean((np.polyval(line, X) - Y) ** 2) / 2, rel=2e-3)
    with new_scene(page):
        page.mouse.up()
    with new_scene(page):
        page.get_by_role("slider", name="Intercept").fill("1")
    with new_scene(page):
        page.get_by_label("Left end of the line").press("ArrowUp")
    mine, least = equation(page), np.mean((np.polyval(np.polyfit(X, Y, 1), X) - Y) ** 2) / 2
    assert 1.01 < mine[1] < 1.1
    expect(page.locator(".lr-gap")).to_contain_text(f"{loss(page) - least:.3g} above it")
    with new_scene(page):
        press(page, "Let descent carry on")
    playing(page)
    press(page, "Pause")
    press(page, "Restart")
    assert equation(page) == mine


def test_undo_takes_back_a_drag_of_the_line_even_before_the_server_has_drawn_it(visit):
    page = visit(link(method="hand", start=[0.2], start_intercept=1))
    settle(page)
    handle = page.get_by_label("Right end of the line")
    home = centre(handle)
    for wait in (settle, lambda _: None):
        drag(page, home, pixel(page, X.max(), 3))
        wait(page)
        assert np.polyval(equation(page), X.max()) == pytest.approx(3, abs=0.02)
        page.keyboard.press("Control+z")
        settle(page)
        assert equation(page) == [0.2, 1] and centre(handle) == pytest.approx(home, abs=1)
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_click_on_the_landscape_starts_there_and_a_folded_control_does_not_undo_it(visit):
    page = visit(reduced_motion="reduce")
    scene_id(page)
    press(page, "More")
    expect(page.get_by_role("textbox", name="Start slope")).to_be_visible()
    page.keyboard.press("Escape")
    settle(page)
    with new_scene(page):
        page.mouse.click(*pixel(page, 1.5, 1, ".lr-map"))
    page.get_by_role("button", name="Forward one").click()
    expect(page.locator(".lr-message")).to_contain_text("Step 1 → 2")
    press(page, "Restart")
    slope, intercept = equation(page)
    assert (slope, slope * X.mean() + intercept) == pytest.approx((1.5, 1), abs=0.05)


def test_points_are_added_dragged_deleted_undone_and_restored(visit):
    page = editing(visit)
    with new_scene(page):
        page.mouse.click(*pixel(page, 5, 3))
    fits(page, POINTS | {5: 3})
    with new_scene(page):
        drag(page, pixel(page, 2, 5), pixel(page, 2, 8))
    fits(page, POINTS | {5: 3, 2: 8})
    with new_scene(page):
        drag(page, pixel(page, 6, 10), (900, 100))
    fits(page, {1: 2, 2: 8, 3: 5, 4: 9, 5: 3})
    with new_scene(page):
        press(page, "Undo")
    fits(page, POINTS | {5: 3, 2: 8})
    with new_scene(page):
        press(page, "Restore")
    fits(page, POINTS, 1e-6)


def test_quick_clicks_lose_no_point(visit):
    page, added = editing(visit), {1.5: 9, 2.5: 8, 3.5: 3, 4.5: 4, 5.5: 3}
    for place in [pixel(page, x, y) for x, y in added.items()]:
        page.mouse.click(*place)
    page.wait_for_function("document.querySelector('.lr-fit .js-plotly-plot').data[0].x.length === 10")
    fits(page, POINTS | added)


def test_a_right_click_adds_no_point_and_a_double_click_only_one(visit):
    page = editing(visit)
    right, double, single = pixel(page, 1.5, 9), pixel(page, 5, 3), pixel(page, 3.5, 4)
    page.mouse.click(*right, button="right")
    page.mouse.dblclick(*double)
    page.mouse.click(*single)
    page.wait_for_function("document.querySelector('.lr-fit .js-plotly-plot').data[0].x.length >= 7")
    settle(page)
    fits(page, POINTS | {5: 3, 3.5: 4})


def test_editing_keeps_the_zoom_the_written_step_and_the_verdict(visit):
    page = visit(link(method="sgd"), reduced_motion="reduce")
    scene_id(page)

    def ticks():
        settle(page)
        return sorted(page.locator(".lr-fit .xtick text").all_text_contents())

    whole = ticks()
    drag(page, pixel(page, 1, 3), pixel(page, 3, 1))
    assert (zoomed := ticks()) != whole
    press(page, "Edit points")
    settle(page)
    with new_scene(page):
        page.mouse.click(*pixel(page, 1.2, 2.8))
    assert ticks() == zoomed
    expect(page.locator(".lr-message")).to_contain_text(re.compile(r"Step 0 → 1 uses row \d+, where x = "))
    expect(to_the_end(page)).to_contain_text("Settled")
    press(page, "Edit points")
    page.locator(".lr-fit .lr-plot").hover()
    page.locator('.lr-fit [data-title="Reset axes"]').click()
    assert ticks() == whole


def test_times_are_drawn_and_dragged_as_written_in_a_far_time_zone(visit):
    page, hours = visit(link(method="exact")), {hour: hour % 4 + hour for hour in range(8, 18)}
    with new_scene(page):
        upload(page, "day.csv", "time,y\n" + "".join(f"2024-03-05 {h:02}:00,{y}\n" for h, y in hours.items()))
    settle(page)
    page.mouse.move(*pixel(page, 8, 8))
    expect(page.locator(".lr-fit .hovertext")).to_contain_text(re.compile("row 2.*08:00"))
    press(page, "Edit points")
    settle(page)
    with new_scene(page):
        drag(page, pixel(page, 17, 18), pixel(page, 15.5, 10))
    del hours[17]
    hours[15.5] = 10
    assert equation(page)[0] / 24 == pytest.approx(np.polyfit(list(hours), list(hours.values()), 1)[0], abs=0.02)

    def check(chart):
        first = page.locator(chart).first.locator(".points .point").first
        expect(first).to_be_attached()
        assert centre(first)[0] == pytest.approx(pixel(page, 8, 8, chart)[0], abs=2)

    go_to(page, "Data")
    check(".lr-figure")
    go_to(page, "Results")
    page.get_by_role("tab", name="Predict").click()
    check(".lr-figure:has-text('The fit and its bands')")


def test_points_are_edited_by_keyboard(visit):
    page = editing(visit)
    page.keyboard.press("n")
    with new_scene(page):
        page.keyboard.press("Delete")
    fits(page, {2: 5, 3: 5, 4: 9, 6: 10}, 1e-6)
    before = equation(page)
    page.keyboard.press("n")
    with new_scene(page):
        page.keyboard.press("ArrowUp")
    assert equation(page)[0] < before[0] - 0.01


def test_a_finger_drags_the_line_and_adds_a_point_on_a_phone(visit):
    page = visit(link(method="hand", rows=5), **PHONE)
    scene_id(page)
    settle(page)
    data = linreg.generate(rows=5, noise=0.3)
    x, y = data.X[:, 0], data.y
    assert page.locator(".lr-gap").evaluate("words => words.scrollHeight <= words.clientHeight + 2")
    with new_scene(page):
        swipe(page, centre(page.get_by_label("Left end of the line")), pixel(page, x.min(), 1.5))
    assert np.polyval(equation(page), x.min()) == pytest.approx(1.5, abs=0.03)
    with new_scene(page):
        page.get_by_role("radio", name="Closed form").tap()
    page.get_by_role("button", name="Edit points").tap()
    settle(page)
    with new_scene(page):
        page.touchscreen.tap(*pixel(page, 1, 2.5))
    fits(page, dict(zip(x, y, strict=True)) | {1: 2.5})


@pytest.mark.parametrize("name", ["", "data", "compare", "tune", "results", "lessons"])
def test_no_page_is_wider_than_a_phone(visit, name):
    page = visit(link(name), **PHONE)
    page.locator(".lr[data-scene], .js-plotly-plot, .katex, .linreg-table").first.wait_for()
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


def test_a_lesson_opens_paused_with_its_question_and_a_saved_one_opens_for_someone_else(visit):
    page = visit(link("lessons"))
    page.get_by_text("A flat loss is not").click()
    expect(page.get_by_text("Is the line right by step 100?")).to_be_visible()
    press(page, "Open this lesson")
    expect(page.locator(".lr-message")).to_contain_text("Step 0 → 1")
    expect(page.get_by_text("Is the line right by step 100?")).to_be_in_viewport()
    with new_scene(page):
        upload(page, "points.csv", TABLE)
    playing(page)
    go_to(page, "Lessons")
    page.get_by_text("Save your own data").click()
    page.get_by_role("textbox", name="Text", exact=True).fill("![](http://127.0.0.1:9/a.png) <img src=//127.0.0.1:9/b>")
    page.get_by_role("textbox", name="Question").fill("Where will it **end**?")
    with page.expect_download() as saved:
        press(page, "Save as lesson")

    student = visit(link("data"))
    upload(student, "lesson.toml", saved.value.path().read_bytes())
    expect(student.get_by_text("Where will it **end**?")).to_be_visible()
    expect(student.locator(".lr-message")).to_contain_text("Step 0 → 1")
    assert step(student) == 0 and not re.search("points|cells", student.url)
    to_the_end(student)
    fits(student, POINTS, 1e-4)
    press(student, "Lesson")
    expect(student.get_by_text("![](http://127.0.0.1:9/a.png)")).to_be_visible()


def test_weights_typed_straight_after_the_number_of_features_are_kept(visit):
    page = visit(link(method="exact", noise=0))
    scene_id(page)
    page.get_by_role("button", name="True line, outliers").click()
    page.get_by_role("textbox", name="Features").fill("3")
    weights = page.get_by_role("textbox", name="True weights")
    with new_scene(page):
        weights.fill("1, ")
    page.keyboard.type("2, 3")
    with new_scene(page):
        page.keyboard.press("Enter")
    assert equation(page) == [1, 2, 3, 0.8]


def test_the_arrow_keys_move_the_start_on_the_landscape(visit):
    page = visit(reduced_motion="reduce")
    with new_scene(page):
        page.locator(".lr-map .lr-moving").press("ArrowUp")
    slope, intercept = equation(page)
    assert slope == pytest.approx(0, abs=1e-3) and 0.1 < intercept < 0.5


def test_the_click_after_choosing_a_long_name_is_not_lost(visit):
    page, names = visit(), [f"a rather long name for a column {letter}" for letter in "abcd"]
    rows = np.random.default_rng(0).normal(size=(9, 4))
    with new_scene(page):
        upload(page, "long.csv", "\n".join(",".join(map(str, row)) for row in [names, *rows]))
    page.get_by_role("combobox", name="Features").click()
    with new_scene(page):
        page.get_by_role("option").last.click()
    page.keyboard.press("Escape")
    with new_scene(page):
        press(page, "Use all columns")
    assert len(equation(page)) == 4
