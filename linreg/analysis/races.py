"""Races: several methods on one problem, the usual line-ups, and the table of how they ended."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from linreg.analysis import methods
from linreg.analysis.equation import digits_of, number, percent, rounded
from linreg.analysis.outcome import Analysis, Array, Outcome
from linreg.analysis.verdicts import CLOSED_FORM, verdict
from linreg.notes import Note, Remedy
from linreg.recipe import Method, Recipe

_MOST_COEFFICIENTS = 12


def _rates(analysis: Analysis) -> tuple[Method, ...]:
    space = analysis.problem.coordinates(True)
    right, limit = space.safe_rate("plain", None), space.rate_limit("plain") or 0.0
    # Enough steps for the right rate to arrive, which in a narrow bowl is many.
    steps = int(min(5_000, 100 * math.ceil(0.18 / (right * space.flattest))))
    return tuple(Method(rate=rounded(rate, 2), steps=steps) for rate in (right / 30, right, 1.08 * limit))


USUAL = {"sizes": "Batch sizes", "rates": "Learning rates", "rules": "Update rules", "scaling": "Raw or standardised"}
_LINE_UPS = {
    "sizes": (Method("batch"), Method("sgd"), Method("minibatch")),
    "rules": (Method(rule="plain"), Method(rule="momentum"), Method(rule="adam")),
    "scaling": (Method(scale=False), Method(scale=True)),
}


def runners(recipe: Recipe, analysis: Analysis) -> tuple[Method, ...]:
    """The recipe's own runs, or else its usual race. Only descent can race."""
    race = recipe.race.race or _LINE_UPS.get(recipe.race.usual_race) or _rates(analysis)
    return tuple(replace(each, method="batch") if each.method in ("exact", "hand") else each for each in race)


def labels(race: Sequence[Method]) -> list[str]:
    """Each run is named by what sets it apart from the others."""

    def traits(method: Method) -> list[str]:
        size = f" of {method.batch_size:,}" if method.method == "minibatch" else ""
        return [
            methods.NAMES[method.method] + size,
            methods.RULES[method.rule],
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
                    "Rows processed": f"{run.steps * (run.batch_size or problem.rows):,}",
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


def with_runner(race: Sequence[Method], place: int, changes: Mapping[str, object]) -> list[Method]:
    """The race with some settings of one run changed."""
    return [*race[:place], Recipe(method=race[place]).change(**changes).method, *race[place + 1 :]]
