import re

import numpy as np
import pytest
from playwright.sync_api import expect

import linreg
from tests.browser.driver import enter, go_to, link, new_scene, press, scene_id, settle, upload
from tests.browser.looking import drawn_height, equation, loss, pixel, playing, slider, step, to_the_end

DATA = linreg.generate(noise=0.3)
X, Y = DATA.X[:, 0], DATA.y
STILL = {"reduced_motion": "reduce"}


def test_the_home_page_plays_by_itself_and_fits_a_projector(visit):
    page = visit()
    playing(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    expect(page.locator(".lr-message")).to_contain_text("Reached the exact answer")
    assert equation(page) == pytest.approx(np.polyfit(X, Y, 1), abs=1e-5)


def test_an_upload_moves_and_its_line_is_at_the_right_pixels_after_zoom_and_resize(visit):
    page, x, y = visit(), [10, 20, 30, 40, 50], [14, 31, 38, 60, 67]
    with new_scene(page):
        upload(page, "plants.csv", "water;height\n" + "".join(f"{a};{b}\n" for a, b in zip(x, y, strict=True)))
    playing(page)
    to_the_end(page)

    def check():
        for at in (27, 34):
            across, down = pixel(page, at, np.polyval(np.polyfit(x, y, 1), at))
            assert drawn_height(page, across) == pytest.approx(down, abs=1.5)

    check()
    page.mouse.move(*pixel(page, 30, 38))
    expect(page.locator(".lr-fit .hovertext")).to_contain_text("row 4")
    page.mouse.move(*pixel(page, 22, 56))
    page.mouse.down()
    page.mouse.move(*pixel(page, 38, 28), steps=5)
    page.mouse.up()
    expect(page.locator(".lr-fit .xtick text").first).to_have_text(re.compile("^2[2-5]$"))
    check()
    page.set_viewport_size({"width": 1000, "height": 900})
    page.wait_for_function("document.querySelector('.lr-fit .main-svg').clientHeight > 500")
    settle(page)
    check()


def test_a_student_can_check_a_textbook_run_to_seven_digits(visit):
    theta, rows = np.zeros(2), np.column_stack([X, np.ones(100)])
    for _ in range(1500):
        theta -= 0.01 * rows.T @ (rows @ theta - Y) / 100
    page = visit()
    with new_scene(page):
        page.get_by_text("Standardise", exact=True).click()
    for label, text in (("Learning rate", "0.01"), ("Steps", "1500")):
        with new_scene(page):
            enter(page, label, text)
    to_the_end(page)
    assert equation(page) == pytest.approx(theta, abs=6e-8)
    assert loss(page) == pytest.approx(np.mean((rows @ theta - Y) ** 2) / 2, rel=1e-6)


def test_buttons_keys_slider_and_typed_step_all_move_the_same_run(visit):
    page, history = visit(**STILL), linreg.descend(X, Y).history
    scene_id(page)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    ticks = page.locator(".lr-fit .ytick").all_text_contents()
    moves = [
        (lambda: None, 0),
        (lambda: page.keyboard.press("ArrowRight"), 1),
        (lambda: press(page, "Forward one"), 2),
        (lambda: slider(page).fill("40"), 40),
        (lambda: page.keyboard.press("ArrowLeft"), 39),
        (lambda: enter(page, "Go to", 7), 7),
        (lambda: press(page, "Back one"), 6),
        (lambda: press(page, "Restart"), 0),
    ]
    for move, expected in moves:
        move()
        assert step(page) == expected
        assert equation(page) == pytest.approx([history.coef[expected, 0], history.intercept[expected]], rel=1e-6)
    page.keyboard.press("Space")
    playing(page)
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.locator(".lr-fit .ytick").all_text_contents() == ticks


def test_while_paused_a_new_setting_waits_at_step_0_over_the_last_curve(visit):
    page = visit()
    playing(page)
    press(page, "Pause")
    inked = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height / 2).data
        .filter((value, i) => i % 4 === 3 && value).length"""
    press(page, "Restart")
    assert page.locator(".lr-loss .lr-still").evaluate(inked) == 0
    with new_scene(page):
        press(page, "Stochastic")
    expect(page.locator(".lr-message")).to_contain_text(
        f"Step 0 → 1 uses row {np.random.PCG64(0).random_raw() % 100 + 1},"
    )
    assert step(page) == 0 and page.locator(".lr-loss .lr-still").evaluate(inked) > 20
    page.keyboard.press("Space")  # with the focus still on the button that was clicked
    playing(page)


def test_a_diverging_run_is_explained_only_at_its_end_and_its_button_mends_it(visit):
    page = visit(link(rate=1e9), **STILL)
    scene_id(page)
    expect(page.locator(".lr-message")).not_to_contain_text("Diverged")
    expect(to_the_end(page)).to_contain_text("above this data's limit of 2")
    assert not re.search("NaN|Infinity", page.locator(".lr").inner_text())
    with new_scene(page):
        press(page, "Use rate 0.1")
    playing(page)  # although it was paused
    expect(to_the_end(page)).to_contain_text("Reached the exact answer")


def test_a_copied_link_gives_the_same_run_on_any_page_and_survives_a_reload(visit):
    page = visit(link(method="minibatch", seed=4))
    with new_scene(page):
        enter(page, "Steps", 30)
    to_the_end(page)
    ended = equation(page)
    press(page, "Log scale")
    expect(page).to_have_url(re.compile("log_loss=true"))
    go_to(page, "Lessons")
    expect(page).to_have_url(re.compile("/lessons.*steps=30"))
    page.reload()
    expect(page.get_by_role("button", name="Open this lesson")).to_be_visible()
    go_to(page, "Fit")
    to_the_end(page)
    assert equation(page) == ended
    expect(page.get_by_role("button", name="Log scale")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(page.get_by_role("button", name="Open this lesson")).to_be_visible()


def test_snapshots_show_the_worked_losses_and_can_be_edited(visit):
    page = visit(**STILL)
    with new_scene(page):
        press(page, "Sample")
    page.get_by_label("View", exact=True).select_option("snapshots")
    losses = ["0.9912", "0.1201", "0.000556", "0.0005117", "0.000146", "6.455e-5"]
    expect(page.locator(".lr-snapshots .lr-figures")).to_have_text([f"loss {each}" for each in losses])
    enter(page, "Snapshot 1", 100)
    expect(page.locator(".lr-snapshots .lr-figures").first).to_have_text("loss 0.0005117")
    expect(page).to_have_url(re.compile("snapshots=%5B100"))


@pytest.mark.parametrize(
    ("settings", "panel"), [({"landscape": "bowl"}, "map"), ({"panel": "plane", "weights": [1, 2]}, "fit")]
)
def test_a_solid_view_follows_the_run_and_turns(visit, settings, panel):
    page = visit(link(**settings), **STILL)
    scene_id(page)
    canvas, pictures = page.locator(f".lr-{panel} .lr-moving"), set()
    for act in (lambda: None, lambda: slider(page).fill("9"), lambda: canvas.press("ArrowLeft")):
        act()
        pictures.add(canvas.evaluate("canvas => canvas.toDataURL()"))
    assert len(pictures) == 3 and step(page) == 9


def test_full_screen_has_larger_type(visit):
    page = visit()
    to_the_end(page)
    press(page, "Full screen")
    page.wait_for_function("parseFloat(getComputedStyle(document.querySelector('.lr-fit .xtick text')).fontSize) > 17")
    assert page.locator(".lr").bounding_box()["width"] > 1200
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    for chart in ("loss", "map"):
        plot, title = (page.locator(f".lr-{chart} {part}").bounding_box() for part in (".lr-plot", ".ytitle"))
        assert plot["height"] > 250 and title["y"] >= plot["y"]


def test_a_race_plays_at_once_and_counts_steps_or_rows(visit):
    page = visit(link("compare"))
    playing(page)
    expect(page.locator(".lr-equation .lr-key")).to_have_count(3)
    with new_scene(page):
        press(page, "Learning rates")
    expect(page.locator(".linreg-table td:nth-child(2)")).to_have_text(
        ["unfinished", "converged", "diverged", "exact", ""]
    )
    press(page, "Pause")
    expect(page.locator(".lr-message")).not_to_contain_text("won")
    expect(to_the_end(page)).to_contain_text("Rate 0.1 won")
    expect(page.locator(".lr-message")).to_be_in_viewport(ratio=1)
    with new_scene(page):
        press(page, "Use rate 0.1")
    playing(page)
    with new_scene(page):
        press(page, "Rows processed")
    expect(page.get_by_role("slider", name="Rows processed")).to_have_attribute("max", "20000")
    press(page, "With new seeds")
    expect(page.locator(".lr-figure.js-plotly-plot")).to_have_count(2)
