"""Made-up data whose true line is known."""

from dataclasses import dataclass, field
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array
from linreg.notes import Refusal


@dataclass(frozen=True, eq=False)
class Generated:
    X: Array = field(repr=False)
    y: Array = field(repr=False)
    coef: Array
    intercept: float
    curvature: float
    x_range: tuple[float, float]
    sigma: Array = field(repr=False)  # of each row's noise
    errors: Array = field(repr=False)  # the noise that was drawn

    def truth(self, X: ArrayLike) -> Array:
        """What y would be with no noise and no outliers."""
        X = np.asarray(X, dtype=float)
        X = X.reshape(-1, len(self.coef)) if X.ndim < 2 else X
        line: Array = X @ self.coef + self.intercept
        return line + self.curvature * (X[:, 0] - sum(self.x_range) / 2) ** 2 if self.curvature else line


def generate(
    *,
    rows: int = 100,
    coef: ArrayLike = (0.5,),
    intercept: float = 0.8,
    noise: float = 0.05,
    seed: int = 0,
    x_range: tuple[float, float] = (0, 5),
    outliers: float = 0.0,
    correlation: float = 0.0,
    curvature: float = 0.0,
    growing_noise: float = 0.0,
    noise_seed: int | None = None,
) -> Generated:
    """y = X·coef + intercept + normal noise of σ = `noise`, with each feature uniform on `x_range`.

    outliers: the share of rows that are moved far off the line.
    correlation: between each pair of features, from 0 to 1, where they are exact copies.
    curvature: adds curvature · (x₁ − the middle of the range)².
    growing_noise: σ grows in step with x₁, to (1 + growing_noise) σ at the top of the range.
    noise_seed: draws other noise for the same X.
    """
    weights, (low, high) = np.array(coef, dtype=float, ndmin=1), map(float, x_range)
    seeds = (seed, 0 if noise_seed is None else noise_seed)
    numbers = np.append(weights, [intercept, noise, low, high, curvature, growing_noise])
    for holds, complaint in (
        (isinstance(rows, Integral) and rows >= 1, "rows must be a whole number, 1 or more."),
        (all(isinstance(s, Integral) and s >= 0 for s in seeds), "A seed must be a whole number, 0 or more."),
        (weights.ndim == 1 and weights.size, "coef must be a list with one weight for each feature."),
        (np.isfinite(numbers).all(), "The generator's settings must all be finite numbers."),
        (low < high, f"The range of x must run upwards, not from {low:g} to {high:g}."),
        (noise >= 0 and growing_noise >= 0, "noise and growing_noise must be 0 or more."),
        (0 <= outliers <= 1, "outliers is a share of the rows, from 0 to 1."),
        (0 <= correlation <= 1, "correlation must be from 0 to 1."),
    ):
        if not holds:
            raise Refusal(complaint)

    # A stream for each purpose, so that changing one setting leaves the other draws as they were.
    uniform = _uniform_columns(np.random.default_rng([seed, 0]), rows, len(weights), correlation)
    noise_stream = np.random.default_rng([seed, 1] if noise_seed is None else [seed, 2, noise_seed])
    outlier_stream = np.random.default_rng([seed, 3])

    with np.errstate(all="ignore"):
        sigma = noise * (1 + growing_noise * uniform[:, 0])
        uniform *= high - low  # in place, since X can be large
        uniform += low
        X, y = np.clip(uniform, low, high, out=uniform), np.empty(rows)
        errors = sigma * noise_stream.standard_normal(rows)
        data = Generated(X, y, weights, float(intercept), float(curvature), (low, high), sigma, errors)
        truth = data.truth(X)
        y[:] = truth + errors
        if outliers:
            moved = outlier_stream.permutation(rows)[: max(round(outliers * rows), 1)]
            # Far by both measures: against the noise, and against the height of the plot.
            far = max(8 * sigma.max(), np.ptp(truth) / 2) or 1.0
            size, side = outlier_stream.random((len(moved), 2)).T
            y[moved] += far * (1 + size) * np.where(side < 0.5, -1, 1)
    if not np.isfinite(y).all():
        raise Refusal("These settings make y too large to compute. Use smaller weights or a narrower range.")
    return data


def _uniform_columns(stream: "np.random.Generator", rows: int, features: int, correlation: float) -> Array:
    """Columns that are each uniform on [0, 1], with the given correlation between any two."""
    own = stream.random((features, rows)).T
    if correlation == 0 or features == 1:
        return own
    # Blend a shared uniform with each column's own. The blend's density is a trapezium, and its distribution
    # function makes it uniform again.
    ratio = _blend_ratio(correlation)
    shared = stream.random((rows, 1))
    return _trapezium(shared + ratio * own, ratio)


def _trapezium(value: Array, ratio: float) -> Array:
    """The chance that U + ratio·V is below `value`, for U and V uniform on [0, 1]."""
    if ratio == 0:
        return value
    short, long = sorted((1.0, ratio))
    rising, falling = np.minimum(value, short), np.maximum(value - long, 0)
    return np.asarray((value - rising + (rising**2 - falling**2) / (2 * short)) / long)


def _blend_ratio(correlation: float) -> float:
    """How much of its own a column needs for this correlation, by bisection on a grid of the two uniforms."""
    if correlation == 1:
        return 0.0
    grid = (np.arange(64) + 0.5) / 64
    low, high = -20.0, 20.0  # the ratio's logarithm
    for _ in range(30):
        ratio = float(np.exp(middle := (low + high) / 2))
        blend = _trapezium(grid[:, None] + ratio * grid, ratio)
        low, high = (middle, high) if blend.mean(axis=1).var() > correlation * blend.var() else (low, middle)
    return ratio
