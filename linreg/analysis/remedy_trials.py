"""A change of settings is tried by fitting the changed model, and looking for findings again."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linreg.aliases import RowNumbers
from linreg.analysis.findings import CheckedModel
from linreg.analysis.output_tables import some_rows
from linreg.analysis.penalties import penalty_of
from linreg.data import Table
from linreg.data.edits import DROPPED
from linreg.model.design import build_design
from linreg.notes import Changes, Refusal
from linreg.recipe import Recipe
from linreg.stats import Curve, Diagnostics, Finding, Influential, Outliers, Product
from linreg.stats.findings.patterns import sampled_rows

MOST_COLUMNS = 300  # past this the trials would take far longer than the fit
MOST_BAD_ROWS = 100  # that are added to a sample
TOLERATED = 1.05  # times the error on unseen rows, for a remedy whose aim is not to lower it


@dataclass(frozen=True, eq=False)
class RemedyTrials:
    """On the training rows or, of very many, a sample with the bad rows in it."""

    table: Table
    rows: RowNumbers  # the training rows
    present: CheckedModel
    _tried: dict[Recipe, CheckedModel | None] = field(default_factory=dict)

    def after(self, changes: Changes) -> CheckedModel | None:
        """The model with these changes, if it can be fitted."""
        if self.present.diagnostics.problem.width > MOST_COLUMNS:
            return None
        try:
            recipe = Recipe(model=self.present.model).change(**changes)
        except Refusal:
            return None
        if recipe not in self._tried:
            self._tried[recipe] = self._fit(recipe)
        return self._tried[recipe]

    def clears(self, finding: Finding, changes: Changes) -> bool:
        """Whether the finding goes, no other kind comes, and unseen rows are predicted about as well or better."""
        before, after = self._before, self.after(changes)
        adds_term = isinstance(finding, Curve | Product)
        if before is None or after is None or not self.error_ratio(after) <= (1 if adds_term else TOLERATED):
            return False
        # Once one column's curve or product is mended, another's may be named. A new target must mend them all.
        others_may_remain = adds_term and after.design.target == before.design.target
        known_kinds = {_kind(each) for each in (*before.findings, *self.present.findings)}
        for left in after.findings:
            excused = others_may_remain and after.columns(left) != self.present.columns(finding)
            if _kind(left) not in known_kinds or (type(left) is type(finding) and not excused):
                return False
        return not (isinstance(finding, Curve) and after.curve_along(*self.present.columns(finding)))

    def error_ratio(self, after: CheckedModel) -> float:
        """A trial's error on unseen rows over the present model's, both with the trial's weights."""
        if (before := self._before) is None:
            return np.nan
        same = before.design.weighting == after.design.weighting
        error = before.error if same else before.error_with(after.diagnostics.problem.weights)
        return after.error / error if error else np.nan

    @cached_property
    def _before(self) -> CheckedModel | None:
        return self.present if len(self._sample.rows) == len(self.rows) else self.after({})

    @cached_property
    def _sample(self) -> Table:
        present, places = self.present, sampled_rows(self.present.diagnostics.problem)
        for found in present.findings:
            if isinstance(found, Outliers | Influential):
                places = np.union1d(places, found.rows[:MOST_BAD_ROWS])
        used = replace(self.table, columns=tuple(map(self.table.column, present.design.column_names)))
        return some_rows(used, np.searchsorted(self.table.rows, self.rows[places]))

    def _fit(self, recipe: Recipe) -> CheckedModel | None:
        model, table = recipe.model, replace(self._sample, left_out=dict.fromkeys(recipe.edits.dropped, DROPPED))
        try:
            design = build_design(table, replace(model, only=(), between=()))  # the sample has passed the filter
            problem = design.problem(model.intercept).with_penalty(penalty_of(model))
            _ = problem.exact  # which is refused if it overflows
        except Refusal:
            return None
        return CheckedModel(model, design, Diagnostics(problem))


def _kind(finding: Finding) -> type:
    """Outliers and influential rows count as one kind, since a bad row may be found as either."""
    return Outliers if isinstance(finding, Influential) else type(finding)
