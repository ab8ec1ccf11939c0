"""What further columns would add to a fit, for many candidates at once and without fitting again."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.row_weights import weighted
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.findings.noise import MEAN_SIZE, inflation_by_streaks, unit_columns
from linreg.stats.tails import critical_t

LEAST_SHARE = 0.02


@dataclass(frozen=True, eq=False)
class AddedColumns:
    diagnostics: Diagnostics

    @cached_property
    def _centred(self) -> Array:
        return self.diagnostics.axes.centred(self.diagnostics.problem.X)

    def scaled(self, columns: Indices) -> Array:
        """Some of the fit's own working columns at length 1, to build candidates from."""
        factor = self.diagnostics.problem.factor
        sizes = np.maximum(lengths(factor.R[:, columns]), factor.rounding_error[columns])
        return np.asarray(self._centred[:, columns] / sizes)

    def _projection(self, columns: Array) -> Array:
        """On the fit's own columns: QQᵀ times them. Q itself is not formed, which for a wide model is slow."""
        axes, weights = self.diagnostics.axes, self.diagnostics.problem.weights
        columns = weighted(columns, weights)
        coefficients = axes.to_working @ (axes.to_working.T @ (self._centred.T @ columns))
        return weighted(self._centred @ coefficients + axes.base_leverage * columns.sum(axis=0), weights)

    def shares(self, steps: list[Array], chance: float, along: Array | None = None) -> Array:
        """The share of the squared residuals that is gone after each step, or 0 if the step is small or chance.

        Each candidate adds its own column of each matrix in `steps`, in turn. The answer is (steps, candidates).
        `along` has a column of length 1 for each candidate, along which the noise may grow.
        """
        weights, residuals = self.diagnostics.problem.weights, self.diagnostics.weighted_residuals[:, None]
        residuals = residuals / lengths(residuals)
        noise, leverage, added = residuals, self.diagnostics.leverage[:, None], list[Array]()
        for step in steps:
            new = self._new_part(weighted(step, weights), added)
            noise, leverage = noise - new * _dots(new, residuals), leverage + new**2
            added.append(new)
        spare = self.diagnostics.problem.dof - len(steps)
        sizes = np.abs(noise) / np.sqrt(np.maximum(1 - leverage, 1e-10))
        if along is None:
            along = np.zeros_like(sizes)
        elif weights is not None:
            along = unit_columns(along)  # weighted residuals count alike, so it is centred without the weights
        usual = sizes.mean(axis=0)
        trend = usual + along * _dots(along, sizes - usual)

        def variance(new: Array) -> Array:
            """Of a step's coefficient: the largest estimate, so that streaks or uneven noise pass for no term."""
            streaky = _dots(noise, noise) / spare * inflation_by_streaks(new, noise)
            return np.asarray(np.max([streaky, _dots(new**2, sizes**2), _dots(new**2, (trend / MEAN_SIZE) ** 2)], 0))

        gains = np.array([_dots(new, residuals) ** 2 for new in added])
        real = gains > critical_t(chance, spare) ** 2 * np.array([variance(new) for new in added])
        return np.where(real & (gains >= LEAST_SHARE), np.minimum(gains.cumsum(axis=0), 1), 0)

    def rough_shares(self, columns: Array, own: Array) -> Array:
        """Like `shares`, but far cheaper: of the fit's columns, it allows only for each candidate's `own`."""
        weights, residuals = self.diagnostics.problem.weights, self.diagnostics.weighted_residuals
        if self.diagnostics.problem.intercept:
            columns = columns - np.average(columns, axis=0, weights=weights)
        columns, own = weighted(columns, weights), weighted(own, weights)
        squares = _dots(columns, columns)
        new = squares - _dots(columns, own) ** 2
        return np.asarray((residuals / lengths(residuals) @ columns) ** 2 / np.where(new > 1e-9 * squares, new, np.inf))

    def _new_part(self, columns: Array, earlier: list[Array]) -> Array:
        """Each column less its projection on the fit and on its earlier steps, at length 1. Zeros if none is left."""
        new = columns - self._projection(columns)
        for step in earlier:
            new -= step * _dots(step, new)
        squares = _dots(new, new)
        return np.asarray(new / np.sqrt(np.where(squares > 1e-9 * _dots(columns, columns), squares, np.inf)))


def _dots(left: Array, right: Array) -> Array:
    """Column by column."""
    return np.asarray(np.einsum("i...,i...->...", left, right))
