"""x from y, from the table to the words and the exports."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from linreg import limits
from linreg.analysis import predictions
from linreg.cli.commands import main
from linreg.notes import Refusal
from linreg.wording.curves import curve_equations
from linreg.wording.predictions import in_words, warnings
from tests.tables import file_of, summary_of

X = np.linspace(1, 10, 19)
NOISE = np.random.default_rng(0).normal(size=19)
LINE = pd.DataFrame({"x": X, "y": (5 + 2 * X + 0.3 * NOISE).round(3)})
ARCH = pd.DataFrame({"x": X, "y": (40 - (X - 4) ** 2 + 0.01 * NOISE).round(3)})
FORMULAS = {None: "{}", "logs": "np.log({})", "log10": "np.log10({})", "sqrt": "np.sqrt({})", "reciprocal": "I(1/{})"}
SHAPES = {None: float, "logs": np.log, "log10": np.log10, "sqrt": np.sqrt, "reciprocal": np.reciprocal}


def typed(table, text, **settings):
    summary = summary_of(table, **settings)
    found = predictions.for_typed_target(summary, {"y": text})
    return " ".join([*in_words(summary, found), *(note.text for note in warnings(found))])


@pytest.mark.parametrize("weight", [None, "x", "y", "sd"])
@pytest.mark.parametrize(
    ("of_x", "of_y"), [(None, None), ("logs", "log10"), ("sqrt", None), (None, "sqrt"), ("reciprocal", "reciprocal")]
)
def test_at_each_end_statsmodels_prediction_interval_just_holds_the_y(of_x, of_y, weight):
    table, shapes = LINE.assign(sd=1 + NOISE**2), {}
    for setting, name in ((of_x, "x"), (of_y, "y")):
        shapes |= {setting: [*shapes.get(setting, ()), name]} if setting else {}
    summary = summary_of(table, target="y", features=["x"], weight=weight, weight_power=-2, **shapes)
    found = predictions.for_file(summary, file_of("y,sd\n10,1.5\n"))
    x, low, high = (column.values[0] for column in (found.value, *found.prediction))
    formula = f"{FORMULAS[of_y].format('y')} ~ {FORMULAS[of_x].format('x')}"
    theirs = smf.wls(formula, table, weights=table[weight] ** -2 if weight else 1.0).fit()
    own = {None: 1, "x": x, "y": 10, "sd": 1.5}[weight] ** -2.0
    at = theirs.get_prediction(pd.DataFrame({"x": [x, low, high]}), weights=np.full(3, own))
    limits = at.conf_int(obs=True)
    assert low < x < high
    reached = [
        at.predicted_mean[0],
        *((limits[1, 0], limits[2, 1]) if of_y == "reciprocal" else (limits[1, 1], limits[2, 0])),
    ]
    assert reached == pytest.approx([SHAPES[of_y](10.0)] * 3, rel=1e-8)


@pytest.mark.parametrize(
    ("table", "text", "settings", "words"),
    [
        (ARCH, "50", {"degree": 2}, "“y” is beyond the curve, which runs from 3.99. to 40 over the data"),
        (ARCH, "36", {"degree": 2}, r"reaches that “y” more than once, at (2|1\.99).* and (6|5\.99)"),
        (LINE.assign(y=3.0), "3", {}, "the line is flat"),
        (LINE, "-1", {"logs": ["y"]}, "“y” is zero or negative, and so has no logarithm"),
        (LINE, "-20", {"sqrt": ["x"]}, "at no possible “x”"),
        (LINE * 1e-30, "-2e-29", {"sqrt": ["x"]}, "at no possible “x”"),
        (LINE, "high", {}, "“high” is not a number"),
    ],
)
def test_a_y_that_gives_no_one_x_is_refused_with_the_reason(table, text, settings, words):
    with pytest.raises(Refusal, match=words):
        typed(table, text, **settings)


@pytest.mark.parametrize(
    ("table", "text", "settings", "words"),
    [
        (LINE, "15", {"ridge": 1.0}, "There is no interval under a penalty"),
        (LINE.assign(y=np.cos(9 * X)), "0", {}, "There is no bounded interval"),
        (LINE.assign(y=2 * X), "100", {}, "range. There is no interval, since the fit lacks standard errors"),
        (LINE, "1", {"weight": "x", "weight_power": -1}, "that “x” gives no weight"),
        (LINE, "20", {"reciprocal": ["x"]}, "There is no bounded interval"),
    ],
)
def test_an_x_without_an_interval_says_why(table, text, settings, words):
    said = typed(table, text, **settings)
    assert said.startswith("x = ") and words in said and "between" not in said


GROUPS = pd.concat([LINE.assign(plate="A"), LINE.assign(plate="B", y=1 + 3 * X - 0.2 * NOISE[::-1])[:12]])


@pytest.mark.parametrize("errors", ["classical", "hc3"])
@pytest.mark.parametrize(
    ("formula", "settings"),
    [
        ("x + plate", {}),
        ("x * plate", {"products": [("plate", "x")]}),
        ("0 + np.log(x) * plate", {"products": [("x", "plate")], "logs": ["x"], "intercept": False}),
        ("x * plate + I(x**2)", {"products": [("x", "plate")], "degree": 2, "baseline": [("plate", "B")]}),
    ],
)
def test_each_row_is_read_from_its_own_groups_line_with_statsmodels_interval(formula, settings, errors):
    weights = {"weight": "x", "weight_power": -1}
    summary = summary_of(GROUPS, target="y", features=["plate", "x"], errors=errors, **weights, **settings)
    found = predictions.for_file(summary, file_of("plate,y\nB,12\nA,14\n"))
    theirs = smf.wls(f"y ~ {formula}", GROUPS, weights=1 / GROUPS.x).fit(
        cov_type="HC3" if errors == "hc3" else "nonrobust", use_t=True
    )
    middle, low, high = (
        theirs.get_prediction(pd.DataFrame({"x": x.values, "plate": ["B", "A"]}), weights=1 / found.value.values)
        for x in (found.value, *found.prediction)
    )
    for reached in (middle.predicted_mean, low.conf_int(obs=True)[:, 1], high.conf_int(obs=True)[:, 0]):
        assert reached == pytest.approx([12, 14], rel=1e-8)


def test_a_group_that_gives_no_x_says_why_and_spoils_no_other():
    table = pd.concat([GROUPS, pd.DataFrame({"x": [3.0], "y": [9.0], "plate": ["C"]})])
    summary = summary_of(table, target="y", features=["x", "plate"], products=[("x", "plate")])
    equations = curve_equations(summary.analysis)
    assert equations[1].startswith("B: y = ") and equations[2] == "C: too few rows in the fit to give a line"
    found = predictions.for_file(summary, file_of("plate,y\nA,24\nB,28\nC,12\nD,12\n,12\n"))
    assert np.isfinite(found.prediction[0].values).tolist() == [True, True, False, False, False]
    assert found.table.frame["Remark"].tolist()[1:] == [
        "extrapolated: “x” is outside its group's range",
        "its group has too few rows in the fit to give a line",
        "“plate” is “D”, a level that the fit has not seen",
        "“plate” is empty",
    ]


def test_a_text_feature_that_the_filter_leaves_one_level_is_not_taken_for_x():
    assert typed(GROUPS, "15", target="y", features=["plate", "x"], only=[("plate", "A")]).startswith("x = 5.0")


def test_a_date_is_read_as_a_date():
    table = LINE.assign(x=pd.date_range("2020-01-01", periods=19, freq="10D"))
    assert typed(table, "16").startswith("x = 2020-03-3")


def test_a_second_file_is_read_backwards_only_if_it_has_no_x():
    summary = summary_of(LINE.to_csv(index=False, sep=";", decimal=","), target="y", features=["x"])
    slope, intercept = np.polyfit(LINE.x, LINE.y, 1)
    for text in ("y\n10,5\n20,25\n", "x;y\n;10,5\n;20,25\n"):
        found = predictions.for_file(summary, file_of(text))
        assert found.value.values == pytest.approx((np.array([10.5, 20.25]) - intercept) / slope)
    assert predictions.for_file(summary, file_of("x;y\n3;10,5\n4;20,25\n")).value.name == "Predicted y"


def test_a_filter_on_x_keeps_the_unknowns_and_one_on_another_column_holds_for_them():
    unknowns = pd.DataFrame({"y": [12.0, 14.0], "plate": ["A", "B"]})
    table = pd.concat([LINE.assign(plate="A"), unknowns])
    summary = summary_of(table, target="y", features=["x"], between=[("x", "2", "8")], only=[("plate", "A")])
    assert predictions.for_unknowns(summary).given.rows.tolist() == [21]
    second = predictions.for_file(summary, file_of(unknowns))
    assert second.table.frame["Remark"].tolist()[1] == "extrapolated: “plate” is not “A”"


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_the_tables_own_unknowns_reach_every_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.concat([LINE, pd.DataFrame({"y": [12.0, 90.0]})]).to_csv("curve.csv", index=False)
    slope, intercept = np.polyfit(LINE.x, LINE.y, 1)
    expected = pytest.approx((np.array([12, 90]) - intercept) / slope)
    saves = ["--save", "fit.xlsx", "--save", "rows.csv", "--save", "fit.html", "--save-predictions", "x.csv"]
    printed = CliRunner().invoke(main, ["fit", "curve.csv", *saves], catch_exceptions=False).stdout
    for text in (printed, (tmp_path / "fit.html").read_text(encoding="utf-8")):
        assert "“x” read from “y”, for 2 rows" in text and f"{(12 - intercept) / slope:.5g}" in text
    assert pd.read_csv("rows.csv")["Estimated x"].dropna().tolist() == expected
    assert pd.read_csv("x.csv")["Estimated x"].tolist() == expected
    assert [
        row[3] for row in CalamineWorkbook.from_path("fit.xlsx").get_sheet_by_name("x from y").to_python()[1:]
    ] == expected
    found = json.loads(CliRunner().invoke(main, ["fit", "curve.csv", "--json", "--full"]).stdout)["x_from_y"]
    assert [each["value"] for each in found] == expected and found[1]["remark"].startswith("extrapolated")
    assert found[0]["prediction"][0] < found[0]["value"] < found[0]["prediction"][1]


def test_past_the_limit_the_estimates_stand_and_say_why_they_have_no_interval(monkeypatch):
    summary, second = summary_of(LINE, degree=2), file_of("y\n10\n12\n14\n")
    monkeypatch.setattr(limits, "X_INTERVAL_WORK", 12)
    within = predictions.for_file(summary, second)
    monkeypatch.setattr(limits, "X_INTERVAL_WORK", 11)
    past = predictions.for_file(summary, second)
    assert np.isfinite(within.prediction[0].values).all() and np.isnan(past.prediction[0].values).all()
    np.testing.assert_array_equal(past.value.values, within.value.values)
    assert any("the limit at this degree is 2 rows" in note.text for note in past.notes)
