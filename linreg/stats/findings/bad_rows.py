"""Rows that do not belong with the others.

One such row can bend the fit until it hides itself and makes the others look wrong. So every suspect is set aside,
the rest are fitted, and a suspect that agrees with that fit is put back.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array, Indices, Mask
from linreg.solvers.numerics.row_weights import weighted
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.findings.forms import Form, FormFit, observations_of
from linreg.stats.findings.kinds import CHANCE, Influential, Outliers
from linreg.stats.findings.leverage import high_leverage, most_remote
from linreg.stats.findings.patterns import Patterns, patterns_of, sampled_rows
from linreg.stats.tails import critical_t, two_sided_p

MOST_ROUNDS = 4
BOTH_CHANCES = 2e-4  # the product of two independent chances falls below this about 0.2% of the time
DISPUTED = 0.05  # the chance below which a remote row is said to disagree with the others


@dataclass(frozen=True, eq=False)
class BadRows:
    outliers: Outliers | None
    influential: Influential | None
    rest: Patterns | None  # of the other rows, if they can be fitted


def bad_rows(diagnostics: Diagnostics, fixed: Collection[int]) -> BadRows:
    """`fixed` columns get no powers or products."""
    problem, sample = diagnostics.problem, sampled_rows(diagnostics.problem)
    form, data = Form(problem.degree, problem.intercept), observations_of(problem)

    def without(aside: Indices) -> tuple[Indices, Patterns | None]:
        kept = np.setdiff1d(sample, aside, assume_unique=True)
        whole = len(kept) == problem.row_count
        fit = FormFit(form, data, diagnostics) if whole else form.fit(data[kept])
        return kept, patterns_of(fit, fixed) if fit else None

    high = high_leverage(diagnostics)
    aside = np.flatnonzero(_suspects(diagnostics) | high)
    kept, rest = without(aside)
    # Those rows, or a missing term, may have hidden others.
    for _ in range(2):
        if rest is None or rest.extended.diagnostics is diagnostics:
            break
        if not len(more := _hidden(diagnostics, kept, rest, aside)):
            break
        aside = np.union1d(aside, more)
        kept, rest = without(aside)

    for _ in range(MOST_ROUNDS):
        distances, spare = _distances(diagnostics, rest, aside)
        chances = two_sided_p(distances, spare)
        far = chances < CHANCE / problem.row_count
        bad = far | _drive_the_fit(diagnostics, aside, chances, high)
        put_back = aside[~bad]
        aside, distances, chances, far = aside[bad], distances[bad], chances[bad], far[bad]
        if not np.isin(put_back, sample).any():
            break
        kept, rest = without(aside)

    return BadRows(
        _outliers(diagnostics, rest, aside[far][np.argsort(-distances[far], kind="stable")]),
        _influential(diagnostics, aside[~far], chances[~far] < DISPUTED, np.setdiff1d(diagnostics.alone, aside)),
        rest,
    )


def _drive_the_fit(diagnostics: Diagnostics, aside: Indices, chances: Array, high: Mask) -> Mask:
    """Which of the rows set aside have a high leverage, and disagree with the rest.

    Few rows have a high leverage, so a smaller distance is enough evidence against one than against an outlier.
    """
    if not high.any():
        return np.zeros(len(aside), dtype=bool)
    chances = chances * np.count_nonzero(high)
    off = (diagnostics.cooks_distance[aside] > 1) & (chances < CHANCE / 2)
    row, gap = most_remote(diagnostics)
    return np.asarray(high[aside] & (off | ((aside == row) & (np.minimum(chances, 1) * gap < BOTH_CHANCES))))


def _suspects(diagnostics: Diagnostics) -> Mask:
    """The rows whose residuals are too large for chance."""
    problem = diagnostics.problem
    if problem.exact.perfect or _two_valued(problem.y):
        return np.zeros(problem.row_count, dtype=bool)
    chance = CHANCE / problem.row_count
    far = np.abs(diagnostics.studentized) > critical_t(chance, problem.dof - 1)
    # Several outliers inflate the standard deviation and so hide each other; the median is not fooled.
    # It is as precise as a standard deviation from a third as many rows.
    known = np.delete(diagnostics.standardized, diagnostics.alone)
    middle = np.median(known)
    typical = np.median(np.abs(known - middle)) / 0.6745
    if typical > 1e-6:
        far |= np.abs(diagnostics.standardized - middle) > typical * critical_t(chance, problem.dof / 3)
    return np.asarray(far)


def _two_valued(y: Array) -> bool:
    """The rarer answer to a yes/no question is no outlier."""
    return bool(((y == y.min()) | (y == y.max())).all())


def _hidden(diagnostics: Diagnostics, kept: Indices, rest: Patterns, aside: Indices) -> Indices:
    """Further suspects, by the fit to the rows kept. Those outside its sample are judged by their errors alone."""
    problem, fit = diagnostics.problem, rest.extended
    found = kept[_suspects(fit.diagnostics) | high_leverage(rest.given.diagnostics)]
    if len(kept) + len(aside) < problem.row_count and (len(aside) or rest.terms):
        limit = fit.sigma * critical_t(CHANCE / problem.row_count, fit.problem.dof)
        errors = weighted(fit.residuals(problem.X, problem.y), problem.weights)
        found = np.union1d(found, np.flatnonzero(np.abs(errors) > limit))
    return np.setdiff1d(found, aside)


def _distances(diagnostics: Diagnostics, rest: Patterns | None, aside: Indices) -> tuple[Array, int]:
    """How many standard errors each row set aside lies from the fit to the rest, and their degrees of freedom."""
    problem = diagnostics.problem
    if not len(aside) or _two_valued(problem.y):
        return np.zeros(len(aside)), problem.dof
    own = np.nan_to_num(np.abs(diagnostics.studentized[aside]))  # from all other rows, where the rest cannot say
    if rest is None:
        return own, problem.dof - 1
    distances = rest.distances(observations_of(problem)[aside])
    return np.where(np.isnan(distances), own, distances), rest.extended.problem.dof


def _outliers(diagnostics: Diagnostics, rest: Patterns | None, found: Indices) -> Outliers | None:
    if not len(found):
        return None
    first, column = found[:1], None
    X, residual = diagnostics.problem.X[first], diagnostics.loo_residuals[first]
    if rest:
        if np.isfinite(rest.extended.leverage(X)).all():
            residual = rest.extended.residuals(X, diagnostics.problem.y[first])
        low, high = rest.given.X.min(axis=0), rest.given.X.max(axis=0)
        beyond = np.maximum(low - X[0], X[0] - high) / np.where(high > low, high - low, np.inf)
        column = int(np.argmax(beyond)) if beyond.max() > 0.5 else None
    drives = first[0] in diagnostics.alone or diagnostics.cooks_distance[first[0]] > 1
    return Outliers(tuple(found.tolist()), float(residual[0]), bool(drives), column)


def _influential(diagnostics: Diagnostics, strong: Indices, disputed: Mask, alone: Indices) -> Influential | None:
    """The rows that disagree with the rest or, if there are none, those that the rest cannot check."""
    leverage = diagnostics.leverage
    # Where most rows have a high leverage, there are too few rows, and none of them is to blame.
    found = strong[disputed] if disputed.any() else np.append(strong, alone[leverage[alone] > 3 * leverage.mean()])
    if not len(found):
        return None
    found = found[np.argsort(-leverage[found], kind="stable")]
    return Influential(
        tuple(found.tolist()), float(leverage[found[0]]), found[0] in diagnostics.alone, bool(disputed.any())
    )
