"""The models that a visitor has tried on the present table, found among the recipes that they have used."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from linreg.analysis.comparison import Scorecard
from linreg.notes import Refusal
from linreg.recipe import Recipe
from linreg.session.session import Session

MOST_MODELS = 6
PARTS = ("model", "edits")  # of a recipe, that make one model differ from another


@dataclass(frozen=True, eq=False)
class Tried:
    recipe: Recipe
    card: Scorecard


def present(session: Session) -> Tried:
    return Tried(session.recipe, session.pipeline.card(session.recipe, session.recipe))


def last_few(session: Session) -> list[Tried]:
    """The present one, and then the others from the latest back. Those that were undone count too."""
    found = [present(session)]
    for tried in _others(session, reversed(session.recipes_used)):
        if all(tried.card is not earlier.card for earlier in found):
            found.append(tried)
        if len(found) == MOST_MODELS:
            break
    return found


def previous(session: Session) -> Tried | None:
    """The one that the last change of the model replaced."""
    earlier = [work.recipe for work in session.history.steps[: session.history.place]][::-1]
    on_this_table = takewhile(lambda recipe: _same_table(recipe, session.recipe), earlier)
    return next(_others(session, on_this_table), None)


def is_one_step_back(session: Session, tried: Tried) -> bool:
    history = session.history
    return not session.refused and history.place > 0 and history.steps[history.place - 1].recipe is tried.recipe


def go_back_to(session: Session, tried: Tried) -> None:
    session.adopt(session.recipe.taking(tried.recipe, *PARTS))


def _others(session: Session, recipes: Iterable[Recipe]) -> Iterator[Tried]:
    """Those on the present table that can be fitted, and whose model differs from the present one."""
    own = present(session).card
    for recipe in recipes:
        if _same_table(recipe, session.recipe):
            try:
                card = session.pipeline.card(recipe, session.recipe)
            except Refusal:
                continue
            if card is not own:
                yield Tried(recipe, card)


def _same_table(one: Recipe, other: Recipe) -> bool:
    if one.source.source == "generate" and one.generator != other.generator:
        return False
    return (one.source, one.reading) == (other.source, other.reading)
