"""The learning rate: a short run at each, from one that crawls to one that flies off."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, Progress
from linreg.analysis.fitting import batch_size, fit
from linreg.analysis.outcome import Analysis, Outcome
from linreg.analysis.sweeps.fits import Fits
from linreg.analysis.sweeps.sweep import Sweep, check_work
from linreg.notes import rounded
from linreg.recipe import Method
from linreg.solvers import Coordinates, Run
from linreg.solvers.runs.rates import rate_limit, safe_rate

STEPS = 60
MOST_STEPS = 200
_SHARES_OF_LIMIT = (*np.geomspace(0.002, 0.25, 22), *np.linspace(0.3, 0.9, 13), 0.93, 0.96, 0.98, 1.02, 1.05, 1.1, 1.2)


@dataclass(frozen=True, eq=False, kw_only=True)
class RateSweep(Sweep):
    """The fits are where the runs ended. The best is the first to cross a race's finish line, or else the lowest."""

    outcomes: Sequence[Outcome]
    runs: Sequence[Run]
    limit: float | None  # above which it diverges, if that is known
    steps: int

    @property
    def coordinates(self) -> Coordinates:
        return self.runs[0].coordinates

    @property
    def theta(self) -> Array:
        return np.array([run.history.theta[-1] for run in self.runs])


def rate_sweep(analysis: Analysis, chosen: Method, progress: Progress) -> RateSweep:
    """With the Fit page's method if it is descent, and otherwise with batch descent."""
    also = {} if chosen.is_descent else {"method": "batch"}
    steps = min(chosen.steps or STEPS, MOST_STEPS)
    method = replace(chosen, method=chosen.method if chosen.is_descent else "batch", steps=steps)
    problem, size = analysis.problem, batch_size(method)
    check_work(problem.row_count, problem.width, 0, 5)
    limit = rate_limit(problem, method.rule, method.scale, method.orthonormal)
    if size is None and limit is not None:
        rates = limit * np.array(_SHARES_OF_LIMIT)
    else:
        safe = safe_rate(problem, method.rule, method.scale, size, method.orthonormal)
        rates, limit = np.geomspace(safe / 100, 1.2 * limit if limit else 100 * safe, len(_SHARES_OF_LIMIT)), None
    # Two digits are too few to tell the rates near the limit apart.
    values = np.unique([rounded(rate, 3 if limit and rate > 0.9 * limit else 2) for rate in rates.clip(max=1e100)])
    outcomes: list[Outcome] = []
    for rate in values.tolist():
        progress(len(outcomes), len(values))
        outcomes.append(fit(analysis, replace(method, rate=rate)))
    runs = [outcome.run for outcome in outcomes if outcome.run]
    ranks = [_rank(run) for run in runs]
    return RateSweep(
        setting="rate",
        analysis=analysis,
        values=values,
        fits=_endings(analysis, runs),
        changes=[{"rate": rate, **also} for rate in values.tolist()],
        best=ranks.index(min(ranks)),
        outcomes=outcomes,
        runs=runs,
        limit=limit,
        steps=steps,
    )


def _rank(run: Run) -> tuple[float, float]:
    """The step at which it finished, and then its loss there. Less is better."""
    finish, loss = run.verdict.finish, run.history.loss
    return (np.inf, float(loss[-1])) if finish is None else (finish, float(loss[finish]))


def _endings(analysis: Analysis, runs: Sequence[Run]) -> Fits:
    coef, intercept = np.array([run.coef for run in runs]), np.array([run.intercept for run in runs])
    with np.errstate(all="ignore"):
        working = np.column_stack([coef, intercept]) @ analysis.problem.factor.basis.from_raw.T
    return Fits(working[:, :-1], working[:, -1], coef, intercept)
