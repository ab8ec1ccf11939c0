"""A fit's penalty in words."""

import numpy as np

from linreg.notes import counted
from linreg.solvers import Penalty, Problem


def fit_name(penalty: Penalty) -> str:
    """As in 'the exact ridge fit'."""
    if penalty.lasso:
        return "elastic-net" if penalty.ridge else "lasso"
    return "ridge" if penalty.ridge else "least-squares"


def how_penalised(problem: Problem) -> list[str]:
    """A sentence, or none without a penalty."""
    penalty, parts = problem.penalty, []
    if penalty.ridge:
        parts.append(f"ridge with λ = {penalty.ridge:.15g}")
    if penalty.lasso:
        parts.append(f"the lasso with λ = {penalty.lasso:.15g}")
    if not parts:
        return []
    columns = ", on standardised columns" if penalty.standardized else ""
    kept = f", which keeps {np.count_nonzero(problem.exact.coef):,} of {counted(problem.width, 'coefficient')}"
    return [f"The penalty is {' and '.join(parts)}{columns}{kept if penalty.lasso else ''}."]
