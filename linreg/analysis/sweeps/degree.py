"""The degree, from a line upwards. The rows are read once, at the highest, and each lower model is cut from that."""

from dataclasses import replace
from uuid import uuid4

import numpy as np

from linreg import limits
from linreg.aliases import Array, Indices, Mask, Progress
from linreg.analysis.outcome import Analysis, TrainingSet
from linreg.analysis.sweeps.fits import coefficients_of, through_means
from linreg.analysis.sweeps.sweep import (
    ValidatedSweep,
    check_work,
    cross_validate,
    folds_are_rows,
    place_of_least,
    solves_in,
    work_of,
)
from linreg.lots import FOLDS
from linreg.model.design import has_powers
from linreg.notes import Refusal
from linreg.solvers import Problem
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.submodels import Submodel, submodel


def swept_columns(analysis: Analysis) -> Mask:
    """The columns of X that take the degree. One with a degree of its own keeps it, unless all have."""
    design, own = analysis.design, dict(analysis.model.degrees)
    curved = np.array([has_powers(term, values) for term, values in zip(design.terms, design.X.T, strict=True)])
    free: Mask = curved & [term.columns[0] not in own for term in design.terms]
    return free if free.any() else curved


def highest_degree(analysis: Analysis, swept: Mask) -> int:
    """The highest that the distinct values of x allow. Without a penalty, a row must also be left to spare."""
    problem = analysis.problem
    top = min(limits.DEGREE, max(_distinct(problem.X[:, j]) for j in np.flatnonzero(swept)) - problem.intercept)
    room = problem.row_count - 1 - problem.intercept - _degrees(analysis, swept, 0).sum()
    return top if problem.penalty else min(top, int(room // swept.sum()))


def degree_sweep(analysis: Analysis, progress: Progress) -> ValidatedSweep:
    swept = swept_columns(analysis)
    highest = highest_degree(analysis, swept)
    affordable = max((top for top in range(2, highest + 1) if _affordable(analysis, swept, top)), default=2)
    progress(0, affordable)
    widest, top = _widest(analysis, swept, affordable)
    values, problem = np.arange(1, top + 1), widest.problem

    def submodels(whole: Problem) -> list[Submodel]:
        return [submodel(whole, _degrees(analysis, swept, degree)) for degree in range(1, top + 1)]

    models = submodels(problem)
    if problem.penalty.lasso:
        unseen = cross_validate(
            analysis, problem, lambda fold: np.array([m.working_coef for m in submodels(fold)]), progress
        )
    else:
        unseen = _leave_one_out(models, progress)
    fits = through_means(problem.factor, *coefficients_of(models, [each.problem.exact for each in models]))
    names = {term.columns[0] for term, takes in zip(analysis.design.terms, swept, strict=True) if takes}
    own = tuple(pair for pair in analysis.model.degrees if pair[0] not in names)
    also = {} if own == analysis.model.degrees else {"degrees": own}
    return ValidatedSweep(
        setting="degree",
        analysis=widest,
        values=values.astype(float),
        fits=fits,
        changes=[{"degree": degree, **also} for degree in values.tolist()],
        best=place_of_least(unseen, analysis),
        training=np.sqrt(fits.mse(problem.factor)),
        unseen=unseen,
        leave_one_out=not problem.penalty.lasso or folds_are_rows(analysis),
        cut_short=top == affordable < highest,
    )


def _distinct(values: Array) -> int:
    """How many there are, or at least more than any degree needs. That spares sorting a long column."""
    count = len(np.unique(values[:1_000]))
    return count if count > limits.DEGREE else len(np.unique(values))


def _degrees(analysis: Analysis, swept: Mask, degree: int) -> Indices:
    return np.where(swept, degree, analysis.design.degrees)


def _solves(problem: Problem, top: int) -> int:
    return top * solves_in(problem) * (FOLDS if problem.penalty.lasso else 1)


def _affordable(analysis: Analysis, swept: Mask, top: int) -> bool:
    """Past degree 2, a sweep goes only as far as it can quickly."""
    rows, width = len(analysis.design.rows), int(_degrees(analysis, swept, top).sum())
    fitting = width <= limits.MODEL_COLUMNS and rows * width <= limits.CELLS
    return fitting and work_of(rows, width, top, _solves(analysis.problem, top)) <= limits.DEGREE_SWEEP_WORK


def _widest(analysis: Analysis, swept: Mask, top: int) -> tuple[Analysis, int]:
    """The model of that degree or, if its powers are too large to compute, of the highest below it."""
    design = replace(analysis.design, degrees=tuple(_degrees(analysis, swept, top).tolist()))
    fitted = analysis.training.fitted
    check_work(analysis.problem.row_count, sum(design.degrees), top, _solves(analysis.problem, top))
    try:
        problem = design.problem(analysis.model.intercept, fitted)
        _ = problem.exact  # which is refused if it overflows
    except Refusal:
        if top == 2:
            raise
        return _widest(analysis, swept, top - 1)
    training, penalised = TrainingSet(design, problem, fitted), problem.with_penalty(analysis.problem.penalty)
    return replace(analysis, training=training, problem=penalised, id=uuid4().hex), top


def _leave_one_out(models: list[Submodel], progress: Progress) -> Array:
    """Rows of leverage 1 are skipped. A degree that has more of them than the line cannot be compared: it is NaN."""
    errors, alone = [], []
    for each in models:
        diagnostics = Diagnostics(each.problem)
        errors.append(diagnostics.loo_rmse)
        alone.append(len(diagnostics.alone))
        progress(len(errors), len(models))
    return np.where(np.equal(alone, alone[0]), errors, np.nan)
