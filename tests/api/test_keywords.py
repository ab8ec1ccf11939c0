"""Keywords do what the command line's flags do, in the forms that a Python user would try."""

import datetime as dt
import json
import shlex

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from plotly.graph_objects import Figure

import linreg
from linreg.cli import flags, main
from linreg.keywords import KEYWORDS
from linreg.recipe import SECOND


@pytest.fixture
def frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"area": rng.uniform(1, 9, 60), "age": rng.integers(1, 6, 60)}, index=range(2, 62))
    frame["town"], frame["sold"] = rng.choice(["York", "Bath", "Hull"], 60), pd.date_range("2024-01-01", periods=60)
    frame["price"] = 9 + frame["area"] ** 2 + rng.normal(size=60)
    frame.to_csv("houses.csv", index=False)
    return frame


def command(words):
    return CliRunner().invoke(main, ["fit", "houses.csv", "--target", "price", *shlex.split(words)])


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"features": "area", "logs": "price", "rate": None}, "--feature area --log price"),
        ({"features": pd.Index(["area", "age"]), "sqrt": {"age"}}, "--feature area --feature age --sqrt age"),
        ({"degrees": {"area": np.int64(2)}, "intercept": np.False_}, "--degree-of area 2 --no-intercept"),
        ({"degree": {"area": 2}, "errors": "HC3"}, "--degree-of area 2 --errors hc3"),
        ({"products": ("area", "age"), "ridge": np.float32(2)}, "--product area age --ridge 2"),
        ({"products": [("area", "town")], "baseline": {"town": "York"}}, "--product area town --baseline town York"),
        ({"only": {"town": ["York", "Hull"]}}, "--only town York --only town Hull"),
        ({"between": {"sold": (dt.date(2024, 1, 9), None)}}, "--between sold 2024-01-09 -"),
        ({"between": ("area", -np.inf, 7)}, "--between area - 7"),
        ({"types": {"age": "text"}, "dropped": range(5, 7)}, "--type age text --drop-row 5 --drop-row 6"),
        ({"cells": {(5, "area"): 2.5}, "missing": 3}, "--cell 5 area 2.5 --missing 3"),
        ({"weight": "age", "weight_power": -2, "lasso": 0.1}, "--weight age --weight-power -2 --lasso 0.1"),
        (
            {"method": "sgd", "steps": 30, "start": 0.5, "features": "age"},
            "--method sgd --steps 30 --start .5 --feature age",
        ),
    ],
)
def test_keywords_give_what_flags_give(frame, keywords, words):
    expected = json.loads(command(f"{words} --json --full").stdout)
    for data in (frame, "houses.csv"):
        found = linreg.fit(data, target="price", **keywords).to_dict()
        assert found.keys() == expected.keys() and len(found["notes"]) == len(expected["notes"])
        for key in ("rows_used", "coefficients", "statistics"):
            assert found[key] == expected[key]


def test_every_flag_is_a_keyword():
    assert {*KEYWORDS} >= {setting for setting in flags.FLAGS if not setting.startswith(SECOND)}


def test_it_prints_the_command_lines_summary_with_keywords_for_flags(frame):
    printed = command("--feature area --rate 0.1").stdout
    keywords = {"--degree-of area 2": "degrees={'area': 2}", "--rate": "`rate`", "--method batch": "method='batch'"}
    for flag, keyword in keywords.items():
        assert flag in printed
        printed = printed.replace(flag, keyword)
    assert f"{linreg.fit(frame, target='price', features='area', rate=0.1)}\n" == printed


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"target": "prise"}, "no column “prise”. Did you mean “price”"),
        ({"features": ["aera"]}, "Did you mean “area”"),
        *(({name: "twon"}, "Did you mean “town”") for name in ("logs", "weight", "keep_codes")),
        *(({name: {"twon": "text"}}, "Did you mean “town”") for name in ("types", "only", "baseline", "products")),
        ({"cells": (5, "aera", 1)}, "Did you mean “area”"),
        ({"features": "colour"}, "no column “colour”. The columns are"),
        ({"degre": 2}, "no keyword “degre”. Did you mean “degree”"),
        ({"weights": "age"}, "Did you mean “weight”"),
        ({"learning_rate": 0.1}, "Did you mean “rate”"),
        ({"alpha": 1}, "The keywords are .*ridge"),
        ({"method": "sdg"}, "Its choices are 'exact', .*Did you mean “sgd”"),
        ({"weight": np.ones(60)}, "`weight` takes a name"),
        ({"products": ["area"]}, "each entry has 2 values"),
        ({"degree": 99}, "at most 15"),
        ({"lasso": 1, "method": "batch", "rule": "adam"}, r"\[.*: rule='plain'\]"),
    ],
)
def test_a_slip_is_refused_with_the_way_out(frame, keywords, message):
    with pytest.raises(linreg.Refusal, match=message):
        linreg.fit(frame, **keywords)


def test_the_command_line_and_predict_offer_the_nearest_column_too(frame):
    assert "Did you mean “area”?" in command("--feature aera").stderr
    with pytest.raises(linreg.Refusal, match=r"no column “area”\. Did you mean “areas”"):
        linreg.fit(frame, "price", "area").predict({"areas": 3})


def test_new_rows_are_read_as_the_first_tables():
    days = [f"{day}/01/2024" for day in (10, 13, 14, 20)]
    result = linreg.fit({"day": days, "y": [10, 13, 14, 20]}, target="y")
    np.testing.assert_allclose(result.predict({"day": "03/02/2024"})["value"], [34])
    np.testing.assert_allclose(result.predict([{"DAY": dt.date(2024, 1, 5)}])["value"], [5])


def test_x_is_read_from_y():
    found = linreg.fit({"x": [1, 2, 3, 4], "y": [2.1, 3.9, 5.9, 8.1]}, target="y").predict({"y": 5})
    assert [*found] == ["value", "prediction_low", "prediction_high", "remark"]
    assert found["value"][0] == pytest.approx(2.5)


def test_the_figure_is_plotlys_own_with_the_fit_and_the_frames_rows(frame):
    frame = frame.rename(index="<b>{}".format)
    figure = linreg.fit(frame, "price", "area", figure_title="Houses").figure(x="Area (m²)")
    assert isinstance(figure, Figure)
    assert (figure.layout.title.text, figure.layout.xaxis.title.text) == ("Houses", "Area (m²)")
    *_, line, points = figure.data
    np.testing.assert_allclose(line.y, np.polyval(np.polyfit(frame["area"], frame["price"], 1), line.x))
    assert dict(zip(points.customdata, points.y, strict=True))["&lt;b&gt;7"] == frame.loc["<b>7", "price"]


def test_the_figures_dates_are_text_which_no_time_zone_moves(frame):
    drawn = json.loads(linreg.fit(frame, "price", "sold").figure().to_json())
    assert [*map(pd.Timestamp, drawn["data"][-1]["x"])] == frame["sold"].tolist()
    assert drawn["layout"]["xaxis"]["range"][0].startswith("2023-12-")


@pytest.mark.parametrize("features", ["sold", "town", ["area", "town"], None])
def test_plotly_accepts_every_kind_of_figure(frame, features):
    figure = linreg.fit(frame, "price", features, weight="age", weight_power=-2, logs="price").figure()
    assert sum(len(trace.x) for trace in figure.data if trace.mode == "markers") == len(frame)


def test_saving_never_replaces_the_data(frame):
    with pytest.raises(linreg.Refusal, match="is the input"):
        linreg.fit("houses.csv").save("houses.csv")
    assert pd.read_csv("houses.csv").shape == frame.shape
