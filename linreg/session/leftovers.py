"""Settings that a change has made meaningless. Each is cleared, with a note if the user might miss it."""

from collections.abc import Callable, Sequence

from linreg.data.table import named
from linreg.model.selection import ALL_ROWS, filtered_columns
from linreg.notes import Note
from linreg.recipe import COLUMN_SETTINGS, NO_WEIGHTS, Recipe

Cleared = tuple[Recipe, tuple[Note, ...]]
_TERM_SETTINGS = {*COLUMN_SETTINGS, "degree"} - {*NO_WEIGHTS, *ALL_ROWS.changes, "chosen_from"}


def without_leftovers(before: Recipe, after: Recipe) -> Cleared:
    """`after`, on the same table. What the change itself sets is never a leftover."""
    recipe, notes = after, []
    for applies, clear, text in _cases(before, after):
        if applies and (cleared := clear(recipe)) != recipe:
            recipe = cleared
            if text:
                notes.append(Note("cleared", text))
    return recipe, tuple(notes)


def _cases(before: Recipe, after: Recipe) -> list[tuple[bool, Callable[[Recipe], Recipe], str]]:
    """For each kind of leftover: whether this change leaves it, how to clear it, and what to tell the user."""

    def changed(*names: str) -> bool:
        return any(before.get(name) != after.get(name) for name in names)

    def reset(name: str) -> Callable[[Recipe], Recipe]:
        return lambda recipe: recipe.reset(name)

    model, features = after.model, {*(after.model.features or ())}
    removed = {*(before.model.features or ())} - features
    new_points = after.source.source == "generate" and after.generator != before.generator
    other_terms = changed(*_TERM_SETTINGS) or len(before.generator.weights) != len(after.generator.weights)
    still_chosen = model.features is not None and features < {*model.chosen_from}
    other_choice = changed("target") or (changed("features") and not still_chosen)
    return [
        (
            new_points and before.edits == after.edits,
            reset("edits"),
            "This is new data, so your edits to the old points were cleared.",
        ),
        (
            bool(removed) and not changed("products"),
            lambda recipe: recipe.change(products=[pair for pair in model.products if removed.isdisjoint(pair)]),
            "The products with that feature were removed too.",
        ),
        (
            other_terms and not changed("start", "start_intercept", "race"),
            Recipe.from_zero,
            "The model has other coefficients now, so it starts from zero.",
        ),
        (
            changed("method") and after.method.method == "batch" and not changed("decay"),
            reset("decay"),
            "Batch descent needs no decay, so that was turned off.",
        ),
        (other_choice and not changed("chosen_from"), reset("chosen_from"), ""),
        (changed("weight") and model.weight is None, reset("weight_power"), ""),
        (changed("second_digest"), reset("second_reading"), ""),
    ]


def named_columns(recipe: Recipe) -> list[str]:
    model = recipe.model
    names = [
        *filter(None, [model.target, model.weight]),
        *(model.features or ()),
        *model.chosen_from,
        *model.shaped,
        *sum(model.products, ()),
    ]
    names += [*dict(model.degrees), *dict(model.baseline), *filtered_columns(model)]
    return list(dict.fromkeys(names))


def without_unknown_columns(recipe: Recipe, names: Sequence[str]) -> Cleared:
    if not (unknown := [name for name in named_columns(recipe) if name not in names]):
        return recipe, ()
    text = f"This table has no column {named(unknown)}, so the target and features were guessed again."
    return recipe.reset(*COLUMN_SETTINGS).from_zero(), (Note("cleared", text),)
