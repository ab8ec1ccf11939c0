"""Data too large to be refined, against exact arithmetic: a few rows, each repeated many times, act as weights."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.solvers import make_problem
from linreg.stats.folds import cross_validated_rmse
from tests.solvers import rational

ROWS, TIMES = 40, 3500


def columns(count=4):
    rng = np.random.default_rng(count)
    return rng.normal(size=(ROWS, count)), rng.normal(size=ROWS)


def with_twin(gap, count=4):
    X, noise = columns(count)
    X[:, 1] = X[:, 0] + gap * X[:, 1]
    return X, X.sum(axis=1) + 3 + noise


def repeated(X, y, rare=0):
    """The first `rare` rows come only once, from the second place on, where no even sample falls."""
    rows = np.insert(np.tile(np.arange(rare, ROWS), TIMES), 1, np.arange(rare))
    return X[rows], y[rows], np.bincount(rows)


def check(fit, X, y, counts, rtol, degree=1):
    theta, mse = rational.solve_weighted(X, y, counts, degree=degree)
    assert_allclose(np.append(fit.coef, fit.intercept), theta, rtol=rtol)
    assert fit.mse == pytest.approx(mse, rel=max(rtol, 1e-11), abs=0)
    assert fit.rank == len(theta)


@pytest.mark.parametrize("gap", [1e-2, 1e-5, 1e-8, 1e-11])
@pytest.mark.parametrize(("order", "count"), [("C", 4), ("F", 4), ("C", 16)])
def test_a_near_twin_loses_only_the_digits_that_its_gap_must(gap, order, count):
    X, y = with_twin(gap, count)
    many_X, many_y, counts = repeated(X, y)
    check(linreg.solve(np.asarray(many_X, order=order), many_y), X, y, counts, rtol=1e-13 / gap)


@pytest.mark.parametrize("unit", [1e-200, 1e-60, 1e60, 1e200])
def test_twins_may_have_any_unit_and_offset_and_be_sorted(unit):
    X, y = with_twin(1e-5)
    X = (X + np.array([0, 0, 1.7e12, 0])) * [unit, 1, 1, 1e-9]
    many_X, many_y, counts = repeated(X, y)
    order = np.argsort(many_X[:, 0])
    check(linreg.solve(many_X[order], many_y[order]), X, y, counts, rtol=1e-8)


def test_weights_and_float32_keep_a_twins_digits():
    X, y = with_twin(1e-3)
    X, weights = X.astype(np.float32), np.append(0, np.geomspace(1e-3, 1e3, ROWS - 1))
    many_X, many_y, _ = repeated(X, y)
    check(linreg.solve(many_X, many_y, weights=np.tile(weights, TIMES)), X, y, weights, rtol=1e-10)


def test_a_rare_indicator_beside_a_twin():
    X, y = with_twin(1e-5)
    X[:, 3] = np.arange(ROWS) < 2
    *many, counts = repeated(X, y, rare=2)
    check(linreg.solve(*many), X, y, counts, rtol=1e-8)


def test_columns_that_are_equal_in_all_but_one_row_are_not_dependent():
    X, y = with_twin(0)
    X[0, 1] += 1e-3
    *many, counts = repeated(X, y, rare=1)
    check(linreg.solve(*many), X, y, counts, rtol=1e-8)


@pytest.mark.parametrize("gap", [1, 1e-5])
def test_one_far_row_may_make_twins_that_no_sample_shows(gap):
    X, y = with_twin(gap)
    X[0, 2:] = 1e9
    *many, counts = repeated(X, y, rare=1)
    check(linreg.solve(*many), X, y, counts, rtol=1e-8)


@pytest.mark.parametrize("far", [1e3, 1e5, 1e7])
def test_a_sample_misleads_nothing_where_one_far_row_rules_the_powers(far):
    X, noise = columns()
    X[0, :2] = far
    y, degree = X.sum(axis=1) + 3 + 1e-4 * noise, [1, 2, 1, 1]
    *many, counts = repeated(X, y, rare=1)
    expected = rational.solve_weighted(X, y, counts, degree=degree)[1]
    assert linreg.solve(*many, degree=degree).mse == pytest.approx(expected, rel=1e-5, abs=0)


@pytest.mark.parametrize("sigma", [1e-3, 1e-6, 1e-9])
def test_a_near_perfect_fit_keeps_its_coefficients_and_its_error(sigma):
    X, noise = columns()
    y = X @ [1, 2, 3, 4] + 5 + sigma * noise
    *many, counts = repeated(X, y)
    fit, (theta, mse) = linreg.solve(*many), rational.solve_weighted(X, y, counts)
    assert_allclose(np.append(fit.coef, fit.intercept), theta, rtol=1e-13)
    assert fit.mse == pytest.approx(mse, rel=1e-14 / sigma, abs=0)
    assert not fit.perfect


def test_a_perfect_fit_on_dependent_columns_is_known_as_both():
    X = np.round(100 * columns()[0])
    X = np.column_stack([X, X[:, 0], X[:, 1] - 3 * X[:, 2]])
    many_X, many_y, _ = repeated(X, X.sum(axis=1))
    fit = linreg.solve(many_X, many_y)
    assert (fit.perfect, fit.rank, fit.dependent) == (True, 5, ((0, 4), (1, 2, 5)))
    assert_allclose(fit.predict(X), X.sum(axis=1), atol=1e-10)


@pytest.mark.parametrize("degree", [5, 10])
def test_a_polynomial_in_years(degree):
    x, y = np.arange(1985.0, 1985 + ROWS), columns()[1]
    *many, counts = repeated(x, y)
    check(linreg.solve(*many, degree=degree), x, y, counts, rtol=1e-10, degree=degree)


def test_folds_of_near_twins_have_the_error_of_separate_fits():
    rng = np.random.default_rng(0)
    X, folds = rng.normal(size=(20_000, 16)), np.arange(20_000) % 3
    X[:, 1] = X[:, 0] + 1e-7 * X[:, 1]
    A, y = np.column_stack([X, np.ones(len(X))]), X.sum(axis=1) + rng.normal(size=len(X))
    errors = [A[folds == k] @ np.linalg.lstsq(A[folds != k], y[folds != k])[0] - y[folds == k] for k in range(3)]
    expected = np.sqrt(np.mean(np.concatenate(errors) ** 2))
    assert cross_validated_rmse(make_problem(X, y), folds) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("times", [200, 1800])
def test_coefficients_at_risk_are_refined_while_that_is_affordable(times):
    x, sixth_difference = np.arange(21.0), np.pad([1, -6, 15, -20, 15, -6, 1], 7)  # which no quintic can follow
    y = np.polyval(np.ones(6), x) + 1e6 * sixth_difference
    fit = linreg.solve(np.tile(x, times), np.tile(y, times), degree=5)
    assert_allclose(np.append(fit.coef, fit.intercept), 1, rtol=1e-14)
