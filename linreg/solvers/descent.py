"""A run of gradient descent: make the automatic choices, walk until there is a reason to stop, and judge."""

from bisect import bisect_right
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from linreg import limits
from linreg.aliases import Array, Progress
from linreg.notes import Refusal, counted
from linreg.solvers.arrays import as_numbers, positive_number, real_number, whole_number
from linreg.solvers.coordinates import Coordinates
from linreg.solvers.gauge import Gauge, gauge_for
from linreg.solvers.history import History
from linreg.solvers.problem import Degree, Problem, make_problem
from linreg.solvers.rates import CLOSE, NEAR, adam_decay, adam_epsilon, automatic_decay, carry
from linreg.solvers.rules import REMEMBERS
from linreg.solvers.stopping import follow, in_range
from linreg.solvers.verdict import Status, Verdict, judge
from linreg.solvers.walk import State, Step, Walk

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
    epsilon: float  # Adam's
    seed: int
    verdict: Verdict = field(repr=False)
    history: History = field(repr=False)
    problem: Problem = field(repr=False)
    coordinates: Coordinates = field(repr=False)
    walk: Walk = field(repr=False)
    states: tuple[State, ...] = field(repr=False)  # to replay from

    def predict(self, X: ArrayLike) -> Array:
        return np.asarray(self.coordinates.design(X) @ self.history.theta[-1])

    def explain(self, step: int) -> Step:
        """The update from `step` to the next. At the last step, the one that would have followed."""
        step = whole_number(step, "step", 0)
        if step > self.steps:
            raise Refusal(f"There is no step {step:,}: the run took {counted(self.steps, 'step')}.")
        state = self.states[bisect_right(self.states, step, key=lambda state: state.step) - 1]
        with np.errstate(all="ignore"):
            return self.walk.explain(state, step)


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
    seed: int = 0,
    ridge: float = 0.0,
    intercept: bool = True,
    degree: Degree = 1,
    standardize_penalty: bool = False,
) -> Run:
    """Fit y to X by gradient descent. The last four options are those of `solve`.

    batch_size: None uses every row in each step, 1 is stochastic descent, and more is mini-batch.
    rule: "plain", "momentum" or "adam".
    learning_rate: None derives a safe rate from the data, and for a stochastic run a decay as well.
    decay: τ, which makes the rate α / (1 + t/τ).
    steps: None runs until it arrives or diverges, for at most 50,000 steps (fewer, where a step is costly).
    start: (coef, intercept) in the data's units. None is the zero line.
    scale: descend on standardised columns. The results are in the data's units either way.
    """
    return run_descent(
        make_problem(X, y, ridge=ridge, intercept=intercept, degree=degree, standardize_penalty=standardize_penalty),
        batch_size=batch_size,
        rule=rule,
        learning_rate=learning_rate,
        decay=decay,
        steps=steps,
        start=start,
        scale=scale,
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
    seed: int = 0,
    progress: Progress | None = None,
) -> Run:
    """`descend` on a posed problem. `progress(done, most)` is called every 50 ms, and may raise to abort."""
    if rule not in REMEMBERS:
        raise Refusal(f'rule must be "plain", "momentum" or "adam", not {rule!r}.')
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
        space, gauge = problem.coordinates(scale), gauge_for(problem, scale)
        theta = _starting_point(problem, space, start)
        walk = _plan(problem, gauge, theta, rule, batch_size, learning_rate, decay, seed)
        history, states, flew_off = follow(walk, gauge, steps, progress)
        verdict = judge(problem, walk, gauge, history, flew_off)
        r_squared = problem.factor.r_squared(float(np.sqrt(space.mse(history.theta[-1]) * problem.rows)))
    return Run(
        coef=history.coef[-1].copy(),
        intercept=float(history.intercept[-1]),
        r_squared=r_squared,
        status=verdict.status,
        steps=int(history.step[-1]),
        rule=rule,
        batch_size=batch_size,
        learning_rate=walk.learning_rate,
        decay=walk.decay,
        epsilon=walk.epsilon,
        seed=seed,
        verdict=verdict,
        history=history,
        problem=problem,
        coordinates=space,
        walk=walk,
        states=states,
    )


def _starting_point(problem: Problem, space: Coordinates, start: Start | None) -> Array:
    if start is None:
        return np.zeros_like(space.exact)
    try:
        given, intercept = start
    except (TypeError, ValueError):
        raise Refusal("start must be a pair: (coef, intercept).") from None
    coef = np.atleast_1d(as_numbers(given, "start"))
    if coef.shape != (problem.width,):
        raise Refusal(f"start needs {counted(problem.width, 'coefficient')}, and has {coef.size:,}.")
    theta = space.from_data(coef, real_number(intercept, "start's intercept"))
    if not in_range(space, theta, space.loss(theta)):
        raise Refusal("The loss at this start cannot be computed. Start from numbers nearer to the data.")
    return theta


def _plan(
    problem: Problem,
    gauge: Gauge,
    start: Array,
    rule: str,
    batch_size: int | None,
    rate: float | None,
    decay: float | None,
    seed: int,
) -> Walk:
    """Make the choices that were left open."""
    space = gauge.coordinates
    residual, automatic = space.residual_size(start), rate is None
    if rate is None:
        rate = space.safe_rate(rule, batch_size, start)
    if automatic and batch_size is not None and decay is None:
        noise = (2 * problem.exact.loss) ** 0.5
        shrink = residual / max(NEAR**0.5 * noise, CLOSE * gauge.unit)
        if rule == "adam":
            decay = adam_decay(rate, space.flattest, residual, noise, shrink)
        else:
            decay = automatic_decay(rate * carry(rule) * space.flattest, shrink)
    # On raw columns a large ε would cost Adam what it is for: an equal pace in coordinates of unequal scale.
    epsilon = adam_epsilon(residual, space.steepest, must_settle=automatic and space.scale)
    return Walk(space, start, rule, batch_size, rate, decay, epsilon, seed)
