"""Fitting a file on disk, as the command line does."""

from dataclasses import replace
from pathlib import Path

from linreg import limits
from linreg.analysis import Summary
from linreg.analysis.pipeline import Pipeline
from linreg.analysis.sources import File
from linreg.data.table import named
from linreg.model.guesses import guess_target
from linreg.notes import Note, Refusal, quoted
from linreg.recipe import Recipe


def file_at(path: Path) -> File:
    try:
        with path.open("rb") as stream:
            # One byte past the limit is enough for the reader to refuse it.
            return File(path.name, stream.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise Refusal(f"{quoted(path.name)} cannot be opened: {error.strerror}.") from None


def fit_file(path: Path, recipe: Recipe) -> tuple[Summary, tuple[Note, ...]]:
    """The fit, and notes on the columns that were guessed. With no features named, every usable column is one."""
    pipeline, recipe, notes = Pipeline(file_at(path)), recipe.change(source="file"), []
    if recipe.model.target is None:
        if recipe.model.weight and recipe.model.weight_power == 1:  # no fit is weighted by its own target as it is
            table = pipeline.original(recipe)
            others = tuple(column for column in table.columns if column is not table.find(recipe.model.weight))
            recipe = recipe.change(target=guess_target(replace(table, columns=others or table.columns)))
        notes.append(
            Note("guess", f"Guessed that the target is {quoted(pipeline.target(recipe))}; --target names another.")
        )
    if recipe.model.features is None:
        recipe, costs = pipeline.with_all_columns(recipe)
        names = named(recipe.model.features or ())
        notes += [Note("guess", f"Used every usable column as a feature: {names}."), *costs]
    for name in (*recipe.model.shaped, *dict(recipe.model.degrees), *dict(recipe.model.baseline)):
        pipeline.table(recipe).column(name)  # a misspelt name is refused, not passed over
    return pipeline.summary(recipe), tuple(notes)
