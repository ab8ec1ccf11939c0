"""Which methods race on one problem."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from linreg.analysis.outcome import Analysis, Outcome
from linreg.notes import Changes, Refusal, Remedy, rounded
from linreg.recipe import PART_OF, Method, Recipe
from linreg.solvers.runs.rates import rate_limit, safe_rate


def _rates(analysis: Analysis) -> tuple[Method, ...]:
    """A rate that is too low, one that is right, and one that diverges."""
    problem = analysis.problem
    right, limit = safe_rate(problem, "plain", True, None), rate_limit(problem, "plain", True) or 0.0
    # Enough steps for the right rate to arrive, which in a narrow bowl is many.
    steps = int(min(5_000, 100 * math.ceil(0.18 / (right * problem.coordinates(True).flattest))))
    return tuple(Method(rate=rounded(rate, 2), steps=steps) for rate in (right / 30, right, 1.08 * limit))


_USUAL_RACES = {
    "sizes": (Method("batch"), Method("sgd"), Method("minibatch")),
    "rules": (Method(rule="plain"), Method(rule="momentum"), Method(rule="adam")),
    "scaling": (Method(scale=False), Method(scale=True)),
}


def runners(recipe: Recipe, analysis: Analysis) -> tuple[Method, ...]:
    """The recipe's own runs, or else its usual race. Only descent can race."""
    race = recipe.race.race or _USUAL_RACES.get(recipe.race.usual_race) or _rates(analysis)
    return tuple(each if each.is_descent else replace(each, method="batch") for each in race)


def with_runner(race: Sequence[Method], place: int, changes: Changes) -> list[Method]:
    """The race with some settings of one run changed."""
    return [*race[:place], Recipe(method=race[place]).change(**changes).method, *race[place + 1 :]]


def for_runner(remedies: Iterable[Remedy], race: Sequence[Method], place: int) -> tuple[Remedy, ...]:
    """A method's remedies, made to change one run of the race. Only descent can race."""

    def for_race(remedy: Remedy) -> Remedy:
        if any(PART_OF[name] != "method" for name in remedy.changes):
            return remedy  # the runs share one model
        return Remedy(remedy.label, {"race": with_runner(race, place, remedy.changes)})

    return tuple(for_race(each) for each in remedies if each.changes.get("method") != "exact")


def outcomes_of(race: Sequence[Method], fit: Callable[[Method], Outcome]) -> Iterator[Outcome]:
    """Run each in turn. A refusal names its run, and its remedies change that run."""
    for place, method in enumerate(race):
        try:
            yield fit(method)
        except Refusal as refusal:
            raise Refusal(f"Run {place + 1}: {refusal}", *for_runner(refusal.remedies, race, place)) from None
