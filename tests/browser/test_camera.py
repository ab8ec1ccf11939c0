from urllib.parse import urlencode

import pytest
from PIL import Image
from playwright.sync_api import expect

from linreg.session.lessons import built_in
from linreg.session.links import to_link
from tests.browser.driver import link, press, scene_id, settle
from tests.browser.looking import rise, slider

# Records what is written on any canvas.
WRITTEN = """() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.written = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    written.push(text);
    fillText.call(this, text, ...place);
  };
}"""


def saved(page, label):
    press(page, "Save picture")
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return Image.open(download.value.path())


def test_the_camera_saves_a_chart_a_frame_and_a_gif_and_leaves_the_player_as_it_was(visit):
    page = visit(link(rows=20), reduced_motion="reduce")
    scene_id(page)
    slider(page).fill("20")
    expect(page.locator(".lr-message")).to_contain_text("Step 20")
    before, end = page.locator(".lr").inner_text(), slider(page).get_attribute("max")
    page.evaluate(WRITTEN)
    assert rise(saved(page, "This chart"), 0.15, 0.9) > 0.2
    assert rise(saved(page, "The whole frame"), 0.15, 0.5) > 0.2
    assert {text for text in page.evaluate("written.splice(0)") if " of " in text} == {f"step 20 of {end}"}

    gif = saved(page, "The animation")
    assert (gif.format, gif.size) == ("GIF", (1280, 720)) and gif.n_frames > 30
    assert rise(gif, 0.15, 0.5) == pytest.approx(0, abs=0.002)
    gif.seek(gif.n_frames - 1)
    assert rise(gif, 0.15, 0.5) > 0.2 and gif.info["duration"] >= 2000
    assert {"y = 0 × x", f"step 0 of {end}", f"step {end} of {end}"} <= set(page.evaluate("written"))
    settle(page)
    assert page.locator(".lr").inner_text() == before


def test_a_lessons_sweep_makes_a_whole_gif_and_the_player_still_keeps_its_answer(visit):
    lesson = next(each for each in built_in() if each.words.page == "tune")
    page = visit(f"/tune?{urlencode(to_link(lesson.recipe))}")
    scene_id(page)
    settle(page)
    before = page.locator(".lr").inner_text()
    assert "Go to best" not in before
    page.evaluate(WRITTEN)
    assert saved(page, "The animation").n_frames > 5
    assert {"degree 1", "degree 5", "best"} <= set(page.evaluate("written"))
    assert page.locator(".lr").inner_text() == before
