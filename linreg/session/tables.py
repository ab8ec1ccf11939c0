"""Every table keeps its own settings, and gets them back when you return to it.

A table is the generated data, a sample, or one table on one sheet of a file.
"""

from collections.abc import Mapping

from linreg.analysis import Pipeline
from linreg.data.samples import SAMPLES
from linreg.notes import Note, Refusal, listed
from linreg.recipe import Edits, Recipe
from linreg.session.leftovers import Cleared, without_unknown_columns
from linreg.session.work import Work

MOST_TABLES = 30
# The settings of a reading that belong to one table. The others apply to its whole file.
OF_ONE_TABLE = ("header_row", "types", "missing_in", "keep_codes", "keep_summary", "skip_hidden")


def is_other_table(before: Recipe, after: Recipe) -> bool:
    return _key(before, before.reading.sheet) != _key(after, after.reading.sheet)


def put_aside(work: Work, pipeline: Pipeline) -> Work:
    """Store the recipe among `other_tables`, and close any lesson. A lesson's is stored only if it has a file."""
    tables = dict(work.other_tables)
    if work.lesson is None or work.recipe.source.source == "file":
        key = _key(work.recipe, pipeline.sheet(work.recipe))
        tables.pop(key, None)
        tables[key] = work.recipe
    draft = work.draft or (work.before_lesson or work).draft
    return Work(work.recipe, dict([*tables.items()][-MOST_TABLES:]), draft=draft)


def earlier_recipe(work: Work, asked: Recipe) -> Recipe | None:
    """The last recipe used with this source. For a file, that includes which of its tables was open."""
    for recipe in reversed(work.other_tables.values()):
        if _source_key(recipe) == _source_key(asked):
            return recipe.taking(asked, "source")
    return None


def recipe_for(work: Work, asked: Recipe, pipeline: Pipeline) -> Recipe:
    """The recipe for the table that `asked` names, once the last one has been put aside."""
    if asked.source != work.recipe.source:
        return earlier_recipe(work, asked) or fresh_recipe(work, asked.reset("reading"))
    asked = asked.reset(*OF_ONE_TABLE)
    if asked.reading.sheet != work.recipe.reading.sheet:
        asked = asked.reset("table")
    earlier = work.other_tables.get(_key(asked, pipeline.sheet(asked)))
    return earlier.taking(asked, "sheet") if earlier else fresh_recipe(work, asked)


def fresh_recipe(work: Work, asked: Recipe) -> Recipe:
    """A new table has a model of its own, and the method that the user last chose for themselves."""
    settings = _sample_settings(asked)
    own = [recipe for recipe in work.other_tables.values() if not _is_worked_example(recipe)]
    # A worked example gives its printed numbers only with the whole of its own method.
    last = own[-1] if own and not _is_worked_example(asked) else Recipe()
    recipe = Recipe().taking(last, "method", "race", "report", "view").from_zero().reset("snapshots", "lesson")
    return recipe.taking(asked, "source", "generator", "reading").change(**settings)


def for_new_file(work: Work, asked: Recipe, old: Pipeline, new: Pipeline, same_name: bool) -> Cleared:
    """The recipe for a file that has not been opened before. One that cannot be read at all is refused.

    It keeps the last file's model if it has the same columns, or if that file is missing, as it is after following
    a link. If it has the same name, it is also read in the same way.
    """
    before, recipe = work.recipe, fresh_recipe(work, asked.reset("reading"))
    follows_file = before.source.source == "file"
    last = old.original_if_any(before) if follows_file else None
    replaces_missing = follows_file and old.file is None and (same_name or not before.source.digest)
    attempts = [recipe.taking(before, "reading"), recipe] if follows_file and same_name else [recipe]
    for attempt in attempts:
        table = new.original_if_any(attempt)
        if table and (replaces_missing or (last and table.names == last.names)):
            taken, notes = without_unknown_columns(attempt.taking(before, "model", "method"), table.names)
            return taken, (*notes, *_taken_over(before, taken))
    try:
        new.original(recipe)
    except Refusal as refusal:
        if not refusal.remedies:
            raise
    return recipe, ()


def _taken_over(before: Recipe, after: Recipe) -> tuple[Note, ...]:
    parts = {"reading": "reading options", "model": "model"}
    kept = [words for part, words in parts.items() if getattr(after, part) != getattr(Recipe(), part)]
    texts = [f"This file keeps the last one's {listed(kept)}."] if kept and before.source.digest else []
    if before.edits != Edits():
        texts.append("Your corrections belong to the last file, and were not applied.")
    return (Note("taken-over", " ".join(texts)),) if texts else ()


def _source_key(recipe: Recipe) -> str:
    source = recipe.source
    return {"generate": "generate", "sample": f"sample {source.sample}", "file": f"file {source.digest}"}[source.source]


def _key(recipe: Recipe, sheet: str | None) -> str:
    within = f" {recipe.reading.table} {sheet or ''}" if recipe.source.source == "file" else ""
    return _source_key(recipe) + within


def _sample_settings(recipe: Recipe) -> Mapping[str, object]:
    sample = SAMPLES.get(recipe.source.sample)
    return sample.settings if sample and recipe.source.source == "sample" else {}


def _is_worked_example(recipe: Recipe) -> bool:
    return "method" in _sample_settings(recipe)
