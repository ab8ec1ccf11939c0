"""A model's training set, and a method applied to it."""

import numpy as np

from linreg import limits
from linreg.aliases import Progress, RowNumbers
from linreg.analysis.outcome import Analysis, Outcome, TrainingSet
from linreg.data import Table
from linreg.model.design import build_design
from linreg.notes import Refusal, Remedy, counted
from linreg.recipe import Method, Model
from linreg.solvers import run_descent
from linreg.solvers.runs.stopping import MOST_COST

USE_BATCH = Remedy("Use batch descent", {"method": "batch"})


def training_set(table: Table, model: Model, held_out: RowNumbers) -> TrainingSet:
    design = build_design(table, model)
    fitted = ~np.isin(design.rows, held_out)
    if fitted.all():
        return TrainingSet(design, design.problem(model.intercept))
    if fitted.sum() < 2:
        raise Refusal(
            f"Holding out {model.holdout:.0%} of the rows leaves too few to fit: {fitted.sum()} of {len(fitted):,}.",
            Remedy("Hold out none", {"holdout": 0.0}),
        )
    return TrainingSet(design, design.problem(model.intercept, fitted), fitted)


def batch_size(method: Method) -> int | None:
    return {"sgd": 1, "minibatch": method.batch_size}.get(method.method)


def fit(analysis: Analysis, method: Method, progress: Progress | None = None, most_cost: int = MOST_COST) -> Outcome:
    """Apply one method."""
    if method.method == "exact":
        return Outcome(analysis, method, None)
    problem = analysis.problem
    if method.method == "hand" and problem.width > limits.COEFFICIENTS_BY_HAND:
        raise Refusal(
            f"Up to {limits.COEFFICIENTS_BY_HAND} coefficients can be set by hand, and this model has "
            f"{problem.width:,}.",
            USE_BATCH,
        )
    if len(method.start) not in (0, 1, problem.width):
        raise Refusal(
            f"The start has {len(method.start)} values, but the model has {counted(problem.width, 'coefficient')}.",
            Remedy("Start from zero", {"start": (), "start_intercept": 0.0}),
        )
    _check_work(method, problem.width + 1)
    start = np.zeros(problem.width) + (method.start or 0.0)
    run = run_descent(
        problem,
        batch_size=batch_size(method),
        rule="plain" if method.method == "hand" else method.rule,
        learning_rate=method.rate,
        decay=method.decay,
        steps=0 if method.method == "hand" else method.steps,
        start=(start, method.start_intercept if problem.intercept else 0.0),
        scale=method.scale,
        orthonormal=method.orthonormal,
        seed=method.seed,
        progress=progress,
        most_cost=most_cost,
    )
    return Outcome(analysis, method, run)


def _check_work(method: Method, parameters: int) -> None:
    # A batch step works on the problem's factor, which has about a row for each parameter.
    most = limits.WORK // ((batch_size(method) or parameters) * parameters)
    if method.method != "hand" and (method.steps or 0) > most:
        steps = most - most % 10 ** (len(str(most)) - 1)  # rounded down to one digit
        raise Refusal(
            f"{method.steps:,} steps of this size would take too long. The limit here is {most:,} steps.",
            Remedy(f"Run {steps:,} steps", {"steps": steps}),
        )
