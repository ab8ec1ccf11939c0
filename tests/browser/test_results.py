"""The Results page and its downloads in a real browser. `visit` fails a test on any request to another host."""

from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import linreg
from linreg.analysis.pipeline import Pipeline
from linreg.export.formats import FORMATS, ExportRequest
from linreg.recipe import Recipe
from linreg.session.lessons import LessonText
from tests.awkward import HOSTILE
from tests.browser import driver
from tests.browser.driver import enter, link, press
from tests.tables import houses, summary_of


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    driver.settle(page)


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def hostile():
    table = houses().set_axis([HOSTILE[1], HOSTILE[0], HOSTILE[2], "</script><u>price"], axis=1)
    return table.replace({"York": "<!--<script><img src=x>"})


def test_a_download_waits_to_be_fetched_while_the_server_answers_other_clicks(visit):
    page = visit(link("results", method="exact"))
    open_tab(page, "Save")
    with page.expect_download() as started:
        press(page, "Rows (.csv)")
    for name in ("Code", "Save"):
        open_tab(page, name)
    assert page.request.get(started.value.url).body() == started.value.path().read_bytes()


def test_a_downloaded_page_plays_with_no_network(visit, tmp_path):
    page = visit(driver.link("results", source="sample", sample="anscombe-3"))
    open_tab(page, "Residuals")
    expect(page.locator(".textpoint")).to_have_text(["3", "3", "3"])
    open_tab(page, "Save")
    assert len(pd.read_excel(download(page, "Workbook", tmp_path), "Rows", engine="openpyxl")) == 11

    for label, mode in (("Web page", "run"), ("Race page", "race")):
        saved = visit(download(page, label, tmp_path).as_uri(), offline=True)
        expect(saved.locator(".lr")).to_have_attribute("data-mode", mode)
        expect(saved.locator('input[type="range"][aria-label="Step"]')).not_to_have_value("0")
        expect(saved.get_by_text("Row 3 lies")).to_be_visible()
        expect(saved.locator("#figures .js-plotly-plot")).to_have_count(4)


@pytest.mark.parametrize(("scheme", "background"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(14, 17, 23)")])
def test_an_exported_page_keeps_names_as_text_in_either_theme(visit, tmp_path, scheme, background):
    path = tmp_path / "fit.html"
    path.write_bytes(FORMATS["page"].build(ExportRequest(summary_of(hostile(), method="batch"), Recipe())))
    assert path.stat().st_size < 2_500_000
    page = visit(path.as_uri(), color_scheme=scheme, viewport={"width": 390, "height": 700})
    driver.scene_id(page)
    expect(page.locator("h1")).to_contain_text("</script><u>price = ")
    expect(page.locator("img, u")).to_have_count(0)
    expect(page.locator(".lr")).to_have_css("background-color", background)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    policy = page.locator('meta[http-equiv="Content-Security-Policy"]').get_attribute("content")
    assert policy.startswith("default-src 'none';")


def test_a_notebooks_output_plays_with_no_server(visit, tmp_path):
    result = linreg.fit(hostile(), target=hostile().columns[-1])
    (path := tmp_path / "cell.html").write_text(f'<meta charset="utf-8">{result._repr_html_()}', encoding="utf-8")
    output = visit(path.as_uri(), offline=True).frame_locator("iframe")
    expect(output.locator(".lr")).to_have_attribute("data-mode", "run")
    expect(output.get_by_label("Step", exact=True)).not_to_have_value("0")


def test_names_stay_text_on_the_page_and_a_second_file_is_predicted(visit, tmp_path):
    page = visit("/results")
    page.get_by_role("tab", name="Quality").wait_for()
    driver.upload(page, "odd.csv", hostile().to_csv(index=False))
    driver.press(page, "Use all columns")
    expect(page.locator("h1")).to_contain_text(HOSTILE[2])
    open_tab(page, "Predict")
    content = hostile()[:3].to_csv(index=False).encode()
    box = page.get_by_test_id("stMain").locator("input[type=file]")
    box.set_input_files({"name": "![](x).csv", "mimeType": "text/csv", "buffer": content})
    assert len(pd.read_csv(download(page, "Predictions", tmp_path))) == 3
    expect(page.get_by_test_id("stMain").locator("img, u")).to_have_count(0)


def test_the_figure_is_saved_with_its_typed_title_and_the_table_is_copied(visit):
    page = visit(
        link("results", source="sample", sample="anscombe-1"), permissions=["clipboard-read"], color_scheme="dark"
    )
    press(page, "Title and axis names")
    enter(page, "Title", "<i>a</i> & b")
    expect(page.locator(".st-key-figure-report .gtitle")).to_have_text("<i>a</i> & b")
    page.keyboard.press("Escape")
    with page.expect_download() as saved:
        press(page, "Save as SVG")
    texts = ["".join(each.itertext()) for each in ElementTree.parse(saved.value.path()).iterfind(".//{*}text")]
    assert "<i>a</i> & b" in texts and any("R² = 0.667" in text for text in texts)
    with page.expect_download() as saved:
        press(page, "Save as PNG")
    with Image.open(saved.value.path()) as picture:
        assert picture.width > 2400 and picture.getpixel((1, 1))[:3] == (255, 255, 255)
    press(page, "Copy the table")
    copied = page.evaluate(
        "navigator.clipboard.read().then(([item]) => item.getType('text/html')).then((b) => b.text())"
    )
    assert "<table" in copied and ">0.50<" in copied and "F(1, 9) = 17.99" in copied


def test_an_exported_lesson_asks_its_question_and_waits_with_its_answer_folded(visit, tmp_path):
    typed = {name: f"<u>{name}</u><img src=x>" for name in ("title", "text", "formula", "question", "answer")}
    recipe, lesson = Recipe().change(figure_title="<u>Prices</u>"), LessonText(**typed, page="compare")
    path = tmp_path / "lesson.html"
    path.write_bytes(FORMATS["page"].build(ExportRequest(Pipeline().summary(recipe), recipe, lesson=lesson)))
    page = visit(path.as_uri(), offline=True)
    driver.scene_id(page)
    expect(page.locator(".lr")).to_have_attribute("data-mode", "race")
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("slider", name="Step")).to_have_value("0")
    folded = [typed.pop("answer"), "The exact fit", "Steps to finish", "<u>Prices</u>"]
    seen = page.locator("body").inner_text()
    assert [text for text in (*typed.values(), *folded) if text in seen] == [*typed.values()]
    page.get_by_text("Show the answer").click()
    for text in folded:
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.locator("img, u")).to_have_count(0)
    press(page, "Save picture")
    expect(page.locator(".lr-menu").get_by_role("button")).to_have_text(["This chart (.png)", "The whole frame (.png)"])
