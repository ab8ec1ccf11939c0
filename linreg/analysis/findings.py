"""The findings on a model of a table, and the table's columns that each concerns."""

from dataclasses import dataclass
from functools import cached_property

from linreg.aliases import Array
from linreg.model.design import Design
from linreg.recipe import Model
from linreg.stats import Correlated, Curve, Diagnostics, Finding, Product, Spread
from linreg.stats.findings.search import find


@dataclass(frozen=True, eq=False)
class CheckedModel:
    model: Model
    design: Design
    diagnostics: Diagnostics  # of its fit to the training rows

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        products = {place for place, term in enumerate(self.design.terms) if term.kind == "product"}
        return find(self.diagnostics, self.families, fixed=products)

    def curve_along(self, column: str) -> Curve | None:
        """A bend along this column, even if the findings name a stronger one along another."""
        terms = enumerate(self.design.terms)
        others = {place for place, term in terms if term.kind == "product" or term.columns != (column,)}
        named = [found for found in self.findings if isinstance(found, Curve)]
        if named and named[0].column in others:
            named = [found for found in find(self.diagnostics, self.families, others) if isinstance(found, Curve)]
        return named[0] if named else None

    @property
    def families(self) -> list[str]:
        """A label for each term. A column's indicators and products are bound to be correlated, so they share one."""
        terms = self.design.terms
        label = {column: column for term in terms for column in term.columns}
        for pair in {term.columns for term in terms if len(term.columns) == 2}:
            kept, merged = (label[column] for column in pair)
            label = {column: kept if its == merged else its for column, its in label.items()}
        return [label[term.columns[0]] for term in terms]

    @property
    def error(self) -> float:
        """On unseen rows, in the target's own units even if the model gives it another shape."""
        return self.error_with(self.diagnostics.problem.weights)

    def error_with(self, weights: Array | None) -> float:
        """The same, counting each row's error by other weights than the fit's."""
        unit = self.design.target_shape.unit(self.diagnostics.problem.y)
        return unit * self.diagnostics.loo_rmse_with(weights)

    def columns(self, finding: Finding) -> tuple[str, ...]:
        """The table's columns that a finding concerns."""
        places: tuple[int, ...] = ()
        if isinstance(finding, Product | Correlated):
            places = finding.columns
        elif isinstance(finding, Curve | Spread) and finding.column is not None:
            places = (finding.column,)
        return tuple(dict.fromkeys(name for place in places for name in self.design.terms[place].columns))
