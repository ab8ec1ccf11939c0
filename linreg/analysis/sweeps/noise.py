"""The same model fitted again and again: to the generator's x with new noise, or else to rows drawn from the table's.

Averaged over the training rows' x, the error that such a fit makes on a new y is

    (mean fit − truth)²  +  mean of (fit − mean fit)²  +  σ²
          bias²                     variance             noise
"""

from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, Indices, Progress
from linreg.analysis.outcome import Analysis
from linreg.analysis.sweeps.fits import Fits, stacked
from linreg.analysis.sweeps.sweep import SHOWN_ROWS, ChangingRows, Sweep, check_work, solves_in
from linreg.solvers import Problem
from linreg.solvers.numerics.exact import exact_fit
from linreg.solvers.numerics.factor import Factor, factor_of
from linreg.solvers.numerics.triangle import triangle
from linreg.stats.axes import plain_axes
from linreg.synthetic import Generated

MOST_FITS = 50
FEWEST_FITS = 12
_QUICK_CELLS = 100_000_000  # to read in all the resamples, beyond which there are fewer of them


@dataclass(frozen=True, eq=False, kw_only=True)
class NoiseSweep(Sweep):
    """Each entry is of the fits so far. Without the truth, there is only the variance."""

    variance: Array
    squared_bias: Array | None = None
    noise: float | None = None


def new_noise(analysis: Analysis, generated: Generated, progress: Progress) -> NoiseSweep:
    """Only the noise is new. Each row keeps its weight, and an outlier or a moved point stays as far off."""
    problem, factor, axes = analysis.problem, analysis.problem.factor, plain_axes(analysis.problem.factor)
    check_work(problem.row_count, problem.width, 2, MOST_FITS * solves_in(problem))
    old, sigma = (_by_row(values, analysis.training.rows) for values in (generated.errors, generated.sigma))
    weights = np.ones(problem.row_count) if problem.weights is None else problem.weights
    stream, shown = np.random.default_rng(0), _shown(problem)
    # The factor's z is Qᵀy, so a change of y is all that needs reading.
    z, y_mean = np.tile(factor.z, (MOST_FITS, 1)), np.full(MOST_FITS, factor.y_mean)
    y = np.tile(problem.y[shown], (MOST_FITS, 1))
    for block, (rows, _, Q) in enumerate(axes.blocks(problem.X)):
        if block % 16 == 0:
            progress(MOST_FITS * rows.start // problem.row_count, MOST_FITS)
        change = stream.standard_normal((MOST_FITS, len(Q))) * sigma[rows] - old[rows]
        z += change @ (Q * weights[rows, None])
        y_mean += change @ weights[rows] * axes.base_leverage
        here = (shown >= rows.start) & (shown < rows.stop)
        y[:, here] += change[:, shown[here] - rows.start]
    again = (replace(factor, z=each, y_mean=mean) for each, mean in zip(z, y_mean.tolist(), strict=True))
    fits = stacked([exact_fit(each, problem.penalty, last_digits=False) for each in again])

    truth = replace(factor.data, given_y=generated.truth(problem.X))
    return replace(
        _sweep(analysis, fits, ChangingRows(analysis.training.places[shown], y)),
        squared_bias=_running_mean(fits).mse(factor_of(truth, triangle(truth))),
        noise=float(np.average(sigma**2, weights=weights)),
    )


def resampled(analysis: Analysis, progress: Progress) -> NoiseSweep:
    """The bootstrap: each fit is to as many rows as there are, drawn with replacement."""
    problem, stream = analysis.problem, np.random.default_rng(0)
    count, shown = problem.row_count, _shown(problem)
    times = int(np.clip(_QUICK_CELLS // (count * (problem.width + 5)), FEWEST_FITS, MOST_FITS))
    check_work(count, problem.width, times, times * solves_in(problem))
    fits, y = [], []
    for time in range(times):
        progress(time, times)
        drawn = np.bincount(stream.integers(count, size=count), minlength=count)
        data = problem.factor.data.only(np.repeat(np.arange(count), drawn))
        fits.append(exact_fit(factor_of(data, triangle(data)), problem.penalty, last_digits=False))
        y.append(np.where(drawn[shown] > 0, problem.y[shown], np.nan))
    return _sweep(analysis, stacked(fits), ChangingRows(analysis.training.places[shown], np.array(y)))


def _by_row(values: Array, rows: Indices) -> Array:
    """The generator's values for some of the table's rows, and 0 for any that was added."""
    return np.append(values, 0.0)[np.minimum(rows - 1, len(values))]


def _shown(problem: Problem) -> Indices:
    return np.random.default_rng(0).choice(problem.row_count, min(SHOWN_ROWS, problem.row_count), replace=False)


def _sweep(analysis: Analysis, fits: Fits, rows: ChangingRows) -> NoiseSweep:
    values, variance = np.arange(1.0, len(fits.offset) + 1), _running_variance(fits, analysis.problem.factor)
    return NoiseSweep(setting="noise", analysis=analysis, values=values, fits=fits, rows=rows, variance=variance)


def _running_mean(fits: Fits) -> Fits:
    counts = np.arange(1, len(fits.offset) + 1)
    return Fits(**{name: (values.cumsum(axis=0).T / counts).T for name, values in vars(fits).items()})


def _running_variance(fits: Fits, factor: Factor) -> Array:
    # In these coordinates, the squared distance between two fits is the mean square of their predictions' difference.
    places = np.column_stack([fits.working_coef @ factor.R.T / factor.total_weight**0.5, fits.height(factor)])
    return np.array([places[: count + 1].var(axis=0).sum() for count in range(len(places))])
