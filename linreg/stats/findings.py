"""What the residuals have to say, as facts for someone else to word.

A finding must be both unlikely to be chance and large enough to matter: the first keeps small clean tables
quiet, and the second huge ones. Rows and columns are indices into X.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.arrays import blocks, lengths
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.tails import critical_t, two_sided_p

CHANCE = 0.003  # of each kind of false alarm, over all the rows or columns that are tried
FEWEST_SPARE_ROWS = 5
LEAST_CURVE = 0.02
LEAST_SPREAD = 1.25
LEAST_STREAK = 0.2
LEAST_VIF = 10.0


@dataclass(frozen=True)
class Curve:
    """The residuals bend along a column. Raising it to `degree` would remove `share` of their squares."""

    column: int
    degree: int
    share: float


@dataclass(frozen=True)
class Spread:
    """Residuals are `ratio` times as large above a column's mean as below it (under 1: they shrink).

    `column` is None where they follow the fitted value more closely than any column.
    """

    column: int | None
    ratio: float


@dataclass(frozen=True)
class Outliers:
    """Rows that lie far off the line, the farthest first.

    `residual` is that one's, and `drives` says that it also moves the fit far.
    """

    rows: tuple[int, ...]
    residual: float
    drives: bool


@dataclass(frozen=True)
class Influential:
    """Rows that drive the fit without lying far off it, the strongest first.

    `alone`: the first decides a coefficient by itself, so that no other row can contradict it.
    """

    rows: tuple[int, ...]
    leverage: float
    alone: bool


@dataclass(frozen=True)
class Correlated:
    """Columns that the others nearly make up, the worst first. `vif` is that one's."""

    columns: tuple[int, ...]
    vif: float


@dataclass(frozen=True)
class Streaks:
    """Each residual resembles the one in the row before, with this correlation."""

    correlation: float


Finding = Curve | Spread | Outliers | Influential | Correlated | Streaks


def residual_findings(rows: Diagnostics) -> list[Finding]:
    """At most one finding of each kind, from the diagnostics of an unpenalised fit."""
    problem = rows.problem
    spare = problem.dof
    if problem.exact.perfect or spare < FEWEST_SPARE_ROWS:
        return []
    residuals = rows.residuals / lengths(rows.residuals)
    curve, spread = _curve(rows, residuals, spare), _spread(rows, spare)
    outliers = _outliers(rows, spare, spread, plain=curve is None and spread is None)
    streaks = _streaks(residuals, curve.share if curve else 0.0)
    if outliers and outliers.drives:
        spread = streaks = None  # a tilted line leaves both in the other rows' residuals
    return [found for found in (curve, spread, outliers, _influential(rows, outliers), streaks) if found]


def _curve(rows: Diagnostics, residuals: Array, spare: int) -> Curve | None:
    """A t test of adding each column's next power, and then the one after it."""
    factor, axes = rows.problem.factor, rows.axes
    first = factor.basis.first
    last, count = first + np.array(factor.basis.degree) - 1, len(first)
    deviation = np.maximum(lengths(factor.R) / factor.total_weight**0.5, factor.rounding_error)
    along = np.zeros((2, axes.to_working.shape[1], count))
    sums, toward, products = np.zeros((2, count)), np.zeros((2, count)), np.zeros((2, 2, count))
    for span, centred, Q in axes.blocks(rows.problem.X):
        u = centred[:, first] / deviation[first]
        next_power = u * (centred[:, last] / deviation[last] if factor.basis.curves else u)
        powers = (next_power, next_power * u)
        for i, power in enumerate(powers):
            along[i] += Q.T @ power
            sums[i] += power.sum(axis=0)
            toward[i] += residuals[span] @ power
            for j in range(i + 1):
                products[i, j] += np.einsum("ij,ij->j", power, powers[j])

    # Keep only what is new in each power: not in the model, nor in the power before.
    new = products - np.einsum("ikc,jkc->ijc", along, along) - sums[:, None] * sums * axes.base_leverage
    square = np.where(new[0, 0] > 1e-9 * products[0, 0], new[0, 0], np.inf)
    cube = new[1, 1] - new[1, 0] ** 2 / square
    cube = np.where(cube > 1e-9 * products[1, 1], cube, np.inf)
    gains = np.array([toward[0] ** 2 / square, (toward[1] - toward[0] * new[1, 0] / square) ** 2 / cube])
    left = np.maximum(1 - gains.cumsum(axis=0), 1e-8)
    t = np.sqrt(gains / left * [[spare - 1], [spare - 2]])
    real = (two_sided_p(t, spare - 2) < CHANCE / gains.size) & (gains >= LEAST_CURVE)
    if not real.any():
        return None
    shares = np.where(real, 1 - left, 0)
    extra, column = divmod(int(np.argmax(shares)), count)
    return Curve(column, factor.basis.degree[column] + extra + 1, float(shares[extra, column]))


def _spread(rows: Diagnostics, spare: int) -> Spread | None:
    """A t test of the correlation of the residuals' size with each column, and with the fitted value."""
    problem, factor = rows.problem, rows.problem.factor
    size = np.nan_to_num(np.abs(rows.standardized), nan=0.8)  # 0.8: the mean size of a normal residual
    size = np.minimum(size, 4 * np.median(size) or np.inf)  # or a few outliers would pass for spread
    wobble = size - size.mean()
    if not wobble.any():
        return None
    candidates = [problem.X[:, j] for j in range(problem.X.shape[1])]
    correlation = _correlations(problem.X, wobble)
    correlation[list(problem.exact.constant)] = 0
    if len(candidates) > 1 and lengths(factor.z) > factor.y_rounding_error:
        candidates.append(rows.fitted)
        correlation = np.append(correlation, _correlations(rows.fitted[:, None], wobble))
    best = int(np.argmax(np.abs(correlation)))
    t = correlation[best] * np.sqrt(spare / max(1 - correlation[best] ** 2, 1e-12))
    if two_sided_p(t, spare) >= CHANCE / len(candidates):
        return None
    above = candidates[best] > candidates[best].mean()
    ratio = float(max(size[above].mean(), 1e-6) / max(size[~above].mean(), 1e-6))
    if max(ratio, 1 / ratio) < LEAST_SPREAD:
        return None
    return Spread(best if best < problem.X.shape[1] else None, ratio)


def _correlations(X: Array, centred: Array) -> Array:
    """Of each column with values whose mean is zero."""
    unit, mean = np.ptp(X, axis=0), X.mean(axis=0)
    varies = unit > 1e-14 * np.abs(mean)
    products, squares = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    for span in blocks(*X.shape):
        block = (X[span] - mean) / np.where(varies, unit, np.inf)
        products += centred[span] @ block
        squares += np.einsum("ij,ij->j", block, block)
    return np.asarray(products / np.sqrt(np.where(varies, squares, 1) * (centred @ centred)))


def _outliers(rows: Diagnostics, spare: int, spread: Spread | None, plain: bool) -> Outliers | None:
    chance = CHANCE / rows.problem.row_count
    widest = max(spread.ratio, 1 / spread.ratio) if spread else 1
    size = np.nan_to_num(np.abs(rows.studentized))
    far = size > widest * critical_t(chance, spare - 1)
    if plain:
        # Several outliers inflate the standard deviation and so hide each other; the median is not fooled.
        # It is worth about a third as many rows.
        off = np.nan_to_num(np.abs(rows.standardized - np.nanmedian(rows.standardized)))
        typical = np.median(np.delete(off, rows.alone)) / 0.6745
        if typical > 1e-6:
            far |= off > typical * critical_t(chance, spare / 3)
    if not far.any():
        return None
    found = _ranked(np.flatnonzero(far), size)
    return Outliers(found, float(rows.residuals[found[0]]), bool(rows.cooks_distance[found[0]] > 1))


def _influential(rows: Diagnostics, outliers: Outliers | None) -> Influential | None:
    """Rows of unusual leverage that the fit either would move far without, or simply passes through."""
    leverage, cook = rows.leverage, np.nan_to_num(rows.cooks_distance)
    usual = leverage.mean()
    strong = ((cook > 1) & (leverage > 2 * usual)) | (leverage > max(0.9, 3 * usual))
    if outliers:
        strong[list(outliers.rows)] = False
    if not strong.any():
        return None
    found = _ranked(np.flatnonzero(strong), leverage)
    return Influential(found, float(leverage[found[0]]), found[0] in rows.alone)


def _streaks(residuals: Array, curved: float) -> Streaks | None:
    correlation = float(residuals[1:] @ residuals[:-1])
    # Along sorted rows a curve adds about its own share to the correlation, and is the better explanation of that.
    beyond = (correlation - curved) / (1 - curved)
    # By chance alone it is about normal, with a standard deviation of 1/√n.
    real = two_sided_p(beyond * len(residuals) ** 0.5, len(residuals)) / 2 < CHANCE
    return Streaks(correlation) if real and beyond >= LEAST_STREAK else None


def correlated(rows: Diagnostics, groups: Sequence[Hashable] | None) -> Correlated | None:
    """A column's own powers, and columns of one group, are judged together against all the rest."""
    factor = rows.problem.factor
    if not factor.full_rank or rows.problem.dof < FEWEST_SPARE_ROWS:
        return None
    members: dict[Hashable, list[int]] = {}
    for column, group in zip(range(len(factor.basis.degree)), groups or factor.basis.first, strict=True):
        members.setdefault(group, []).append(column)
    vif = np.ones(len(factor.basis.degree))
    for columns in members.values():
        places = np.isin(factor.basis.owner, columns)
        own = qr_triangle(factor.R[:, places])
        vif[columns] = np.linalg.norm(own @ rows.axes.to_working[places], 2) ** 2
    found = _ranked(np.flatnonzero(vif > LEAST_VIF), vif)
    return Correlated(found, float(vif.max())) if found else None


def _ranked(places: Indices, size: Array) -> tuple[int, ...]:
    return tuple(places[np.argsort(-size[places], kind="stable")].tolist())
