"""What the library makes of labelled, coarsely typed and later changed inputs."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linreg
from linreg.stats import regress, ridge_path

rng = np.random.default_rng(0)
ADS = pd.DataFrame({"TV": rng.uniform(0, 300, 40), "Radio": rng.uniform(0, 50, 40), "Town": "Hull"})
SALES = 3 + 0.05 * ADS.TV + 0.2 * ADS.Radio
PREDICTORS = {
    "solve": lambda X, y: linreg.solve(X, y).predict,
    "descend": lambda X, y: linreg.descend(X, y).predict,
    "regress": lambda X, y: lambda new: regress(X, y).predict(new).value,
}


@pytest.mark.parametrize("name", PREDICTORS)
def test_labelled_columns_are_matched_by_name(name):
    X = ADS[["TV", "Radio"]]
    predict = PREDICTORS[name](X, SALES)
    for new in (ADS[["Radio", "TV"]], ADS, X.to_numpy(), pd.DataFrame(X.to_numpy())):
        assert_allclose(predict(new), SALES, rtol=1e-4)
    assert_allclose(predict(ADS[["Radio", "TV"]].iloc[3]), SALES[3], rtol=1e-4)
    with pytest.raises(linreg.Refusal, match="lacks “Radio”"):
        predict(X.rename(columns={"Radio": "Paper"}))
    with pytest.raises(linreg.Refusal, match="more than one is called “TV”"):
        predict(ADS[["TV", "TV", "Radio"]])


@pytest.mark.parametrize("name", PREDICTORS)
def test_a_lone_series_of_another_name_is_refused(name):
    predict = PREDICTORS[name](ADS[["TV"]], 2 * ADS.TV)
    with pytest.raises(linreg.Refusal, match=r"lacks “TV”.* has “Radio”"):
        predict(ADS.Radio)
    for new in (ADS.TV, ADS.TV.rename(None)):
        assert_allclose(predict(new), 2 * ADS.TV, rtol=1e-3)
    assert_allclose(predict(ADS[["TV"]].iloc[3].rename("May")), 2 * ADS.TV[3], rtol=1e-3)  # a row, by its label
    assert_allclose(PREDICTORS[name](ADS.TV.to_numpy(), 2 * ADS.TV)(ADS.Radio), 2 * ADS.Radio, rtol=1e-3)


def test_a_series_names_its_column_and_numbered_columns_are_matched_too():
    assert_allclose(linreg.solve(ADS.TV, 2 * ADS.TV).predict(ADS), 2 * ADS.TV)
    numbered = pd.DataFrame(ADS[["TV", "Radio"]].to_numpy())
    assert_allclose(linreg.solve(numbered[[1, 0]], SALES).predict(numbered), SALES)
    assert_allclose(linreg.solve(numbered, SALES).predict(ADS[["TV", "Radio"]]), SALES)


@pytest.mark.parametrize("fit", [linreg.solve, linreg.descend, regress])
def test_the_same_row_labels_in_another_order_are_refused(fit):
    with pytest.raises(linreg.Refusal, match="different orders"):
        fit(ADS[["TV"]].sort_values("TV"), SALES)
    fit(ADS[["TV"]][10:], SALES[10:].reset_index(drop=True))  # other labels pair by position


@pytest.mark.parametrize("rows", [50, 30_000])
@pytest.mark.parametrize("degree", [1, 2])
def test_dependence_is_judged_by_the_rounding_of_each_columns_own_type(rows, degree):
    rng = np.random.default_rng(rows)
    celsius, other = rng.uniform(-5, 35, (2, rows))
    y, exact = celsius + other + rng.normal(size=rows), np.column_stack([celsius, celsius * 1.8 + 32, other])
    expected = linreg.solve(exact, y, degree=degree)
    for X in (exact.astype(np.float32), pd.DataFrame(exact).astype({1: "Float32"})):
        fit = linreg.solve(X, y, degree=degree)
        assert fit.dependent == ((0, 1),)
        assert_allclose(fit.coef, expected.coef, atol=1e-4)


def test_the_powers_of_a_float32_column_stay_independent():
    years = np.arange(1990.0, 2021.0)
    coarse, fine = (linreg.solve(x, np.sin(years), degree=12) for x in (years.astype(np.float32), years))
    assert_array_equal(coarse.coef, fine.coef)


@pytest.mark.parametrize("batch_size", [None, 1])
def test_changing_the_inputs_after_a_call_changes_no_result(batch_size):
    def figures(spoil):
        data = linreg.generate(coef=[1, 2])
        run, results = linreg.descend(data.X, data.y, batch_size=batch_size), regress(data.X, data.y, errors="hc3")
        if spoil:
            data.X[:], data.y[:] = 1, 2
        return [*run.explain(3).gradient, *results.std_errors, results.mae, *ridge_path(results.problem).loo_rmse]

    assert figures(spoil=True) == figures(spoil=False)
