"""The patterns in some of the rows, and how far other rows lie from them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers import Problem
from linreg.stats.findings.forms import FormFit, Observations
from linreg.stats.findings.kinds import FEWEST_SPARE_ROWS, Curve, Finding, MissingTerm
from linreg.stats.findings.missing_terms import missing_terms
from linreg.stats.findings.noise import SpreadTrend, spread_trend, streaks

SAMPLE_ROWS = 5_000  # in which a pattern that is large enough to matter is far beyond chance
BLOCK = 100  # neighbouring rows that are sampled together, so that streaks still show
AS_GOOD = 1.1  # times the noise, within which another form describes the rows as well


def sampled_rows(problem: Problem) -> Indices:
    """All the rows or, of very many, evenly spaced blocks."""
    n, blocks = problem.row_count, max(SAMPLE_ROWS, 10 * problem.width) // BLOCK
    if n <= 2 * blocks * BLOCK:
        return np.arange(n)
    starts = (2 * np.arange(blocks) + 1) * n // (2 * blocks) - BLOCK // 2
    return np.asarray(starts[:, None] + np.arange(BLOCK)).ravel()


@dataclass(frozen=True, eq=False)
class Patterns:
    given: FormFit  # in the model's own form
    terms: list[MissingTerm]
    extended: FormFit  # with those terms
    trend: SpreadTrend | None

    def findings(self, row_count: int) -> list[Finding]:
        found: list[Finding | None] = [*self.terms]
        if _has_noise(self.extended):
            found += [streaks(self.extended, self.trend, row_count), self.trend.finding if self.trend else None]
        return list(filter(None, found))

    def distances(self, others: Observations) -> Array:
        """How far other rows lie from these, in standard errors. NaN where these cannot say.

        A row is no farther than it is from the nearest form that describes these rows, and not far at all if it
        lies between two. Otherwise the end of every curve, and the wide end of every funnel, would be an outlier.
        """
        X, y = others.X, others.y
        widening = self.trend.widening(X, y - self.extended.residuals(X, y)) if self.trend else 1.0
        distances = self.extended.distances(others, widening)
        low, high, beyond = distances, distances, np.zeros(len(y), dtype=bool)
        if self._bent is not None:
            known = self.given.X[:, self._bent]
            beyond = (X[:, self._bent] < known.min()) | (X[:, self._bent] > known.max())
        for other in self._other_forms:
            # Beyond the range of a curve, the form that fits best within it is no surer than the others.
            counts = beyond | (other.comparable_sigma <= AS_GOOD * self.extended.sigma)
            its = np.where(counts & ~np.isnan(distances), other.distances(others), np.nan)
            low, high = np.fmin(low, its), np.fmax(high, its)
        return np.asarray(np.maximum(np.maximum(low, -high), 0))

    @property
    def _bent(self) -> int | None:
        return next((term.column for term in self.terms if isinstance(term, Curve)), None)

    @cached_property
    def _other_forms(self) -> list[FormFit]:
        """Those with logarithms, which these rows may have in place of a curve or an uneven spread."""
        given, forms = self.given, []
        if self.terms or self.trend:
            forms.append(replace(given.form, log_target=True))
        if self._bent is not None:
            forms += [replace(given.form, log_column=self._bent, log_target=both) for both in (False, True)]
        return [fit for form in forms if (fit := form.fit(given.data))]


def patterns_of(fit: FormFit, fixed: Collection[int]) -> Patterns:
    terms, extended = missing_terms(fit, fixed)
    return Patterns(fit, terms, extended, spread_trend(extended) if _has_noise(extended) else None)


def _has_noise(fit: FormFit) -> bool:
    problem = fit.problem
    return not problem.exact.perfect and problem.dof >= FEWEST_SPARE_ROWS
