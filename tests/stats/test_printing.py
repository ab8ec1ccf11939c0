import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from linreg import stats

X = pd.DataFrame({"area": np.arange(30.0), "age": np.arange(30) * 7 % 11})
Y = X["area"] ** 2 + np.sin(X["age"])


def test_results_print_as_a_table_under_the_frames_names():
    fit, _, *rows, errors = repr(stats.regress(X, Y, errors="hc3")).splitlines()
    expected = sm.OLS(Y, sm.add_constant(X, prepend=False)).fit(cov_type="HC3")
    assert [row.split()[0] for row in rows] == ["area", "age", "Intercept"]
    printed = [[*map(float, row.split()[1:3])] for row in rows]
    np.testing.assert_allclose(printed, np.column_stack([expected.params, expected.bse]), rtol=1e-4)
    assert fit.startswith(f"30 rows, R² = {expected.rsquared:.5g}") and "hc3" in errors


def test_an_arrays_powers_are_named_and_missing_errors_have_their_reason():
    _, _, *rows, errors = str(stats.regress(X.to_numpy(), Y, degree=[2, 1], ridge=1, intercept=False)).splitlines()
    assert [row.split()[::2] for row in rows] == [[name, "–", "–", "–"] for name in ("X[0]", "X[0]^2", "X[1]")]
    assert "ridge" in errors


def test_findings_print_as_sentences():
    assert str(stats.regress(X, Y).findings()).startswith("The data bends along “area”. Degree 2 would remove")
    assert str(stats.regress([1, 2, 3], [2, 5, 5]).findings()) == "There are no findings."


@pytest.mark.parametrize(
    ("finding", "words"),
    [
        (stats.Outliers((4, 2), -3.5, False), "3.5: rows 4 and 2, counting from 0"),
        (stats.Influential((7,), 0.9, False), "0.9: row 7"),
        (stats.MissingIntercept(0.5), "intercept would remove 50%"),
        (stats.Product((0, 2), 0.25), "X[0] depends on X[2]"),
        (stats.Spread(None, 3.0), "3 times as large where the fitted value is high"),
        (stats.Streaks(0.8), "correlation 0.8"),
        (stats.Correlated((1, 0), 120.0), "120: X[1] and X[0]"),
    ],
)
def test_every_kind_of_finding_has_its_sentence(finding, words):
    assert words in str(finding)
