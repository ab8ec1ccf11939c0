"""All the findings on a fit, in the order in which they should be dealt with."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

import numpy as np

from linreg.solvers import Problem
from linreg.solvers.loss import Penalty
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.findings.bad_rows import bad_rows
from linreg.stats.findings.correlated import correlated
from linreg.stats.findings.kinds import FEWEST_SPARE_ROWS, Finding, Influential, Outliers


def find(
    diagnostics: Diagnostics, groups: Sequence[Hashable] | None, fixed: Collection[int] = ()
) -> tuple[Finding, ...]:
    """At most one of each kind. `groups` is as in `Results.findings`, and `fixed` columns get no powers or products."""
    problem = diagnostics.problem
    if problem.penalty:
        diagnostics = Diagnostics(problem.with_penalty(Penalty()))
    found: list[Finding | None] = []
    if not diagnostics.problem.exact.perfect and problem.dof >= FEWEST_SPARE_ROWS:
        bad = bad_rows(diagnostics, fixed)
        patterns = bad.rest.findings(problem.row_count) if bad.rest else []
        if bad.influential and bad.influential.disputed:
            found = [bad.outliers, bad.influential, *patterns]
        else:
            found = [bad.outliers, *patterns, bad.influential]
        # A refit works in float64, where columns that are dependent in float32 would seem merely correlated.
        if bad.rest and (bad.outliers or bad.influential) and not diagnostics.problem.exact.dependent:
            diagnostics = bad.rest.given.diagnostics
    # A penalty is itself the remedy for correlated columns.
    found.append(None if problem.penalty else correlated(diagnostics, groups))
    return tuple(_in_given_rows(finding, problem) for finding in found if finding)


def _in_given_rows(finding: Finding, problem: Problem) -> Finding:
    if isinstance(finding, Outliers | Influential):
        return replace(finding, rows=tuple(problem.given_rows(np.array(finding.rows)).tolist()))
    return finding
