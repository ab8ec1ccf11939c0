"""All that there is to say about an outcome. Each part is worked out when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property

from linreg.analysis import equation, methods
from linreg.analysis.outcome import Analysis, Outcome
from linreg.analysis.results.findings import findings
from linreg.analysis.results.meaning import meaning
from linreg.analysis.verdicts import verdict
from linreg.data.table import numbered
from linreg.notes import Note, Remedy
from linreg.recipe import Report
from linreg.stats import Results, results_of

_NO_INFERENCE = {
    "ridge": "ridge pulls the coefficients toward zero on purpose, and the usual formulas ignore that",
    "dependent": "a column is constant or follows from the others, so its own part cannot be told",
    "no-spare-rows": "there are no more rows than coefficients, so none is left to measure the noise",
    "perfect-fit": "the fit is perfect, so there is no noise to measure",
    "leverage-one": "HC3 judges each row by the others, and the fit passes through {} regardless",
}
_WAYS_OUT = {
    "ridge": (Remedy("Turn ridge off", {"ridge": 0.0}),),
    "leverage-one": (Remedy("Use classical errors", {"errors": "classical"}),),
}


@dataclass(frozen=True, eq=False)
class Summary:
    """Its figures describe the exact fit, wherever the outcome's run stopped."""

    outcome: Outcome
    report: Report
    classical: Results  # holds the passes over the rows, which no choice of errors changes
    guesses: tuple[Note, ...] = ()

    @property
    def analysis(self) -> Analysis:
        return self.outcome.analysis

    @cached_property
    def stats(self) -> Results:
        return self.classical.using(errors=self.report.errors, confidence=self.report.confidence)

    @property
    def level(self) -> str:
        """The intervals' confidence: '95%'."""
        return f"{100 * self.report.confidence:.10g}%"

    @property
    def equation(self) -> str:
        return equation.written(self.analysis, self.stats.fit.coef, self.stats.fit.intercept)

    @cached_property
    def meaning(self) -> tuple[str, ...]:
        return meaning(self.analysis, self.classical)

    @cached_property
    def findings(self) -> tuple[Note, ...]:
        return findings(self.analysis, self.classical, self.report.errors)

    @property
    def stopped_elsewhere(self) -> bool:
        return self.outcome.status not in ("exact", "converged")

    @property
    def elsewhere(self) -> tuple[Note, ...]:
        """A note on where the run stopped, unless that is the exact answer."""
        if not self.stopped_elsewhere:
            return ()
        outcome, name = self.outcome, self.outcome.method.method
        line = equation.written(self.analysis, outcome.coef, outcome.intercept, most=3)
        where = f"{methods.NAMES[name]} descent stopped elsewhere, at {line}"
        if name == "hand":
            where = f"Your line is {line}"
        elif outcome.status == "diverged":
            where = f"{methods.NAMES[name]} descent diverged"
        exact = "exact ridge fit" if self.analysis.problem.ridge else "exact least-squares fit"
        return (Note("elsewhere", f"{where}. The statistics describe the {exact}."),)

    @property
    def no_inference(self) -> tuple[Note, ...]:
        """A note on why there are no standard errors, if there are none."""
        if not (reason := self.stats.reason):
            return ()
        cause = _NO_INFERENCE[reason]
        if reason == "leverage-one":
            cause = cause.format(numbered(self.analysis.posed.rows[self.stats.diagnostics.alone]))
        text = f"There are no standard errors, p-values or intervals: {cause}."
        return (Note("no-inference", text, remedies=_WAYS_OUT.get(reason, ())),)

    @property
    def notes(self) -> tuple[Note, ...]:
        """Every note but the findings, which take passes over the rows."""
        ending = filter(None, [verdict(self.outcome)])
        return (*self.guesses, *self.analysis.notes, *ending, *self.elsewhere, *self.no_inference)


def summarise(outcome: Outcome, report: Report, guesses: tuple[Note, ...] = ()) -> Summary:
    return Summary(outcome, report, results_of(outcome.analysis.problem), guesses)
