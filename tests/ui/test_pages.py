import json
import re

import numpy as np
import pytest

from linreg.session.links import from_link
from linreg.wording.methods import NAMES
from tests.player.test_scene import unpacked
from tests.ui.conftest import ROOT

HOUSES = ("houses.csv", b"area,kind,price\n50,a,110\n60,b,130\n80,a,175\n70,a,\n95,b,200\n120,a,255\n")


def widget(app, kind, label):
    return next(each for each in app.get(kind) if each.label.startswith(label))


def sent(app, name):
    """What the page's components were given under this name."""
    given = (json.loads(component.proto.bytes) for component in app.get("bidi_component"))
    return [data[name] for data in given if name in data]


def scene_in(app):
    return next(iter(sent(app, "scene")), None)


def last_line(app):
    """The coefficients and then the intercept that the player ends on."""
    scene = scene_in(app)
    return unpacked(scene["equation"]["toData"]) @ unpacked(scene["runs"][0]["theta"])[-1]


@pytest.mark.parametrize("weights", [[0.5], [1, 2, 3]])
@pytest.mark.parametrize("method", NAMES)
def test_every_page_shows_something_for_every_method(open_app, method, weights):
    app = open_app(method=method, weights=weights)
    assert scene_in(app)["mode"] == (method if method in ("exact", "hand") else "run")
    assert bool(app.latex) == (method == "exact")
    for page, element in {
        "data": "bidi_component",
        "compare": "bidi_component",
        "tune": "bidi_component",
        "results": "html",
        "lessons": "latex",
    }.items():
        app.switch_page(str(ROOT / "pages" / f"{page}.py")).run()
        assert app.main.get(element) and not app.exception and not app.error


@pytest.mark.parametrize(
    ("method", "tolerance"), [("exact", 1e-9), ("batch", 1e-4), ("sgd", 0.02), ("minibatch", 0.02)]
)
def test_an_upload_goes_to_a_result_with_its_guess_and_its_missing_row_named(open_app, method, tolerance):
    app = open_app(upload=HOUSES, method=method)
    assert last_line(app)[0] == pytest.approx(
        np.polyfit([50, 60, 80, 95, 120], [110, 130, 175, 200, 255], 1)[0], rel=tolerance
    )
    assert "guess" in widget(app, "selectbox", "Target").label
    assert re.search("1 of 6 rows.*row 5", app.main.text[0].value)
    widget(app, "button", "Use all columns").click().run()
    assert scene_in(app)["equation"]["names"] == ["area", "[kind: b]"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.4\n\x00", "PDF"),
        (b"x,y\n1,2\n", "one"),
        (b"a,b\nred,tall\nblue,short\n", "numeric"),
        (b"dose,y\n4,1\n4,2\n4,6\n", "dose"),
    ],
)
def test_bad_input_gets_a_sentence_and_the_settings_survive(open_app, content, cause):
    app = open_app(upload=("bad.csv", content), method="sgd", rate=0.03, ridge=2)
    assert cause in app.error[0].value
    next(button for button in app.main.button if button.label == "Undo" and "history" not in button.key).click().run()
    assert not app.error
    recipe = app.session_state["visitor"].session.recipe
    assert (recipe.method.method, recipe.method.rate, recipe.model.ridge) == ("sgd", 0.03, 2)


def test_a_mistyped_setting_is_named_and_changes_nothing(open_app):
    app = open_app(rate=0.5)
    widget(app, "text_input", "Learning rate").set_value("fast").run()
    assert "fast" in app.error[0].value
    assert widget(app, "text_input", "Learning rate").value == "0.5"


def test_the_rate_control_shows_the_limit_or_a_safe_rate(open_app):
    assert "limit 2)" in widget(open_app(rate=0.1), "text_input", "Learning rate").label
    assert "limit 3.8)" in widget(open_app(rule="momentum", rate=0.1), "text_input", "Learning rate").label
    assert "safe" in widget(open_app(method="sgd"), "text_input", "Learning rate").help


def test_the_address_follows_the_controls(open_app):
    app = open_app()
    widget(app, "text_input", "Features").set_value("3").run()
    widget(app, "text_input", "Steps").set_value("1,500").run()
    recipe, _ = from_link(app.query_params)
    assert (len(recipe.generator.weights), recipe.method.steps) == (3, 1500)


def test_a_notes_button_mends_what_it_names(open_app):
    app = open_app(weights=[1, 1], correlation=1, method="exact")
    widget(app, "button", "Drop").click().run()
    assert last_line(app) == pytest.approx([2, 0.8], abs=0.1) and not app.main.text


def test_each_run_of_a_race_can_be_edited_copied_and_removed(open_app):
    app = open_app("compare")
    [box for box in app.text_input if box.label == "Steps"][1].set_value("7").run()
    app.button(key="copy-1").click().run()
    app.button(key="remove-0").click().run()
    assert [unpacked(run["steps"])[-1, 0] == 7 for run in scene_in(app)["runs"]] == [True, False, True]


def test_a_link_that_asks_for_every_maximum_is_refused(open_app):
    app = open_app(rows=10**6, weights=[1] * 200, degree=15, steps=10**6, method="minibatch", batch_size=10_000)
    assert "more than" in app.error[0].value


def test_edited_snapshots_reach_a_run_that_was_already_drawn(open_app):
    app = open_app()
    app.session_state["visitor"].session.change(snapshots=[1, 2, 3, 4, 5, 6])
    assert scene_in(app.run())["snapshots"] == [1, 2, 3, 4, 5, 6]


def test_a_link_whose_target_is_also_a_feature_gets_a_sentence(open_app):
    assert "“y”" in open_app(features=["x", "y"]).error[0].value


def test_a_wide_table_is_shown_a_page_of_columns_at_a_time(open_app):
    app = open_app("data", weights=[1] * 60, rows=100, method="exact")
    widget(app, "number_input", "Columns: page").set_value(2).run()
    assert [column["name"] for column in sent(app, "columns")[0]] == [*(f"x{j}" for j in range(51, 61)), "y"]
