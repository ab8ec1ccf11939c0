"""A model's training set, and a method applied to it."""

import numpy as np

from linreg import limits
from linreg.aliases import Progress
from linreg.analysis.outcome import Analysis, Outcome, TrainingSet
from linreg.data import Table
from linreg.model.design import build_design
from linreg.notes import Refusal, Remedy, counted
from linreg.recipe import Method, Model
from linreg.solvers import make_problem, run_descent


def training_set(table: Table, model: Model) -> TrainingSet:
    design = build_design(table, model)
    X, y, fitted = design.X, design.y, None
    if held := round(model.holdout * len(y)):
        if len(y) - held < 2:
            raise Refusal(
                f"Holding out {model.holdout:.0%} of {counted(len(y), 'row')} leaves too few to fit.",
                Remedy("Hold out none", {"holdout": 0.0}),
            )
        # Always the same rows, so that methods and models are judged alike. The jump keeps this stream
        # apart from that of any seed, which may have made the data.
        lots = np.random.PCG64(0).jumped().random_raw(len(y))
        fitted = lots >= np.partition(lots, held)[held]
        X, y = X[fitted], y[fitted]
    names = [term.name for term in design.terms]
    return TrainingSet(
        design, make_problem(X, y, intercept=model.intercept, degree=design.degrees, names=names), fitted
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
            f"The start has {len(method.start)} values, but the model has {counted(problem.width, 'coefficient')}.",
            Remedy("Start from zero", {"start": (), "start_intercept": 0.0}),
        )
    _check_work(method, problem.width + 1)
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


def _check_work(method: Method, parameters: int) -> None:
    # A batch step works on the problem's factor, which has about a row for each parameter.
    most = limits.WORK // ((batch_size(method) or parameters) * parameters)
    if method.method != "hand" and (method.steps or 0) > most:
        steps = int(str(most)[0].ljust(len(str(most)), "0"))
        raise Refusal(
            f"{method.steps:,} steps of this size would take too long. The limit here is {most:,} steps.",
            Remedy(f"Run {steps:,} steps", {"steps": steps}),
        )
