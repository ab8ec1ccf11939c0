"""What an analysis holds, and what one method made of it."""

from dataclasses import dataclass, field
from functools import cached_property
from uuid import uuid4

import numpy as np

from linreg import limits
from linreg.aliases import Array, Indices, Mask, RowNumbers
from linreg.analysis.finding_remedies import Fix, model_fixes
from linreg.analysis.findings import CheckedModel
from linreg.analysis.groups import OwnSlopes, own_slopes, slope_products
from linreg.analysis.holdout import HeldOutCurve, HeldOutRows, held_out_curve
from linreg.analysis.remedy_trials import RemedyTrials
from linreg.data import Column, Table
from linreg.model.curves import Curves, curves_of
from linreg.model.design import Design
from linreg.model.selection import selected
from linreg.model.split import folds_of_rows
from linreg.recipe import Method, Model
from linreg.solvers import Problem, Run
from linreg.stats import Finding
from linreg.stats.diagnostics import root_mean_square
from linreg.stats.results import Results, results_of
from linreg.synthetic import Generated


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """A design, and the problem made of its rows. `fitted` says which rows those are, if some are held out."""

    design: Design
    problem: Problem
    fitted: Mask | None = None

    @cached_property
    def rows(self) -> RowNumbers:
        """The file's number for each row of the problem."""
        return self.design.rows if self.fitted is None else self.design.rows[self.fitted]

    @cached_property
    def held_out(self) -> HeldOutRows | None:
        if self.fitted is None:
            return None
        return HeldOutRows(
            self.design.X[~self.fitted], self.design.y[~self.fitted], self.design.weights_of(~self.fitted)
        )

    @cached_property
    def extremes(self) -> tuple[Array, Array]:
        """The least and the greatest value of each column of X."""
        return self.design.X.min(axis=0), self.design.X.max(axis=0)

    @cached_property
    def places(self) -> Indices:
        """Where each row of the problem is in the design."""
        return np.arange(len(self.design.rows)) if self.fitted is None else np.flatnonzero(self.fitted)

    @cached_property
    def spread(self) -> float:
        """The size of y that differences are judged by: its standard deviation, or its size if it is constant."""
        y, weights = self.design.y, self.design.weights
        if y.min() == y.max():
            return abs(float(y[0])) or 1.0
        return root_mean_square(y - np.average(y, weights=weights), weights) or 1.0


@dataclass(frozen=True, eq=False)
class Analysis:
    """A table and a model of it, ready for any method."""

    table: Table
    model: Model  # with every guess filled in
    training: TrainingSet
    problem: Problem  # the training set's, with the model's penalty
    generated: Generated | None  # the truth, where the model's columns are the generator's own
    original_rows: RowNumbers  # the table's before any edit, which draw the lots
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def design(self) -> Design:
        return self.training.design

    @property
    def target(self) -> Column:
        return self.table.column(self.design.response.column)

    @cached_property
    def folds(self) -> Indices:
        """For cross-validation: the fold of each row of the problem."""
        return folds_of_rows(self.training.rows, self.original_rows)

    @cached_property
    def selected(self) -> Mask:
        """The table's rows that pass the filter and are not left out, though the model may be unable to use some."""
        return selected(self.table, self.design.conditions)

    @cached_property
    def predicted(self) -> Array:
        """By the exact answer, for every row of the design."""
        return self.problem.exact.predict(self.design.X)

    @cached_property
    def curves(self) -> Curves | None:
        return curves_of(self.design)

    @cached_property
    def own_slopes(self) -> OwnSlopes | None:
        if self.curves is None or not slope_products(self.curves, self.model):
            return None
        return own_slopes(self.table, self.model, self.curves, self.training.problem, self.training.fitted)

    def lacking(self, name: str) -> Mask:
        """The rows in which this column is missing, and that pass the filter of every other."""
        column = self.table.column(name)
        others = [condition for condition in self.design.conditions if condition.column.name != column.name]
        return np.isnan(column.values) & selected(self.table, others)

    @cached_property
    def statistics(self) -> Results:
        """With classical errors. Other kinds share its passes over the rows."""
        return results_of(self.problem)

    @property
    def can_cross_validate(self) -> bool:
        return int(np.count_nonzero(self.problem.exact.coef)) ** 2 * self.problem.width <= limits.LASSO_WORK

    @cached_property
    def ten_fold_rmse(self) -> float:
        """NaN for too few rows, or too much work."""
        return results_of(self.problem, folds=self.folds).cv_rmse if self.can_cross_validate else np.nan

    @property
    def unseen_rmse(self) -> float:
        """By leaving one row out or, under the lasso, where one pass cannot give that, by ten folds."""
        return self.ten_fold_rmse if self.problem.penalty.lasso else self.statistics.loo_rmse

    @cached_property
    def checked(self) -> CheckedModel:
        return CheckedModel(self.model, self.design, self.statistics.diagnostics)

    @cached_property
    def fixes(self) -> dict[Finding, tuple[Fix, ...]]:
        """Each finding, with the changes of the model that clear it."""
        trials = RemedyTrials(self.table, self.training.rows, self.checked)
        return {finding: model_fixes(trials, finding) for finding in self.checked.findings}

    @property
    def true_line(self) -> Generated | None:
        """The truth, where it has the same terms as the model, so that their coefficients can be compared."""
        truth = self.generated
        return truth if truth and len(truth.coef) == self.problem.width and not truth.curvature else None


@dataclass(frozen=True, eq=False)
class Outcome:
    """Where one method ended. The closed form has no run; fitting by hand is a run of no steps."""

    analysis: Analysis
    method: Method
    run: Run | None
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def coef(self) -> Array:
        return (self.run or self.analysis.problem.exact).coef

    @property
    def intercept(self) -> float:
        return (self.run or self.analysis.problem.exact).intercept

    @property
    def r_squared(self) -> float:
        return (self.run or self.analysis.problem.exact).r_squared

    @property
    def status(self) -> str:
        return "exact" if self.run is None else str(self.run.status)

    @cached_property
    def held_out(self) -> HeldOutCurve | None:
        """The loss on the held-out rows along the way, if there are any."""
        rows = self.analysis.training.held_out
        return None if rows is None else held_out_curve(rows, self.analysis.problem, self.run)
