import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge

from linreg import Refusal, descend, solve


def data(rows=60, columns=3, seed=0):
    rng = np.random.default_rng(seed)
    X, weights = rng.normal(5, 2, (rows, columns)), rng.uniform(0.1, 9, rows)
    return X, X @ np.arange(1, columns + 1) + 4 + rng.normal(size=rows) / weights**0.5, weights


def line(fit):
    return np.append(fit.coef, fit.intercept)


@pytest.mark.parametrize("rows", [60, 30_000])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_fit_is_scikit_learns(rows, intercept):
    X, y, weights = data(rows)
    fit, theirs = solve(X, y, weights=weights, intercept=intercept), LinearRegression(fit_intercept=intercept)
    theirs.fit(X, y, weights)
    assert line(fit) == pytest.approx([*theirs.coef_, theirs.intercept_], rel=1e-10)
    assert fit.mse == pytest.approx(np.average((y - theirs.predict(X)) ** 2, weights=weights))
    if intercept:
        assert fit.r_squared == pytest.approx(theirs.score(X, y, weights))


@pytest.mark.parametrize("standardize", [False, True])
def test_ridge_takes_the_weights_at_a_mean_of_one(standardize):
    X, y, weights = data()
    deviations = np.cov(X.T, aweights=weights, ddof=0).diagonal() ** 0.5 if standardize else 1
    theirs = Ridge(30).fit(X / deviations, y, weights / weights.mean())
    for unit in (1e-200, 1, 1e305):
        fit = solve(X, y, weights=weights * unit, ridge=30, standardize_penalty=standardize)
        assert line(fit) == pytest.approx([*theirs.coef_ / deviations, theirs.intercept_], rel=1e-10)


@pytest.mark.parametrize("rows", [40, 9_000])
def test_a_weight_of_two_is_a_doubled_row_and_zero_is_no_row(rows):
    X, y, _ = data(rows)
    times = np.arange(rows) % 3
    repeated = solve(X.repeat(times, axis=0), y.repeat(times), degree=[3, 1, 2])
    X[0], y[3] = np.nan, 1e300
    assert line(solve(X, y, weights=times, degree=[3, 1, 2])) == pytest.approx(line(repeated), rel=1e-9)


def test_a_calibration_over_twelve_decades_keeps_its_digits():
    x = np.geomspace(1e-6, 1e6, 25)
    y = (3 * x + 2e-7) * np.random.default_rng(0).normal(1, 0.02, 25)
    rows = [tuple(map(Fraction, row)) for row in zip(x, y, x**-2, strict=True)]
    x_mean, y_mean = (sum(row[k] * row[2] for row in rows) / sum(row[2] for row in rows) for k in (0, 1))
    slope = sum(v * (a - x_mean) * b for a, b, v in rows) / sum(v * (a - x_mean) ** 2 for a, _, v in rows)
    expected = [float(slope), float(y_mean - slope * x_mean)]
    assert line(solve(x, y, weights=x**-2)) == pytest.approx(expected, rel=1e-13, abs=0)


@pytest.mark.parametrize("rule", ["plain", "momentum", "adam"])
@pytest.mark.parametrize("batch_size", [None, 1, 16])
def test_every_descent_arrives_at_the_weighted_answer(rule, batch_size):
    X, y, weights = data(columns=2)
    y[weights < 1] += 30  # so that the unweighted answer is far off
    run = descend(X, y, weights=weights, rule=rule, batch_size=batch_size, ridge=2)
    best = Ridge(2).fit(X, y, weights / weights.mean())
    assert run.status in ("converged", "settled")
    assert np.abs(run.predict(X) - best.predict(X)).mean() < (0.3 if batch_size else 1e-4)


@pytest.mark.parametrize("batch_size", [None, 4])
def test_a_step_weights_the_errors_of_its_rows(batch_size):
    X, y, weights = data()
    weights[::5] = 0
    run = descend(X, y, weights=weights, batch_size=batch_size, scale=False, learning_rate=1e-3, steps=5)
    v, A, theta = weights / weights[weights > 0].mean(), np.column_stack([X, np.ones(60)]), np.zeros(4)
    for step in range(5):
        rows = run.explain(step).rows if batch_size else np.flatnonzero(weights)
        theta -= 1e-3 * A[rows].T @ (v * (A @ theta - y))[rows] / len(rows)
    assert line(run) == pytest.approx(theta)
    assert run.history.loss[-1] == pytest.approx(np.average((A @ theta - y) ** 2, weights=weights) / 2)


def test_the_rows_are_not_copied():
    X, y, weights = data(50_000, 20)
    weights[7] = 0
    tracemalloc.start()
    solve(X, y, weights=weights)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 2


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1, -2, 1], "-2 at row 1"),
        ([1, 1, np.nan], "weights has NaN at row 2"),
        ([np.inf, 1, 1], "weights has infinity at row 0"),
        ([0, 0, 0], "Every weight is 0"),
        ([0, 1, 0], "only one row"),
        ([1, 1], r"shape \(3,\), not \(2,\)"),
        (["a", "b", "c"], "weights must be real numbers"),
        (pd.Series([1, 2, 3], index=[2, 1, 0]), r"weights.loc\[X.index\]"),
    ],
)
def test_bad_weights_are_named(weights, words):
    with pytest.raises(Refusal, match=words):
        solve(pd.Series([1, 2, 4]), [1, 3, 2], weights=weights)
