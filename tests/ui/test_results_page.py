import io
import re

import pandas as pd
import pytest
import statsmodels.formula.api as smf
from openpyxl import load_workbook

from linreg.data.samples import SAMPLES
from linreg.export.formats import FORMATS, ExportRequest
from linreg.ui.results import downloads
from tests.awkward import TABLES
from tests.tables import file_of, houses

TABS = ("Coefficients", "Quality", "Residuals", "Models", "Predict", "Save", "Code")


def open_tab(app, name):
    app.session_state["results-tab"] = name
    assert not app.run().exception
    return app


def markup(app):
    """The equation and the tables, without the app's own styles and scripts."""
    return [element.value for element in app.main.html if 'class="linreg-' in element.value[:30]]


def shown(app):
    """All the text on the page, with its tables."""
    return " ".join(
        [*markup(app), *(element.value for kind in ("text", "caption", "error") for element in app.main.get(kind))]
    )


def press(app, label, tab=None):
    next(button for button in app.main.button if button.label.replace("\\", "").startswith(label)).click()
    return open_tab(app, tab) if tab else app.run()


def recipe(app):
    return app.session_state["visitor"].session.recipe


def test_the_page_opens_on_the_equation_and_its_statistics(open_app):
    app = open_app("results", source="sample", sample="anscombe-1")
    text = shown(app) + shown(open_tab(app, "Quality"))
    # The published line and R², and the slope's standard error.
    assert all(part in text for part in ("y = 0.5001 × x + 3", "0.6665", "0.1179"))
    assert "stopped elsewhere" not in text


def test_a_findings_button_changes_the_model_and_the_finding_goes(open_app):
    app = open_app("results", source="sample", sample="anscombe-2")
    assert "bends along “x”" in shown(app)
    press(app, "Use degree 2")
    assert recipe(app).model.degrees == (("x", 2),) and "bends" not in shown(app)


def test_typed_values_and_a_second_file_are_predicted(open_app):
    app = open_app("results", upload=("houses.csv", file_of(houses()).raw))
    far, near = smf.ols("price ~ area", houses()).fit().predict(pd.DataFrame({"area": [400, 55]}))
    next(box for box in open_tab(app, "Predict").main.text_input if box.label == "area").set_value("400")
    text = shown(open_tab(app, "Predict"))
    assert f"price = {far:.4g}" in text and "extrapolated" in text

    app.main.file_uploader[0].set_value(("new.csv", b"area\n55\n", "text/csv"))
    assert f"{near:.5g}" in shown(open_tab(app, "Predict"))
    assert press(app, "Remove", "Predict").session_state["visitor"].session.second_file is None


def test_a_second_files_guess_is_overruled_and_its_predictions_are_in_the_workbook(open_app):
    app = open_app("results", upload=("cars.csv", b"km;Preis\n10.000;20.000,50\n20.000;18.000,50\n40.000;14.000,50\n"))
    open_tab(app, "Predict").main.file_uploader[0].set_value(("new.csv", b"km\n80.250\n", "text/csv"))
    open_tab(app, "Predict")

    def in_workbook():
        book = load_workbook(io.BytesIO(downloads._content(app.session_state["visitor"], "workbook", False)))
        return book["Predictions"]["C2"].value

    assert in_workbook() == pytest.approx(22_000.5 - 0.2 * 80_250)
    next(box for box in app.main.selectbox if box.label == "Decimal mark").select("point")
    assert "21984" in shown(open_tab(app, "Predict")).replace(",", "")
    assert in_workbook() == pytest.approx(22_000.5 - 0.2 * 80.25)


def test_a_large_export_is_built_only_when_it_is_asked_for(open_app, monkeypatch):
    orders = []
    monkeypatch.setattr(downloads, "QUICK_CELLS", 10)
    monkeypatch.setattr(downloads, "ExportRequest", lambda *parts: orders.append(parts) or ExportRequest(*parts))
    app = open_tab(open_app("results", method="exact"), "Save")
    assert not orders and not app.main.get("download_button")
    press(app, f"Prepare {FORMATS['rows'].title.lower()}", "Save")
    assert len(orders) == len(app.main.get("download_button")) == 1


@pytest.mark.parametrize("name", TABLES)
def test_every_tab_copes_with_an_awkward_table(open_app, name):
    app = open_app("results", upload=("table.csv", TABLES[name].encode()))
    for button in app.sidebar.button:
        if button.label == "Use all columns":
            button.click()
    for tab in TABS:
        text = shown(open_tab(app, tab))
        assert text and not re.search(r"\b(nan|inf)\b", text)
        assert not re.search("<img|<b>|</script>", "".join(markup(app)))


def test_x_is_read_from_a_typed_y_and_for_the_unknowns(open_app):
    app = open_app("results", source="sample", sample="standard-curve", **SAMPLES["standard-curve"].settings)
    app.session_state["results-tab"] = "Predict"
    next(box for box in app.run().text_input if box.label.startswith("Or read")).input("5200")
    app.session_state["results-tab"] = "Predict"
    shown = " ".join(element.proto.body for element in app.run().get("html"))
    assert "concentration = 9" in shown and "unknown D" in shown
