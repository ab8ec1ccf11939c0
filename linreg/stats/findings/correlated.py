"""Columns that the others can nearly predict: those with a high variance inflation factor (VIF)."""

from collections.abc import Hashable, Sequence

import numpy as np

from linreg.solvers.closed_form import qr_triangle
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.findings.kinds import FEWEST_SPARE_ROWS, Correlated

LEAST_VIF = 10.0


def correlated(diagnostics: Diagnostics, groups: Sequence[Hashable] | None) -> Correlated | None:
    """A column's own powers, and columns of one group, are judged together against all the rest."""
    factor, fit = diagnostics.problem.factor, diagnostics.problem.exact
    if diagnostics.problem.dof < FEWEST_SPARE_ROWS:
        return None
    members: dict[Hashable, list[int]] = {}
    for column, group in zip(range(len(factor.basis.degree)), groups or factor.basis.first, strict=True):
        members.setdefault(group, []).append(column)
    vif, tied = np.ones(len(factor.basis.degree)), {column for group in fit.dependent for column in group}
    for columns in members.values():
        if tied.isdisjoint(columns):
            places = np.isin(factor.basis.owner, columns)
            own = qr_triangle(factor.R[:, places])
            vif[columns] = np.linalg.norm(own @ diagnostics.axes.to_working[places], 2) ** 2
    found = np.argsort(-vif, kind="stable")[: np.count_nonzero(vif > LEAST_VIF)]
    return Correlated(tuple(found.tolist()), float(vif.max())) if len(found) else None
