"""An outcome with the statistics of its exact fit."""

from dataclasses import dataclass
from functools import cached_property

from linreg.analysis.advice import Advice, advice_on
from linreg.analysis.outcome import Analysis, Outcome
from linreg.recipe import Report
from linreg.stats.results import FTest, Results


@dataclass(frozen=True, eq=False)
class Summary:
    """Its figures describe the exact fit, wherever the outcome's run stopped."""

    outcome: Outcome
    report: Report

    @property
    def analysis(self) -> Analysis:
        return self.outcome.analysis

    @cached_property
    def stats(self) -> Results:
        return self.analysis.statistics.using(errors=self.report.errors, confidence=self.report.confidence)

    @cached_property
    def advice(self) -> tuple[Advice, ...]:
        return tuple(advice_on(finding, fixes, self.stats) for finding, fixes in self.analysis.fixes.items())

    @cached_property
    def joint_tests(self) -> dict[str, FTest]:
        """For each of the table's columns in the model, the test of every term that holds it."""
        places: dict[str, list[int]] = {}
        for place, term in enumerate(self.analysis.design.terms):
            for column in term.columns:
                places.setdefault(column, []).append(place)
        return {column: self.stats.joint_test(own) for column, own in places.items()}

    @cached_property
    def slopes_test(self) -> FTest | None:
        if (own := self.analysis.own_slopes) is None:
            return None
        return own.results.using(errors=self.report.errors, confidence=self.report.confidence).joint_test(own.products)

    @property
    def level(self) -> str:
        """The intervals' confidence: '95%'."""
        return f"{100 * self.report.confidence:.10g}%"

    @property
    def stopped_elsewhere(self) -> bool:
        return self.outcome.status not in ("exact", "converged")
