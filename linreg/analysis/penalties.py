"""A model's penalty, and the values of λ that suit its data."""

from typing import Literal

import numpy as np

from linreg.notes import rounded
from linreg.recipe import Model
from linreg.solvers import Penalty, Problem
from linreg.stats import lasso_range, ridge_range

Kind = Literal["ridge", "lasso"]  # as the recipe names their λ

_RANGES = {"ridge": ridge_range, "lasso": lasso_range}


def penalty_of(model: Model) -> Penalty:
    return Penalty(model.ridge, model.standardize_penalty, model.lasso)


def round_values(problem: Problem, model: Model, kind: Kind) -> list[float]:
    """The model's own λ, and round ones from one that hardly shrinks to one that flattens the fit."""
    low, high = np.log10(_RANGES[kind](problem, model.standardize_penalty))
    leading = (1, 1.5, 2, 3, 5, 7) if high - low < 6 else (1, 2, 5) if high - low < 15 else (1,)
    powers = range(int(low) - 1, int(high) + 2)
    values = sorted(value for power in powers for digit in leading if 0 < (value := float(f"{digit}e{power}")) <= 1e100)
    first, last = np.searchsorted(values, [10**low, 10**high])
    return sorted({getattr(model, kind), *values[first : last + 1]})


def starting_value(problem: Problem, standardized: bool, kind: Kind) -> float:
    """A λ to start from, which takes about a tenth off a coefficient."""
    if kind == "lasso":
        return rounded(lasso_range(problem, standardized)[1] / 10, 1)
    factor = problem.factor
    deviation = np.clip((factor.raw_deviations / factor.penalty_unit(standardized)).min(), 1e-40, 1e40)
    return rounded(problem.row_count * deviation**2 / 10, 1)
