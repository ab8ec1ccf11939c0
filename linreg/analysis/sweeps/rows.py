"""The learning curve: the fit to more and more of the rows, which join in the order of their lots.

At each size, all of a fold's rows are predicted by the fit to the rows that have joined the other folds. So the last
error is the model's usual 10-fold error.
"""

import math

import numpy as np

from linreg.aliases import Progress
from linreg.analysis.outcome import Analysis
from linreg.analysis.sweeps.fits import stacked
from linreg.analysis.sweeps.sweep import SHOWN_ROWS, ChangingRows, ValidatedSweep, check_work, solves_in
from linreg.lots import FOLDS
from linreg.model.split import lots_of_rows
from linreg.solvers import Fit, Problem
from linreg.solvers.numerics.exact import exact_fit, working_coef
from linreg.stats.folds import Part, joined, part_of, problem_of

SIZES = 20


def fewest_rows(problem: Problem) -> int:
    """Where the curve starts: without a penalty, where every fold leaves a row to spare."""
    parameters = problem.exact.rank if problem.dof else problem.width + problem.intercept
    needed = 3 if problem.penalty else parameters + 1
    return math.ceil(needed * FOLDS / (FOLDS - 1))


def row_sweep(analysis: Analysis, progress: Progress) -> ValidatedSweep:
    problem = analysis.problem
    check_work(problem.row_count, problem.width, 1, SIZES * FOLDS * solves_in(problem))
    order = np.argsort(lots_of_rows(analysis.training.rows, analysis.original_rows))
    sizes = np.unique(np.geomspace(fewest_rows(problem), len(order), SIZES).round().astype(int))
    so_far: dict[int, Part] = {}  # by fold
    fits, lines = list[Fit](), []
    for start, stop in zip([0, *sizes], sizes, strict=False):
        progress(len(fits), len(sizes))
        for rank in range(start, min(start + FOLDS, stop)):
            fold, part = rank % FOLDS, part_of(problem, np.sort(order[rank:stop:FOLDS]))
            so_far[fold] = joined([so_far[fold], part]) if fold in so_far else part
        fits.append(exact_fit(problem_of(problem, [*so_far.values()]).factor, problem.penalty, last_digits=False))
        others = ([part for key, part in so_far.items() if key != fold] for fold in range(FOLDS))
        factors = (problem_of(problem, parts).factor for parts in others)
        lines.append([(f.means, f.y_mean - f.data.y_shift, working_coef(f, problem.penalty)) for f in factors])
    squares = [sum(so_far[fold].squared_error_through(*line) for fold, line in enumerate(each)) for each in lines]

    shown = analysis.training.places[order[:SHOWN_ROWS]]
    y = np.where(np.arange(len(shown)) < sizes[:, None], analysis.design.y[shown], np.nan)
    return ValidatedSweep(
        setting="rows",
        analysis=analysis,
        values=sizes.astype(float),
        fits=stacked(fits),
        rows=ChangingRows(shown, y),
        training=np.sqrt([fit.mse for fit in fits]),
        unseen=np.sqrt(np.array(squares) / problem.factor.total_weight),
        leave_one_out=False,
    )
