"""What a sweep finds, and what all sweeps share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg import limits
from linreg.aliases import Array, Indices, Progress
from linreg.analysis.outcome import Analysis
from linreg.analysis.sweeps.fits import Fits
from linreg.lots import FOLDS
from linreg.notes import Changes, Refusal, counted
from linreg.recipe import Tunable
from linreg.solvers import Coordinates, Problem
from linreg.stats.folds import folds_of, pooled_rmse

SHOWN_ROWS = 400  # where the rows themselves change from one fit to the next
NEGLIGIBLE = 1e-10  # of the target's spread: errors that differ by less are the same but for rounding


@dataclass(frozen=True, eq=False)
class ChangingRows:
    """A few of the design's rows, as each fit saw them."""

    places: Indices
    y: Array  # a row for each fit, with NaN for those that it did not have


@dataclass(frozen=True, eq=False, kw_only=True)
class Sweep:
    """Arrays have an entry for each value of the setting."""

    setting: Tunable
    analysis: Analysis  # of the widest model, whose terms all the fits are written in
    values: Array
    fits: Fits
    changes: Sequence[Changes | None] = ()  # that put each value to use, if it is a setting of the recipe
    best: int | None = None  # its place among the values
    rows: ChangingRows | None = None

    @property
    def coordinates(self) -> Coordinates:
        return self.analysis.training.problem.coordinates(True)

    @property
    def theta(self) -> Array:
        return self.fits.theta(self.coordinates)


@dataclass(frozen=True, eq=False, kw_only=True)
class ValidatedSweep(Sweep):
    """Errors are root mean squares, weighted as the fit is. They are NaN where they cannot be measured."""

    training: Array
    unseen: Array
    leave_one_out: bool  # or else 10-fold
    joined: Sequence[str] = ()  # the features, in the order in which they were added
    cut_short: bool = False  # by the limit on work

    @cached_property
    def held_out(self) -> Array | None:
        rows = self.analysis.training.held_out
        return None if rows is None else np.sqrt(2 * rows.loss(self.coordinates, self.theta))


def place_of_least(errors: Array, analysis: Analysis) -> int | None:
    """Of errors that tie, the first."""
    if np.isnan(errors).all():
        return None
    return int(np.argmax(errors <= np.nanmin(errors) + NEGLIGIBLE * analysis.training.spread))


def cross_validate(analysis: Analysis, problem: Problem, path: Callable[[Problem], Array], progress: Progress) -> Array:
    """The 10-fold error of each row of working coefficients that `path` gives, for as many as all folds have."""
    progress(0, FOLDS + 1)
    folds, errors = folds_of(problem, analysis.folds), []
    for fold in folds:
        errors.append(fold.squared_error(path(fold.training)))
        progress(len(errors), len(folds) + 1)
    shortest = min(map(len, errors))
    return np.asarray(pooled_rmse(folds, [each[:shortest] for each in errors]))


def folds_are_rows(analysis: Analysis) -> bool:
    """With so few rows, 10-fold is leave-one-out."""
    return analysis.problem.row_count <= FOLDS


def work_of(rows: int, columns: int, passes: int, fits: int) -> int:
    """About how many multiplications it takes to read the rows so many times, and to solve so many fits."""
    return columns**2 * (passes * rows + 10 * fits * min(rows, columns))


def check_work(rows: int, columns: int, passes: int, fits: int) -> None:
    if work_of(rows, columns, passes, fits) > limits.SWEEP_WORK:
        size = f"{counted(rows, 'row')} by {counted(columns, 'model column')}"
        raise Refusal(f"Trying each value on {size} would take too long. Use fewer features or rows.")


def solves_in(problem: Problem) -> int:
    """How many plain fits one of this problem's costs. The lasso takes its columns one at a time."""
    return 5 if problem.penalty.lasso else 1
