"""The findings in words, each with the settings that would mend it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg import limits
from linreg.aliases import Errors
from linreg.analysis.outcome import Analysis
from linreg.analysis.remedy_trials import RemedyTrials
from linreg.analysis.summary import Summary
from linreg.data.edits import DROPPED
from linreg.data.table import named, numbered
from linreg.model.terms import Term
from linreg.notes import Note, Remedy, counted, quoted
from linreg.solvers import solve
from linreg.stats import Correlated, Curve, Finding, Influential, Outliers, Spread, Streaks
from linreg.stats.findings import CHANCE, FEWEST_SPARE_ROWS, LEAST_CURVE
from linreg.stats.tails import two_sided_p
from linreg.wording import cautions
from linreg.wording.numbers import number, percent

MOST_DROPPED = 10  # more rows than this are a part of the data, not slips in it


def findings(summary: Summary) -> tuple[Note, ...]:
    analysis = summary.analysis
    if missing := _missing_intercept(analysis):
        return (missing,)  # which would pass for a curve and an uneven spread too
    writer = _Writer(analysis, summary.report.errors, RemedyTrials(analysis))
    return (*writer.product(), *map(writer.note, analysis.statistics.findings(_families(analysis.design.terms))))


def _missing_intercept(analysis: Analysis) -> Note | None:
    problem = analysis.training.problem
    if problem.intercept or problem.exact.perfect or not np.ptp(problem.X, axis=0).any():
        return None
    free = solve(problem.X, problem.y, degree=problem.degree)
    spare, share = problem.row_count - free.rank, 1 - free.mse / problem.exact.mse
    if spare < FEWEST_SPARE_ROWS or share < LEAST_CURVE:
        return None
    if two_sided_p((spare * share / max(1 - share, 1e-12)) ** 0.5, spare) > CHANCE:
        return None
    text = (
        f"The data does not pass through the origin. An intercept would remove {percent(share)} of the squared error."
    )
    return Note("intercept", text, remedies=(Remedy("Add the intercept", {"intercept": True}),))


def _families(terms: Sequence[Term]) -> list[str]:
    """A label for each term. A column's indicators and products are bound to be correlated, so they share one."""
    label = {column: column for term in terms for column in term.columns}
    for pair in {term.columns for term in terms if len(term.columns) == 2}:
        kept, merged = (label[column] for column in pair)
        label = {column: kept if its == merged else its for column, its in label.items()}
    return [label[term.columns[0]] for term in terms]


@dataclass(frozen=True)
class _Writer:
    analysis: Analysis
    errors: Errors
    trials: RemedyTrials

    def note(self, found: Finding) -> Note:
        match found:
            case Curve():
                return self.curve(found)
            case Spread():
                return self.spread(found)
            case Outliers():
                return self.outliers(found)
            case Influential():
                return self.influential(found)
            case Correlated():
                return self.correlated(found)
            case Streaks():
                return self.streaks(found)

    def curve(self, found: Curve) -> Note:
        model, term = self.analysis.model, self.analysis.design.terms[found.column]
        remedies = []
        if term.kind != "product" and found.degree <= limits.DEGREE:
            remedies.append(Remedy(f"Use degree {found.degree}", {"degree": found.degree}))
        if self.trials.log_of_feature(found.column) > found.share / 2:
            remedies.append(self._log(term.columns[0]))
        if self.trials.log_of_target() > found.share / 2:
            remedies.append(self._log(model.target or ""))
        text = (
            f"The data bends along {quoted(term.name)} in a way that the fit misses. A curve of degree "
            f"{found.degree} would remove {percent(found.share)} of the squared error."
        )
        return Note("curve", text, columns=term.columns, remedies=tuple(remedies))

    def product(self) -> list[Note]:
        if (found := self.trials.best_product()) is None:
            return []
        pair, share = found
        text = (
            f"How the target goes with {quoted(pair[0])} depends on {quoted(pair[1])}. Their product would "
            f"remove about {percent(share)} of the squared error."
        )
        remedy = Remedy("Add the product", {"products": (*self.analysis.model.products, pair)})
        return [Note("product", text, columns=pair, remedies=(remedy,))]

    def spread(self, found: Spread) -> Note:
        term = None if found.column is None else self.analysis.design.terms[found.column]
        along = quoted(term.name) if term else "the fitted value"
        times = number(max(found.ratio, 1 / found.ratio), 2)
        way, half = ("grows", "upper") if found.ratio > 1 else ("shrinks", "lower")
        text = f"The spread {way} with {along}: residuals are {times} times as large in its {half} part."
        if term and term.level is not None:
            where = f"{quoted(term.columns[0])} is {'not ' if found.ratio < 1 else ''}{quoted(term.level)}"
            text = f"The spread is uneven: residuals are {times} times as large where {where}."
        remedies = []
        if not self.analysis.problem.penalty and self.errors == "classical":
            text += " Classical standard errors take it to be even."
            remedies.append(Remedy("Use HC3 errors", {"errors": "hc3"}))
        elif not self.analysis.problem.penalty:
            text += " The chosen standard errors allow for that, but prediction intervals do not."
        if self.trials.log_of_target() > 0:
            remedies.append(self._log(self.analysis.model.target or ""))
        return Note("spread", text, columns=term.columns if term else (), remedies=tuple(remedies))

    def outliers(self, found: Outliers) -> Note:
        rows = self._numbers(found.rows)
        off = f"{number(abs(found.residual), 3)} {'above' if found.residual > 0 else 'below'}"
        pull = ", and pulls the fit toward itself" if found.drives else ""
        text = f"Row {rows[0]} lies {off} the fit, far more than the others do{pull}. Check it for a slip."
        if len(rows) > 1:
            text = (
                f"{counted(len(rows), 'row')} lie far off the fit: {numbered(rows)}. The farthest is {off} "
                f"it{pull}. Check them for slips, or for something that the model lacks."
            )
        return Note("outliers", text, rows, remedies=self._leave_out(rows))

    def influential(self, found: Influential) -> Note:
        rows = self._numbers(found.rows)
        if found.alone:
            text = (
                f"Row {rows[0]} decides a coefficient by itself: the fit passes through it whatever its value, "
                "and no other row can contradict it. Check it, and collect more rows like it."
            )
        else:
            text = (
                f"Row {rows[0]} drives the fit: its features lie far from the rest (leverage "
                f"{number(found.leverage, 2)}). Check it, and see whether the result holds without it."
            )
        if len(rows) > 1:
            text += f" Much the same goes for {numbered(rows[1:])}."
        # Without a row that stands alone, there would be nothing to fit its coefficient to.
        return Note("influential", text, rows, remedies=() if found.alone else self._leave_out(rows))

    def correlated(self, found: Correlated) -> Note:
        analysis = self.analysis
        names = list(dict.fromkeys(name for j in found.columns for name in analysis.design.terms[j].columns))
        verb = "move closely together" if len(names) > 1 else "moves closely with the other features"
        text = (
            f"{named(names)} {verb} (variance inflated up to {number(found.vif, 2)} times), so their separate "
            "coefficients are uncertain. Predictions are not harmed."
        )
        return cautions.on_columns("correlated", text, analysis.model, analysis.training, found.columns[::-1])

    def streaks(self, found: Streaks) -> Note:
        text = (
            "The residuals run in streaks: each resembles the one in the row before (correlation "
            f"{number(found.correlation, 2)})."
        )
        if self.analysis.problem.penalty:
            return Note("streaks", f"{text} Something that changes along the rows is missing from the model.")
        if self.errors == "newey-west":
            return Note("streaks", f"{text} The chosen standard errors allow for that.")
        remedy = Remedy("Use Newey-West errors", {"errors": "newey-west"})
        return Note("streaks", f"{text} These standard errors are then too small.", remedies=(remedy,))

    def _numbers(self, places: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.analysis.training.rows[list(places)].tolist())

    def _log(self, column: str) -> Remedy:
        return Remedy(f"Use the log of {quoted(column, 30)}", {"logs": (*self.analysis.model.logs, column)})

    def _leave_out(self, rows: Sequence[int]) -> tuple[Remedy, ...]:
        if len(rows) > MOST_DROPPED:
            return ()
        dropped = [row for row, reason in self.analysis.table.left_out.items() if reason == DROPPED]
        label = f"Leave out row {rows[0]}" if len(rows) == 1 else "Leave them out"
        return (Remedy(label, {"dropped": tuple(sorted({*dropped, *rows}))}),)
