"""A run of gradient descent: make the automatic choices, descend until there is a reason to stop, and judge."""

from bisect import bisect_right
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from linreg import limits
from linreg.aliases import Array, Progress
from linreg.notes import Refusal, Remedy, counted
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.numerics.problem import Degree, Problem, make_problem
from linreg.solvers.numerics.validation import as_numbers, one_of, positive_number, real_number, whole_number
from linreg.solvers.rules import RULES, Adam, Rule
from linreg.solvers.runs.distance import Distance, distance_for
from linreg.solvers.runs.history import History
from linreg.solvers.runs.plan import Plan, State, Step
from linreg.solvers.runs.rates import automatic_decay, landscape_of
from linreg.solvers.runs.stopping import MOST_COST, in_range, run_until_stopped
from linreg.solvers.runs.verdict import Status, Verdict, judge

Start = tuple[ArrayLike, float]


@dataclass(frozen=True, eq=False)
class Run:
    """A finished run. Its coefficients are the last step's, in the data's units."""

    coef: Array
    intercept: float
    r_squared: float
    status: Status
    steps: int
    rule: str
    batch_size: int | None
    learning_rate: float
    decay: float | None
    seed: int
    verdict: Verdict = field(repr=False)
    history: History = field(repr=False)
    problem: Problem = field(repr=False)
    coordinates: Coordinates = field(repr=False)
    plan: Plan = field(repr=False)
    states: tuple[State, ...] = field(repr=False)  # to replay from

    @property
    def epsilon(self) -> float | None:
        """Adam's ε."""
        return self.plan.rule.epsilon if isinstance(self.plan.rule, Adam) else None

    def predict(self, X: ArrayLike) -> Array:
        return np.asarray(self.coordinates.design(X) @ self.history.theta[-1])

    def explain(self, step: int) -> Step:
        """The update from `step` to the next. At the last step, the one that would have followed."""
        step = whole_number(step, "step", 0)
        if step > self.steps:
            raise Refusal(f"There is no step {step:,}: the run took {counted(self.steps, 'step')}.")
        state = self.states[bisect_right(self.states, step, key=lambda state: state.step) - 1]
        with np.errstate(all="ignore"):
            return self.plan.explain(state, step)


def descend(
    X: ArrayLike,
    y: ArrayLike,
    *,
    batch_size: int | None = None,
    rule: str = "plain",
    learning_rate: float | None = None,
    decay: float | None = None,
    steps: int | None = None,
    start: Start | None = None,
    scale: bool = True,
    orthonormal: bool = True,
    seed: int = 0,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
    lasso: float = 0.0,
    intercept: bool = True,
    degree: Degree = 1,
    standardize_penalty: bool = False,
) -> Run:
    """Fit y to X by gradient descent. The last six options are those of `solve`.

    batch_size: None uses every row in each step, 1 is stochastic descent, and more is mini-batch.
    rule: "plain", "momentum" or "adam". Under the lasso it must be plain.
    learning_rate: None derives a safe rate from the data, and for a stochastic run a decay as well.
    decay: τ, which makes the rate α / (1 + t/τ).
    steps: None runs until it arrives or diverges, for at most 50,000 steps (fewer, where a step is costly).
    start: (coef, intercept) in the data's units. None is the zero line.
    scale: descend on standardised columns. The results are in the data's units either way.
    orthonormal: mix a column's powers into orthonormal ones. If False, or under the lasso, each is standardised alone.
    """
    problem = make_problem(
        X,
        y,
        weights=weights,
        ridge=ridge,
        lasso=lasso,
        intercept=intercept,
        degree=degree,
        standardize_penalty=standardize_penalty,
        copy=batch_size is not None,  # `explain` reads a step's rows again, but a batch step needs only the factor
    )
    return run_descent(
        problem,
        batch_size=batch_size,
        rule=rule,
        learning_rate=learning_rate,
        decay=decay,
        steps=steps,
        start=start,
        scale=scale,
        orthonormal=orthonormal,
        seed=seed,
    )


def run_descent(
    problem: Problem,
    *,
    batch_size: int | None = None,
    rule: str = "plain",
    learning_rate: float | None = None,
    decay: float | None = None,
    steps: int | None = None,
    start: Start | None = None,
    scale: bool = True,
    orthonormal: bool = True,
    seed: int = 0,
    progress: Progress | None = None,
    most_cost: int = MOST_COST,
) -> Run:
    """`descend` on a `Problem`.

    `progress(done, most)` is called every 50 ms, and may raise to abort. `most_cost` ends a run with automatic
    steps, in the units of `Plan.step_cost`.
    """
    if rule not in RULES:
        raise Refusal(f"rule must be {one_of(RULES)}, not {rule!r}.")
    if problem.penalty.lasso and rule != "plain":
        raise Refusal(
            f"{rule.capitalize()} cannot be used with the lasso, whose shrinking is sized for plain steps.",
            Remedy("Use plain steps", {"rule": "plain"}),
            Remedy("Turn the lasso off", {"lasso": 0.0}),
        )
    if batch_size is not None:
        batch_size = whole_number(batch_size, "batch_size", 1)
    if learning_rate is not None:
        learning_rate = positive_number(learning_rate, "learning_rate")
    if decay is not None:
        decay = positive_number(decay, "decay")
    if steps is not None and (steps := whole_number(steps, "steps", 0)) > limits.STEPS:
        raise Refusal(f"A run can take at most {limits.STEPS:,} steps, not {steps:,}.")
    seed = whole_number(seed, "seed", 0)

    # Overflow is how divergence looks, and is dealt with by looking at the results.
    with np.errstate(all="ignore"):
        coordinates = problem.coordinates(scale, orthonormal)
        distance = distance_for(problem, coordinates)
        theta = _starting_point(problem, coordinates, start)
        plan = _plan(problem, distance, theta, RULES[rule](), batch_size, learning_rate, decay, seed)
        ending = run_until_stopped(plan, distance, steps, progress, most_cost)
        history, verdict = ending.history, judge(problem, plan, distance, ending)
        r_squared = problem.factor.r_squared(
            float(np.sqrt(coordinates.mse(history.theta[-1]) * problem.factor.total_weight))
        )
    coef, intercept = coordinates.to_data(history.theta[-1])
    return Run(
        coef=coef,
        intercept=intercept,
        r_squared=r_squared,
        status=verdict.status,
        steps=int(history.step[-1]),
        rule=rule,
        batch_size=batch_size,
        learning_rate=plan.learning_rate,
        decay=plan.decay,
        seed=seed,
        verdict=verdict,
        history=history,
        problem=problem,
        coordinates=coordinates,
        plan=plan,
        states=ending.states,
    )


def _starting_point(problem: Problem, coordinates: Coordinates, start: Start | None) -> Array:
    if start is None:
        return np.zeros_like(coordinates.exact)
    try:
        given, intercept = start
    except (TypeError, ValueError):
        raise Refusal("start must be a pair: (coef, intercept).") from None
    coef = np.atleast_1d(as_numbers(given, "start"))
    if coef.shape != (problem.width,):
        raise Refusal(f"start needs {counted(problem.width, 'coefficient')}, and has {coef.size:,}.")
    theta = coordinates.from_data(coef, real_number(intercept, "start's intercept"))
    if not in_range(coordinates, theta, coordinates.loss(theta)):
        raise Refusal("The loss at this start cannot be computed. Start from numbers nearer to the data.")
    return theta


def _plan(
    problem: Problem,
    distance: Distance,
    start: Array,
    rule: Rule,
    batch_size: int | None,
    rate: float | None,
    decay: float | None,
    seed: int,
) -> Plan:
    """Make the choices that were left open."""
    coordinates = distance.coordinates
    landscape = landscape_of(problem, coordinates, batch_size, start)
    # On raw columns, settling would cost Adam what it is for: an equal pace in coordinates of unequal scale.
    rule = rule.tuned(landscape, must_settle=rate is None and coordinates.scale)
    if rate is None:
        rate = rule.safe_rate(landscape)
        if batch_size is not None and decay is None:
            decay = automatic_decay(rule, rate, landscape, distance.y_deviation)
    return Plan(coordinates, landscape, start, rule, batch_size, rate, decay, seed)
