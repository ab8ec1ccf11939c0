"""Noise that grows with a column which spans orders of magnitude, as in a calibration.

There an unweighted line misses all the low rows alike, so its residuals hide how precise they are. The fit is
therefore compared with weighted ones.
"""

from dataclasses import replace

import numpy as np

from linreg.solvers import Problem
from linreg.stats.findings.forms import FormFit

LEAST_SPAN = 30  # times, from a column's least value to its greatest
MOST_COLUMNS = 100  # past this the two further fits would be slow


def chance_of_even_noise(fit: FormFit, column: int) -> float:
    """An upper bound on the chance that even noise would be fitted so much better with weights of 1/x or 1/x²."""
    x, even = fit.X[:, column], fit.problem
    if fit.data.weights is not None or even.width > MOST_COLUMNS or not 0 < LEAST_SPAN * x.min() <= x.max():
        return 1.0
    others = (fit.form.fit(replace(fit.data, weights=(x.min() / x) ** power)) for power in (1, 2))
    alike = [other.problem for other in others if other and other.problem.dof == even.dof]
    gain = max(
        (_log_likelihood(other) - _log_likelihood(even) for other in alike if not other.exact.perfect), default=0.0
    )
    # A ratio of likelihoods is k or more at most once in k times, and two were tried.
    return min(2 * float(np.exp(-max(gain, 0))), 1.0)


def _log_likelihood(problem: Problem) -> float:
    """The log likelihood of the residuals alone, whatever the coefficients and σ, but for a constant (REML)."""
    factor = problem.factor
    volumes = factor.R[:, factor.independent].diagonal() * factor.basis.from_raw.diagonal()[factor.independent]
    log_weights = 0.0 if problem.weights is None else np.log(problem.weights).sum()
    return float(log_weights / 2 - problem.dof * np.log(factor.least_residual) - np.log(np.abs(volumes)).sum())
