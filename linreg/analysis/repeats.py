"""A race run many times over, with new seeds on the same data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, Progress
from linreg.analysis.fitting import fit
from linreg.analysis.outcome import Analysis
from linreg.recipe import Method
from linreg.solvers import Run

TIMES = 20


@dataclass(frozen=True, eq=False)
class Repeats:
    """Where one method ended each time. `curves` are its predictions on a grid, for a single feature."""

    coef: Array
    intercept: Array
    curves: Array | None
    diverged: int = 0


def grid(analysis: Analysis) -> Array | None:
    low, high = analysis.training.extremes
    return np.linspace(low, high, 60) if len(low) == 1 else None


def with_new_seeds(analysis: Analysis, race: Sequence[Method], progress: Progress) -> list[Repeats]:
    found = []
    for place, method in enumerate(race):
        runs = []
        for time in range(TIMES):
            done = place * TIMES + time

            def report(*_: int, done: int = done) -> None:
                progress(done, TIMES * len(race))

            report()
            run = fit(analysis, replace(method, seed=method.seed + time), report).run
            if run and run.status != "diverged":
                runs.append(_ending(analysis, run))
        found.append(_gathered(runs, analysis))
    return found


def _ending(analysis: Analysis, result: Run) -> Array:
    """Coefficients, intercept and curve in one row, so that a run's history need not be kept."""
    x = grid(analysis)
    return np.concatenate([result.coef, [result.intercept], [] if x is None else result.predict(x)])


def _gathered(endings: list[Array], analysis: Analysis) -> Repeats:
    width, x = analysis.problem.width, grid(analysis)
    rows = np.reshape(endings, (len(endings), width + 1 + (0 if x is None else len(x))))
    curves = None if x is None else rows[:, width + 1 :]
    return Repeats(rows[:, :width], rows[:, width], curves, TIMES - len(rows))
