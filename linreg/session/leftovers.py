"""Settings that a change has made meaningless. Each is cleared, and a note says so."""

from collections.abc import Sequence

from linreg.data.table import named
from linreg.model.selection import ALL_ROWS, filtered_columns
from linreg.notes import Note
from linreg.recipe import COLUMN_SETTINGS, NO_WEIGHTS, Edits, Recipe

Cleared = tuple[Recipe, tuple[Note, ...]]
_TERM_SETTINGS = {*COLUMN_SETTINGS, "degree"} - {*NO_WEIGHTS, *ALL_ROWS.changes, "chosen_from"}


def without_leftovers(before: Recipe, after: Recipe) -> Cleared:
    """`after`, on the same table. What the change itself sets is never a leftover."""

    def changed(*names: str) -> bool:
        return any(before.get(name) != after.get(name) for name in names)

    recipe, texts = after, []
    generated = after.source.source == "generate"
    if generated and after.generator != before.generator and before.edits == after.edits != Edits():
        recipe = recipe.reset("edits")
        texts.append("This is new data, so your edits to the old points were cleared.")
    gone = {*(before.model.features or ())} - {*(after.model.features or ())}
    if not changed("products") and any(gone & {*pair} for pair in after.model.products):
        recipe = recipe.change(products=[pair for pair in after.model.products if not gone & {*pair}])
        texts.append("A feature that is taken out takes its products with it.")
    among_them = after.model.features is not None and {*after.model.features} < {*after.model.chosen_from}
    if not changed("chosen_from") and (changed("target") or (changed("features") and not among_them)):
        recipe = recipe.reset("chosen_from")
    other_terms = changed(*_TERM_SETTINGS) or len(before.generator.weights) != len(after.generator.weights)
    if other_terms and not changed("start", "start_intercept", "race") and recipe != recipe.from_zero():
        recipe = recipe.from_zero()
        texts.append("The model has other coefficients now, so it starts from zero.")
    if after.method.method == "batch" and after.method.decay and changed("method") and not changed("decay"):
        recipe = recipe.reset("decay")
        texts.append("Batch descent has no jitter to calm, so the decay was turned off.")
    if changed("weight") and after.model.weight is None:
        recipe = recipe.reset("weight_power")
    if changed("second_digest"):
        recipe = recipe.reset("second_reading")
    return recipe, tuple(Note("cleared", text) for text in texts)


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
    text = f"This table has no column {named(unknown)}, so the columns are a fresh guess."
    return recipe.reset(*COLUMN_SETTINGS).from_zero(), (Note("cleared", text),)
