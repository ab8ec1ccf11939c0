import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg
from linreg.stats import regress, ridge_path, ridge_range
from tests.solvers import rational

PEER_ERRORS = {"classical": "nonrobust", "hc3": "HC3", "newey-west": "HAC"}


def sample(rows=60):
    """Two numbers, and two indicators of a text column's levels."""
    data = linreg.generate(rows=rows, coef=[0.2, -0.1], noise=1, correlation=0.6, growing_noise=1, seed=rows)
    level = np.arange(rows) % 3
    return np.column_stack([data.X, level == 1, level == 2]), data.y + 0.3 * level


def design(X, intercept=True, degree=1):
    powers = [X[:, 0] ** k for k in range(1, degree + 1)]
    return np.column_stack([*powers, X[:, 1:], *[np.ones(len(X))] * intercept])


def agree(ours, theirs):
    assert_allclose(ours, theirs, rtol=1e-8, atol=1e-300)


@pytest.mark.parametrize("errors", PEER_ERRORS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("rows", "degree"), [(60, 1), (60, 3), (15_000, 1)])
def test_inference_agrees_with_statsmodels(errors, intercept, rows, degree):
    X, y = sample(rows)
    ours = regress(X, y, errors=errors, confidence=0.9, intercept=intercept, degree=[degree, 1, 1, 1])
    lags = {"maxlags": {60: 3, 15_000: 12}[rows]} if errors == "newey-west" else None
    peer = sm.OLS(y, design(X, intercept, degree)).fit(cov_type=PEER_ERRORS[errors], cov_kwds=lags, use_t=True)
    assert ours.reason is None
    agree([ours.estimates, ours.std_errors, ours.t, ours.p], [peer.params, peer.bse, peer.tvalues, peer.pvalues])
    agree(ours.intervals, peer.conf_int(0.1))
    agree([ours.r_squared, ours.adjusted_r_squared, ours.dof], [peer.rsquared, peer.rsquared_adj, peer.df_resid])
    agree([ours.rmse**2, ours.sigma**2, ours.mae], [peer.ssr / rows, peer.scale, np.abs(peer.resid).mean()])
    agree([ours.f_test.f, ours.f_test.p, ours.f_test.tested], [peer.fvalue, peer.f_pvalue, peer.df_model])

    new = X[:7] * 1.5
    prediction, expected = ours.predict(new), peer.get_prediction(design(new, intercept, degree))
    agree([prediction.value, prediction.std_error], [expected.predicted_mean, expected.se_mean])
    agree(prediction.confidence_interval, expected.conf_int(alpha=0.1))
    agree(prediction.prediction_interval, expected.conf_int(obs=True, alpha=0.1))


@pytest.mark.parametrize("lags", [0, 1, 59])
def test_newey_west_takes_any_lags(lags):
    X, y = sample()
    peer = sm.OLS(y, design(X)).fit(cov_type="HAC", cov_kwds={"maxlags": lags})
    agree(regress(X, y).using(errors="newey-west", lags=lags).std_errors, peer.bse)


@pytest.mark.parametrize("intercept", [True, False])
def test_diagnostics_agree_with_statsmodels(intercept):
    X, y = sample()
    ours, peer = regress(X, y, intercept=intercept).diagnostics, sm.OLS(y, design(X, intercept)).fit()
    influence = peer.get_influence()
    agree([ours.fitted, ours.residuals, ours.leverage], [peer.fittedvalues, peer.resid, influence.hat_matrix_diag])
    agree(ours.standardized, influence.resid_studentized_internal)
    agree(ours.studentized, influence.resid_studentized_external)
    agree(ours.cooks_distance, influence.cooks_distance[0])
    agree(ours.loo_rmse, np.sqrt(influence.ess_press / len(y)))
    plot, qq = sm.ProbPlot(influence.resid_studentized_internal), ours.qq()
    agree([qq.expected, qq.observed], [plot.theoretical_quantiles, plot.sample_quantiles])
    assert_array_equal(qq.rows, np.argsort(influence.resid_studentized_internal))


def test_vif_and_standardised_sizes_agree_with_statsmodels():
    X, y = sample()
    ours, powers = regress(X, y, degree=[2, 1, 1, 1]), design(X, degree=2)
    agree(ours.vif, [variance_inflation_factor(powers, j) for j in range(5)])
    scores = (powers[:, :-1] - powers[:, :-1].mean(axis=0)) / powers[:, :-1].std(axis=0)
    agree(ours.standardized, sm.OLS((y - y.mean()) / y.std(), scores).fit().params)


def test_standard_errors_keep_their_digits_on_powers_of_years():
    x = np.arange(1990.0, 2021.0)
    y, powers = np.sin(x), rational.design(x, 8)
    variances = rational.eliminate(powers.T @ powers, np.eye(9, dtype=int).astype(object)).diagonal()
    scale = rational.solve(x, y, degree=8)[2] * 2 * 31 / (31 - 9)
    assert_allclose(regress(x, y, degree=8).std_errors, np.sqrt(scale * variances.astype(float)), rtol=1e-10)


def test_a_thinned_qq_plot_keeps_both_tails():
    rows = regress(*sample(5000)).diagnostics
    whole, thin = rows.qq(), rows.qq(most=200)
    assert len(thin.rows) <= 200
    for tail in (slice(50), slice(-50, None)):
        assert_array_equal([thin.rows[tail], thin.expected[tail]], [whole.rows[tail], whole.expected[tail]])


@pytest.mark.parametrize(
    ("X", "y", "options", "reason"),
    [
        (*sample(), {"ridge": 1}, "ridge"),
        ([1, 2], [3, 5], {}, "no-spare-rows"),
        ([0.1, 0.2, 0.7, 3.3], [32.18, 32.36, 33.26, 37.94], {}, "perfect-fit"),
        ([1, 2, 3], [4, 4, 4], {}, "perfect-fit"),
    ],
)
def test_where_inference_does_not_apply_it_says_why(X, y, options, reason):
    results = regress(X, y, **options)
    prediction = results.predict(X)
    assert results.reason == reason
    for figures in (results.std_errors, results.p, results.intervals, results.f_test.p, prediction.std_error):
        assert np.isnan(figures).all()
    assert_allclose(prediction.value, results.diagnostics.fitted)


def test_a_row_that_decides_a_coefficient_is_left_out_of_the_leave_one_out_error():
    rows = regress([8, 8, 8, 19], [1, 2, 3, 9]).diagnostics
    assert rows.alone.tolist() == [3]
    assert_allclose(rows.loo_residuals, [-1.5, 0, 1.5, np.nan], atol=1e-12)
    assert rows.loo_rmse == pytest.approx(1.5**0.5)


def test_extrapolation_is_flagged_even_inside_every_columns_range():
    data = linreg.generate(coef=[1, 1], correlation=0.98)
    results = regress(data.X, data.y)
    prediction = results.predict([[2.5, 2.5], [9, 4], [1, 4]])
    assert prediction.outside.tolist() == [[False, False], [True, False], [False, False]]
    assert prediction.extrapolated.tolist() == [False, True, True]
    assert not results.predict(data.X).extrapolated.any()


def refitted_error(X, y, ridge):
    errors = []
    for i in range(len(y)):
        model = Ridge(alpha=ridge, solver="svd").fit(np.delete(X, i, axis=0), np.delete(y, i))
        errors.append(y[i] - X[i] @ model.coef_ - model.intercept_)
    return np.sqrt(np.mean(np.square(errors)))


@pytest.mark.parametrize("standardize_penalty", [False, True])
@pytest.mark.parametrize(("columns", "degree"), [(3, 1), (2, 3), (30, 1)])
def test_the_ridge_path_matches_refitting_without_each_row(standardize_penalty, columns, degree):
    data = linreg.generate(rows=15, coef=np.ones(columns), noise=2)
    X, y, ridges = data.X * np.logspace(-1, 1, columns), data.y, [0.01, 30]
    powers = (X[:, :, None] ** np.arange(1, degree + 1)).reshape(15, -1)
    unit = powers.std(axis=0) if standardize_penalty else 1
    options = {"degree": degree, "standardize_penalty": standardize_penalty}
    path = ridge_path(regress(X, y, **options).problem, standardize_penalty=standardize_penalty, ridges=ridges)
    for i, ridge in enumerate(ridges):
        coef, error = (
            Ridge(alpha=ridge, solver="svd").fit(powers / unit, y).coef_ / unit,
            refitted_error(powers / unit, y, ridge),
        )
        assert_allclose([path.coef[i], path.standardized[i]], [coef, coef * powers.std(axis=0) / y.std()], rtol=1e-7)
        assert_allclose([path.loo_rmse[i], regress(X, y, ridge=ridge, **options).loo_rmse], error, rtol=1e-7)


def test_the_path_spans_the_useful_range_and_finds_a_ridge_that_helps():
    data = linreg.generate(rows=20, noise=0.5)
    results = regress(data.X, data.y, degree=10)
    path = ridge_path(results.problem)
    assert (path.ridge[0], path.ridge[-1]) == ridge_range(results.problem)
    assert_allclose(path.coef[0], results.fit.coef, rtol=0.01)
    assert np.abs(path.standardized[-1]).max() < 0.01
    assert path.unpenalized_loo_rmse == pytest.approx(results.loo_rmse, rel=1e-6)
    best = regress(data.X, data.y, degree=10, ridge=path.best, standardize_penalty=True)
    assert best.loo_rmse == pytest.approx(path.loo_rmse.min())
    assert best.loo_rmse < results.loo_rmse


def test_no_ridge_is_best_for_a_perfect_fit():
    assert ridge_path(regress([1, 2, 3, 5], [2, 4, 6, 10]).problem).best == 0


def test_memory_grows_only_with_the_rows():
    X, y = sample(50_000)
    regress(*sample()).findings()  # so that importing SciPy is not counted
    tracemalloc.start()
    results = regress(X, y, errors="newey-west")
    _ = results.p, results.findings(), results.diagnostics.qq(), ridge_path(results.problem)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * y.nbytes


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"errors": "hc9"}, "errors must be"),
        ({"confidence": 95}, "like 0.95"),
        ({"lags": 2}, "only to"),
        ({"errors": "newey-west", "lags": 60}, "fewer than"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        regress(*sample(), **options)
