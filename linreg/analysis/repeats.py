"""A race run many times over, with new seeds on the same data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, Progress
from linreg.analysis.fitting import fit
from linreg.analysis.outcome import Analysis
from linreg.recipe import Method

TIMES = 20


@dataclass(frozen=True, eq=False)
class Repeats:
    """Where one method ended each time. `curves` are its predictions on a grid, for a single feature."""

    coef: Array
    intercept: Array
    curves: Array | None
    diverged: int


def grid(analysis: Analysis) -> Array | None:
    low, high = analysis.training.extremes
    return np.linspace(low, high, 60) if len(low) == 1 else None


def with_new_seeds(analysis: Analysis, race: Sequence[Method], progress: Progress) -> list[Repeats]:
    found, x = [], grid(analysis)
    for place, method in enumerate(race):
        coef, intercepts, curves = [], [], []  # rather than the runs, whose histories are large
        for time in range(TIMES):

            def report(*_: int, done: int = place * TIMES + time) -> None:
                progress(done, TIMES * len(race))

            report()
            run = fit(analysis, replace(method, seed=method.seed + time), report).run
            if run and run.status != "diverged":
                coef.append(run.coef)
                intercepts.append(run.intercept)
                if x is not None:
                    curves.append(run.predict(x))
        rows = np.reshape(coef, (len(coef), analysis.problem.width))
        heights = None if x is None else np.reshape(curves, (len(curves), len(x)))
        found.append(Repeats(rows, np.array(intercepts), heights, diverged=TIMES - len(coef)))
    return found
