"""x from y, for one column of X: where the fit reaches a y, and every x whose prediction interval holds that y."""

from itertools import pairwise
from math import comb

import numpy as np
from numpy.polynomial import Chebyshev

from linreg.aliases import Array
from linreg.solvers import Fit
from linreg.solvers.numerics.arrays import blocks
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.uncertainty import Uncertainty

HALVINGS = 64
GRID = 200
ROUNDING = 1e-12  # of the data's range: a root this far outside it is still at its end


def roots(rows: Diagnostics, y: Array) -> Array:
    """For each y, a row of the x at which the fit reaches it, in order and padded with NaN.

    A line has one anywhere, unless it is flat. A curve's are sought inside the data's range.
    """
    fit, (low, _) = rows.problem.exact, rows.ranges
    if len(fit.coef) == 1:
        with np.errstate(all="ignore"):
            x = low + (y - fit.predict(low[:, None])) / fit.coef
        return np.where(np.isfinite(x), x, np.nan)[:, None]
    ends = turning_points(rows)
    return np.sort(np.column_stack([_bisect(fit, y, a, b) for a, b in pairwise(ends)]))


def turning_points(rows: Diagnostics) -> Array:
    """With the two ends of the data's range. Between one and the next, a curve only rises or only falls."""
    fit, (low, high) = rows.problem.exact, np.concatenate(rows.ranges)
    turns = Chebyshev.interpolate(lambda x: fit.predict(x[:, None]), len(fit.coef), (low, high)).deriv().roots()
    turns, margin = turns[np.isreal(turns)].real, ROUNDING * (high - low)
    return np.concatenate([[low - margin], np.sort(turns[(low < turns) & (turns < high)]), [high + margin]])


def _bisect(fit: Fit, y: Array, start: float, end: float) -> Array:
    first, last = fit.predict(np.array([[start], [end]]))
    found, reached = np.full(len(y), np.nan), (min(first, last) <= y) & (y <= max(first, last)) & (first != last)
    if reached.any():
        wanted, x, step = y[reached], np.full(reached.sum(), start / 2 + end / 2), (end - start) / 2
        for _ in range(HALVINGS):
            step /= 2
            x += step * np.sign(wanted - fit.predict(x[:, None])) * np.sign(last - first)
        found[reached] = x
    return found


def intervals(rows: Diagnostics, x: Array, weights: Array, uncertainty: Uncertainty, critical_t: float) -> Array:
    """A row of (low, high) for each x that was read from a y of that weight. An end is infinite if there is none.

    At a distance h from any place, the prediction interval holds the y while
        (fit(place + h) − y)² ≤ t² (the fit's variance at place + h  +  σ² / weight).
    Both sides are polynomials in h, so the ends are roots. On a line this is Fieller's interval.
    """
    factor, fit, found = rows.problem.factor, rows.problem.exact, np.empty((len(x), 2))
    y, noise = fit.predict(x[:, None]), rows.problem.weight_unit / weights
    for side, places in enumerate(_outermost(rows, x, y, noise, uncertainty, critical_t)):
        direction, misses = (-1, 1)[side], np.where(places == x, 0, fit.predict(places[:, None]) - y)
        for span in blocks(len(x), (2 * factor.basis.width) ** 2):
            Q = _in_powers_of_h(rows, places[span])
            gap = Q[:, :, : len(factor.z)] @ factor.z
            gap[:, 0] = misses[span]
            excess = _squared(gap[:, :, None] / uncertainty.sigma / critical_t)
            excess -= _squared(uncertainty.independent_parts(Q))
            excess[:, 0] -= noise[span]
            found[span, side] = places[span] + direction * factor.basis.unit[0] * _nearest_root(excess, direction)
    return found


def _outermost(
    rows: Diagnostics, x: Array, y: Array, noise: Array, uncertainty: Uncertainty, critical_t: float
) -> tuple[Array, Array]:
    """The lowest and the highest place that is known to hold each y.

    A curve can come near a y again without reaching it. Inside the data's range, that is a part of the interval.
    """
    if rows.problem.width == 1:
        return x, x
    turns = turning_points(rows)
    grid = np.union1d(turns, np.linspace(turns[0], turns[-1], GRID))
    heights = rows.problem.exact.predict(grid[:, None])
    variances = (uncertainty.independent_parts(_in_powers_of_h(rows, grid)[:, 0]) ** 2).sum(axis=1)
    low, high = x.copy(), x.copy()
    for place, height, variance in zip(grid, heights, variances, strict=True):
        holds = ((height - y) / uncertainty.sigma / critical_t) ** 2 < variance + noise
        np.minimum(low, place, out=low, where=holds)
        np.maximum(high, place, out=high, where=holds)
    return low, high


def _in_powers_of_h(rows: Diagnostics, x: Array) -> Array:
    """The row at x + h along the axes, as a polynomial in h: an array of (x, power of h, axis)."""
    axes, basis = rows.axes, rows.problem.factor.basis
    u, degree = (x - basis.shift) / basis.unit, basis.width
    Q = axes.with_constant(axes.centred(x[:, None]) @ axes.to_working)
    series = np.zeros((len(x), degree + 1, Q.shape[1]))
    series[:, 0] = Q
    for k in range(1, degree + 1):
        columns = np.column_stack([comb(j, k) * u ** max(j - k, 0) for j in range(1, degree + 1)])
        series[:, k, : axes.to_working.shape[1]] = columns @ axes.to_working
    return series


def _squared(polynomials: Array) -> Array:
    """For an array of (row, power, part), each row's sum over the parts of their squares."""
    count, length, _ = polynomials.shape
    products, total = polynomials @ polynomials.transpose(0, 2, 1), np.zeros((count, 2 * length - 1))
    for power in range(length):
        total[:, power : power + length] += products[:, power]
    return total


def _nearest_root(polynomials: Array, direction: int) -> Array:
    """For each row, lowest power first, the distance to its first real root on that side of zero, or infinity.

    The roots are found as 1/h, so that the nearest keep their digits and a vanishing top power does no harm.
    """
    degree = polynomials.shape[1] - 1
    companion = np.tile(np.eye(degree, k=-1), (len(polynomials), 1, 1))
    with np.errstate(divide="ignore"):
        companion[:, 0] = -polynomials[:, 1:] / polynomials[:, :1]
        companion[~np.isfinite(companion).all(axis=(1, 2))] = 0
        inverses = direction * np.linalg.eigvals(companion)
        return np.asarray(1 / np.where(np.isreal(inverses) & (inverses.real > 0), inverses.real, 0.0).max(axis=1))
