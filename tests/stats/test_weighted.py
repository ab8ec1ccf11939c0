"""Weights, joint tests and information criteria, against statsmodels and against refitting."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import Ridge

from linreg import Refusal
from linreg.stats import Curve, Spread, regress, ridge_path
from tests.stats.test_results import PEER_ERRORS, agree, design, sample


def uneven(rows):
    return 40 * np.random.default_rng(1).lognormal(size=rows)


@pytest.mark.parametrize("errors", PEER_ERRORS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
@pytest.mark.parametrize(("rows", "degree"), [(60, 3), (15_000, 1)])
def test_inference_agrees_with_statsmodels(errors, intercept, weighted, rows, degree):
    (X, y), weights = sample(rows), uneven(rows) if weighted else np.ones(rows)
    options = {"errors": errors, "intercept": intercept, "degree": [degree, 1, 1, 1]}
    ours = regress(X, y, weights=weights if weighted else None, **options)
    lags = {"maxlags": ours.lags} if errors == "newey-west" else None
    peer = sm.WLS(y, design(X, intercept, degree), weights).fit(cov_type=PEER_ERRORS[errors], cov_kwds=lags, use_t=True)
    agree([ours.estimates, ours.std_errors, ours.p], [peer.params, peer.bse, peer.pvalues])
    agree(ours.intervals, peer.conf_int())
    agree([ours.r_squared, ours.adjusted_r_squared, ours.f_test.f], [peer.rsquared, peer.rsquared_adj, peer.fvalue])
    agree([ours.sigma**2, ours.chi_squared, ours.aic, ours.bic], [peer.scale, peer.ssr, peer.aic, peer.bic])
    squares = np.array([*vars(ours.sums_of_squares).values()]) * weights.mean()
    agree(squares, [peer.ess, peer.ssr, peer.ess + peer.ssr])
    for columns, places in [([0], range(degree)), ([2, 3], [degree + 1, degree + 2])]:
        test, expected = ours.joint_test(columns), peer.f_test(np.eye(len(peer.params))[places])
        agree([test.f, test.p, test.tested], [expected.fvalue, expected.pvalue, expected.df_num])

    new, own = X[:9] * 1.5, weights[9:18]
    prediction, expected = (
        ours.predict(new, weights=own),
        peer.get_prediction(design(new, intercept, degree), weights=own),
    )
    agree(prediction.confidence_interval, expected.conf_int())
    agree(prediction.prediction_interval, expected.conf_int(obs=True))


def test_diagnostics_are_those_of_the_rows_times_the_roots_of_their_weights():
    (X, y), weights = sample(), uneven(60)
    ours, roots = regress(X, y, weights=weights), np.sqrt(weights)
    rows, peer = ours.diagnostics, sm.OLS(y * roots, design(X) * roots[:, None]).fit().get_influence()
    agree([rows.leverage, rows.cooks_distance], [peer.hat_matrix_diag, peer.cooks_distance[0]])
    agree([rows.standardized, rows.studentized], [peer.resid_studentized_internal, peer.resid_studentized_external])
    agree(rows.residuals, peer.resid / roots)
    agree(ours.mae, np.average(np.abs(peer.resid / roots), weights=weights))
    agree(ours.vif[0], 1 / (1 - sm.WLS(X[:, 0], design(X)[:, 1:], weights).fit().rsquared))


@pytest.mark.parametrize("ridge", [0.0, 20.0])
def test_the_error_on_unseen_rows_is_weighted(ridge):
    (X, y), weights = sample(30), uneven(30)
    v, errors = weights / weights.mean(), np.empty(30)
    for row in range(30):
        others = np.arange(30) != row
        errors[row] = y[row] - Ridge(ridge).fit(X[others], y[others], v[others]).predict(X[[row]])[0]
    ours, expected = regress(X, y, weights=weights, ridge=ridge), np.average(errors**2, weights=weights) ** 0.5
    path = ridge_path(ours.problem, standardize_penalty=False, ridges=[20.0])
    agree([ours.loo_rmse, path.loo_rmse[0] if ridge else path.unpenalized_loo_rmse], expected)


@pytest.mark.parametrize("errors", PEER_ERRORS)
def test_the_weights_unit_changes_only_sigma_and_chi_squared(errors):
    def figures(results):
        measures = [results.r_squared, results.rmse, results.mae, results.loo_rmse, results.aic, results.bic]
        arrays = [results.intervals, results.diagnostics.cooks_distance, results.predict(X[:3]).prediction_interval]
        return np.concatenate([measures, [*vars(results.sums_of_squares).values()], *map(np.ravel, arrays)])

    (X, y), weights = sample(), uneven(60)
    one, other = (regress(X, y, weights=unit * weights, errors=errors) for unit in (1, 1e-12))
    agree(figures(other), figures(one))
    agree([other.sigma, other.chi_squared], [1e-6 * one.sigma, 1e-12 * one.chi_squared])


def test_a_row_of_weight_zero_counts_for_nothing():
    (X, y), weights = sample(), uneven(60)
    weights[:5] = 0
    ours, peer = regress(X, y, weights=weights), sm.WLS(y[5:], design(X[5:]), weights[5:]).fit()
    agree([*ours.std_errors, ours.dof, ours.aic], [*peer.bse, peer.df_resid, peer.aic])
    assert ours.problem.given_rows(np.arange(55)).tolist() == [*range(5, 60)]


def test_a_new_row_without_a_weight_takes_the_median_and_tells_it():
    (X, y), weights = sample(61), uneven(61)
    results = regress(X, y, weights=weights)
    assumed = results.predict(X[:2])
    agree(assumed.weights, np.median(weights))
    agree(assumed.prediction_interval, results.predict(X[:2], weights=np.median(weights)).prediction_interval)
    assert not results.predict(X).extrapolated.any()
    for bad, words in [([1, 0], "0 at row 1"), ([1, -1], "negative"), ([1, 1, 1], "shape")]:
        with pytest.raises(Refusal, match=words):
            results.predict(X[:2], weights=bad)


def test_a_joint_test_of_dependent_columns_is_of_what_they_add():
    X, y = sample()
    # The third level's indicator, a constant, and the first level's indicator again.
    ours = regress(np.column_stack([X, 1 - X[:, 2] - X[:, 3], np.full(60, 7.0), 1e6 * X[:, 2]]), y)
    full, without = sm.OLS(y, design(X)).fit(), sm.OLS(y, design(X[:, :3])).fit()
    test = ours.joint_test([2, 3, 4])
    agree([test.f, test.p, test.tested], full.compare_f_test(without))
    agree(ours.joint_test([0]).f, full.tvalues[0] ** 2)
    agree(ours.aic, full.aic)
    for columns in ([5], [6]):
        assert ours.joint_test(columns).tested == 0 and np.isnan(ours.joint_test(columns).p)
    for columns in ([], [7], [-1]):
        with pytest.raises(Refusal, match="column"):
            ours.joint_test(columns)


def test_under_hc3_a_level_of_one_row_is_left_out_of_the_joint_test():
    (X, y), weights = sample(), uneven(60)
    test = regress(np.column_stack([X, np.arange(60) == 0]), y, weights=weights, errors="hc3").joint_test([2, 3, 4])
    expected = sm.WLS(y[1:], design(X[1:]), weights[1:]).fit(cov_type="HC3").f_test(np.eye(5)[2:4])
    agree([test.f, test.tested], [expected.fvalue, 2])


def test_a_penalty_or_a_perfect_fit_has_no_criteria():
    X, y = sample()
    for results in (regress(X, y, ridge=1), regress(X, X[:, 0])):
        assert np.isnan([results.aic, results.bic, results.joint_test([0]).f]).all()


def funnel(seed, rows=200):
    """A line whose noise is 5% of x, over three decades."""
    rng = np.random.default_rng(seed)
    x = rng.permutation(np.geomspace(1, 1000, rows))
    return x, 2 * x + 1 + 0.05 * x * rng.normal(size=rows)


def test_the_right_weights_leave_nothing_to_find():
    assert Spread in map(type, regress(*funnel(0)).findings())
    alarms = [
        regress(x, y, weights=x**-2).findings() for rows in (12, 200) for x, y in map(funnel, range(25), [rows] * 25)
    ]
    assert sum(map(bool, alarms)) <= 2


def test_under_weights_a_row_is_judged_by_its_own_noise_and_named_by_its_place_in_x():
    x, y = funnel(0)
    row, weights = int(np.argsort(x)[40]), x**-2
    y[row] += 0.5 * x[row]  # ten times its own noise, and a tenth of the usual residual
    weights[:row:2] = 0
    (found,) = regress(x, y, weights=weights).findings()
    assert found.rows == (row,) and found.residual == pytest.approx(0.5 * x[row], rel=0.3)


def test_under_weights_a_curves_share_is_of_the_weighted_squares():
    x, y = funnel(1)
    y += 4e-4 * x**2
    straight, bent = (sm.WLS(y, np.vander(x, columns), x**-2).fit().ssr for columns in (2, 3))
    assert regress(x, y, weights=x**-2).findings() == (Curve(0, 2, pytest.approx(1 - bent / straight)),)


def test_a_calibrations_spread_is_found_though_the_line_misses_its_low_rows_alike():
    x = np.repeat([0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000], 3)

    def times_found(noise):
        tables = (2 * x + noise * np.random.default_rng(seed).normal(size=27) for seed in range(30))
        return sum(Spread in map(type, regress(x, y).findings()) for y in tables)

    assert times_found(0.06 * x) >= 28 and times_found(1) <= 1
