import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression, Ridge

import linreg
from linreg.solvers import make_problem
from linreg.solvers.loss import Penalty
from tests.solvers import rational

YEARS = np.arange(1990.0, 2021.0)


def sample(seed, rows=40, columns=3):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    return X, X @ rng.uniform(1, 2, columns) + 3 + rng.normal(size=rows)


def estimates(fit):
    return np.append(fit.coef, fit.intercept)


@pytest.mark.parametrize("seed", range(40))
def test_every_coefficient_has_fourteen_digits_of_the_rational_answer(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(seed, rows=25, columns=rng.integers(1, 4))
    intercept = bool(seed % 4)
    X = (X + rng.choice([0, 5, 2000 if intercept else 1], X.shape[1])) * 10.0 ** rng.integers(-15, 16, X.shape[1])
    degree = rng.integers(1, 5, X.shape[1]).tolist()
    fit = linreg.solve(X, y, degree=degree, intercept=intercept)
    theta, fitted, loss = rational.solve(X, y, degree=degree, intercept=intercept)
    assert_allclose(estimates(fit)[: len(theta)], theta, rtol=1e-14)
    assert_allclose(fit.predict(X), fitted, atol=1e-10)
    assert fit.loss == pytest.approx(loss, rel=1e-10)
    assert fit.rank == len(theta)


def test_a_polynomial_under_huge_residuals_keeps_its_digits():
    x = np.arange(21.0)
    y = np.polyval(np.ones(6), x) + np.random.default_rng(0).integers(-(10**7), 10**7, 21)
    assert_allclose(estimates(linreg.solve(x, y, degree=5)), rational.solve(x, y, degree=5)[0], rtol=1e-14)


def test_an_exact_polynomial_comes_back_exactly_with_its_zeros():
    x = np.arange(3.0, 20.0)
    fit = linreg.solve(x, 2 * x**3 - 7 * x, degree=4)
    assert estimates(fit).tolist() == [-7, 0, 2, 0, 0]
    assert fit.perfect


def test_predictions_stay_accurate_where_raw_coefficients_cancel():
    y = np.sin(YEARS / 3)
    fit = linreg.solve(YEARS, y, degree=12)
    assert fit.rank == 13
    assert_allclose(fit.predict(YEARS), rational.solve(YEARS, y, degree=12)[1], atol=1e-11)


@pytest.mark.parametrize("rows", [40, 9000])
@pytest.mark.parametrize("unit", [1e-200, 1e-15, 1e15, 1e200])
def test_changing_a_columns_unit_changes_only_its_coefficient(rows, unit):
    X, y = sample(1, rows)
    assert_allclose(
        estimates(linreg.solve(X * [unit, 1, 1], y)) * [unit, 1, 1, 1], estimates(linreg.solve(X, y)), rtol=1e-11
    )


@pytest.mark.parametrize("rows", [40, 9000])
def test_offsets_and_row_order_change_no_slope(rows):
    X, y = sample(2, rows)
    X, y = np.round(X * 1000), np.round(y * 1000)  # whole numbers take an offset without rounding
    order = np.random.default_rng(0).permutation(rows)
    moved = linreg.solve(np.add(X, [1.7e12, -1e15, 0])[order], (y + 1e12)[order])
    assert_allclose(moved.coef, linreg.solve(X, y).coef, rtol=1e-11)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("likeness", [0, 1e4])
@pytest.mark.parametrize("intercept", [True, False])
def test_large_data_agrees_with_scikit_learn(order, likeness, intercept):
    X, y = sample(3, 60_000, 6)
    X = np.array(X + likeness * X[:, :1], order=order)
    fit, peer = (
        linreg.solve(X, y, intercept=intercept),
        LinearRegression(fit_intercept=intercept, tol=1e-12).fit(X, y),
    )
    assert_allclose(estimates(fit), np.append(peer.coef_, peer.intercept_), rtol=1e-8)
    total = np.sum((y - y.mean() * intercept) ** 2)
    assert fit.r_squared == pytest.approx(1 - np.sum((y - peer.predict(X)) ** 2) / total, rel=1e-9)


def test_a_near_perfect_large_fit_keeps_its_least_loss():
    X, _ = sample(4, 30_000)
    noise = 1e-8 * np.random.default_rng(5).normal(size=len(X))
    left = noise - LinearRegression().fit(X, noise).predict(X)
    fit = linreg.solve(X, X @ [1, 2, 3] + noise)
    assert fit.loss == pytest.approx(np.mean(left**2) / 2, rel=1e-6, abs=0)
    assert not fit.perfect


def test_large_data_is_not_copied():
    X, y = sample(5, 200_000, 10)
    tracemalloc.start()
    linreg.solve(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 10


def least_norm(X, y):
    standard = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.linalg.pinv(standard, rcond=1e-10) @ (y - y.mean()) / X.std(axis=0)


@pytest.mark.parametrize("rows", [30, 20_000])
def test_dependent_columns_are_named_and_get_the_least_norm_answer(rows):
    base, y = sample(6, rows, 4)
    celsius, a, b, free = base.T
    X = np.column_stack([celsius, a, 1e-9 * free, celsius + 273.15, b, 1000 * (a - b)])
    fit = linreg.solve(X, y)
    assert (fit.rank, fit.dependent, fit.constant) == (5, ((0, 3), (1, 4, 5)), ())
    assert_allclose(fit.coef, least_norm(X, y), rtol=1e-8)


def test_a_copy_that_differs_by_more_than_rounding_is_kept():
    X, y = sample(7, columns=2)
    assert linreg.solve(np.column_stack([X[:, 0], X[:, 0] + 1e-11 * X[:, 1]]), y).rank == 3


def test_more_columns_than_rows_fit_perfectly_with_the_least_norm():
    X, y = sample(8, 6, 15)
    X *= np.logspace(-5, 5, 15)
    fit = linreg.solve(X, y)
    assert (fit.rank, fit.perfect, fit.dependent) == (6, True, (tuple(range(15)),))
    assert_allclose(fit.coef, least_norm(X, y), rtol=1e-8)


def test_too_high_a_degree_takes_the_least_norm_on_raw_powers():
    x, y = np.array([1.0, 2, 4, 1, 2, 4]), np.array([1.0, 5, 2, 2, 4, 3])
    fit = linreg.solve(x, y, degree=4)
    assert (fit.rank, fit.dependent) == (3, ((0,),))
    assert_allclose(fit.coef, least_norm(x[:, None] ** np.arange(1, 5), y), rtol=1e-9)


def test_a_high_degree_on_heavy_tails_predicts_as_well_as_it_reports():
    rng = np.random.default_rng(0)
    x, y = rng.lognormal(0, 3, 60), rng.normal(size=60)
    fit = linreg.solve(x, y, degree=15)
    assert np.mean((y - fit.predict(x)) ** 2) == pytest.approx(fit.mse, rel=1e-3)


@pytest.mark.parametrize("ridge", [0, 2])
def test_a_column_that_is_constant_but_for_rounding_gets_zero(ridge):
    X, y = sample(9)
    fit = linreg.solve(np.insert(X, 1, np.resize([0.3, 0.1 + 0.2], len(y)), axis=1), y, ridge=ridge)
    assert (fit.constant, fit.dependent, fit.coef[1]) == ((1,), (), 0)
    assert_allclose(np.delete(fit.coef, 1), linreg.solve(X, y, ridge=ridge).coef)


def test_without_an_intercept_a_column_of_ones_is_data():
    X, y = sample(10)
    fit = linreg.solve(np.column_stack([X, np.ones(len(y))]), y, intercept=False)
    assert_allclose(fit.coef, estimates(linreg.solve(X, y)))
    assert (fit.intercept, fit.constant) == (0, ())


def test_a_constant_target_is_a_flat_line_with_no_r_squared():
    fit = linreg.solve([1, 2, 4], [0.1] * 3)
    assert estimates(fit).tolist() == [0, 0.1]
    assert np.isnan(fit.r_squared)


@pytest.mark.parametrize("shape", [(40, 3), (8, 30), (9000, 5)])
@pytest.mark.parametrize("ridge", [1e-3, 1, 1e6])
@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_agrees_with_scikit_learn(shape, ridge, intercept):
    X, y = sample(11, *shape)
    peer = Ridge(alpha=ridge, fit_intercept=intercept, solver="svd").fit(X + 5, y)
    fit = linreg.solve(X + 5, y, ridge=ridge, intercept=intercept)
    assert_allclose(estimates(fit), np.append(peer.coef_, peer.intercept_), rtol=1e-8)


@pytest.mark.parametrize("x", [YEARS, 1.7e9 + 86400 * YEARS, (YEARS - 2004.5) * 100, YEARS / 1e5])
@pytest.mark.parametrize("ridge", [1e-6, 10])
@pytest.mark.parametrize("standardize_penalty", [False, True])
def test_ridge_on_raw_powers_matches_the_rational_answer(x, ridge, standardize_penalty):
    y, options = np.sin(YEARS / 3), {"degree": 6, "ridge": ridge, "standardize_penalty": standardize_penalty}
    _, fitted, loss = rational.solve(x, y, **options)
    fit = linreg.solve(x, y, **options)
    assert_allclose(fit.predict(x), fitted, atol=1e-9)
    assert fit.loss == pytest.approx(loss, rel=1e-9)
    assert linreg.descend(x, y, **options).history.loss[-1] == pytest.approx(loss, rel=1e-8)


def test_a_tiny_ridge_does_not_fit_the_rounding_of_dependent_columns():
    X, y = sample(12)
    copies = np.column_stack([X, 1.8 * X[:, 0] + 32])
    assert_allclose(linreg.solve(copies, y, ridge=1e-40).predict(copies), linreg.solve(X, y).predict(X))


def test_another_ridge_reuses_the_factor():
    X, y = sample(13)
    problem = make_problem(X, y)
    other = problem.with_penalty(Penalty(3, True))
    assert other.factor is problem.factor
    assert np.shares_memory(other.X, X)
    assert_allclose(estimates(other.exact), rational.solve(X, y, ridge=3, standardize_penalty=True)[0])


def test_inputs_are_never_changed():
    X, y = sample(14)
    X.flags.writeable = y.flags.writeable = False
    linreg.solve(X, y, degree=2)
    linreg.descend(X, y, batch_size=4, steps=10)
    assert_array_equal(X, sample(14)[0])


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        ([[1, 2], [3, np.nan], [4, 1]], [1, 2, 3], {}, "X has NaN at row 1, column 1"),
        (np.append(np.arange(30_000.0), np.inf), np.ones(30_001), {}, "X has infinity at row 30000"),
        ([1, 2, 3], [1, 2, np.inf], {}, "y has infinity at row 2"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), [1, 2, 3], {}, "NaN at row 1"),
        ([1, 2, 3], [1, 2], {}, "3 rows and y has 2"),
        ([], [], {}, "no rows"),
        (["a", "b"], [1, 2], {}, "real numbers"),
        ([1j, 2], [1, 2], {}, "real numbers"),
        ([1], [2], {}, "only one row"),
        ([5, 5, 5], [1, 2, 3], {"names": ["dose"]}, "“dose” never varies"),
        ([1, 2], [1, 2], {"ridge": -1}, "ridge must be 0 or more"),
        ([1, 2], [1, 2], {"degree": 1.5}, "degree must be a whole number"),
        ([1, 2], [1, 2], {"degree": [1, 2]}, "degree has 2 values"),
        ([1, 2], [1, 2], {"degree": 5000}, "the limit is"),
        ([1, 2], [1e200, 2], {}, "target is too large"),
        ([1e100, 2e100, 4e100], [1, 2, 3], {"degree": 5}, "power 5"),
    ],
)
def test_bad_input_is_refused_with_its_cause(X, y, options, message):
    with pytest.raises(ValueError, match=message):
        make_problem(X, y, **options)


def test_predicting_with_the_wrong_columns_is_refused():
    with pytest.raises(ValueError, match="3 columns"):
        linreg.solve(*sample(15)).predict(np.ones((4, 2)))


def test_coefficients_and_standard_errors_load_only_numpy():
    script = (
        "import sys, numpy; before = set(sys.modules); import linreg.stats;"
        "linreg.stats.regress([1, 2, 3], [1, 3, 2]).std_errors;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names - {'numpy'})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["linreg"]
