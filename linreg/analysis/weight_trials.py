"""Weights that might even out a spread that grows or shrinks."""

from collections.abc import Iterator, Sequence

import numpy as np

from linreg.analysis.findings import CheckedModel
from linreg.analysis.remedy_trials import RemedyTrials
from linreg.model.shapes import LN, LOG10
from linreg.stats import Spread
from linreg.stats.diagnostics import root_mean_square
from linreg.stats.squares import log_likelihood

# Weights from y favour the rows that fell low by chance: noise of this share of y lowers the fit by up to 5%.
NOISIEST_TARGET = 0.15


def weights_that_clear(trials: RemedyTrials, finding: Spread) -> tuple[str | None, int] | None:
    """The column and the power of the likeliest weights that pass their trial. The target's are the last resort."""
    model = trials.present.model
    powers = (-2, -1) if finding.ratio > 1 else (1,)
    by_feature = [(name, power) for name in trials.present.columns(finding) for power in powers]
    none: list[tuple[str | None, int]] = [(None, 1)] if model.weight else []
    for choices in ([*none, *by_feature], [(model.target, -2), (model.target, -1)]):
        tried = sorted(_tried(trials, choices), key=lambda after: -log_likelihood(after.diagnostics.problem))
        for after in tried:
            column, power = after.model.weight, after.model.weight_power
            if trials.clears(finding, {"weight": column, "weight_power": power}):
                return column, power
    return None


def _tried(trials: RemedyTrials, choices: Sequence[tuple[str | None, int]]) -> Iterator[CheckedModel]:
    """The models with those of the weights that suit every row."""
    table, present = trials.table, trials.present
    for name, power in choices:
        if (name, power) == (present.model.weight, present.model.weight_power):
            continue
        if name is not None:
            column = table.column(name)
            if column.kind != "number" or column.values[np.searchsorted(table.rows, present.design.rows)].min() <= 0:
                continue
        after = trials.after({"weight": name, "weight_power": power})
        if after and (name != present.model.target or _is_precise(after)):
            yield after


def _is_precise(checked: CheckedModel) -> bool:
    rows = checked.diagnostics
    shares = rows.residuals if checked.design.target_shape in (LN, LOG10) else rows.residuals / rows.problem.y
    return root_mean_square(shares, None) <= NOISIEST_TARGET
