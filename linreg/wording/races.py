"""A race in words: each run's name, who won, and the table of how they ended."""

from collections.abc import Callable, Sequence

from linreg.aliases import Array
from linreg.analysis.outcome import Outcome
from linreg.analysis.races import for_runner
from linreg.analysis.standings import Reason, finish_time, race_result, rows_a_step
from linreg.notes import Note, counted, listed, quoted
from linreg.solvers import Run
from linreg.solvers.runs.arrival import SETTLED_DISTANCE, SETTLED_EXCESS
from linreg.wording.equation import digits_of
from linreg.wording.methods import NAMES, RULE_TITLES
from linreg.wording.numbers import number, percent
from linreg.wording.verdicts import cause, verdict

USUAL = {"sizes": "Batch sizes", "rates": "Learning rates", "rules": "Update rules", "scaling": "Raw or standardised"}
FINISH_LINE = (
    f"A run finishes at the step from which it stays within {SETTLED_EXCESS:.0%} of the least loss, and within "
    f"{SETTLED_DISTANCE:.0%} of the target's spread from the exact answer."
)

_MOST_COEFFICIENTS = 12
_STRENGTHS = {
    "plain": "its plain steps go further here",
    "momentum": "momentum builds up speed along the valley",
    "adam": "Adam's steps stay long where the gradient is small",
}


def labels(outcomes: Sequence[Outcome]) -> list[str]:
    """Each run is named by what sets it apart from the others."""

    def traits(outcome: Outcome) -> list[str]:
        method = outcome.method
        size = f" of {method.batch_size:,}" if method.method == "minibatch" else ""
        return [
            NAMES[method.method] + size,
            RULE_TITLES[method.rule],
            "Standardised" if method.scale else "Raw",
            "Powers one by one" if method.scale and not method.orthonormal else "",
            f"Rate {_rate(outcome)}" if method.rate else "",
            f"Decay {number(method.decay)}" if method.decay else "",
            f"Seed {method.seed}",
        ]

    def default(outcome: Outcome) -> str:
        """The name of a run that differs only in leaving a setting alone."""
        if outcome.method.rate is None and any(each.method.rate for each in outcomes):
            return f"Rate {_rate(outcome)}"
        return "No decay" if any(each.method.decay for each in outcomes) else "Orthonormal"

    table = [traits(outcome) for outcome in outcomes]
    differing = [j for j, column in enumerate(zip(*table, strict=True)) if len(set(column)) > 1] or [0]
    names = [", ".join(filter(None, (row[j] for j in differing))) for row in table]
    names = [name or default(outcome) for name, outcome in zip(names, outcomes, strict=True)]
    return [f"{name} ({i + 1})" if names.count(name) > 1 else name for i, name in enumerate(names)]


def _rate(outcome: Outcome) -> str:
    if outcome.method.rate is None and outcome.run:
        return f"{number(outcome.run.learning_rate, 2)} (automatic)"
    return number(outcome.method.rate or 0.0)


def winner(outcomes: Sequence[Outcome], by_rows: bool) -> Note:
    """Who won, by how much and why. The note's kind is "won", or "unfinished" if no run reached the line."""
    runs, names = [each.run for each in outcomes if each.run], labels(outcomes)
    result = race_result(runs, by_rows)

    def time(place: int) -> str:
        return counted(result.times[place] or 0, "row" if by_rows else "step")

    other = result.next_best or 0
    if not result.winners:
        nearest = f"; {names[other]} came nearest, but"
        if runs[other].status == "diverged":
            nearest = f": in {quoted(names[other])},"
        return Note("unfinished", f"No run reached the finish line{nearest} {cause(runs[other])}.")
    first = result.winners[0]
    if len(result.winners) > 1:
        opening = f"{listed(names[place] for place in result.winners)} tied, finishing in {time(first)}"
    else:
        opening = f"{names[first]} {'won, finishing' if len(runs) > 1 else 'finished'} in {time(first)}"
    if result.reason is None:
        return Note("won", f"{opening}.")
    margin = f"while {names[other]} never finished"
    if result.times[other] is not None:
        margin = f"against {time(other)} for {names[other]}"
    return Note("won", f"{opening}, {margin}: {_REASONS[result.reason](runs[first], runs[other])}.")


def _columns(run: Run) -> str:
    if not run.coordinates.scale:
        return "the raw columns"
    return "powers that are standardised one by one" if run.coordinates.one_by_one else "the standardised columns"


_REASONS: dict[Reason, Callable[[Run, Run], str]] = {
    "never-finished": lambda winner, loser: f"in that run, {cause(loser)}",
    "start": lambda winner, loser: "the winner had the easier start",
    "cheaper-steps": lambda winner, loser: (
        f"each of the winner's steps reads {counted(rows_a_step(winner), 'row')} rather than {rows_a_step(loser):,}"
    ),
    "narrow-valley": lambda winner, loser: f"{_columns(loser)} make a narrower valley, which is slow",
    "jitter": lambda winner, loser: (
        f"steps on {counted(rows_a_step(loser), 'random row')} jitter, which kept that run from staying at the answer"
    ),
    "overshoot": lambda winner, loser: "that run overshoots the answer, and loses time swinging back",
    "rule": lambda winner, loser: _STRENGTHS.get(winner.rule, "its rule suits this bowl better"),
    "rate": lambda winner, loser: (
        "a higher rate takes longer steps"
        if winner.learning_rate > loser.learning_rate
        else "that run's rate decays sooner, which shortens its steps"
    ),
    "luck": lambda winner, loser: "that came down to which rows were drawn",
}


def standings(outcomes: Sequence[Outcome]) -> list[dict[str, str]]:
    """A row for each run, then the closed form and, where it is known, the truth."""
    analysis = outcomes[0].analysis
    problem, digits = analysis.problem, digits_of(analysis)

    def coefficients(coef: Array, intercept: float) -> dict[str, str]:
        shown = zip(analysis.design.names[:_MOST_COEFFICIENTS], coef, digits, strict=False)
        cells = {
            "Slope" if len(coef) == 1 else f"× {name}": number(value, max(places, 5)) for name, value, places in shown
        }
        return cells | ({"Intercept": number(intercept, max(digits[-1], 5))} if problem.intercept else {})

    rows = []
    for label, outcome in zip(labels(outcomes), outcomes, strict=True):
        if run := outcome.run:
            steps, processed = finish_time(run, by_rows=False), finish_time(run, by_rows=True)
            rows.append(
                {
                    "Run": label,
                    "Verdict": str(run.status),
                    "Rate": _rate(outcome),
                    "Steps to finish": "–" if steps is None else f"{steps:,}",
                    "Rows to finish": "–" if processed is None else f"{processed:,}",
                    "Steps run": f"{run.steps:,}",
                    "Distance": percent(run.verdict.distance),
                    **coefficients(run.coef, run.intercept),
                }
            )
    exact = coefficients(problem.exact.coef, problem.exact.intercept)
    rows.append({"Run": "Closed form", "Verdict": "exact", "Distance": "0%", **exact})
    if truth := analysis.true_line:
        rows.append({"Run": "Truth", **coefficients(truth.coef, truth.intercept)})
    return [{heading: row.get(heading, "") for heading in rows[0]} for row in rows]


def verdicts(outcomes: Sequence[Outcome]) -> list[Note]:
    """Why each run that missed the exact answer did so, with remedies that change that run alone."""
    race, notes = [outcome.method for outcome in outcomes], []
    for place, (label, outcome) in enumerate(zip(labels(outcomes), outcomes, strict=True)):
        note = verdict(outcome)
        if note and note.kind != "converged":
            notes.append(Note(note.kind, f"{label}. {note.text}", remedies=for_runner(note.remedies, race, place)))
    return notes
