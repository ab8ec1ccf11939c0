"""A visitor's work is one value. Every change makes a new one, and the history is the list of them."""

from dataclasses import dataclass, field

from linreg.recipe import PART_OF, Recipe
from linreg.session.lessons import LessonText

MOST_STEPS = 200


@dataclass(frozen=True)
class Work:
    """Files are named here by their digests, so that a step is small."""

    recipe: Recipe = field(default_factory=Recipe)
    other_tables: dict[str, Recipe] = field(default_factory=dict)  # the latest last; see `tables`
    lesson: LessonText | None = None  # the one that is open
    before_lesson: "Work | None" = None  # what closing it returns to
    draft: LessonText | None = None  # what the user has typed into the lesson form


@dataclass(frozen=True)
class History:
    steps: tuple[Work, ...]
    place: int = 0

    @property
    def present(self) -> Work:
        return self.steps[self.place]

    def then(self, work: Work) -> "History":
        """With one more step, in place of any that were undone. No change is no step."""
        if work == self.present:
            return self
        steps = (*self.steps[: self.place + 1], work)[-MOST_STEPS - 1 :]
        return History(steps, len(steps) - 1)

    def moved(self, by: int) -> "History":
        return History(self.steps, min(max(self.place + by, 0), len(self.steps) - 1))


_PARTS = {
    "source": "the data",
    "reading": "how the file is read",
    "second_reading": "how the second file is read",
    "edits": "the rows or cells",
    "view": "the view",
    "race": "the race",
    "predicting": "what to predict for",
}
_SETTINGS = {"only": "the filter", "between": "the filter"}


def difference(one: Work, other: Work) -> str:
    """What a step changed, in a few words."""
    if one.lesson != other.lesson:
        return "the lesson"
    changed = [name for name in PART_OF if one.recipe.get(name) != other.recipe.get(name)]
    if not changed:
        return "your lesson's words"
    return _SETTINGS.get(changed[0]) or _PARTS.get(PART_OF[changed[0]], f"“{changed[0].replace('_', ' ')}”")
