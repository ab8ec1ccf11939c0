"""The exact fit with its uncertainty. Each figure is computed when it is first asked for."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Errors, Mask
from linreg.notes import Refusal
from linreg.solvers import Fit, Problem
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.validation import one_of, real_number, whole_number
from linreg.stats import inverse
from linreg.stats.axes import Axes, plain_axes
from linreg.stats.determined import undetermined_estimates
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.findings.kinds import Finding
from linreg.stats.findings.search import find
from linreg.stats.joint import own_directions
from linreg.stats.prediction import Prediction, predict
from linreg.stats.printing import Findings, results_text
from linreg.stats.sandwich import automatic_lags
from linreg.stats.squares import SumsOfSquares, log_likelihood, sums_of_squares
from linreg.stats.tails import critical_t, f_tail, two_sided_p
from linreg.stats.uncertainty import Uncertainty, uncertainty_of

Reason = Literal["ridge", "lasso", "dependent", "no-spare-rows", "perfect-fit", "leverage-one"]


@dataclass(frozen=True)
class FTest:
    """Whether some coefficients could all be zero. It uses the chosen errors."""

    f: float
    p: float
    tested: int
    dof: int


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """`estimates`, `std_errors`, `t`, `p` and `intervals` run over `fit.coef` and then the intercept, if any.

    Where inference does not apply, `reason` says why and its figures are NaN.
    """

    diagnostics: Diagnostics
    errors: Errors
    confidence: float
    lags: int | None  # those that Newey-West uses; None for other errors

    def __repr__(self) -> str:
        return results_text(self)

    @property
    def problem(self) -> Problem:
        return self.diagnostics.problem

    @property
    def fit(self) -> Fit:
        return self.problem.exact

    def using(self, *, errors: Errors = "classical", confidence: float = 0.95, lags: int | None = None) -> "Results":
        """The same fit with other errors or another confidence. The diagnostics are shared, not redone."""
        return _results(self.diagnostics, errors, confidence, lags)

    @cached_property
    def reason(self) -> Reason | None:
        """Why standard errors are missing, or None if none is. The last two reasons may leave some.

        "dependent" covers a constant column too, and concerns the estimates that are `undetermined`.
        "leverage-one" arises under HC3 alone, and concerns those that `rest_on_one_row`.
        """
        if self._no_inference:
            return self._no_inference
        if self.undetermined.any():
            return "dependent"
        return "leverage-one" if self.rest_on_one_row.any() else None

    @property
    def _no_inference(self) -> Reason | None:
        if self.problem.penalty:
            return "lasso" if self.problem.penalty.lasso else "ridge"
        if self.dof == 0:
            return "no-spare-rows"
        return "perfect-fit" if self.fit.perfect else None

    @cached_property
    def undetermined(self) -> Mask:
        """The estimates that belong to a constant column, or that other answers which fit equally well differ in."""
        return undetermined_estimates(self.problem)

    @cached_property
    def rest_on_one_row(self) -> Mask:
        """The other estimates that HC3 cannot judge, since they follow one of the rows `diagnostics.alone`."""
        if self._uncertainty is None:
            return np.zeros(len(self.estimates), dtype=bool)
        return self._uncertainty.is_unknown(self.diagnostics.axes.to_estimates) & ~self.undetermined

    @property
    def has_std_errors(self) -> bool:
        """Whether any estimate has one."""
        return not np.isnan(self.std_errors).all()

    @property
    def dof(self) -> int:
        """The rows to spare: n − rank."""
        return self.problem.dof

    @property
    def r_squared(self) -> float:
        """Uncentred without an intercept, and NaN for a constant target."""
        return self.fit.r_squared

    @property
    def adjusted_r_squared(self) -> float:
        """NaN under a penalty, or with no rows to spare."""
        if self.problem.penalty or not self.dof:
            return np.nan
        return 1 - (1 - self.r_squared) * (self.problem.row_count - self.problem.intercept) / self.dof

    @property
    def rmse(self) -> float:
        """√(Σ residual² / n), with any weights at a mean of 1."""
        return float(self.fit.mse**0.5)

    @property
    def sigma(self) -> float:
        """The residual standard error, √(Σ weight × residual² / dof). NaN with `adjusted_r_squared`."""
        if self.problem.penalty or not self.dof:
            return np.nan
        return float(self.problem.factor.least_residual / self.dof**0.5 * self.problem.weight_unit**0.5)

    @property
    def chi_squared(self) -> float:
        """Σ weight × residual², which is about `dof` if each weight is 1 / its row's variance. NaN with `sigma`."""
        return self.sigma * self.sigma * self.dof

    @property
    def sums_of_squares(self) -> SumsOfSquares:
        return sums_of_squares(self.problem)

    @cached_property
    def log_likelihood(self) -> float:
        """NaN under a penalty, and for a fit that leaves no noise."""
        return np.nan if self._no_inference else log_likelihood(self.problem)

    @property
    def aic(self) -> float:
        """Less is better, among models of the same rows, weights and target. σ is not counted as a parameter."""
        return 2 * self.fit.rank - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        """Like `aic`, with a higher price for each coefficient."""
        return float(np.log(self.problem.row_count)) * self.fit.rank - 2 * self.log_likelihood

    @property
    def mae(self) -> float:
        return self.diagnostics.mae

    @property
    def loo_rmse(self) -> float:
        """The leave-one-out error, over all rows but `diagnostics.alone`. NaN under the lasso: see `cv_rmse`."""
        return np.nan if self.problem.penalty.lasso else self.diagnostics.loo_rmse

    @property
    def cv_rmse(self) -> float:
        """The 10-fold error, with any scaling done inside each fold."""
        return self.diagnostics.cv_rmse

    @property
    def estimates(self) -> Array:
        return np.append(self.fit.coef, self.fit.intercept) if self.problem.intercept else self.fit.coef

    @cached_property
    def _uncertainty(self) -> Uncertainty | None:
        return None if self._no_inference else uncertainty_of(self.diagnostics, self.errors, self.lags or 0)

    @cached_property
    def std_errors(self) -> Array:
        """Classical ones come from the factor, with no pass over the rows."""
        if self._uncertainty is None:
            return np.full(len(self.estimates), np.nan)
        return np.where(self.undetermined, np.nan, self._uncertainty.std_errors(self.diagnostics.axes.to_estimates))

    @cached_property
    def t(self) -> Array:
        return self.estimates / np.where(self.std_errors > 0, self.std_errors, np.nan)

    @cached_property
    def p(self) -> Array:
        """Two-sided, from Student's t with `dof` degrees of freedom, for every kind of errors."""
        return two_sided_p(self.t, self.dof)

    @property
    def _critical_t(self) -> float:
        return critical_t(1 - self.confidence, self.dof)

    @cached_property
    def intervals(self) -> Array:
        """A row of (low, high) for each estimate."""
        return self.estimates[:, None] + np.outer(self._critical_t * self.std_errors, [-1, 1])

    @cached_property
    def f_test(self) -> FTest:
        """Of every coefficient but the intercept."""
        return self._test(np.eye(len(self.problem.factor.z)))

    def joint_test(self, columns: Sequence[int]) -> FTest:
        """Of some columns of X at once, with all their powers: a text column's indicators, say."""
        count = len(self.problem.degree)
        if not len(columns) or max(whole_number(column, "a column", 0) for column in columns) >= count:
            raise Refusal(f"columns must be one or more of the indices of X's columns, from 0 to {count - 1}.")
        return self._test(own_directions(self._plain_axes, np.isin(self.problem.factor.basis.owner, columns)))

    @cached_property
    def _plain_axes(self) -> Axes:
        return plain_axes(self.problem.factor) if self.problem.penalty else self.diagnostics.axes

    def _test(self, directions: Array) -> FTest:
        f, tested = np.nan, len(directions)
        if self._uncertainty and tested:
            f, tested = self._uncertainty.wald(self.problem.factor.z, directions)
        return FTest(f, f_tail(f, tested, self.dof), tested, self.dof)

    @cached_property
    def standardized(self) -> Array:
        """Each of `fit.coef` in standard deviations of y for one of its column. NaN for a constant target.

        Without an intercept nothing is centred, here or in `vif`.
        """
        factor = self.problem.factor
        return np.where(factor.constant_target, np.nan, factor.standardized(self.fit.coef))

    @cached_property
    def vif(self) -> Array:
        """How many times the other columns inflate the variance of each of `fit.coef`. NaN if dependent."""
        factor = self.problem.factor
        rows = self._plain_axes.to_estimates[: self.problem.width]
        vif = factor.total_weight * (lengths(rows, axis=1) * factor.raw_deviations) ** 2
        tied = [*self.fit.constant, *(column for group in self.fit.dependent for column in group)]
        return np.where(np.isin(factor.basis.owner, tied), np.nan, vif)

    def predict(self, X: ArrayLike, *, weights: ArrayLike | None = None) -> Prediction:
        """Predictions for new rows, with intervals at this confidence.

        weights: the new rows' own, in the unit of the fit's. None gives each the median of the fit's weights.
        """
        return predict(self.diagnostics, X, weights, self._uncertainty, self._critical_t)

    def x_intervals(self, curve: inverse.Curve, x: Array, weights: Array) -> Array:
        """The interval of each x that was read from a y. NaN where the curve has no standard error."""
        if self._uncertainty is None:
            return np.full((len(x), 2), np.nan)
        with np.errstate(over="ignore", invalid="ignore"):
            ends = inverse.intervals(curve, x, weights, self._uncertainty, self._critical_t)
        return np.where(np.isnan(self.predict(curve.rows_at(x)).std_error)[:, None], np.nan, ends)

    def findings(self, groups: Sequence[Hashable] | None = None) -> tuple[Finding, ...]:
        """What is worth saying about the fit, bad rows first; for clean data, nothing.

        Under a penalty they judge the unpenalised fit, whose residuals show the model's form and nothing else.
        `groups` labels each column of X. Columns that share a label, such as one text column's indicators,
        are not reported as correlated with each other.
        """
        if groups is not None and len(groups) != len(self.problem.degree):
            raise Refusal("groups needs one label for each column of X.")
        return Findings(replace(found, labels=self.fit.labels) for found in find(self.diagnostics, groups))


def results_of(
    problem: Problem,
    *,
    errors: Errors = "classical",
    confidence: float = 0.95,
    lags: int | None = None,
    folds: ArrayLike | None = None,
) -> Results:
    """`regress` on a problem that is already made. `folds` has each row's, for `cv_rmse`."""
    return _results(Diagnostics(problem, folds), errors, confidence, lags)


def _results(diagnostics: Diagnostics, errors: Errors, confidence: float, lags: int | None) -> Results:
    if errors not in get_args(Errors):
        raise Refusal(f"errors must be {one_of(get_args(Errors))}, not {errors!r}.")
    if not 0 < (confidence := real_number(confidence, "confidence")) < 1:
        raise Refusal(f"confidence must lie between 0 and 1, like 0.95, and not {confidence:g}.")
    rows = diagnostics.problem.row_count
    if errors == "newey-west":
        lags = automatic_lags(rows) if lags is None else whole_number(lags, "lags", 0)
        if lags >= rows:
            raise Refusal(f"lags must be fewer than the {rows:,} rows, and not {lags:,}.")
    elif lags is not None:
        raise Refusal('lags apply only to errors="newey-west".')
    return Results(diagnostics, errors, confidence, lags)
