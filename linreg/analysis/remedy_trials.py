"""Remedies are tried on a sample of the rows, so that only those that help are offered."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from linreg.aliases import Array
from linreg.analysis.outcome import Analysis
from linreg.notes import Refusal
from linreg.solvers import make_problem, solve
from linreg.stats import Results, results_of
from linreg.stats.findings import CHANCE, FEWEST_SPARE_ROWS, LEAST_CURVE
from linreg.stats.tails import f_tail

MOST_ROWS = 4_000
MOST_COLUMNS = 300  # past this the trials would take longer than the fit
PAIRED_TERMS = 8


@dataclass(frozen=True, eq=False)
class RemedyTrials:
    """Each gives the share of the squared residuals that a change would remove, and 0 if it cannot be made."""

    analysis: Analysis

    @cached_property
    def _sample(self) -> tuple[Array, Array]:
        problem = self.analysis.problem
        rows = np.random.default_rng(0).choice(problem.row_count, min(problem.row_count, MOST_ROWS), replace=False)
        return problem.X[rows], problem.y[rows]

    @cached_property
    def _present(self) -> Results | None:
        """The sample's own unpenalised fit, if it leaves anything to improve."""
        problem = self.analysis.problem
        if problem.width > MOST_COLUMNS:
            return None
        try:
            found = results_of(make_problem(*self._sample, intercept=problem.intercept, degree=problem.degree))
        except Refusal:
            return None
        return found if found.dof > FEWEST_SPARE_ROWS and found.fit.mse and not found.fit.perfect else None

    def _gain(self, X: Array, y: Array) -> float:
        if self._present is None:
            return 0.0
        problem = self.analysis.problem
        degree = (*problem.degree, 1)[: X.shape[1]]
        try:
            return 1 - solve(X, y, intercept=problem.intercept, degree=degree).mse / self._present.fit.mse
        except Refusal:
            return 0.0

    def log_of_feature(self, place: int) -> float:
        design, (X, y) = self.analysis.design, self._sample
        if design.terms[place].kind != "number" or design.X[:, place].min() <= 0:
            return 0.0
        logged = X.copy()
        logged[:, place] = np.log(X[:, place])
        return self._gain(logged, y)

    def log_of_target(self) -> float:
        design, (X, y) = self.analysis.design, self._sample
        kind = self.analysis.table.column(self.analysis.model.target or "").kind
        if design.log_target or kind != "number" or design.y.min() <= 0:
            return 0.0
        # Times the geometric mean, errors in log(y) can be compared with errors in y (Box and Cox).
        return self._gain(X, np.log(y) * np.exp(np.log(y).mean()))

    def best_product(self) -> tuple[tuple[str, str], float] | None:
        """Among the strongest terms, the two columns whose product the residuals follow beyond chance."""
        terms, (X, y) = self.analysis.design.terms, self._sample
        if len(self.analysis.design.inputs) < 2 or (present := self._present) is None:
            return None
        sizes = np.maximum.reduceat(np.abs(np.nan_to_num(present.standardized)), present.fit.basis.first)
        single = [j for j in np.argsort(-sizes).tolist() if terms[j].kind != "product" and np.ptp(X[:, j])]
        known = {frozenset(term.columns) for term in terms}
        pairs = [
            (a, b)
            for a, b in combinations(sorted(single[:PAIRED_TERMS]), 2)
            if frozenset(terms[a].columns + terms[b].columns) not in known and terms[a].columns != terms[b].columns
        ]
        if not pairs:
            return None
        unit = {j: (X[:, j] - X[:, j].mean()) / np.ptp(X[:, j]) for j in single[:PAIRED_TERMS]}

        def likeness(pair: tuple[int, int]) -> float:
            product = unit[pair[0]] * unit[pair[1]]
            return abs(float(product @ present.diagnostics.residuals)) / (float(product.std()) or np.inf)

        a, b = max(pairs, key=likeness)
        with np.errstate(over="ignore"):
            share = min(self._gain(np.column_stack([X, X[:, a] * X[:, b]]), y), 1 - 1e-12)
        spare = present.dof - 1
        if share < LEAST_CURVE or f_tail(spare * share / (1 - share), 1, spare) >= CHANCE / len(pairs):
            return None
        return (terms[a].columns[0], terms[b].columns[0]), share
