"""x from y, against Fieller's closed form, statsmodels' prediction intervals, and simulation."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import t as student

from linreg.stats import inverse, regress


def curve_of(results):
    return inverse.Curve(results.diagnostics, np.ones(1), np.zeros(1))


def read(results, y, weights=None):
    x = inverse.roots(curve_of(results), np.asarray(y, float))[:, 0]
    return x, results.x_intervals(curve_of(results), x, np.ones(len(x)) if weights is None else weights(x))


@pytest.mark.parametrize(("offset", "slope", "noise"), [(0, 2, 1), (1e6, -0.5, 0.4), (0, 3, 1e-7)])
def test_on_a_line_the_interval_is_fiellers(offset, slope, noise):
    rng = np.random.default_rng(0)
    x, n, wanted = np.linspace(0, 10, 12), 12, 4 + slope * np.array([-3, 1, 5, 30])
    y = 4 + slope * x + noise * rng.normal(size=n)
    m, b = np.polyfit(x, y, 1)
    s, t, sxx = np.sqrt(((y - m * x - b) ** 2).sum() / (n - 2)), student.ppf(0.975, n - 2), n * x.var()
    d, g = (wanted - b) / m - x.mean(), (t * s / m) ** 2 / sxx
    half = t * s / abs(m) * np.sqrt(d**2 / sxx + (1 - g) * (1 + 1 / n))
    estimate, interval = read(regress(x + offset, y), wanted)
    assert estimate - offset == pytest.approx(d + x.mean(), abs=1e-8)
    assert interval - estimate[:, None] == pytest.approx(np.c_[d * g - half, d * g + half] / (1 - g), rel=1e-6)
    assert interval - offset == pytest.approx(x.mean() + np.c_[d - half, d + half] / (1 - g), abs=1e-8)


@pytest.mark.parametrize("errors", ["classical", "hc3"])
@pytest.mark.parametrize(("degree", "intercept"), [(1, True), (1, False), (2, True), (3, False), (6, True)])
def test_each_end_is_where_statsmodels_prediction_interval_just_holds_the_y(degree, intercept, errors):
    rng = np.random.default_rng(1)
    x = np.geomspace(0.01, 2, 40)
    y = 3 * x / (1 + x / 8) * (1 + 0.02 * rng.normal(size=40))
    powers = np.arange(1 - intercept, degree + 1)
    theirs = sm.WLS(y, x[:, None] ** powers, weights=x**-2).fit(
        cov_type="HC3" if errors == "hc3" else "nonrobust", use_t=True
    )
    ours, wanted = (
        regress(x, y, weights=x**-2, degree=degree, intercept=intercept, errors=errors),
        [0.05, 0.3, 1.0, 2.0],
    )
    estimate, interval = read(ours, wanted, lambda at: at**-2)
    assert theirs.predict(estimate[:, None] ** powers) == pytest.approx(wanted, rel=1e-8)
    for side in (0, 1):
        limits = theirs.get_prediction(interval[:, [side]] ** powers, weights=estimate**-2).conf_int(obs=True)
        assert limits[:, 1 - side] == pytest.approx(wanted, rel=1e-8)


@pytest.mark.parametrize(("degree", "weighted"), [(1, False), (1, True), (2, False)])
def test_intervals_cover_the_true_x_95_times_in_100(degree, weighted):
    rng, covered = np.random.default_rng(2), []
    x = np.geomspace(0.1, 100, 12) if weighted else np.linspace(0, 10, 12)

    def measure(at):
        return 1 + 2 * at - 0.06 * at**2 * (degree - 1) + (0.05 * at if weighted else 0.3) * rng.normal(size=len(at))

    for _ in range(250):
        truth = rng.uniform(x[2], x[-3], 20)
        results = regress(x, measure(x), degree=degree, weights=x**-2 if weighted else None)
        _, interval = read(results, measure(truth), (lambda at: at**-2) if weighted else None)
        covered.append((interval[:, 0] <= truth) & (truth <= interval[:, 1]))
    assert np.mean(covered) == pytest.approx(0.95, abs=0.015)


def test_a_slope_that_could_be_zero_bounds_no_interval():
    results = regress([1, 2, 3, 4, 5], [2.0, 1.0, 3.0, 1.5, 2.6])
    assert results.p[0] > 0.05 and np.isinf(read(results, [2.0, 50.0])[1]).any(axis=1).all()


@pytest.mark.parametrize("degree", [3, 4, 15])
def test_on_a_wavy_curve_the_interval_spans_every_x_of_the_data_that_could_give_the_y(degree):
    x, grid = np.linspace(-2, 2, 200), np.linspace(-2, 2, 8001)
    results = regress(x, x**3 - 2 * x + 0.1 * np.random.default_rng(3).normal(size=200), degree=degree)
    roots = inverse.roots(curve_of(results), np.array([0.0, 1.2, 2.0, 9.0]))
    assert np.isfinite(roots).sum(axis=1).tolist() == [3, 1, 1, 0]
    low, high = results.predict(grid).prediction_interval.T
    for y, interval in zip([1.2, 2.0], read(results, [1.2, 2.0])[1], strict=True):
        assert interval == pytest.approx(grid[(low <= y) & (y <= high)][[0, -1]], abs=1e-3)
