"""Notes on flags that were given and changed nothing."""

from collections.abc import Iterator

from linreg.analysis import Analysis
from linreg.cli.flags import FLAGS
from linreg.data.table import numbered
from linreg.notes import Note, Remedy, counted, listed, quoted
from linreg.recipe import PART_OF, SHAPE_SETTINGS, Recipe

_OF_DESCENT = [name for name, part in PART_OF.items() if part == "method" and name != "method"]

# For each method: the settings that it does not read, why not, and a method that does.
_NOT_READ = {
    "exact": (_OF_DESCENT, "the closed form takes no steps", "batch"),
    "batch": (["batch_size", "seed"], "batch descent uses every row in each step", "minibatch"),
    "sgd": (["batch_size"], "stochastic descent uses one row in each step", "minibatch"),
}


def unused_flags(recipe: Recipe, given: set[str], analysis: Analysis) -> tuple[Note, ...]:
    """`given` has the names of the settings that were on the command line."""
    return (*_of_method(recipe, given), *_of_reading(given, analysis), *_of_model(recipe, analysis))


def ignored(flags: str, reason: str, *remedies: Remedy) -> Note:
    return Note("ignored", f"Ignored {flags}, since {reason}.", remedies=remedies)


def _of_method(recipe: Recipe, given: set[str]) -> Iterator[Note]:
    settings, reason, other = _NOT_READ.get(recipe.method.method, ([], "", ""))
    if unused := [name for name in settings if name in given]:
        other = "minibatch" if {"batch_size", "seed"} & {*unused} else other
        remedy = Remedy("Use them" if len(unused) > 1 else "Use it", {"method": other})
        yield ignored(listed((FLAGS[name].name for name in unused), most=len(unused)), reason, remedy)
    if "start_intercept" in given - {*unused} and not recipe.model.intercept:
        yield ignored("--start-intercept", "there is no intercept")


def _of_reading(given: set[str], analysis: Analysis) -> Iterator[Note]:
    if analysis.table.sheets:
        settings, reason = ["encoding", "separator"], "the file is a workbook"
    else:
        settings, reason = ["sheet", "skip_hidden"], "the file is not a workbook"
    if unused := [FLAGS[name].name for name in settings if name in given]:
        yield ignored(listed(unused), reason)


def _of_model(recipe: Recipe, analysis: Analysis) -> Iterator[Note]:
    model, table, design = analysis.model, analysis.table, analysis.design
    if absent := [row for row in dict.fromkeys(recipe.edits.dropped) if row not in table.rows]:
        rows = f"they are numbered as in the file, from {table.rows[0]} to {table.rows[-1]}"
        yield ignored(f"--drop-row for {numbered(absent)}", f"the table has no such row: {rows}")
    if unknown := [row for row in dict.fromkeys(recipe.edits.used) if row not in table.rows]:
        yield ignored(f"--use-row for {numbered(unknown)}", "the table has no such row")
    used = {model.target, *(column.name for column in design.inputs)}
    for setting in SHAPE_SETTINGS:
        for name in recipe.get(setting):
            if table.column(name).name not in used:
                yield ignored(f"{FLAGS[setting].name} {quoted(name)}", "that column is not in the model")
    curved = {term.columns[0] for term, degree in zip(design.terms, design.degrees, strict=True) if degree > 1}
    for name, degree in model.degrees:
        if name not in (model.features or ()):
            yield ignored(f"--degree-of {quoted(name)}", "that column is not a feature")
        elif degree > 1 and name not in curved:
            yield ignored(f"--degree-of {quoted(name)}", "a column of text or of two values has no powers")
    if model.degree > 1 and not curved - dict(model.degrees).keys():
        yield ignored("--degree", "every feature is text, has two values or has a degree of its own")
    if model.standardize_penalty and not analysis.problem.penalty:
        yield ignored("--standardize-penalty", "there is no --ridge or --lasso")
    method = recipe.method
    if not method.orthonormal and method.method != "exact" and not (curved and method.scale):
        yield ignored("--no-orthonormal", "there are no powers" if method.scale else "nothing is standardised")
    if model.weight_power != 1 and model.weight is None:
        yield ignored("--weight-power", "there is no --weight")
    for name in dict(model.baseline):
        if (column := table.column(name).name) not in design.baselines:
            reason = "no level of that column is compared with another" if column in used else "it is not in the model"
            yield ignored(f"--baseline {quoted(name)}", reason)
    if model.holdout and analysis.training.fitted is None:
        yield ignored("--holdout", f"that share takes none of the {counted(len(design.rows), 'row')} used")
