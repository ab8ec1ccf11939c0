"""The model's columns turned into orthonormal axes, in which every statistic is a sum of squares.

With Q the rows in these axes, QᵀQ = I. The hat matrix QQᵀ is never built: its diagonal is each row's ‖q‖².
With weights, both hold once each row of Q is multiplied by the root of its weight.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.aliases import Array
from linreg.solvers import Problem
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.arrays import blocks
from linreg.solvers.numerics.factor import Factor
from linreg.solvers.numerics.penalty_coordinates import penalty_coordinates


@dataclass(frozen=True, eq=False)
class Axes:
    factor: Factor
    to_working: Array  # a column of working coefficients for each axis

    @property
    def base_leverage(self) -> float:
        """The intercept's share of every row's leverage. Its own axis is a constant, and is left out of Q."""
        return self.factor.data.intercept / self.factor.total_weight

    def centred(self, X: Array) -> Array:
        columns = self.factor.basis.columns(X)
        columns -= self.factor.means
        return columns

    def blocks(self, X: Array) -> Iterator[tuple[slice, Array, Array]]:
        """Some rows at a time: where they are, their centred working columns, and their Q."""
        for rows in blocks(len(X), self.factor.basis.width):
            centred = self.centred(X[rows])
            yield rows, centred, centred @ self.to_working

    def with_constant(self, Q: Array) -> Array:
        """Q with the intercept's axis last, if there is one."""
        if not self.base_leverage:
            return Q
        return np.column_stack([Q, np.full(len(Q), self.base_leverage**0.5)])

    @cached_property
    def to_estimates(self) -> Array:
        """From positions along the axes (the intercept's last) to the raw coefficients (likewise)."""
        factor = self.factor
        working = np.zeros(np.add(self.to_working.shape, 1))
        working[:-1, :-1] = self.to_working
        working[-1] = np.append(-factor.means @ self.to_working, self.base_leverage**0.5)
        raw = factor.basis.to_raw @ working
        return raw if factor.data.intercept else raw[:-1, :-1]


def plain_axes(factor: Factor) -> Axes:
    to_working = np.zeros((factor.basis.width, len(factor.independent)))
    to_working[factor.independent] = np.linalg.inv(factor.R[:, factor.independent])
    return Axes(factor, to_working)


def lasso_axes(problem: Problem) -> Axes:
    """A small change of y leaves the zeros as they are, and moves the rest as in a fit of their columns alone."""
    factor, penalty, active = problem.factor, problem.penalty, problem.exact.coef != 0
    ridge_rows = np.diag(penalty.ridge**0.5 * factor.penalty_unit(penalty.standardized)[active])
    triangle = qr_triangle(np.vstack([factor.raw_R[:, active], ridge_rows]))
    return Axes(factor, factor.basis.from_raw[:-1, :-1][:, active] @ np.linalg.inv(triangle))


@dataclass(frozen=True, eq=False)
class RidgeAxes:
    """The axes along which ridge acts separately: it keeps the share s² / (s² + λ) of the fit along each."""

    axes: Axes
    singular: Array  # s
    position: Array  # of the least-squares fit along each axis
    directions: Array  # each axis as a row of raw coefficients

    def lost(self, ridge: Array) -> Array:
        """The share that ridge takes away: a row for each axis, and a column for each λ above 0."""
        root = np.sqrt(ridge)
        return np.asarray((root / np.hypot(self.singular[:, None], root)) ** 2)


def ridge_axes(factor: Factor, standardize_penalty: bool) -> RidgeAxes:
    inner = penalty_coordinates(factor, standardize_penalty)
    columns = inner.R
    # With the long columns first, the short ones keep their digits.
    order = np.argsort(-np.abs(columns).max(axis=0, initial=0))
    turn, singular, directions = np.linalg.svd(columns[:, order], full_matrices=False)
    axes = Axes(factor, plain_axes(factor).to_working @ turn)
    return RidgeAxes(axes, singular, factor.z @ turn, directions @ inner.to_coef.T[order])
