"""A race in words: each run's name, and the table of how they ended."""

from collections.abc import Sequence

from linreg.aliases import Array
from linreg.analysis.outcome import Outcome
from linreg.analysis.races import with_runner
from linreg.notes import Note, Remedy
from linreg.recipe import Method
from linreg.wording.equation import digits_of
from linreg.wording.methods import NAMES, RULE_TITLES
from linreg.wording.numbers import number, percent
from linreg.wording.verdicts import CLOSED_FORM, verdict

USUAL = {"sizes": "Batch sizes", "rates": "Learning rates", "rules": "Update rules", "scaling": "Raw or standardised"}


_MOST_COEFFICIENTS = 12


def labels(race: Sequence[Method]) -> list[str]:
    """Each run is named by what sets it apart from the others."""

    def traits(method: Method) -> list[str]:
        size = f" of {method.batch_size:,}" if method.method == "minibatch" else ""
        return [
            NAMES[method.method] + size,
            RULE_TITLES[method.rule],
            "Standardised" if method.scale else "Raw",
            f"Rate {number(method.rate) if method.rate else 'automatic'}",
            f"Decay {number(method.decay)}" if method.decay else "",
            f"Seed {method.seed}",
        ]

    table = [traits(method) for method in race]
    differing = [j for j, column in enumerate(zip(*table, strict=True)) if len(set(column)) > 1] or [0]
    names = [", ".join(filter(None, (row[j] for j in differing))) or "No decay" for row in table]
    return [f"{name} ({i + 1})" if names.count(name) > 1 else name for i, name in enumerate(names)]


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
    for label, outcome in zip(labels([each.method for each in outcomes]), outcomes, strict=True):
        if (run := outcome.run) and (note := verdict(outcome)):
            rows.append(
                {
                    "Run": label,
                    "Verdict": note.kind,
                    "Steps": f"{run.steps:,}",
                    "Rows processed": f"{run.steps * (run.batch_size or problem.row_count):,}",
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
    for place, (label, outcome) in enumerate(zip(labels(race), outcomes, strict=True)):
        note = verdict(outcome)
        if note and note.kind != "converged":
            remedies = (
                Remedy(each.label, {"race": with_runner(race, place, each.changes)})
                for each in note.remedies
                if each is not CLOSED_FORM
            )
            notes.append(Note(note.kind, f"{label}. {note.text}", remedies=tuple(remedies)))
    return notes
