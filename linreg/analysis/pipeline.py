"""From a recipe to its outcome, one stage at a time, each remembered on the parts of the recipe that it reads."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

from linreg import data, limits
from linreg.aliases import Progress
from linreg.analysis.cache import Cache
from linreg.analysis.comparison import Scorecard, scorecard_of
from linreg.analysis.fitting import fit, training_set
from linreg.analysis.outcome import Analysis, Outcome, TrainingSet
from linreg.analysis.penalties import penalty_of
from linreg.analysis.sources import NO_FILE, File, Frame, generator_of, load
from linreg.analysis.summary import Summary
from linreg.data import Table
from linreg.model.guesses import all_features, guess_feature, guess_target
from linreg.model.selection import conditions_of, selected
from linreg.model.split import held_out_rows
from linreg.notes import Note, Refusal
from linreg.recipe import Method, Model, Recipe
from linreg.synthetic import Generated

T = TypeVar("T")


class Pipeline:
    """One user's file and recent results. Nothing in it is shared with another user."""

    def __init__(self, file: File | Frame | None = None, why_absent: str = NO_FILE) -> None:
        self.file, self.why_absent = file, why_absent
        # A file has a cache of its own, so that a look at other data does not cost a second reading.
        self._read: Cache[tuple[Table, Generated | None]] = Cache(1)
        self._made: Cache[tuple[Table, Generated | None]] = Cache(1)
        self._tables: Cache[Table] = Cache(1)
        self._guesses: Cache[Any] = Cache(8)
        self._sheets: Cache[tuple[str, ...]] = Cache(1)
        self._training_sets: Cache[TrainingSet] = Cache(1)
        self._analyses: Cache[Analysis] = Cache(1)
        self._cards: Cache[Scorecard] = Cache(24)
        self._derived: Cache[dict[str, Cache[Any]]] = Cache(1)

    def original(self, recipe: Recipe) -> Table:
        """The table before any edits. Columns are guessed from it, so that moving a point never changes them."""
        return self._source(recipe)[0]

    def table(self, recipe: Recipe) -> Table:
        return self._tables.get(_table_key(recipe), lambda: data.apply_edits(self.original(recipe), recipe.edits))

    def original_if_any(self, recipe: Recipe) -> Table | None:
        try:
            return self.original(recipe)
        except Refusal:
            return None

    def sheet(self, recipe: Recipe) -> str | None:
        """The name of the workbook's sheet, whether it was chosen or guessed."""
        if recipe.source.source != "file" or recipe.reading.sheet is not None:
            return recipe.reading.sheet
        table = self.original_if_any(recipe)
        return table.reading.sheet if table else None

    def sheets(self, recipe: Recipe) -> tuple[str, ...]:
        """All of the workbook's sheets, even while the chosen one cannot be read."""

        def find() -> tuple[str, ...]:
            table = self.original_if_any(recipe) or Pipeline(self.file).original_if_any(recipe.reset("reading"))
            return table.sheets if table else ()

        return self._sheets.get(None, find)

    def target(self, recipe: Recipe) -> str:
        """The recipe's target, as the table spells it, or else a guess."""
        table, truth = self._source(recipe)
        if recipe.model.target is not None:
            return table.column(recipe.model.target).name
        return "y" if truth else str(self._guesses.get(_source_key(recipe), lambda: guess_target(table)))

    def model(self, recipe: Recipe) -> Model:
        """The recipe's model, with a target and features guessed where it names none."""
        (table, truth), target, features = self._source(recipe), self.target(recipe), recipe.model.features
        if features is None and truth:
            features = tuple(name for name in table.names if name != target)
        if features is None:
            features = (self._guesses.get((_source_key(recipe), target), lambda: guess_feature(table, target)),)
        names = tuple(dict.fromkeys(table.column(name).name for name in features))
        degrees = {column.name: degree for name, degree in recipe.model.degrees if (column := table.find(name))}
        weight = recipe.model.weight
        if weight is not None and (column := table.find(weight)):
            weight = column.name
        return replace(recipe.model, target=target, features=names, degrees=tuple(degrees.items()), weight=weight)

    def with_all_columns(self, recipe: Recipe) -> tuple[Recipe, tuple[Note, ...]]:
        """The recipe with every usable column as a feature, and notes on what that skips or costs."""
        target = self.target(recipe)
        weight = None if recipe.model.weight in (recipe.model.features or ()) else recipe.model.weight
        table = self.table(recipe)
        conditions = conditions_of(table, recipe.model)
        features, notes = all_features(table, target, weight, selected(table, conditions) if conditions else None)
        return recipe.change(target=target, features=features), notes

    def analyse(self, recipe: Recipe) -> Analysis:
        model = self.model(recipe)
        return self._analyses.get((_table_key(recipe), model), lambda: self._analyse(recipe, model))

    def fit(self, analysis: Analysis, method: Method, progress: Progress | None = None) -> Outcome:
        most = limits.RUNS_IN_A_RACE + 2
        return self.cached(analysis, "outcome", method, lambda: fit(analysis, method, progress), most)

    def summary(self, recipe: Recipe, progress: Progress | None = None) -> Summary:
        analysis = self.analyse(recipe)
        outcome = self.fit(analysis, recipe.method, progress)
        return self.cached(analysis, "summary", (outcome.id, recipe.report), lambda: Summary(outcome, recipe.report))

    def card(self, recipe: Recipe, present: Recipe) -> Scorecard:
        """What is kept of a model of the present table. An earlier one is fitted with caches of its own."""

        def make() -> Scorecard:
            pipeline = self if (recipe.edits, recipe.model) == (present.edits, present.model) else self.aside()
            return scorecard_of(pipeline.analyse(recipe), recipe.edits)

        return self._cards.get((_table_key(recipe), self.model(recipe)), make)

    def aside(self) -> "Pipeline":
        """For another model of the same table, whose results should not push out the present one's."""
        pipeline = Pipeline(self.file)
        pipeline._read, pipeline._made, pipeline._guesses = self._read, self._made, self._guesses
        return pipeline

    def cached(self, analysis: Analysis, kind: str, key: Hashable, make: Callable[[], T], most: int = 1) -> T:
        """Anything made from an analysis. The last `most` of each kind are kept, until the analysis changes."""
        cache: Cache[T] = self._derived.get(analysis.id, dict).setdefault(kind, Cache(most))
        return cache.get(key, make)

    def _source(self, recipe: Recipe) -> tuple[Table, Generated | None]:
        cache = self._read if recipe.source.source == "file" else self._made
        return cache.get(_source_key(recipe), lambda: load(recipe, self.file, self.why_absent))

    def _analyse(self, recipe: Recipe, model: Model) -> Analysis:
        table, truth = self.table(recipe), self._source(recipe)[1]
        unpenalised = replace(model, ridge=0.0, lasso=0.0, standardize_penalty=False)
        training = self._training_sets.get(
            (_table_key(recipe), unpenalised),
            lambda: training_set(table, unpenalised, held_out_rows(self.original(recipe).rows, model.holdout)),
        )
        problem = training.problem
        if penalty := penalty_of(model):
            problem = problem.with_penalty(penalty)
        if [term.name for term in training.design.terms] + [training.design.target] != list(table.names):
            truth = None
        return Analysis(table, model, training, problem, truth, self.original(recipe).rows)


def _source_key(recipe: Recipe) -> Hashable:
    if recipe.source.source == "file":
        return recipe.source.digest, recipe.reading
    return generator_of(recipe) or recipe.source.sample


def _table_key(recipe: Recipe) -> Hashable:
    return _source_key(recipe), recipe.edits
