"""Fitting a file on disk, as the command line does."""

from pathlib import Path

from linreg import data, limits
from linreg.analysis.results import Summary, summarise
from linreg.analysis.sources import File
from linreg.analysis.workbench import Workbench
from linreg.notes import Note, Refusal, listed, quoted
from linreg.recipe import Recipe


def file_at(path: Path) -> File:
    try:
        with path.open("rb") as stream:
            # One byte past the limit is enough for the reader to refuse it.
            return File(path.name, stream.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise Refusal(f"{quoted(path.name)} cannot be opened: {error.strerror}.") from None


def fit_file(path: Path, recipe: Recipe) -> Summary:
    """With no features named, every usable column is one."""
    bench = Workbench(file_at(path))
    recipe, notes = recipe.change(source="file"), []
    table, target = bench.table(recipe), recipe.model.target
    if target is None:
        target = data.guess_target(table)
        notes.append(Note("guess", f"Guessed that the target is {quoted(target)}; --target names another."))
    if recipe.model.features is None:
        features, costs = data.all_features(table, table.column(target).name)
        names = listed(map(quoted, features), len(features))
        notes += [Note("guess", f"Used every usable column as a feature: {names}."), *costs]
        recipe = recipe.change(features=features)
    for name in recipe.model.logs:
        table.column(name)  # a misspelt name is refused, not passed over
    outcome = bench.fit(bench.analyse(recipe.change(target=target)), recipe.method)
    return summarise(outcome, recipe.report, tuple(notes))
