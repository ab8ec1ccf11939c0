"""Every change is one step that can be taken back, and none lingers unseen."""

import io
import re
import tomllib

import xlsxwriter
from playwright.sync_api import expect

from linreg.session.lessons import built_in
from tests.browser.driver import (
    cell,
    choose,
    correct,
    enter,
    go_to,
    link,
    new_scene,
    overrule,
    press,
    scene_id,
    settle,
    upload,
)
from tests.browser.looking import pixel, shows_line

PRICES = "x\ty\n1\t1.200\n2\t2.400\n3\t3.100\n"


def box(page, name):
    return page.get_by_role("textbox", name=name).first


def test_the_keys_take_back_settings_on_any_page_and_spare_half_typed_text(visit):
    page = visit()
    for label, text in (("Rows", "30"), ("Learning rate", "0.5"), ("Steps", "7")):
        with new_scene(page):
            enter(page, label, text)
    page.keyboard.type("9")
    page.keyboard.press("Control+z")
    expect(box(page, "Steps")).to_have_value("7")
    page.keyboard.press("Enter")
    page.keyboard.press("Control+z")
    expect(page).to_have_url(re.compile(r"rows=30&rate=0\.5$"))
    expect(box(page, "Steps")).to_be_focused()
    go_to(page, "Lessons")
    settle(page)
    for _ in range(2):
        page.keyboard.press("Control+z")
    expect(box(page, "Rows")).to_have_value("100")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    for keys in ("Control+y", "Control+Shift+z"):
        page.keyboard.press(keys)
    expect(page).to_have_url(re.compile(r"rows=30&rate=0\.5$"))
    page.get_by_role("button", name="Undo").dblclick()
    expect(box(page, "Rows")).to_have_value("100")


def test_close_back_and_undo_each_return_the_run_that_a_lesson_replaced(visit):
    page = visit(link(rows=7, rate=0.3))
    for leave in (lambda: press(page, "Close"), page.go_back, lambda: press(page, "Undo")):
        scene_id(page)
        go_to(page, "Lessons")
        settle(page)
        press(page, "Open this lesson")
        expect(page.get_by_role("button", name="Close", exact=True)).to_be_visible()
        settle(page)
        leave()
        expect(box(page, "Rows")).to_have_value("7")
        expect(page).to_have_url(re.compile(r"rows=7&rate=0\.3$"))
        go_to(page, "Fit")


def test_a_file_with_no_fit_has_undo_beside_it_and_a_file_dropped_again_has_its_work_back(visit):
    page = visit(link("data", method="exact"))
    upload(page, "prices.csv", PRICES)
    overrule(page, "Decimal mark", re.compile("^comma$"))
    go_to(page, "Fit")
    refusal = page.locator(".st-key-refusal-refusal")
    for come_back in (refusal.get_by_role("button", name="Undo").click, lambda: upload(page, "prices.csv", PRICES)):
        shows_line(page, [1, 2, 3], [1200, 2400, 3100])
        settle(page)
        upload(page, "one.csv", "x,y\n1,2\n")
        expect(refusal).to_contain_text("only one")
        settle(page)
        come_back()
    shows_line(page, [1, 2, 3], [1200, 2400, 3100])


def test_a_new_paste_does_not_inherit_the_last_ones_decimal_mark(visit):
    def paste(text):
        press(page, "Paste cells")
        box(page, "Cells copied").fill(text)
        press(page, "Use these cells")
        expect(cell(page, 4, 1)).to_have_text(text.split()[-1])
        page.keyboard.press("Escape")

    page = visit(link("data", method="exact"))
    paste(PRICES)
    overrule(page, "Decimal mark", re.compile("^comma$"))
    paste(PRICES.replace("3.100", "3.900"))
    go_to(page, "Fit")
    shows_line(page, [1, 2, 3], [1.2, 2.4, 3.9])


def test_a_sheet_keeps_its_corrections_and_one_with_only_a_note_keeps_the_menu(visit):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        sheet = book.add_worksheet("first")
        for number, row in enumerate([("x", "y"), (1, 2), (2, 5), (3, 5)]):
            sheet.write_row(number, 0, row)
        book.add_worksheet("about").write(0, 0, "Collected in May")
    page = visit(link("data"))
    upload(page, "book.xlsx", stream.getvalue())
    expect(page.get_by_text("2 columns and 3 rows")).to_be_visible()
    correct(page, 2, 1, "3")
    expect(cell(page, 2, 1)).to_have_class(re.compile("corrected"))
    choose(page, "Sheet", "about")
    expect(page.get_by_role("alert").first).to_be_visible()
    settle(page)
    choose(page, "Sheet", re.compile("^“first”$"))
    expect(cell(page, 2, 1)).to_have_text("3")


def test_deleting_the_point_that_made_a_fit_possible_can_be_undone(visit):
    page = visit(link(source="sample", sample="anscombe-4", method="exact"))
    scene_id(page)
    press(page, "Edit points")
    settle(page)
    page.mouse.click(*pixel(page, 19, 12.5))
    page.keyboard.press("Delete")
    page.locator(".st-key-refusal-refusal").get_by_role("button", name="Undo").click()
    expect(page.locator(".lr-equation")).to_contain_text("0.4999")


def test_one_subtotal_is_ticked_in_alone_and_undo_takes_it_out(visit):
    page = visit(link("data"))
    upload(
        page,
        "a.csv",
        "shop,x,y\nA,1,3\nB,2,5\nC,4,6\nSubtotal,7,14\nD,4,9\nE,5,12\nF,7,13\nSubtotal,16,34\nTotal,23,48\n",
    )
    expect(page.get_by_text("of which 6 are used")).to_be_visible()
    page.get_by_label("Use row 5").check()
    expect(page.get_by_text("of which 7 are used")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_text("of which 6 are used")).to_be_visible()


def test_a_double_click_applies_one_remedy(visit):
    page = visit(link("data"))
    upload(page, "a.csv", "x,y\n-999,3\n2,-999\n" + "".join(f"{x},{x * x % 11}\n" for x in range(30)))
    remedies = page.get_by_role("button", name="Take -999")
    expect(remedies).to_have_count(2)
    settle(page)
    for count in (1, 2):
        remedies.first.hover()
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(remedies).to_have_count(1)
    press(page, "Undo")
    expect(remedies).to_have_count(2)


def test_what_a_change_leaves_behind_is_kept_in_view_or_cleared_with_a_word(visit):
    page = visit(link(weights=[1, 1], start=[3, 0], method="sgd", decay=5, cells=[(2, "y", 99)]))
    with new_scene(page):
        enter(page, "Rows", 50)
    expect(page.get_by_text("edits to the old points were cleared")).to_be_visible()
    expect(page.get_by_role("button", name="Decay τ = 5")).to_be_visible()
    press(page, "Batch")
    expect(page.get_by_text("needs no decay, so that was turned off")).to_be_visible()
    page.get_by_role("button", name="Start 3 and 0").click()
    expect(page).to_have_url(re.compile(r"rows=50&weights=[^&]*$"))


def test_a_typed_value_to_predict_for_stays_when_a_row_is_left_out(visit):
    page = visit(link("results", source="sample", sample="anscombe-3"))
    page.get_by_role("tab", name="Predict").click()
    page.get_by_role("textbox", name="x", exact=True).fill("12")
    page.keyboard.press("Enter")
    expect(page.locator(".linreg-answer")).to_contain_text("y = 8.99")
    press(page, "Leave out row 3")
    expect(page.locator(".linreg-answer")).to_contain_text("y = 8.15")
    expect(page.get_by_role("textbox", name="x", exact=True)).to_have_value("12")


def test_the_saved_lesson_is_what_the_form_shows_at_the_click(visit):
    def open_form():
        go_to(page, "Lessons")
        page.get_by_text("Save your own data").click()
        expect(page.get_by_role("button", name="Save as lesson")).to_be_visible()
        settle(page)

    page = visit(link(lesson=4))
    scene_id(page)
    open_form()
    expect(box(page, "Title")).to_have_value(built_in()[3].words.title)
    for question in ("First?", "Which:\n- this\n- that"):
        box(page, "Question").fill(question)
        with page.expect_download() as saved:
            press(page, "Save as lesson")
        assert tomllib.loads(saved.value.path().read_text())["question"] == question
    go_to(page, "Fit")
    scene_id(page)
    press(page, "File")
    expect(page.get_by_text("Drop a spreadsheet")).to_be_visible()
    open_form()
    expect(box(page, "Question")).to_have_value(question)
    press(page, "Save as lesson")
    expect(page.get_by_text("The lesson was not saved")).to_be_in_viewport()
    upload(page, "lesson.toml", saved.value.path().read_bytes())
    expect(page.locator(".st-key-asked")).to_contain_text("that")
    assert question in page.locator(".st-key-asked").inner_text()
