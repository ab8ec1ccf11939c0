import io

import pytest
import xlsxwriter

from linreg import data
from linreg.analysis import File
from linreg.analysis.sources import PASTED
from linreg.notes import Refusal
from linreg.recipe import Edits, Method, Model, Recipe
from linreg.session import files, points
from linreg.session.lessons import built_in
from linreg.session.links import to_link
from linreg.session.session import Session

HOUSES = File("houses.csv", b"id,area,rooms,price\n1,50,2,110\n2,60,1,130\n3,80,4,175\n4,95,3,200\n5,120,2,255\n")
PLANTS = File("plants.csv", b"water,height\n1,3\n2,5\n3,6\n4,9\n")


def opened(file=HOUSES, **changes):
    session = Session()
    session.open_file(file)
    session.change(**changes)
    return session


def test_an_upload_fits_with_no_further_choice():
    model = opened().analysis().model
    assert (model.target, model.features) == ("price", ("area",))


def test_all_columns_are_one_click_more_and_leave_out_the_identifier():
    session = opened()
    session.use_all_columns()
    assert session.analysis().design.names == ("area", "rooms")


def test_a_samples_own_settings_stay_behind_but_the_users_come_along():
    session = Session()
    session.change(rule="momentum")
    session.change(source="sample", sample="five-points-raw")
    assert session.recipe.method.rule == "plain"
    session.open_file(HOUSES)
    assert session.recipe.method == Method(rule="momentum")
    assert session.pipeline.fit(session.analysis(), session.recipe.method).status == "converged"


def test_a_file_with_other_columns_starts_clean():
    session = opened(target="rooms", features=["area"], degree=3, ridge=5, missing=["95"])
    session.change(dropped=[2], start=[1])
    session.open_file(PLANTS)
    assert (session.recipe.model, session.recipe.edits, session.recipe.method) == (Model(), Edits(), Method())
    assert session.analysis().design.y.tolist() == [3, 5, 6, 9]


def test_a_corrected_file_under_the_same_name_gives_the_new_result_with_the_same_model():
    session = opened(target="rooms", features=["price"])
    session.change(dropped=[2])
    session.open_file(File(HOUSES.name, HOUSES.raw.replace(b"95,3", b"95,7")))
    assert session.analysis().design.y.tolist() == [2, 1, 4, 7, 2]
    assert "corrections" in session.notices[0].text


def test_corrections_survive_settings_other_data_and_a_lesson():
    session = opened(cells=[(2, "price", 99.0)], missing=["255"])
    session.change(degree=2, method="sgd")
    for detour in (lambda: session.change(source="sample"), lambda: session.open_lesson(built_in()[0])):
        detour()
        session.change(source="file")
        assert session.analysis().design.y.tolist() == [99, 130, 175, 200]
        assert session.recipe.model.degree == 2


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7\n\x00\x01"])
def test_a_file_that_cannot_be_read_leaves_the_work_as_it_was(content):
    session = opened(dropped=[2], ridge=3)
    before = session.recipe
    session.open_file(File("bad.csv", content))
    assert session.recipe == before and session.pipeline.file is HOUSES
    assert "bad.csv" in session.notices[0].text


def test_a_file_is_read_once(monkeypatch):
    readings, read = [], data.read_bytes
    monkeypatch.setattr(data, "read_bytes", lambda *arguments: readings.append(1) or read(*arguments))
    session = opened()
    for changes in ({"degree": 2}, {"dropped": [2]}, {"source": "generate"}, {"rows": 9}, {"source": "file"}):
        session.change(**changes)
        session.analysis()
    assert len(readings) == 1


def test_a_start_is_forgotten_with_a_note_when_the_columns_change():
    session = opened(start=[2], race=[Method(start=(2.0,))])
    session.change(features=["area", "rooms"])
    assert session.recipe.method.start == session.recipe.race.race[0].start == ()
    assert "starts from zero" in session.notices[0].text


@pytest.mark.parametrize(
    ("before", "change", "cleared", "said"),
    [
        ({"features": ["area", "rooms"], "products": [("area", "rooms")]}, {"features": ["area"]}, "products", True),
        ({"method": "sgd", "decay": 50}, {"method": "batch"}, "decay", True),
        ({"features": ["area"], "chosen_from": ["area", "rooms"]}, {"features": ["id"]}, "chosen_from", False),
        ({"weight": "rooms", "weight_power": -2}, {"weight": None}, "weight_power", False),
        ({"second_header_row": 2}, {"second_digest": "another"}, "second_header_row", False),
    ],
)
def test_a_setting_is_cleared_by_the_change_that_makes_it_meaningless_and_by_no_other(before, change, cleared, said):
    session = opened(**before)
    session.change(ridge=1)
    assert session.recipe.get(cleared) != Recipe().get(cleared) and not session.notices
    session.change(**change)
    assert session.recipe.get(cleared) == Recipe().get(cleared) and bool(session.notices) == said


def test_a_lone_feature_swaps_with_the_target():
    session = opened(target="price", features=["area"])
    session.choose_target("area")
    assert session.recipe.model.features == ("price",)


def test_a_link_with_an_unknown_column_falls_back_with_a_note():
    session = Session({"target": "nothing", "rate": "0.5"})
    assert session.analysis().model.target == "y" and session.recipe.method.rate == 0.5
    assert "nothing" in session.notices[0].text


def test_points_are_added_moved_deleted_and_undone():
    session = opened(PLANTS, logs=["height"])
    session.adopt(points.placed(session.recipe, session.analysis(), 0, 7.0, 0.0, straight=True))
    session.adopt(points.placed(session.recipe, session.analysis(), 2, 0.5, 1.0))
    assert session.analysis().table.column("height").values.tolist() == [1, 5, 6, 9, 1]
    for row in (6, 3):
        session.adopt(points.deleted(session.recipe, row, session.pipeline.original(session.recipe)))
    assert session.analysis().design.X[:, 0].tolist() == [0.5, 3, 4]
    for _ in range(4):
        session.undo()
    assert session.recipe.edits == Edits()


def test_a_look_at_a_worked_example_or_a_lesson_gives_the_users_method_back():
    session = opened(method="sgd", rate=0.05, steps=77)
    session.change(source="sample")
    assert session.recipe.method.steps == 10_000
    session.open_lesson(built_in()[3])
    session.change(source="file")
    assert session.recipe.method == Method("sgd", rate=0.05, steps=77)


def test_a_lessons_link_keeps_its_question_and_its_rate_stays_behind():
    session = Session(to_link(built_in()[3].recipe))
    assert session.work.lesson == built_in()[3].words and session.recipe.method.rate == 1.8
    session.open_file(HOUSES)
    assert session.work.lesson is None and session.recipe.method == Method()


def test_each_sheet_has_its_own_header_row_and_corrections():
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        for name, rows in {"a": [("p", "q"), ("x", "y")], "b": [("x", "y")]}.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate([*rows, (1, 2), (2, 5), (3, 5), (4, 9)]):
                sheet.write_row(number, 0, row)
    session = opened(File("a.xlsx", stream.getvalue()), sheet="a")
    session.change(header_row=2, dropped=[3])
    session.change(sheet="b")
    assert session.analysis().design.y.tolist() == [2, 5, 5, 9]
    session.change(sheet="a")
    assert session.recipe.reading.header_row == 2 and session.analysis().design.y.tolist() == [5, 5, 9]


@pytest.mark.parametrize("change", [{"data_seed": 1}, {"rows": 101}, {"noise": 1}])
def test_new_generated_data_has_none_of_the_old_edits_and_says_so(change):
    session = Session({"dropped": "[4]", "cells": '[[2,"y",99]]'})
    session.change(**change)
    assert session.recipe.edits == Edits() and "edits" in session.notices[0].text
    session.undo()
    assert session.analysis().design.y[1] == 99


def test_a_paste_is_read_afresh_but_a_new_version_of_a_file_is_read_like_the_old():
    for name, read in ((PASTED, [1.5, 2.5, 4.25]), ("a.csv", [1500, 2500, 4250])):
        session = opened(File(name, b"x\ty\n1\t1.200\n2\t2.400\n3\t3.100\n"), decimal="comma")
        session.open_file(File(name, b"x\ty\n1\t1.500\n2\t2.500\n3\t4.250\n"))
        assert session.analysis().design.y.tolist() == read
        assert bool(session.notices) == (name != PASTED)


def test_a_refused_paste_is_not_called_a_file():
    session = Session()
    session.open_file(File(PASTED, b""))
    assert session.notices[0].text.endswith("What you pasted is empty.")


def test_undoing_a_refused_change_spares_the_step_before_it():
    session = opened(degree=2)
    session.change(degree=99)
    session.undo()
    assert (session.recipe.model.degree, session.notices) == (2, ())
    session.undo()
    assert session.recipe.model.degree == 1


def test_closing_a_lesson_returns_the_run_and_the_words_that_were_there_before_any_lesson():
    session = Session({"rows": "7", "rate": "0.3"})
    session.write_draft(question="Mine?")
    before = session.work
    for lesson in built_in()[:2]:
        session.open_lesson(lesson)
        assert session.draft == lesson.words
    session.close_lesson()
    assert (session.recipe, session.draft.question) == (before.recipe, "Mine?")


def test_a_file_that_the_server_had_no_room_for_is_asked_for_and_gets_its_work_back(monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", len(HOUSES.raw))
    session = opened(dropped=[2])
    session.open_file(PLANTS)
    session.undo()
    with pytest.raises(Refusal, match=r"houses\.csv"):
        session.analysis()
    session.open_file(HOUSES)
    assert session.analysis().design.y.tolist() == [130, 175, 200, 255]
