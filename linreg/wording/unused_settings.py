"""Notes on settings that were given and changed nothing."""

from collections.abc import Callable, Iterator

from linreg.analysis import Analysis
from linreg.data.table import numbered
from linreg.notes import Note, Remedy, counted, listed, quoted
from linreg.recipe import PART_OF, SHAPE_SETTINGS, Recipe

Spell = Callable[[str], str]  # a setting's name, as a flag or as a keyword

_OF_DESCENT = [name for name, part in PART_OF.items() if part == "method" and name != "method"]

# For each method: the settings that it does not read, why not, and a method that does.
_NOT_READ = {
    "exact": (_OF_DESCENT, "the closed form takes no steps", "batch"),
    "batch": (["batch_size", "seed"], "batch descent uses every row in each step", "minibatch"),
    "sgd": (["batch_size"], "stochastic descent uses one row in each step", "minibatch"),
}


def unused_settings(recipe: Recipe, given: set[str], analysis: Analysis, spell: Spell) -> tuple[Note, ...]:
    """`given` has the names of the settings that were typed."""
    return (
        *_of_method(recipe, given, spell),
        *_of_reading(given, analysis, spell),
        *_of_rows(recipe, analysis, spell),
        *_of_columns(recipe, analysis, spell),
        *_of_model(recipe, analysis, spell),
        *_of_tuning(recipe, given, spell),
    )


def ignored(settings: str, reason: str, *remedies: Remedy) -> Note:
    return Note("ignored", f"Ignored {settings}, since {reason}.", remedies=remedies)


def _of_method(recipe: Recipe, given: set[str], spell: Spell) -> Iterator[Note]:
    settings, reason, other = _NOT_READ.get(recipe.method.method, ([], "", ""))
    if unused := [name for name in settings if name in given]:
        other = "minibatch" if {"batch_size", "seed"} & {*unused} else other
        remedy = Remedy("Use them" if len(unused) > 1 else "Use it", {"method": other})
        yield ignored(listed(map(spell, unused), most=len(unused)), reason, remedy)
    if "start_intercept" in given - {*unused} and not recipe.model.intercept:
        yield ignored(spell("start_intercept"), "there is no intercept")


def _of_reading(given: set[str], analysis: Analysis, spell: Spell) -> Iterator[Note]:
    if analysis.table.row_names.index is not None:
        settings = ["sheet", "table", "encoding", "separator", "header_row", "skip_hidden"]
        reason = "the data is not a file"
    elif analysis.table.sheets:
        settings, reason = ["encoding", "separator"], "the file is a workbook"
    else:
        settings, reason = ["sheet", "skip_hidden"], "the file is not a workbook"
    if unused := [spell(name) for name in settings if name in given]:
        yield ignored(listed(unused), reason)


def _of_tuning(recipe: Recipe, given: set[str], spell: Spell) -> Iterator[Note]:
    setting = recipe.view.tune
    if setting and setting in given - {"features"}:  # features that are given are the candidates
        yield ignored(spell(setting), f"{spell('tune')} chooses it")


def _of_rows(recipe: Recipe, analysis: Analysis, spell: Spell) -> Iterator[Note]:
    table, used = analysis.table, counted(len(analysis.design.rows), "row")
    if absent := [row for row in dict.fromkeys(recipe.edits.dropped) if row not in table.rows]:
        rows = f"they are numbered as in the file, from {table.rows[0]} to {table.rows[-1]}"
        yield ignored(f"{spell('dropped')} for {numbered(absent)}", f"the table has no such row: {rows}")
    if unknown := [row for row in dict.fromkeys(recipe.edits.used) if row not in table.rows]:
        yield ignored(f"{spell('used')} for {numbered(unknown)}", "the table has no such row")
    if analysis.model.holdout and analysis.training.fitted is None:
        yield ignored(spell("holdout"), f"that share takes none of the {used} used")


def _of_columns(recipe: Recipe, analysis: Analysis, spell: Spell) -> Iterator[Note]:
    model, table, design = analysis.model, analysis.table, analysis.design
    used = {model.target, *(column.name for column in design.inputs), *model.chosen_from}
    passed_over = {*model.chosen_from} - {*(model.features or ())}
    for setting in SHAPE_SETTINGS:
        for name in recipe.get(setting):
            if table.column(name).name not in used:
                yield ignored(f"{spell(setting)} {quoted(name)}", "that column is not in the model")
    curved = {term.columns[0] for term, degree in zip(design.terms, design.degrees, strict=True) if degree > 1}
    for name, degree in model.degrees:
        if name not in (*(model.features or ()), *passed_over):
            yield ignored(f"{spell('degrees')} {quoted(name)}", "that column is not a feature")
        elif degree > 1 and name not in curved | passed_over:
            yield ignored(f"{spell('degrees')} {quoted(name)}", "a column of text or of two values has no powers")
    if model.degree > 1 and not (curved | passed_over) - dict(model.degrees).keys():
        yield ignored(spell("degree"), "every feature is text, has two values or has a degree of its own")
    for name in dict(model.baseline):
        if (column := table.column(name).name) not in {*design.baselines, *passed_over}:
            reason = "no level of that column is compared with another" if column in used else "it is not in the model"
            yield ignored(f"{spell('baseline')} {quoted(name)}", reason)


def _of_model(recipe: Recipe, analysis: Analysis, spell: Spell) -> Iterator[Note]:
    model, method = analysis.model, recipe.method
    if model.standardize_penalty and recipe.view.tune not in ("ridge", "lasso") and not analysis.problem.penalty:
        yield ignored(spell("standardize_penalty"), f"there is no {spell('ridge')} or {spell('lasso')}")
    has_powers = max(analysis.design.degrees) > 1
    if not method.orthonormal and method.method != "exact" and not (has_powers and method.scale):
        yield ignored(spell("orthonormal"), "there are no powers" if method.scale else "nothing is standardised")
    if model.weight_power != 1 and model.weight is None:
        yield ignored(spell("weight_power"), f"there is no {spell('weight')}")
