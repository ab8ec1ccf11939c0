"""What the Results page remembers for its visitor."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from linreg.analysis import Analysis, Outcome
from linreg.analysis.memory import Memory
from linreg.analysis.results import Summary
from linreg.stats import results_of
from linreg.ui import visitors
from linreg.ui.visitors import Visitor

T = TypeVar("T")


def shelf(analysis: Analysis, visitor: Visitor | None = None) -> Memory[Any]:
    """Results hold on to their rows, so those for one design all go when the next one comes."""
    shelves: Memory[Memory[Any]] = (visitor or visitors.current()).drawings.get("results", lambda: Memory(1))
    return shelves.get(analysis.posed.id, lambda: Memory(12))


def summary_of(outcome: Outcome, visitor: Visitor | None = None) -> Summary:
    visitor = visitor or visitors.current()
    analysis, report = outcome.analysis, visitor.session.recipe.report
    memory = shelf(analysis, visitor)
    classical = memory.get(analysis.id, lambda: results_of(analysis.problem))
    found: Summary = memory.get((outcome.id, report), lambda: Summary(outcome, report, classical))
    return found


def made(summary: Summary, name: Hashable, make: Callable[[], T]) -> T:
    """Something made from a summary's exact fit."""
    analysis = summary.analysis
    found: T = shelf(analysis).get((name, analysis.id, summary.report), make)
    return found
