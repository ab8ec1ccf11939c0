"""Terms that the model lacks: an intercept, higher powers of a column, or the product of two."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from linreg.aliases import Array
from linreg.solvers.numerics.arrays import lengths
from linreg.stats.findings.added_columns import AddedColumns
from linreg.stats.findings.forms import Form, FormFit
from linreg.stats.findings.kinds import CHANCE, FEWEST_SPARE_ROWS, Curve, MissingIntercept, MissingTerm, Product

ROOM_FOR_LOG = 20  # with this many degrees of freedom or more, a logarithm is tried too
PAIRED_COLUMNS = 8  # the strongest, whose products are tried
CURVED_COLUMNS = 16  # the likeliest, whose powers are tried
MOST_ADDED = 3
WIDE = 100  # columns, past which only one term is added, since each costs a fit


def missing_terms(given: FormFit, fixed: Collection[int]) -> tuple[list[MissingTerm], FormFit]:
    """The strongest of each kind, and the fit with all that were found. `fixed` columns get no powers or products."""
    found: dict[type, MissingTerm] = {}
    fit = given
    for _ in range(1 if given.problem.width > WIDE else MOST_ADDED):
        term = _best_term(fit, [j for j in range(fit.X.shape[1]) if j not in fixed])
        better = _with_term(fit.form, term).fit(fit.data) if term else None
        if term is None or better is None:
            break
        first = found.get(type(term))
        same_curve = isinstance(first, Curve) and isinstance(term, Curve) and first.column == term.column
        if first is None or same_curve:
            found[type(term)] = term if fit is given else _by_itself(term, given)
        fit = better
    return list(found.values()), fit


def _by_itself(term: MissingTerm, given: FormFit) -> MissingTerm:
    """With the share that it would remove from the model as it is, without the terms that were added before it."""
    fit = _with_term(given.form, term).fit(given.data) or given
    left = fit.problem.factor.least_residual / given.problem.factor.least_residual
    return replace(term, share=max(1 - float(left) ** 2, 0.0))


def _with_term(form: Form, term: MissingTerm) -> Form:
    match term:
        case MissingIntercept():
            return replace(form, intercept=True)
        case Product():
            return replace(form, products=(*form.products, term.columns))
        case Curve():
            return replace(form, degree=(*form.degree[: term.column], term.degree, *form.degree[term.column + 1 :]))


def _best_term(fit: FormFit, free: list[int]) -> MissingTerm | None:
    problem = fit.problem
    if problem.exact.perfect or problem.dof < FEWEST_SPARE_ROWS:
        return None
    test = AddedColumns(fit.diagnostics)
    options: list[MissingTerm] = [*_intercept(fit, test), *_curves(fit, test, free), *_products(fit, test, free)]

    def cost(term: MissingTerm) -> float:
        """Like AIC, less is better. Each column that was searched for costs about what chance alone could gain."""
        columns = 1 if isinstance(term, Product) else 0
        if isinstance(term, Curve):
            columns = term.degree - fit.form.degree[term.column]
        return float(problem.dof * np.log(max(1 - term.share, 1e-16)) + 4 * columns)

    return min((term for term in options if term.share), key=cost, default=None)


def _intercept(fit: FormFit, test: AddedColumns) -> Iterator[MissingIntercept]:
    if not fit.form.intercept:
        yield MissingIntercept(test.shares([np.ones((len(fit.y), 1))], CHANCE).item())


def _curves(fit: FormFit, test: AddedColumns, free: list[int]) -> Iterator[Curve]:
    """The best column to raise by one degree, and the best to raise by two."""
    if not free:
        return
    chance = CHANCE / 2 / len(free)
    if len(free) > CURVED_COLUMNS:
        promise = np.concatenate([_promise(fit, test, free[j : j + 32]) for j in range(0, len(free), 32)])
        free = sorted(free[j] for j in np.argsort(promise)[-CURVED_COLUMNS:])
    u, added = _next_powers(fit, test, free)
    if fit.problem.dof >= ROOM_FOR_LOG:
        # What two powers miss of a sharp bend would pass for noise, and along sorted rows for streaks.
        x = fit.X[:, free]
        low, span = x.min(axis=0), np.ptp(x, axis=0)
        added.append(np.log(np.where(low > 0, x, x - low + np.where(span > 0, span, 1) / len(x))))
    for extra, shares in enumerate(test.shares(added, chance, along=u)[:2], 1):
        best = int(np.argmax(shares))
        yield Curve(free[best], fit.form.degree[free[best]] + extra, float(shares[best]))


def _promise(fit: FormFit, test: AddedColumns, columns: list[int]) -> Array:
    """A quick score for each column: roughly the share of the error that its next two powers would remove."""
    u, (square, cube) = _next_powers(fit, test, columns)
    return test.rough_shares(square, u) + test.rough_shares(cube, u)


def _next_powers(fit: FormFit, test: AddedColumns, columns: list[int]) -> tuple[Array, list[Array]]:
    """These columns, scaled, and the next two powers of each."""
    basis = fit.problem.factor.basis
    u, highest = test.scaled(basis.first[columns]), test.scaled((basis.first + basis.degree - 1)[columns])
    return u, [(higher := highest * u), higher * u]


def _products(fit: FormFit, test: AddedColumns, free: list[int]) -> Iterator[Product]:
    if pairs := list(combinations(_strongest(fit, free), 2)):
        left, right = fit.problem.factor.basis.first[np.array(pairs)].T
        (shares,) = test.shares([test.scaled(left) * test.scaled(right)], CHANCE / len(pairs))
        yield Product(pairs[np.argmax(shares)], float(shares.max()))


def _strongest(fit: FormFit, free: list[int]) -> list[int]:
    problem = fit.problem
    sizes = np.abs(problem.exact.working_coef) * lengths(problem.factor.R)
    by_column = np.maximum.reduceat(sizes, problem.factor.basis.first)
    return sorted(sorted(free, key=lambda j: -by_column[j])[:PAIRED_COLUMNS])
