"""Whether the noise is even and independent, judged on a fit that lacks no term."""

from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array
from linreg.solvers.numerics.arrays import lengths
from linreg.stats.findings.decades import chance_of_even_noise
from linreg.stats.findings.forms import FormFit
from linreg.stats.findings.kinds import CHANCE, Spread, Streaks
from linreg.stats.sandwich import automatic_lags
from linreg.stats.tails import two_sided_p

LEAST_SPREAD = 1.25
HINT_OF_SPREAD = 0.1  # a chance too large for a finding, yet small enough to excuse a row at the wide end
LEAST_STREAK = 0.2
NEWEY_WEST_SHARE = 0.8  # of the true variance, at which a 95% interval still covers 92%
MEAN_SIZE = (2 / np.pi) ** 0.5  # of a standard normal value
SORTED = 0.8  # rises less falls, as a share of all steps, from which a column counts as sorted


@dataclass(frozen=True)
class SpreadTrend:
    """A line through the standardised residuals' sizes, along a column or (None) the fitted value."""

    column: int | None
    ends: tuple[float, float]  # of that column
    sizes: tuple[float, float]  # at those ends
    ratio: float
    chance: float  # of so steep a line, along any of those tried

    @property
    def finding(self) -> Spread | None:
        real = self.chance < CHANCE and max(self.ratio, 1 / self.ratio) >= LEAST_SPREAD
        return Spread(self.column, self.ratio) if real else None

    def widening(self, X: Array, fitted: Array) -> Array:
        """How many times the usual noise each row can expect, and at least 1."""
        along = fitted if self.column is None else X[:, self.column]
        share = (along - self.ends[0]) / (self.ends[1] - self.ends[0])
        if not self.finding:
            share = np.clip(share, 0, 1)  # a mere hint is not followed beyond the data
        return np.asarray(np.maximum((self.sizes[0] + share * (self.sizes[1] - self.sizes[0])) / MEAN_SIZE, 1))


def spread_trend(fit: FormFit) -> SpreadTrend | None:
    """The strongest trend in the residuals' sizes, by a t test. None if there is not even a hint of one."""
    diagnostics, factor = fit.diagnostics, fit.problem.factor
    unclipped = np.nan_to_num(np.abs(diagnostics.standardized), nan=MEAN_SIZE)
    size = np.minimum(unclipped, 4 * np.median(unclipped) or np.inf)  # or a few outliers would pass for spread
    candidates = fit.X
    if fit.X.shape[1] > 1 and lengths(factor.z) > factor.y_rounding_error:
        candidates = np.column_stack([fit.X, diagnostics.fitted])
    columns, sizes = unit_columns(candidates), unit_columns(size[:, None])
    correlations = sizes[:, 0] @ columns
    best, spare = int(np.argmax(np.abs(correlations))), diagnostics.problem.dof
    r, column = correlations[best], columns[:, [best]]
    variance = max(1 - r * r, 1e-12) / spare * inflation_by_streaks(column, sizes - r * column)[0]
    chance = float(two_sided_p(r / variance**0.5, spare)) * len(correlations)
    if r > 0 and chance >= CHANCE and best < fit.X.shape[1]:
        chance = min(chance, chance_of_even_noise(fit, best) * len(correlations))
    if chance >= HINT_OF_SPREAD:
        return None
    line, along = unclipped.mean() + (unclipped @ column) * column[:, 0], candidates[:, best]
    low, high, above = np.argmin(along), np.argmax(along), column[:, 0] > 0
    ratio = float(max(size[above].mean(), 1e-6) / max(size[~above].mean(), 1e-6))
    place = best if best < fit.X.shape[1] else None
    return SpreadTrend(place, (along[low], along[high]), (line[low], line[high]), ratio, chance)


def unit_columns(X: Array) -> Array:
    """Centred, and of length 1. A constant column is zeros."""
    mean, span = X.mean(axis=0), np.ptp(X, axis=0)
    centred = (X - mean) / np.where(span > 1e-14 * np.abs(mean), span, np.inf)
    return np.asarray(centred / np.maximum(np.linalg.norm(centred, axis=0), 0.5))


def streaks(fit: FormFit, trend: SpreadTrend | None, row_count: int) -> Streaks | None:
    """`row_count` is that of the whole data, of which the fit may have a sample."""
    residuals = fit.diagnostics.weighted_residuals / (trend.widening(fit.X, fit.diagnostics.fitted) if trend else 1)
    residuals, n = residuals / lengths(residuals), len(residuals)
    correlation = float(residuals[1:] @ residuals[:-1])
    # By chance alone it is about normal, with a standard deviation of 1/√n.
    if correlation < LEAST_STREAK or two_sided_p(correlation * n**0.5, n) / 2 >= CHANCE or _sorted_by_target(fit):
        return None
    return Streaks(correlation, _newey_west_share(residuals, automatic_lags(row_count)) >= NEWEY_WEST_SHARE)


def _sorted_by_target(fit: FormFit) -> bool:
    """Sorting by y puts like residuals together. Where a feature is in order too, y may simply rise with time."""
    y_steps, x_steps = np.sign(np.diff(fit.y)), np.sign(np.diff(fit.X, axis=0))
    y_in_order = abs(y_steps.sum()) >= SORTED * np.count_nonzero(y_steps)
    return bool(y_in_order and np.abs(x_steps.mean(axis=0)).max() < SORTED)


def _newey_west_share(residuals: Array, lags: int) -> float:
    """How much of a trend's true variance Newey-West would find, if the correlation at lag k is ρᵏ.

    ρ errs on the high side: it is the slowest fading that any of the first lags shows.
    """
    error = len(residuals) ** -0.5
    later = (max(residuals[k:] @ residuals[:-k] - 2 * error, 0) ** (1 / k) for k in range(2, 2 * lags + 1))
    rho, k = min(max([residuals[1:] @ residuals[:-1] + error, *later]), 1), np.arange(1, lags + 1)
    return float((1 + 2 * (1 - k / (lags + 1)) @ rho**k) * (1 - rho) / (1 + rho))


def inflation_by_streaks(columns: Array, residuals: Array) -> Array:
    """How many times streaks in each column of residuals inflate the variance of that column's slope, at least 1.

    This compares the two after taking ρ times each row from the next (Cochrane and Orcutt).
    """
    rough_columns, rough_residuals = _roughness(columns), _roughness(residuals)
    # Fitting has taken the slowest swings out of the residuals, so their own correlation is too low.
    rho = np.clip((1 - rough_residuals / 2) * (1 + 2.5 / len(residuals) ** 0.5), 0, 1)
    both = (1 - rho) ** 2
    return np.asarray(np.maximum((both + rho * rough_residuals) / np.maximum(both + rho * rough_columns, 1e-300), 1))


def _roughness(columns: Array) -> Array:
    """Durbin and Watson's statistic for each column: 2 for independent values, and near 0 for smooth ones."""
    return np.asarray((np.diff(columns, axis=0) ** 2).sum(axis=0) / np.maximum((columns**2).sum(axis=0), 1e-300))
