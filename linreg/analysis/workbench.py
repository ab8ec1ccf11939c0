"""From a recipe to its outcome, one stage at a time, each remembered on the parts of the recipe that it reads."""

from collections.abc import Hashable
from dataclasses import replace

from linreg import data, limits
from linreg.analysis import cautions
from linreg.analysis.fitting import Progress, fit, posed_from
from linreg.analysis.memory import Memory
from linreg.analysis.outcome import Analysis, Outcome, Posed
from linreg.analysis.sources import File, generator_of, load
from linreg.data import Design, Table
from linreg.notes import Note
from linreg.recipe import Method, Model, Recipe
from linreg.synthetic import Generated


class Workbench:
    """One user's file and recent results. Nothing in it is shared with another user."""

    def __init__(self, file: File | None = None) -> None:
        self.file = file
        self._read: Memory[tuple[Table, Generated | None]] = Memory(1)
        self._made: Memory[tuple[Table, Generated | None]] = Memory(1)
        self._tables: Memory[Table] = Memory(1)
        self._models: Memory[Model] = Memory(4)
        self._posed: Memory[Posed] = Memory(1)
        self._analyses: Memory[Analysis] = Memory(1)
        self._outcomes: Memory[Memory[Outcome]] = Memory(1)

    def original(self, recipe: Recipe) -> Table:
        """The table before any edits."""
        return self._source(recipe)[0]

    def table(self, recipe: Recipe) -> Table:
        return self._tables.get(_table_key(recipe), lambda: data.apply_edits(self.original(recipe), recipe.edits))

    def model(self, recipe: Recipe) -> Model:
        """The recipe's model, with a target and features guessed where it names none."""
        asked = Model(recipe.model.target, recipe.model.features)
        chosen = self._models.get((_source_key(recipe), asked), lambda: self._guess(recipe))
        return replace(recipe.model, target=chosen.target, features=chosen.features)

    def analyse(self, recipe: Recipe) -> Analysis:
        model = self.model(recipe)
        return self._analyses.get((_table_key(recipe), model), lambda: self._analyse(recipe, model))

    def fit(self, analysis: Analysis, method: Method, progress: Progress | None = None) -> Outcome:
        # An outcome holds on to its rows, so those of one design all go when the next one comes.
        outcomes = self._outcomes.get(analysis.posed.id, lambda: Memory(limits.RUNS_IN_A_RACE + 2))
        return outcomes.get((analysis.id, method), lambda: fit(analysis, method, progress))

    def _source(self, recipe: Recipe) -> tuple[Table, Generated | None]:
        # Apart, so that a look at other data does not cost a second reading of the file.
        memory = self._read if recipe.source.source == "file" else self._made
        return memory.get(_source_key(recipe), lambda: load(recipe, self.file))

    def _guess(self, recipe: Recipe) -> Model:
        # From the table before edits, so that moving a point never changes what is plotted.
        table, truth = self._source(recipe)
        target, features = recipe.model.target, recipe.model.features
        if target is None:
            target = "y" if truth else data.guess_target(table)
        target = table.column(target).name
        if features is None and truth:
            features = tuple(name for name in table.names if name != target)
        if features is None:
            features = (data.guess_feature(table, target),)
        return Model(target, tuple(dict.fromkeys(table.column(name).name for name in features)))

    def _analyse(self, recipe: Recipe, model: Model) -> Analysis:
        table, truth = self.table(recipe), self._source(recipe)[1]
        unpenalised = replace(model, ridge=0.0, standardize_penalty=False)
        posed = self._posed.get((_table_key(recipe), unpenalised), lambda: posed_from(table, unpenalised))
        problem = posed.problem
        if model.ridge:
            problem = problem.with_ridge(model.ridge, model.standardize_penalty)
        if [term.name for term in posed.design.terms] + [posed.design.target] != list(table.names):
            truth = None
        notes = (
            *cautions.about(model, posed, problem),
            *_rows_used(table, posed.design),
            *_concerning(table.notes, model),
        )
        return Analysis(table, model, posed, problem, truth, notes)


def _source_key(recipe: Recipe) -> Hashable:
    if recipe.source.source == "file":
        return recipe.source.digest, recipe.reading
    return generator_of(recipe) or recipe.source.sample


def _table_key(recipe: Recipe) -> Hashable:
    return _source_key(recipe), recipe.edits


def _rows_used(table: Table, design: Design) -> tuple[Note, ...]:
    """With several reasons the total comes first, since a page may have room for one note only."""
    if len(design.left_out) < 2:
        return design.notes
    total = f"Only {len(design.rows):,} of the {len(table.rows):,} rows are used, for {len(design.left_out)} reasons."
    return (Note("rows", total), *design.notes)


def _concerning(notes: tuple[Note, ...], model: Model) -> list[Note]:
    used = {model.target, *(model.features or ()), *(name for pair in model.products for name in pair)}
    return [note for note in notes if not note.columns or used.intersection(note.columns)]
