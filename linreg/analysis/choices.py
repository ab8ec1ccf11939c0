"""What the model's controls offer for this data."""

from itertools import combinations

import numpy as np

from linreg.analysis.outcome import Analysis
from linreg.data import Table
from linreg.recipe import Model
from linreg.stats.ridge import ridge_range


def targets(table: Table) -> list[str]:
    return [column.name for column in table.columns if column.kind != "text" or column.is_yes_no]


def ridges(analysis: Analysis) -> list[float]:
    """Zero, then round values of λ from one that hardly shrinks to one that flattens the fit."""
    low, high = np.log10(ridge_range(analysis.problem, analysis.model.standardize_penalty))
    leading = (1, 2, 5) if high - low < 15 else (1,)
    values = {float(f"{digit}e{power}") for power in range(int(low) - 1, int(high) + 1) for digit in leading}
    return sorted({0.0, analysis.model.ridge} | {value for value in values if 0 < value <= 1e100})


def logs(table: Table, model: Model) -> list[str]:
    used = {model.target, *(model.features or ())}
    return [column.name for column in table.columns if column.kind == "number" and column.name in used]


def products(model: Model) -> dict[str, tuple[str, str]]:
    """Pairs of the first 30 features, by their labels."""
    pairs = (*combinations((model.features or ())[:30], 2), *model.products)
    return {f"{left} × {right}": (left, right) for left, right in pairs}
