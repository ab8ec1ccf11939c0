"""x from y, along one curve of a fit: where it reaches a y, and every x whose prediction interval holds that y."""

from dataclasses import dataclass
from itertools import pairwise
from math import comb

import numpy as np
from numpy.polynomial import Chebyshev

from linreg.aliases import Array
from linreg.solvers.numerics.arrays import blocks
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.uncertainty import Uncertainty

HALVINGS = 64
GRID = 200
ROUNDING = 1e-12  # of the data's range: a root this far outside it is still at its end


@dataclass(frozen=True, eq=False)
class Curve:
    """The fit over the rows x · along + constant."""

    diagnostics: Diagnostics
    along: Array
    constant: Array
    place: int = 0  # of the column of X that is x itself

    @property
    def degree(self) -> int:
        return self.diagnostics.problem.degree[self.place]

    @property
    def span(self) -> tuple[float, float]:
        """Of x in the data."""
        low, high = self.diagnostics.ranges
        return float(low[self.place]), float(high[self.place])

    def rows_at(self, x: Array) -> Array:
        return np.outer(x, self.along) + self.constant

    def height(self, x: Array) -> Array:
        return self.diagnostics.problem.exact.predict(self.rows_at(x))


def roots(curve: Curve, y: Array) -> Array:
    """For each y, a row of the x at which the curve reaches it, in order and padded with NaN.

    A line has one anywhere, unless it is flat. A curve's are sought inside the data's range.
    """
    if curve.degree == 1:
        low, slope = np.array(curve.span[:1]), curve.diagnostics.problem.exact.coef @ curve.along
        with np.errstate(all="ignore"):
            x = low + (y - curve.height(low)) / slope
        return np.where(np.isfinite(x), x, np.nan)[:, None]
    ends = turning_points(curve)
    return np.sort(np.column_stack([_bisect(curve, y, a, b) for a, b in pairwise(ends)]))


def turning_points(curve: Curve) -> Array:
    """With the two ends of the data's range. Between one and the next, a curve only rises or only falls."""
    low, high = curve.span
    flat = Chebyshev.interpolate(curve.height, curve.degree, (low, high)).deriv().roots()
    turns, margin = np.asarray(flat[np.isreal(flat)].real, dtype=float), ROUNDING * (high - low)
    return np.concatenate([[low - margin], np.sort(turns[(low < turns) & (turns < high)]), [high + margin]])


def _bisect(curve: Curve, y: Array, start: float, end: float) -> Array:
    first, last = curve.height(np.array([start, end]))
    found, reached = np.full(len(y), np.nan), (min(first, last) <= y) & (y <= max(first, last)) & (first != last)
    if reached.any():
        wanted, x, step = y[reached], np.full(reached.sum(), start / 2 + end / 2), (end - start) / 2
        for _ in range(HALVINGS):
            step /= 2
            x += step * np.sign(wanted - curve.height(x)) * np.sign(last - first)
        found[reached] = x
    return found


def intervals(curve: Curve, x: Array, weights: Array, uncertainty: Uncertainty, critical_t: float) -> Array:
    """A row of (low, high) for each x that was read from a y of that weight. An end is infinite if there is none.

    At a distance h from any place, the prediction interval holds the y while
        (fit(place + h) − y)² ≤ t² (the fit's variance at place + h  +  σ² / weight).
    Both sides are polynomials in h, so the ends are roots. On a line this is Fieller's interval.
    """
    problem, found = curve.diagnostics.problem, np.empty((len(x), 2))
    factor, y, noise = problem.factor, curve.height(x), problem.weight_unit / weights
    unit = factor.basis.unit[curve.place]
    for side, places in enumerate(_outermost(curve, x, y, noise, uncertainty, critical_t)):
        direction, misses = (-1, 1)[side], np.where(places == x, 0, curve.height(places) - y)
        for span in blocks(len(x), (2 * factor.basis.width) ** 2):
            Q = _in_powers_of_h(curve, places[span])
            gap = Q[:, :, : len(factor.z)] @ factor.z
            gap[:, 0] = misses[span]
            excess = _squared(gap[:, :, None] / uncertainty.sigma / critical_t)
            excess -= _squared(uncertainty.independent_parts(Q))
            excess[:, 0] -= noise[span]
            found[span, side] = places[span] + direction * unit * _nearest_root(excess, direction)
    return found


def _outermost(
    curve: Curve, x: Array, y: Array, noise: Array, uncertainty: Uncertainty, critical_t: float
) -> tuple[Array, Array]:
    """The lowest and the highest place that is known to hold each y.

    A curve can come near a y again without reaching it. Inside the data's range, that is a part of the interval.
    """
    if curve.degree == 1:
        return x, x
    turns = turning_points(curve)
    grid = np.union1d(turns, np.linspace(turns[0], turns[-1], GRID))
    heights = curve.height(grid)
    variances = (uncertainty.independent_parts(_in_powers_of_h(curve, grid)[:, 0]) ** 2).sum(axis=1)
    low, high = x.copy(), x.copy()
    for place, height, variance in zip(grid, heights, variances, strict=True):
        holds = ((height - y) / uncertainty.sigma / critical_t) ** 2 < variance + noise
        np.minimum(low, place, out=low, where=holds)
        np.maximum(high, place, out=high, where=holds)
    return low, high


def _in_powers_of_h(curve: Curve, x: Array) -> Array:
    """The row at x + h along the axes, as a polynomial in h: an array of (x, power of h, axis)."""
    axes, basis, X = curve.diagnostics.axes, curve.diagnostics.problem.factor.basis, curve.rows_at(x)
    # Each working column is a power of u + speed · h.
    u = ((X - basis.shift) / basis.unit)[:, basis.owner]
    speed = (curve.along * basis.unit[curve.place] / basis.unit)[basis.owner]
    powers = np.arange(basis.width) - basis.first[basis.owner] + 1
    Q = axes.with_constant(axes.centred(X) @ axes.to_working)
    series = np.zeros((len(x), curve.degree + 1, Q.shape[1]))
    series[:, 0] = Q
    for k in range(1, curve.degree + 1):
        columns = u ** np.maximum(powers - k, 0) * speed**k * [comb(power, k) for power in powers]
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
