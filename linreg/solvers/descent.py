"""A run of gradient descent: make the automatic choices, walk until there is a reason to stop, and judge."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

import numpy as np
from numpy.typing import ArrayLike

from linreg import limits
from linreg.notes import Refusal, counted
from linreg.solvers.arrays import Array, as_numbers, positive_number, real_number, whole_number
from linreg.solvers.coordinates import Coordinates
from linreg.solvers.gauge import Gauge, gauge_for
from linreg.solvers.history import History, Recorder
from linreg.solvers.problem import Degree, Problem, pose
from linreg.solvers.rates import CLOSE, NEAR, adam_decay, adam_epsilon, automatic_decay, carry
from linreg.solvers.rules import REMEMBERS
from linreg.solvers.verdict import Status, Verdict, judge
from linreg.solvers.walk import State, Step, Walk

Start = tuple[ArrayLike, float]
Progress = Callable[[int, int], object]

MOST_STEPS = 50_000  # with steps=None
MOST_EFFORT = 1_500_000_000  # likewise, in the units of `Walk.effort`
BLOWN_UP = 1e12  # times the starting loss
SEEN_FLYING = 12  # steps that a diverging run is given, if its numbers stay finite so long
LARGEST = 1e290  # leaves room for whoever goes on to compute with the history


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
        pose(X, y, ridge=ridge, intercept=intercept, degree=degree, standardize_penalty=standardize_penalty),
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
        residual, must_settle = space.residual_size(theta), batch_size is not None and learning_rate is None
        rate = space.safe_rate(rule, batch_size, theta) if learning_rate is None else learning_rate
        if must_settle and decay is None:
            least = (2 * problem.exact.loss) ** 0.5
            shrink = residual / max(NEAR**0.5 * least, CLOSE * gauge.unit)
            if rule == "adam":
                decay = adam_decay(rate, space.flattest, residual, least, shrink)
            else:
                decay = automatic_decay(rate * carry(rule) * space.flattest, shrink)
        walk = Walk(space, theta, rule, batch_size, rate, decay, adam_epsilon(residual, must_settle), seed)
        history, states, flew_off = _follow(walk, gauge, steps, progress)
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
        decay=decay,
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
    if not (space.loss(theta) < LARGEST and np.abs(theta) @ space.stretches < LARGEST):
        raise Refusal("The loss at this start cannot be computed. Start from numbers nearer to the data.")
    return theta


def _follow(
    walk: Walk, gauge: Gauge, steps: int | None, progress: Progress | None
) -> tuple[History, tuple[State, ...], bool]:
    """Walk a stretch at a time. Gives the history, states to replay from, and whether it flew off."""
    space, state = walk.coordinates, walk.begin()
    most = min(MOST_STEPS, max(MOST_EFFORT // walk.effort, 100)) if steps is None else steps
    last = (0, walk.start, float(space.loss(walk.start)))
    recorder, states, reported = Recorder(*last[1:]), [state], monotonic()
    ceiling = BLOWN_UP * max(last[2], float(space.loss(0 * walk.start)))
    flew_off = False
    stop = steps is None and bool(gauge.distance(walk.start) <= CLOSE)

    while state.step < most and not stop:
        first = state.step + 1
        # Short stretches at first, since most runs are short.
        path, state, _, _ = walk.advance(state, min(max(state.step, 64), walk.stretch, most - state.step))
        loss = space.loss(path)
        finite = (loss < LARGEST) & (np.abs(path) @ space.stretches < LARGEST)
        flying = ~finite | ((loss > ceiling) & (np.arange(first, state.step + 1) >= SEEN_FLYING))
        ended = flying | _arrived(walk, gauge, path, loss) if steps is None else flying
        if stop := bool(ended.any()):
            end = np.argmax(ended)
            flew_off, taken = bool(flying[end]), end + finite[end]
            path, loss = path[:taken], loss[:taken]
        if len(path):
            recorder.add(first, path, loss)
            last = (first + len(path) - 1, path[-1], float(loss[-1]))
        if not stop and state.step - states[-1].step >= most // 2000:
            states.append(state)
        if progress is not None and monotonic() - reported >= 0.05:
            progress(last[0], most)
            reported = monotonic()
    return recorder.finish(space, *last), tuple(states), flew_off or last[2] > ceiling


def _arrived(walk: Walk, gauge: Gauge, path: Array, loss: Array) -> np.typing.NDArray[np.bool_]:
    arrived = np.asarray(gauge.distance(path) <= CLOSE)
    if walk.batch_size is not None and gauge.least is not None:
        arrived |= loss <= (1 + NEAR) * gauge.least
    return arrived
