"""What a newcomer meets: the explanations, the hidden answer, and a blank plot and table."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import correct, go_to, link, new_scene, press, scene_id, settle
from tests.browser.looking import pixel, shows_line

GREEN = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((red, i) => i % 4 === 0 && red < 40 && data[i + 1] > 140 && data[i + 3] > 200);
}"""


def test_terms_explain_themselves_on_touch_and_by_hand_hides_the_answer_until_asked(visit):
    page = visit("/?utm_source=mail", has_touch=True)
    scene_id(page)
    expect(page.get_by_text("shows linear regression")).to_be_in_viewport()
    expect(page.get_by_text("Used the default")).to_have_count(0)
    page.locator(".lr-quality").tap()
    expect(page.locator(".lr-tip")).to_contain_text("share of the variation")
    with new_scene(page):
        press(page, "Try it by hand")
    drawn = page.locator(".lr-fit .lr-still")
    assert not drawn.evaluate(GREEN)
    press(page, "Show the answer")
    assert drawn.evaluate(GREEN)
    press(page, "best fit")
    assert not drawn.evaluate(GREEN)


def test_points_are_clicked_onto_a_blank_plot_and_typed_into_a_blank_table(visit):
    page = visit()
    scene_id(page)
    page.get_by_role("button", name="Use my data").click()
    settle(page)
    page.keyboard.press("Tab")
    expect(page.get_by_test_id("stPopoverBody").locator(":focus")).to_have_count(1)
    press(page, "Click or type my own points")
    page.wait_for_selector(".lr-blank .xtick")
    page.set_viewport_size({"width": 390, "height": 720})
    page.wait_for_function("document.querySelector('.lr-blank .main-svg').clientWidth < 390")
    expect(page.locator(".lr-blank .lr-moving")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.wait_for_function("document.querySelector('.lr-blank .main-svg').clientWidth > 900")
    for point in ((2, 3), (8, 6)):
        settle(page)
        page.mouse.click(*pixel(page, *point, ".lr-blank"))
    expect(page.get_by_role("button", name="Edit points")).to_have_attribute("aria-pressed", "true")
    settle(page)
    go_to(page, "Data")
    for row, point in enumerate(((1, 2), (4, 3), (6, 9)), start=1):
        for place, value in enumerate(point):
            correct(page, row, place, str(value))
    expect(page.get_by_text("of which 3 are used")).to_be_visible()
    go_to(page, "Fit")
    shows_line(page, [1, 4, 6], [2, 3, 9])
    r = np.corrcoef([1, 4, 6], [2, 3, 9])[0, 1]
    expect(page.locator(".lr-quality")).to_have_text(f"R² = {r**2:.3f} · r = {r:.3f}")


def test_the_focus_stays_in_its_place_after_a_button_that_goes(visit):
    page = visit(link("results", source="sample", sample="anscombe-3", method="exact"))
    remedy = page.get_by_role("button", name="Leave out row 3")
    remedy.focus()
    page.keyboard.press("Enter")
    expect(remedy).to_have_count(0)
    settle(page)
    assert page.evaluate("document.querySelector('[data-testid=stMain]').contains(document.activeElement)")
