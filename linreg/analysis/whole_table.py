"""Fitting a table in one go, as Python and the command line do. With no features named, every usable column is one."""

from dataclasses import replace

from linreg.analysis.pipeline import Pipeline
from linreg.data.table import named
from linreg.model.guesses import guess_target
from linreg.notes import Note, quoted
from linreg.recipe import Recipe


def with_columns(pipeline: Pipeline, recipe: Recipe, target_option: str) -> tuple[Recipe, tuple[Note, ...]]:
    """The recipe with its columns chosen, and notes on those that were guessed."""
    notes = []
    if recipe.model.target is None:
        if recipe.model.weight and recipe.model.weight_power == 1:  # a column of plain weights is not the target
            table = pipeline.original(recipe)
            others = tuple(column for column in table.columns if column is not table.find(recipe.model.weight))
            recipe = recipe.change(target=guess_target(replace(table, columns=others or table.columns)))
        text = f"Guessed that the target is {quoted(pipeline.target(recipe))}; {target_option} names another."
        notes.append(Note("guess", text, calm=True))
    if recipe.model.features is None:
        recipe, costs = pipeline.with_all_columns(recipe)
        names = named(recipe.model.features or ())
        notes += [Note("guess", f"Used every usable column as a feature: {names}.", calm=True), *costs]
    for name in (*recipe.model.shaped, *dict(recipe.model.degrees), *dict(recipe.model.baseline)):
        pipeline.table(recipe).column(name)  # a misspelt name is refused, not passed over
    return recipe, tuple(notes)
