"""Why a run that has not diverged is still short of the answer."""

from typing import Literal

import numpy as np

from linreg.aliases import Array
from linreg.solvers.descent import rate_at
from linreg.solvers.numerics.problem import Problem
from linreg.solvers.runs import forecast
from linreg.solvers.runs.arrival import SETTLED_DISTANCE, last_quarter
from linreg.solvers.runs.distance import Distance
from linreg.solvers.runs.history import History
from linreg.solvers.runs.plan import Plan
from linreg.solvers.runs.rates import automatic_decay

NARROW = 30  # a bowl whose curvatures differ by more than this is slow at any stable rate
WILD = 1.0  # jitter that raises the loss by more than this share of the least is the rate's fault

Cause = Literal["rate-too-high", "rate-too-low", "scales", "powers", "correlated", "noise", "few-steps"]


def why_unfinished(problem: Problem, plan: Plan, distance: Distance, history: History, needed: int | None) -> Cause:
    taken = int(history.step[-1])
    quarter = history.step >= last_quarter(taken).start
    jitters = _jitters(plan, distance, history.theta[quarter], taken)
    if plan.batch_size is None:
        too_high = jitters or _bounces(plan, taken)
    else:
        too_high = _thrashes(plan, distance, history.loss[quarter], taken, jitters)
    if too_high or _leaps(plan, taken):
        return "rate-too-high"
    # In a narrow valley the automatic rate must stay high for long, and the jitter with it.
    held_back = plan.coordinates.narrowness > NARROW and plan.decay == _automatic_decay(plan, distance)
    if jitters and not held_back:
        return "noise"
    if needed is not None and taken + needed <= 300:
        return "few-steps"
    return _why_slow(problem, plan, distance, taken)


def _jitters(plan: Plan, distance: Distance, path: Array, taken: int) -> bool:
    """Whether the last steps circle the answer, rather than lie to one side of it."""
    if (arrived := forecast.arrived_on_average(plan, distance, last_quarter(taken).start)) is not None:
        return arrived and plan.batch_size is not None
    if len(path) < plan.rule.swing:
        return False
    coordinates = distance.coordinates
    middle = path[-1] + (path - path[-1]).mean(axis=0)
    # The loss hardly changes along a narrow valley, so the distance must show it too.
    if distance.of(middle) > max(SETTLED_DISTANCE, 0.8 * distance.of(path).mean()):
        return False
    least = coordinates.loss(coordinates.exact)
    early, late = map(np.median, np.array_split(coordinates.loss(path) - least, 2))
    dying_down = plan.batch_size is None and late < early / 3
    return bool(coordinates.loss(middle) - least < 0.8 * (early + late) / 2 and not dying_down)


def _bounces(plan: Plan, taken: int) -> bool:
    """Whether batch descent is stable, but so near its limit that it goes from wall to wall."""
    landscape, rate = plan.landscape, plan.rate(taken)
    limit = plan.rule.limit(landscape.steepest)
    per_step = forecast.log_contraction(plan, rate * np.array([landscape.flattest, landscape.steepest]))
    if limit is None or per_step is None:
        return False
    flat, steep = per_step
    return bool(steep >= flat - 1e-9 and rate > 0.9 * limit)


def _leaps(plan: Plan, taken: int) -> bool:
    """Whether each step of a rule that has no limit is several times the whole way."""
    unlimited = plan.rule.limit(plan.landscape.steepest) is None
    return unlimited and plan.coordinates.scale and plan.rate(taken) > 30 * plan.rule.safe_rate(plan.landscape)


def _thrashes(plan: Plan, distance: Distance, losses: Array, taken: int, jitters: bool) -> bool:
    """Whether random rows throw a run far about, because its rate is above the safe one."""
    safe, least = plan.rule.safe_rate(plan.landscape), distance.least or 0.0
    if plan.decay is None and plan.rule.limit(plan.landscape.steepest) is None:
        safe = 0.0  # Adam's steps stay as long as its rate, so with random rows it is safe only if that decays
    if plan.learning_rate <= 1.1 * safe:
        return False
    if np.median(losses) > (1 + WILD) * max(plan.coordinates.loss(plan.start), least):
        return True
    if plan.rate(taken) <= 1.1 * safe:
        return False
    floor = forecast.noise_floor(plan, plan.rate(taken))
    # A few long rows can throw it much further than theory expects of average ones.
    seen = jitters and losses.mean() > (1 + WILD) * least
    return bool(seen or (floor is not None and floor > WILD))


def _why_slow(problem: Problem, plan: Plan, distance: Distance, taken: int) -> Cause:
    """What holds the run back most: its rate, its units, its columns' likeness, or nothing but time."""
    safe = plan.rule.safe_rate(plan.landscape)
    decay = _automatic_decay(plan, distance)
    narrowness, standard_narrowness = plan.coordinates.narrowness, problem.coordinates(True).narrowness
    columns: Cause = "powers" if plan.coordinates.scale else "scales"
    # Each is how many times faster its remedy would make the run.
    gains: dict[Cause, float] = {
        "few-steps": 3,
        "rate-too-low": max(safe / plan.learning_rate, rate_at(taken, safe, decay) / max(plan.rate(taken), 1e-300)),
        columns: narrowness / standard_narrowness if narrowness > NARROW else 0,
        "correlated": standard_narrowness**0.5 if standard_narrowness > NARROW else 0,
    }
    return max(gains, key=gains.__getitem__)


def _automatic_decay(plan: Plan, distance: Distance) -> float | None:
    if plan.batch_size is None:
        return None
    return automatic_decay(plan.rule, plan.rule.safe_rate(plan.landscape), plan.landscape, distance.y_deviation)
