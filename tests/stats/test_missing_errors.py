"""A column that adds nothing costs only the standard errors that the data cannot give."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from linreg.stats import regress
from linreg.wording.summary import inference_notes
from tests.tables import houses, summary_of

rng = np.random.default_rng(0)
x, z, level = rng.uniform(0, 30, 60), rng.normal(5, 2, 60), np.arange(60) % 3
y = x + z + level + rng.normal(size=60)
ones, dummies, dose, t = np.ones(60), list(np.eye(3)[level].T), level + 1.0, 1.7e9 + 1e5 * z.round(3)
PEER = {"classical": ("nonrobust", None), "hc3": ("HC3", None), "newey-west": ("HAC", {"maxlags": 3})}

# Our columns and their degrees; the reduced model's columns; and each of our estimates' place in it, if it has one.
CASES = {
    "ones": ([x, ones], 1, [x], [0, None, 1]),
    "a constant": ([0.1 * ones, x], 2, [x, x**2], [None, None, 0, 1, 2]),
    "all the dummies": ([x, *dummies], 1, [x, *dummies[1:]], [0, None, None, None, None]),
    "a cube of three values": ([x, dose], [1, 3], [x, dose, dose**2], [0, None, None, None, None]),
    "a cube of -1, 0 and 1": ([x, dose - 2], [1, 3], [x, dose - 2, (dose - 2) ** 2], [0, None, 2, None, 3]),
    "inches and centimetres": ([x, z, 2.54 * z], 1, [x, z], [0, None, None, 2]),
    "Celsius and kelvin": ([x, z, z + 273.15], 1, [x, z], [0, None, None, None]),
    "times a minute apart": ([x, t, t + 60], 1, [x, z.round(3)], [0, None, None, None]),
}


def peer(columns, y, errors):
    kind, options = PEER[errors]
    return sm.OLS(y, np.column_stack([*columns, np.ones(len(y))])).fit(cov_type=kind, cov_kwds=options, use_t=True)


def assert_agrees(ours, theirs, places):
    for found, expected in ((ours.std_errors, theirs.bse), (ours.p, theirs.pvalues)):
        assert_allclose(found, [np.nan if place is None else expected[place] for place in places], rtol=1e-7)
    assert_allclose([ours.f_test.f, ours.f_test.p], [theirs.fvalue, theirs.f_pvalue], rtol=1e-7)


@pytest.mark.parametrize("errors", PEER)
@pytest.mark.parametrize("name", CASES)
def test_each_determined_coefficient_has_the_reduced_models_standard_error(name, errors):
    columns, degree, reduced, places = CASES[name]
    X = np.column_stack(columns)
    ours, theirs = regress(X, y, degree=degree, errors=errors), peer(reduced, y, errors)
    assert ours.reason == "dependent"
    assert_agrees(ours, theirs, places)
    assert_allclose(ours.predict(X).confidence_interval, theirs.get_prediction().conf_int(), rtol=1e-7)


def test_a_row_that_breaks_the_datas_own_relation_has_no_interval():
    found = regress(np.column_stack([x, z, 2 * z]), y).predict([[9, 5, 10], [9, 500, 1000], [9, 5, 10.01]])
    assert np.isnan(found.std_error).tolist() == [False, False, True]
    assert found.extrapolated.tolist() == [False, True, True]
    assert np.isnan(regress(np.column_stack([x, ones]), y).predict([9, 2]).std_error)


def test_under_hc3_a_level_with_one_row_costs_only_its_own_standard_error():
    X = np.column_stack([x, z, np.arange(60) == 0])
    ours, theirs = regress(X, y, errors="hc3"), peer([x[1:], z[1:]], y[1:], "hc3")
    assert ours.reason == "leverage-one"
    assert_agrees(ours, theirs, [0, 1, None, 2])
    assert_allclose(ours.predict(X).std_error, [np.nan, *theirs.get_prediction().se_mean])


def test_under_hc3_a_line_that_rests_on_one_row_has_none():
    results = regress([8, 8, 8, 19], [1, 2, 3, 9], errors="hc3")
    assert results.reason == "leverage-one"
    assert np.isnan([*results.std_errors, results.f_test.p]).all()


def test_the_notes_name_the_coefficients_that_have_none():
    table = pd.concat([pd.DataFrame({"one": np.ones(80)}), houses()], axis=1)
    table.loc[4, "town"] = "Wells"
    constant, single = (note.text for note in inference_notes(summary_of(table, errors="hc3")))
    assert "intervals for “one”:" in constant
    assert "intervals for “town: Wells”:" in single and "row 6" in single
