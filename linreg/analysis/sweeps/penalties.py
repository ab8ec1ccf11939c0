"""Ridge's λ or the lasso's, on standardised columns, from 0 to one that flattens the fit. The other λ is kept."""

from dataclasses import replace

import numpy as np

from linreg.aliases import Array, Progress
from linreg.analysis.outcome import Analysis
from linreg.analysis.penalties import Kind
from linreg.analysis.sweeps.fits import Fits, stacked, through_means
from linreg.analysis.sweeps.sweep import ValidatedSweep, check_work, cross_validate, folds_are_rows, place_of_least
from linreg.lots import FOLDS
from linreg.notes import rounded
from linreg.solvers import Problem
from linreg.stats.lasso import lasso_path
from linreg.stats.ridge import ridge_path, ridge_range

_RIDGES_WITH_LASSO = 24  # each takes a lasso in every fold


def ridge_sweep(analysis: Analysis, progress: Progress) -> ValidatedSweep:
    problem = analysis.problem
    if problem.penalty.lasso:
        return _ridge_with_lasso(analysis, progress)
    check_work(problem.row_count, problem.width, 1, 1)
    path = ridge_path(problem, progress=progress)
    fits = _from_zero(analysis.training.problem, path.working_coef, path.coef)
    unseen = np.append(path.unpenalized_loo_rmse, path.loo_rmse)
    return _sweep("ridge", analysis, np.append(0, path.ridge), fits, unseen, leave_one_out=True)


def lasso_sweep(analysis: Analysis, progress: Progress) -> ValidatedSweep:
    problem = _with_lambda(analysis.problem, "lasso", 0.0)
    check_work(problem.row_count, problem.width, 1, 5 * FOLDS)
    progress(0, FOLDS + 1)
    path = lasso_path(problem, folds=analysis.folds, progress=progress)
    fits = _from_zero(problem, problem.factor.basis.working_coef(path.coef), path.coef)
    unseen = np.append(path.unpenalized_cv_rmse, path.cv_rmse)
    return _sweep("lasso", analysis, np.append(0, path.lasso), fits, unseen, folds_are_rows(analysis))


def _ridge_with_lasso(analysis: Analysis, progress: Progress) -> ValidatedSweep:
    problem = analysis.problem
    check_work(problem.row_count, problem.width, 1, 5 * FOLDS * _RIDGES_WITH_LASSO)
    values = np.array([0, *(rounded(ridge, 2) for ridge in np.geomspace(*ridge_range(problem), _RIDGES_WITH_LASSO))])

    def path(rows: Problem) -> Fits:
        return stacked([_with_lambda(rows, "ridge", ridge).exact for ridge in values.tolist()])

    unseen = cross_validate(analysis, problem, lambda fold: path(fold).working_coef, progress)
    return _sweep("ridge", analysis, values, path(problem), unseen, folds_are_rows(analysis))


def _with_lambda(problem: Problem, setting: Kind, value: float) -> Problem:
    penalty = replace(problem.penalty, standardized=True)
    return problem.with_penalty(replace(penalty, ridge=value) if setting == "ridge" else replace(penalty, lasso=value))


def _from_zero(without: Problem, working_coef: Array, coef: Array) -> Fits:
    """The fit at λ = 0, and then a path's."""
    first = without.exact
    return through_means(without.factor, np.vstack([first.working_coef, working_coef]), np.vstack([first.coef, coef]))


def _sweep(
    setting: Kind, analysis: Analysis, values: Array, fits: Fits, unseen: Array, leave_one_out: bool
) -> ValidatedSweep:
    return ValidatedSweep(
        setting=setting,
        analysis=analysis,
        values=values,
        fits=fits,
        changes=[{setting: value, "standardize_penalty": True} for value in values.tolist()],
        best=place_of_least(unseen, analysis),
        training=np.sqrt(fits.mse(analysis.problem.factor)),
        unseen=unseen,
        leave_one_out=leave_one_out,
    )
