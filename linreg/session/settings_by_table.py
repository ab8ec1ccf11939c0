"""What stays behind, and what comes along, when a visitor turns to other data."""

from collections.abc import Hashable, Mapping

from linreg.data.samples import SAMPLES
from linreg.recipe import COLUMN_SETTINGS, PART_OF, Recipe

_MOST_TABLES = 20
_OF_ONE_TABLE = ("header_row", "types", "keep_codes", "keep_summary")  # as opposed to the whole of its file
_LENT = [name for name, part in PART_OF.items() if part in ("method", "race", "view")]


def identity(recipe: Recipe) -> Hashable:
    """What makes a table another table, whose rows and columns mean something else."""
    return {
        "generate": (recipe.generator.rows, len(recipe.generator.weights)),
        "sample": recipe.source.sample,
        "file": (recipe.source.digest, recipe.reading.sheet, recipe.reading.table),
    }[recipe.source.source]


class SettingsByTable:
    """The work on each table that has been put aside, and the user's own method while a sample or lesson sets it."""

    def __init__(self, lent: Recipe) -> None:
        self._recipes: dict[Hashable, Recipe] = {}
        self._own, self._lent = Recipe(), lent

    def to_lesson(self, before: Recipe, lesson: Recipe, digest: str | None) -> Recipe:
        """The lesson's recipe. The upload with this digest stays a click away, as it was last read."""
        self._own, self._lent = self._put_aside(before), lesson
        readings = [recipe for recipe in self._recipes.values() if recipe.source.digest == digest]
        return lesson.taking(readings[-1], "digest", "reading") if readings else lesson

    def to_other_data(self, before: Recipe, after: Recipe) -> Recipe:
        """Leave behind what belonged to the last table, and take up any earlier work on this one."""
        own = self._put_aside(before)
        recipe = after.reset("edits", "snapshots", *COLUMN_SETTINGS).from_zero()
        if before.source.source == after.source.source == "generate":
            return recipe.taking(self._recipes.get(identity(recipe), recipe), "edits")
        if before.source == after.source:
            recipe = recipe.reset(*_OF_ONE_TABLE, *(["table"] if after.reading.sheet != before.reading.sheet else []))
        recipe = recipe.change(**{name: own.get(name) for name in _LENT}).reset("model", "snapshots", "lesson")
        if earlier := self._recipes.get(identity(recipe)):
            recipe = recipe.taking(earlier, "edits", "model", *(_OF_ONE_TABLE if after.source.source == "file" else ()))
        self._own = recipe = recipe.from_zero()
        settings = sample_settings(recipe)
        # A worked example gives its printed numbers only with the whole of its own model and method.
        self._lent = (recipe.reset("model", "method") if "method" in settings else recipe).change(**settings)
        return self._lent

    def _put_aside(self, recipe: Recipe) -> Recipe:
        """Keep the recipe, and give it back with the user's own settings in place of those that it was lent."""
        self._recipes.pop(identity(recipe), None)
        self._recipes = dict([*self._recipes.items(), (identity(recipe), recipe)][-_MOST_TABLES:])
        return recipe.change(
            **{name: self._own.get(name) for name in _LENT if recipe.get(name) == self._lent.get(name)}
        )


def sample_settings(recipe: Recipe) -> Mapping[str, object]:
    sample = SAMPLES.get(recipe.source.sample)
    return sample.settings if sample and recipe.source.source == "sample" else {}
