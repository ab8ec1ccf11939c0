import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.outliers_influence import variance_inflation_factor

from linreg.wording import measures
from linreg.wording.equation import exact_equation
from linreg.wording.measures import quality
from linreg.wording.numbers import short_names
from linreg.wording.summary import inference_notes, where_run_stopped
from tests.tables import houses, summary_of

COVARIANCES = {"classical": {}, "hc3": {"cov_type": "HC3"}}
COVARIANCES["newey-west"] = {"cov_type": "HAC", "cov_kwds": {"maxlags": 3}}
TERMS = ["area", "age", "town[T.Hull]", "town[T.York]", "Intercept"]


def measured(summary):
    return {measure.key: measure.value for measure in measures.measures(summary)}


@pytest.mark.parametrize("errors", COVARIANCES)
def test_the_coefficient_table_agrees_with_statsmodels(errors):
    theirs = smf.ols("price ~ area + age + town", houses()).fit(use_t=True, **COVARIANCES[errors])
    summary = summary_of(houses(), errors=errors, confidence=0.9)
    ours, limits = measures.coefficient_columns(summary), theirs.conf_int(0.1)
    assert measures.term_names(summary) == ["area", "age", "[town: Hull]", "[town: York]", "Intercept"]
    expected = {"Estimate": theirs.params, "Std. error": theirs.bse, "t": theirs.tvalues, "p": theirs.pvalues}
    for heading, values in (expected | {"90% low": limits[0], "90% high": limits[1]}).items():
        assert ours[heading] == pytest.approx(values[TERMS].to_numpy(), rel=1e-8, abs=0)
    places = [theirs.model.exog_names.index(term) for term in TERMS[:-1]]
    assert ours["VIF"][:-1] == pytest.approx([variance_inflation_factor(theirs.model.exog, j) for j in places])
    assert measured(summary)["f"] == pytest.approx(theirs.fvalue, rel=1e-8)


@pytest.mark.parametrize("intercept", [True, False])
def test_the_measures_agree_with_statsmodels(intercept):
    theirs = smf.ols("price ~ area + age" + " - 1" * (not intercept), houses()).fit()
    summary = summary_of(houses(), features=["area", "age"], intercept=intercept)
    expected = {
        "rows_used": 80,
        "r_squared": theirs.rsquared,
        "adjusted_r_squared": theirs.rsquared_adj,
        "rmse": np.sqrt(theirs.ssr / 80),
        "mae": theirs.resid.abs().mean(),
        "sigma": np.sqrt(theirs.scale),
        "loo_rmse": np.sqrt(theirs.get_influence().ess_press / 80),
        "f": theirs.fvalue,
        "f_p": theirs.f_pvalue,
        "ss_regression": theirs.ess,
        "ss_residual": theirs.ssr,
        "ss_total": theirs.centered_tss if intercept else theirs.uncentered_tss,
        "aic": theirs.aic,
        "bic": theirs.bic,
    }
    assert measured(summary) == pytest.approx(expected, rel=1e-8, abs=0)
    assert ("uncentred" in measures.measure_rows(summary)[1]["Measure"]) == (not intercept)


def test_the_held_out_error_is_that_of_a_fit_to_the_other_rows():
    table = houses()
    summary = summary_of(table, holdout=0.25)
    fitted = summary.analysis.training.fitted
    errors = table.price[~fitted] - smf.ols("price ~ area + age + town", table[fitted]).fit().predict(table[~fitted])
    assert measured(summary)["held_out_rmse"] == pytest.approx(np.sqrt(np.mean(errors**2)))


@pytest.mark.parametrize(
    ("table", "settings", "reason"),
    [
        (houses(), {"ridge": 1.0}, "ridge"),
        ("c,k,y\n1,274,2\n2,275,5\n3,276,5\n", {"features": ["c", "k"]}, "follows from the others"),
        ("x,y\n1,2\n2,5\n", {}, "no more rows than coefficients"),
        ("x,y\n1,2\n2,4\n3,6\n4,8\n", {}, "perfect"),
        (None, {"source": "sample", "sample": "anscombe-4", "errors": "hc3"}, "row 8"),
    ],
)
def test_where_inference_does_not_apply_there_is_a_dash_and_the_reason(table, settings, reason):
    summary = summary_of(table, **settings)
    assert reason in inference_notes(summary)[0].text
    for row in measures.coefficient_rows(summary):
        assert {row[heading] for heading in ("Std. error", "t", "p", "95% low", "95% high")} == {"–"}
        assert row["Estimate"] != "–"


def test_a_run_that_stopped_elsewhere_is_shown_beside_the_exact_fit():
    summary = summary_of("x,y\n1,2\n2,5\n3,5\n", method="batch", scale=False, rate=0.1, steps=1)
    assert exact_equation(summary.analysis) == "y = 1.5 × x + 1"
    assert "stopped elsewhere, at y = 0.9 × x + 0.4" in where_run_stopped(summary)[0].text
    assert [row["This run"] for row in measures.coefficient_rows(summary)] == ["0.9", "0.4"]
    assert not where_run_stopped(summary_of("x,y\n1,2\n2,5\n3,5\n", method="batch"))


def test_noise_is_not_called_a_pattern():
    rng = np.random.default_rng(1)
    assert "could well" in measures.quality(summary_of(pd.DataFrame(rng.normal(size=(50, 2)), columns=["x", "y"])))
    assert "would rarely" in measures.quality(summary_of(houses()))


def test_long_names_that_differ_only_in_their_middles_are_still_told_apart():
    names = [
        f"Average monthly rainfall in the {region} region, in millimetres"
        for region in ("north", "south", "north-east")
    ]
    short = short_names([*names, "y"], 20)
    assert len(set(short)) == 4 and max(map(len, short)) <= 20 and "south" in short[1]


def test_the_typical_error_of_a_logged_target_says_that_it_is_one_of_the_logarithm():
    text = quality(summary_of(houses(), target="price", features=["area"], logs=["price"]))
    assert "Predictions of “ln(price)” for new rows are typically off" in text
