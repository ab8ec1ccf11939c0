"""Weights from a table's column, through to the words, the predictions and the exports."""

import json
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from click.testing import CliRunner

from linreg.analysis import predictions
from linreg.analysis.result_tables import fitted_rows
from linreg.charts.bands import bands
from linreg.cli.commands import main
from linreg.notes import Refusal
from linreg.player.scene import run_scene
from linreg.recipe import Recipe
from linreg.wording import closed_form_latex, measures, steps
from linreg.wording.cautions import model_notes
from linreg.wording.findings import findings
from tests.tables import file_of, summary_of


def measured(rows=40, seed=0):
    rng = np.random.default_rng(seed)
    x, sd = rng.uniform(1, 20, rows).round(1), rng.uniform(0.3, 3, rows).round(2)
    return pd.DataFrame({"x": x, "sd": sd, "y": (10 + 1.5 * x + sd * rng.normal(size=rows)).round(3)})


def weighted_by(column, power=-2, table=None, **settings):
    table = measured() if table is None else table
    return summary_of(table, features=["x"], weight=column, weight_power=power, **settings)


def figures(summary):
    return {each.key: each.value for each in measures.measures(summary)}


@pytest.mark.parametrize(("column", "power"), [("sd", 1), ("sd", -1), ("sd", -2), ("x", -2), ("y", -1)])
def test_a_column_gives_the_weights_as_it_is_before_any_logarithm(column, power):
    table = measured()
    summary = weighted_by(column, power, logs=["x", "y"])
    theirs = smf.wls("np.log(y) ~ np.log(x)", table, weights=table[column] ** power).fit()
    assert [*summary.stats.estimates, *summary.stats.std_errors] == pytest.approx(
        [*theirs.params[::-1], *theirs.bse[::-1]], rel=1e-8
    )
    assert "chi_squared" not in figures(summary)


def test_only_a_separate_column_of_deviations_gives_chi_squared_and_error_bars():
    table, summary = measured(), weighted_by("sd")
    residuals = smf.wls("y ~ x", table, weights=table.sd**-2).fit().resid
    assert figures(summary)["reduced_chi_squared"] == pytest.approx(((residuals / table.sd) ** 2).sum() / 38)
    assert "about what “sd” implies" in measures.quality(summary)
    assert "larger than “sd” implies" in measures.quality(weighted_by("sd", table=table.assign(sd=table.sd / 2)))
    assert "smaller than “sd” implies" in measures.quality(weighted_by("sd", table=table.assign(sd=table.sd * 2)))
    assert summary.analysis.design.error_bars(np.arange(40)) == pytest.approx(
        np.c_[table.y - table.sd, table.y + table.sd]
    )
    assert run_scene(summary.outcome)["fit"]["points"]["bars"]["rows"] == 40
    for other in (weighted_by("x"), weighted_by("y"), weighted_by("sd", 1)):
        assert "reduced_chi_squared" not in figures(other) and run_scene(other.outcome)["fit"]["points"]["bars"] is None


@pytest.mark.parametrize(
    ("power", "zero", "negative"),
    [(1, "is 0, so the row has no weight", "a weight"), (-1, "1/0", "a variance"), (-2, "1/0", "a standard deviation")],
)
def test_rows_without_a_weight_are_left_out_and_counted(power, zero, negative):
    table = measured()
    table.loc[:3, "sd"] = [0, -0.5, np.nan, -2]
    summary = weighted_by("sd", power, table)
    told = {note.rows: note.text for note in model_notes(summary.analysis) if note.kind == "left-out"}
    assert zero in told[(2,)] and f"which {negative} cannot be" in told[3, 5] and "“sd” is empty" in told[(4,)]
    assert summary.stats.estimates == pytest.approx(weighted_by("sd", power, table[4:]).stats.estimates)
    assert fitted_rows(summary).column("Weight").values[4:] == pytest.approx(table.sd[4:] ** power)


@pytest.mark.parametrize(
    ("sd", "words"),
    [("high", "“sd” is a text column"), (-1, "40 of 40 rows, where “sd” is negative"), (None, "no column “sd”")],
)
def test_a_column_that_gives_no_weights_is_refused_with_a_way_out(sd, words):
    table = measured().assign(sd=sd) if sd else measured().drop(columns="sd")
    with pytest.raises(Refusal, match=words) as refusal:
        weighted_by("sd", table=table)
    assert Recipe().change(weight="sd", weight_power=-2).change(**refusal.value.remedies[0].changes) == Recipe()


def test_held_out_rows_count_by_their_weights():
    table, summary = measured(), weighted_by("sd", holdout=0.3, method="batch")
    fitted, held = table[summary.analysis.training.fitted], table[~summary.analysis.training.fitted]
    errors = held.y - smf.wls("y ~ x", fitted, weights=fitted.sd**-2).fit().predict(held)
    expected = np.average(errors**2, weights=held.sd**-2)
    assert figures(summary)["held_out_rmse"] ** 2 == pytest.approx(expected)
    assert 2 * summary.outcome.held_out.last == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("column", ["sd", "x", "y"])
def test_a_prediction_interval_takes_the_new_rows_weight_or_says_what_it_assumed(column):
    table, new = measured(41), pd.DataFrame({"x": [2.0, 9.0, 15.0], "sd": [0.5, np.nan, 2.0]})
    summary, theirs = weighted_by(column, table=table), smf.wls("y ~ x", table, weights=table[column] ** -2).fit()
    weights = new.fillna(table.sd.median()).assign(y=theirs.predict(new))[column].to_numpy() ** -2
    expected = theirs.get_prediction(new, weights=weights).conf_int(obs=True)
    found = predictions.for_file(summary, file_of(new))
    assert np.column_stack([end.values for end in found.prediction]) == pytest.approx(expected, rel=1e-8)
    assert found.table.column("Weight").values == pytest.approx(weights)
    said = " ".join(note.text for note in found.notes if note.kind == "weight")
    assert re.search(
        {"sd": f"{table.sd.median()}, its median in the data: row 3", "x": "^$", "y": "predicted “y”"}[column], said
    )

    typed = predictions.for_typed(summary, {"x": "15", "sd": "2"})
    assert [end.values[0] for end in typed.prediction] == pytest.approx(expected[2])
    band = bands(summary, summary.analysis.curves, typed)["data"][0]
    assert np.interp(15, band["x"][:150], band["y"][:150]) == pytest.approx(expected[2, 0], rel=1e-4)


def test_a_typed_row_that_has_no_weight_is_told_so():
    at_zero = predictions.for_typed(weighted_by("x"), {"x": "0"})
    assert np.isnan(at_zero.prediction[0].values[0]) and np.isfinite(at_zero.confidence[0].values[0])
    assert "No prediction interval where “x” gives no weight." in [note.text for note in at_zero.notes]
    with pytest.raises(Refusal, match="“-1” gives no weight"):
        predictions.for_typed(weighted_by("sd"), {"x": "3", "sd": "-1"})


def test_the_written_out_step_and_closed_form_show_the_weights():
    table = pd.DataFrame({"x": [1, 2, 4], "n": [1, 1, 4], "y": [2, 5, 6]})
    outcome = weighted_by("n", 1, table, method="sgd", scale=False, rate=0.01, steps=20).outcome
    step = next(step for step in map(outcome.run.explain, range(20)) if step.rows == [2])
    opening, _, slope, _ = steps.explained(outcome.analysis, outcome.run, step)
    weight, error, x, gradient = (float(n.replace("−", "-")) for n in re.findall(r"−?\d[\d.]*", slope)[:4])
    assert "y = 6 and weight = 2," in opening
    assert [weight, error, x, gradient] == pytest.approx([2, step.theta @ [4, 1] - 6, 4, 8 * error])
    # With v = ½, ½, 2 the means are 19/6 and 31/6.
    slope, intercept = closed_form_latex.closed_form(outcome.analysis)
    assert r"\sum v(x-\bar x)^2}=\frac{4.9167}{4.4167}=1.1132" in slope and "5.1667-(1.1132)(3.1667)" in intercept


@pytest.mark.parametrize(
    ("growth", "label"), [(1, "Weight by 1/“x”²"), (0.5, "Weight by 1/“x”"), (-0.5, "Weight by “x”")]
)
def test_an_uneven_spread_is_offered_the_weights_that_clear_it(growth, label):
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 30, 400)
    table = pd.DataFrame({"x": x, "y": 2 * x - 20 + 0.2 * x**growth * rng.normal(size=400)})
    (note,) = findings(summary_of(table))
    (remedy,) = (each for each in note.remedies if "weight" in each.changes)
    assert remedy.label == label and not findings(summary_of(table, **remedy.changes))
    # A row at x = 0 would be lost.
    table.loc[0] = [0, -20]
    assert not any("weight" in each.changes for note in findings(summary_of(table)) for each in note.remedies)


def test_a_spread_that_follows_the_fitted_value_is_offered_weights_from_the_target():
    rng = np.random.default_rng(0)
    a, b = rng.uniform(1, 10, (2, 600))
    table = pd.DataFrame({"a": a, "b": b, "y": (a + b) * rng.normal(1, 0.03, 600)})
    assert "Weight by 1/“y”²" in [each.label for each in findings(summary_of(table))[0].remedies]


def test_weights_that_make_the_spread_uneven_are_offered_their_removal():
    (note,) = findings(weighted_by("x", -1, measured(300)))
    assert "weighted residuals" in note.text and "Use no weights" in [each.label for each in note.remedies]


def test_the_command_line_takes_no_separate_column_of_weights_for_a_feature(tmp_path):
    def fit(table, *flags):
        table.to_csv(tmp_path / "data.csv", index=False)
        return json.loads(CliRunner().invoke(main, ["fit", str(tmp_path / "data.csv"), "--json", *flags]).stdout)

    table = measured()
    for column, columns in [("sd", ["x", "sd", "y"]), ("x", ["x", "y"])]:
        found = fit(table[columns], "--weight", column.upper(), "--weight-power", "-2")
        slope = smf.wls("y ~ x", table, weights=table[column] ** -2).fit().params["x"]
        assert found["coefficients"] == {"x": pytest.approx(slope)} and (found["weight"], found["weight_power"]) == (
            column,
            -2,
        )
    assert fit(table.set_axis(["a", "b", "w"], axis=1), "--weight", "w")["target"] == "b"
    assert "Ignored --weight-power" in " ".join(fit(table, "--weight-power", "-1")["notes"])


@pytest.mark.parametrize("use", [{"weight": "n"}, {"between": [("n", "1", "")]}, {}])
def test_a_doubt_about_reading_a_column_is_shown_if_it_weights_or_filters_the_fit(use):
    text = 'x,y,n\n1,2,"1,200"\n2,5,"1,350"\n3,5,"2,100"\n4,9,"1,875"\n'
    analysis = summary_of(text, target="y", features=["x"], **use).analysis
    (doubt,) = analysis.table.notes
    assert (doubt in model_notes(analysis)) == bool(use)
