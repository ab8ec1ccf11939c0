"""The statistics' speed and memory beside statsmodels and scikit-learn:  python -m benchmarks.statistics_speed"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LassoCV, LassoLarsCV
from threadpoolctl import threadpool_limits

import linreg
from benchmarks.timing import SPEED_HEADER, best_times, met, peak_memory, print_table, speed_row
from linreg.aliases import Array
from linreg.solvers import make_problem
from linreg.stats import Results, lasso_path, regress, results_of, ridge_path


def all_figures(results: Results) -> list[object]:
    rows = results.diagnostics
    return [
        *(results.std_errors, results.t, results.p, results.intervals, results.f_test, results.vif),
        *(results.r_squared, results.adjusted_r_squared, results.rmse, results.mae, results.loo_rmse),
        *(rows.fitted, rows.leverage, rows.standardized, rows.cooks_distance),
    ]


def with_statsmodels(with_ones: Array, y: Array) -> list[object]:
    """The same figures. VIF takes a shortcut, since statsmodels' own refits the model for each column."""
    results = sm.OLS(y, with_ones, hasconst=True).fit()
    rows = results.get_influence()
    vif = np.linalg.inv(np.corrcoef(with_ones[:, 1:], rowvar=False)).diagonal()
    return [
        *(results.bse, results.tvalues, results.pvalues, results.conf_int(), results.f_pvalue, vif),
        *(results.rsquared, results.rsquared_adj, results.ssr, np.abs(results.resid).mean(), rows.ess_press),
        *(results.fittedvalues, rows.hat_matrix_diag, rows.resid_studentized_internal, rows.cooks_distance),
    ]


def speeds(X: Array, y: Array) -> Iterator[list[str]]:
    with_ones = sm.add_constant(X)  # which statsmodels is given for free
    ours, theirs = best_times(lambda: all_figures(regress(X, y)), lambda: with_statsmodels(with_ones, y), repeats=2)
    yield speed_row("all statistics, 1,000,000 x 20", ours, "statsmodels", theirs, 3)

    lags = regress(X, y, errors="newey-west").lags
    for errors, options in [
        ("hc3", {"cov_type": "HC3"}),
        ("newey-west", {"cov_type": "HAC", "cov_kwds": {"maxlags": lags}}),
    ]:
        ours, theirs = best_times(
            lambda errors=errors: regress(X, y, errors=errors).std_errors,
            lambda options=options: sm.OLS(y, with_ones, hasconst=True).fit(**options).bse,
            repeats=2,
        )
        yield speed_row(f"{errors} errors, 1,000,000 x 20", ours, "statsmodels", theirs, 3)


@threadpool_limits.wrap(limits=1)
def lasso_speeds() -> list[list[str]]:
    """From the rows to the best λ, beside the faster of scikit-learn's two ways. Half the columns matter."""
    found = []
    for rows, columns, peer, repeats, goal in [
        (500, 10, LassoLarsCV, 10, 3),
        (1_000_000, 20, LassoCV, 1, 10),
        (100_000, 200, LassoCV, 1, 10),
    ]:
        coef = np.append(np.linspace(-1, 1, columns // 2), np.zeros(columns // 2))
        data = linreg.generate(rows=rows, coef=coef, noise=1.0)
        ours, theirs = best_times(
            lambda data=data: lasso_path(make_problem(data.X, data.y)),
            partial(peer(cv=10, precompute=True).fit, data.X, data.y),
            repeats=repeats,
        )
        found.append(speed_row(f"lasso path, 10 folds, {rows:,} x {columns}", ours, peer.__name__, theirs, goal))
    return found


def costs(X: Array, y: Array) -> Iterator[list[str]]:
    problem = regress(X, y).problem
    for work, job in [("findings", lambda: regress(X, y).findings()), ("ridge path", lambda: ridge_path(problem))]:
        (seconds,) = best_times(job)
        yield [work, f"{seconds:.2f} s", "under 1 s", met(seconds < 1)]
    for work, job in [
        ("extra memory for all statistics, with `regress`'s copy of the rows", lambda: all_figures(regress(X, y))),
        ("the same without that copy, as in the app", lambda: all_figures(results_of(make_problem(X, y)))),
    ]:
        share = peak_memory(job) / X.nbytes
        yield [work, f"{share:.0%} of X", "under 100%", met(share < 1)]


if __name__ == "__main__":
    data = linreg.generate(rows=1_000_000, coef=np.linspace(-1, 1, 20), noise=1.0)
    print_table(SPEED_HEADER, [*speeds(data.X, data.y), *lasso_speeds()])
    print_table(["work, 1,000,000 x 20", "linreg", "goal", "result"], costs(data.X, data.y))
