"""The same rows fitted in another form: with a higher degree, a product, an intercept or logarithms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.notes import Refusal
from linreg.solvers import Problem, make_problem
from linreg.solvers.numerics.arrays import blocks, lengths
from linreg.stats.determined import undetermined_rows
from linreg.stats.diagnostics import Diagnostics

FEWEST_SPARE_ROWS_TO_PREDICT = 3


@dataclass(frozen=True, eq=False)
class Observations:
    """Rows as they were given, before any form's products and logarithms."""

    X: Array
    y: Array
    weights: Array | None

    def __getitem__(self, rows: Indices) -> "Observations":
        return Observations(self.X[rows], self.y[rows], None if self.weights is None else self.weights[rows])


def observations_of(problem: Problem) -> Observations:
    return Observations(problem.X, problem.y, problem.weights)


@dataclass(frozen=True)
class Form:
    degree: tuple[int, ...]
    intercept: bool
    products: tuple[tuple[int, int], ...] = ()
    log_column: int | None = None
    log_target: bool = False

    def columns(self, X: Array) -> Array:
        """A value that has no logarithm becomes NaN or infinite."""
        with np.errstate(all="ignore"):
            if self.log_column is not None:
                X = X.copy()
                X[:, self.log_column] = np.log(X[:, self.log_column])
            return np.column_stack([X, *(X[:, a] * X[:, b] for a, b in self.products)]) if self.products else X

    def target(self, y: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.log(y) if self.log_target else y

    def fit(self, data: Observations) -> "FormFit | None":
        """None if these rows cannot take the form, or leave too few to measure the noise."""
        degree = (*self.degree, *[1] * len(self.products))
        try:
            problem = make_problem(
                self.columns(data.X), self.target(data.y), weights=data.weights, intercept=self.intercept, degree=degree
            )
            usable = problem.dof >= FEWEST_SPARE_ROWS_TO_PREDICT
        except Refusal:
            return None
        return FormFit(self, data, Diagnostics(problem)) if usable else None


@dataclass(frozen=True, eq=False)
class FormFit:
    form: Form
    data: Observations
    diagnostics: Diagnostics

    @property
    def problem(self) -> Problem:
        return self.diagnostics.problem

    @property
    def X(self) -> Array:
        return self.data.X

    @property
    def y(self) -> Array:
        return self.data.y

    @cached_property
    def sigma(self) -> float:
        """The noise's size in a row of weight 1, which for a perfect fit is that of rounding."""
        problem, factor = self.problem, self.problem.factor
        rounding = factor.y_rounding_error + float(lengths(factor.rounding_error * problem.exact.working_coef))
        return float(max(factor.least_residual / problem.dof**0.5, rounding) * self._weight_unit**0.5)

    @cached_property
    def _weight_unit(self) -> float:
        """The mean of these rows' weights, which the fit has scaled to 1."""
        return 1.0 if self.data.weights is None else float(self.data.weights.mean())

    @property
    def comparable_sigma(self) -> float:
        """In the units of y. An error in log(y) is a share of y, so it is multiplied by y's geometric mean."""
        return self.sigma * float(np.exp(self.problem.y.mean())) if self.form.log_target else self.sigma

    def residuals(self, X: Array, y: Array) -> Array:
        """Of other rows."""
        problem, residuals = self.problem, self.form.target(y) - self.problem.factor.y_mean
        with np.errstate(all="ignore"):
            for span in blocks(len(y), problem.width):
                residuals[span] -= (
                    self.diagnostics.axes.centred(self.form.columns(X[span])) @ problem.exact.working_coef
                )
        return residuals

    def leverage(self, X: Array) -> Array:
        """For other rows, the variance of the fitted value over σ². NaN where the fit cannot say."""
        axes, leverage = self.diagnostics.axes, np.empty(len(X))
        with np.errstate(all="ignore"):
            for span, centred, Q in axes.blocks(self.form.columns(X)):
                undetermined = undetermined_rows(axes.factor, centred)
                leverage[span] = np.where(undetermined, np.nan, axes.base_leverage + np.einsum("ij,ij->i", Q, Q))
        return leverage / self._weight_unit

    def distances(self, others: Observations, widening: Array | float = 1.0) -> Array:
        """The residuals of other rows in standard errors, if their noise is `widening` times what is usual."""
        with np.errstate(all="ignore"):
            variance = widening**2 / (1 if others.weights is None else others.weights) + self.leverage(others.X)
            return np.asarray(self.residuals(others.X, others.y) / (self.sigma * np.sqrt(variance)))
