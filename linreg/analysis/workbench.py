"""From a recipe to its outcome, one stage at a time, each remembered on the parts of the recipe that it reads."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg import data, limits
from linreg.analysis import cautions
from linreg.analysis.memory import Memory
from linreg.analysis.outcome import Analysis, Outcome, Posed
from linreg.data import Table
from linreg.data.samples import SAMPLES
from linreg.notes import Note, Refusal, Remedy, counted, quoted
from linreg.recipe import Generator, Method, Model, Recipe
from linreg.solvers import pose, run_descent
from linreg.synthetic import Generated, generate

Progress = Callable[[int, int], None]


@dataclass(frozen=True, eq=False)
class File:
    name: str
    raw: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.raw).hexdigest()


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
        self._outcomes: Memory[Outcome] = Memory(limits.RUNS_IN_A_RACE + 2)

    def original(self, recipe: Recipe) -> Table:
        """The table before any edits."""
        return self._source(recipe)[0]

    def table(self, recipe: Recipe) -> Table:
        return self._tables.get(
            _table_key(recipe), lambda: data.apply_edits(self.original(recipe), recipe.edits)
        )

    def model(self, recipe: Recipe) -> Model:
        """The recipe's model, with a target and features guessed where it names none."""
        asked = Model(recipe.model.target, recipe.model.features)
        chosen = self._models.get((_source_key(recipe), asked), lambda: self._guess(recipe))
        return replace(recipe.model, target=chosen.target, features=chosen.features)

    def analyse(self, recipe: Recipe) -> Analysis:
        model = self.model(recipe)
        return self._analyses.get((_table_key(recipe), model), lambda: self._analyse(recipe, model))

    def fit(self, analysis: Analysis, method: Method, progress: Progress | None = None) -> Outcome:
        return self._outcomes.get((analysis.id, method), lambda: fit(analysis, method, progress))

    def _source(self, recipe: Recipe) -> tuple[Table, Generated | None]:
        # Apart, so that a look at other data does not cost a second reading of the file.
        memory = self._read if recipe.source.source == "file" else self._made
        return memory.get(_source_key(recipe), lambda: self._load(recipe))

    def _load(self, recipe: Recipe) -> tuple[Table, Generated | None]:
        if generator := generator_of(recipe):
            made = generated(generator)
            width = made.X.shape[1]
            names = ["x"] if width == 1 else [f"x{number}" for number in range(1, width + 1)]
            return data.from_arrays([*names, "y"], [*np.asfortranarray(made.X).T, made.y]), made
        back = Remedy("Generate data instead", {"source": "generate"})
        if recipe.source.source == "sample":
            sample = SAMPLES.get(recipe.source.sample)
            if sample is None or isinstance(sample.source, Generator):
                raise Refusal(f"There is no sample called {quoted(recipe.source.sample)}.", back)
            return sample.source(), None
        if self.file is None:
            raise Refusal("Drop a spreadsheet on the upload box, or paste its cells on the Data page.", back)
        return data.read_bytes(self.file.raw, recipe.reading), None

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
        posed = self._posed.get((_table_key(recipe), unpenalised), lambda: _pose(table, unpenalised))
        problem = posed.problem
        if model.ridge:
            problem = problem.with_ridge(model.ridge, model.standardize_penalty)
        if [term.name for term in posed.design.terms] + [posed.design.target] != list(table.names):
            truth = None
        notes = (
            *cautions.about(model, posed, problem),
            *posed.design.notes,
            *_concerning(table.notes, model),
        )
        return Analysis(table, model, posed, problem, truth, notes)


def generator_of(recipe: Recipe) -> Generator | None:
    """The generator behind a recipe's data, if there is one."""
    if recipe.source.source == "generate":
        return recipe.generator
    sample = SAMPLES.get(recipe.source.sample) if recipe.source.source == "sample" else None
    return sample.source if sample and isinstance(sample.source, Generator) else None


def generated(settings: Generator, noise_seed: int | None = None) -> Generated:
    if settings.rows * len(settings.weights) > limits.GENERATED_CELLS:
        rows = limits.GENERATED_CELLS // len(settings.weights)
        raise Refusal(
            f"{counted(settings.rows, 'row')} of {len(settings.weights)} features are more than the "
            f"{limits.GENERATED_CELLS:,} values that linreg generates.",
            Remedy(f"Use {rows:,} rows", {"rows": rows}),
        )
    return generate(
        rows=settings.rows,
        coef=settings.weights,
        intercept=settings.true_intercept,
        noise=settings.noise,
        seed=settings.data_seed,
        x_range=(settings.x_min, settings.x_max),
        outliers=settings.outliers,
        correlation=settings.correlation,
        curvature=settings.curvature,
        growing_noise=settings.growing_noise,
        noise_seed=noise_seed,
    )


def batch_size(method: Method) -> int | None:
    return {"sgd": 1, "minibatch": method.batch_size}.get(method.method)


def fit(analysis: Analysis, method: Method, progress: Progress | None = None) -> Outcome:
    """Apply one method."""
    if method.method == "exact":
        return Outcome(analysis, method, None)
    problem = analysis.problem
    if method.method == "hand" and problem.width > limits.COEFFICIENTS_BY_HAND:
        raise Refusal(
            f"Up to {limits.COEFFICIENTS_BY_HAND} coefficients can be set by hand, and this model has "
            f"{problem.width:,}.",
            Remedy("Use batch descent", {"method": "batch"}),
        )
    if len(method.start) not in (0, 1, problem.width):
        raise Refusal(
            f"The start has {len(method.start)} values, but the model has "
            f"{counted(problem.width, 'coefficient')}.",
            Remedy("Start from zero", {"start": (), "start_intercept": 0.0}),
        )
    start = np.zeros(problem.width) + (method.start or 0.0)
    run = run_descent(
        problem,
        batch_size=batch_size(method),
        rule=method.rule,
        learning_rate=method.rate,
        decay=method.decay,
        steps=0 if method.method == "hand" else method.steps,
        start=(start, method.start_intercept if problem.intercept else 0.0),
        scale=method.scale,
        seed=method.seed,
        progress=progress,
    )
    return Outcome(analysis, method, run)


def _source_key(recipe: Recipe) -> Hashable:
    if recipe.source.source == "file":
        return recipe.source.digest, recipe.reading
    return generator_of(recipe) or recipe.source.sample


def _table_key(recipe: Recipe) -> Hashable:
    return _source_key(recipe), recipe.edits


def _pose(table: Table, model: Model) -> Posed:
    design = data.build_design(table, model)
    X, y, fitted = design.X, design.y, None
    if held := round(model.holdout * len(y)):
        if len(y) - held < 2:
            raise Refusal(
                f"Holding out {model.holdout:.0%} of {counted(len(y), 'row')} leaves too few to fit.",
                Remedy("Hold out none", {"holdout": 0.0}),
            )
        # Always the same rows, so that methods and models are judged alike.
        lots = np.random.PCG64(0).random_raw(len(y))
        fitted = lots >= np.partition(lots, held)[held]
        X, y = X[fitted], y[fitted]
    names = [term.name for term in design.terms]
    return Posed(design, pose(X, y, intercept=model.intercept, degree=design.degrees, names=names), fitted)


def _concerning(notes: tuple[Note, ...], model: Model) -> list[Note]:
    used = {model.target, *(model.features or ()), *(name for pair in model.products for name in pair)}
    return [note for note in notes if not note.columns or used.intersection(note.columns)]
