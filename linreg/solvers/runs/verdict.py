"""What became of a run, and why. It is judged by its distance from the exact answer, never by a flat loss."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

import numpy as np

from linreg.aliases import Array
from linreg.solvers.numerics.problem import Problem
from linreg.solvers.runs.distance import CLOSE, Distance
from linreg.solvers.runs.history import History
from linreg.solvers.runs.plan import Plan

SETTLED = 0.02  # above the least loss
NARROW = 30  # a bowl whose curvatures differ by more than this is slow at any stable rate

Cause = Literal["rate-too-high", "rate-too-low", "scales", "correlated", "noise", "few-steps"]


class Status(StrEnum):
    CONVERGED = "converged"
    SETTLED = "settled"
    UNFINISHED = "unfinished"
    DIVERGED = "diverged"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, eq=False)
class Verdict:
    status: Status
    cause: Cause | None
    distance: float  # of the last step from the nearest exact answer, as a share of y's standard deviation
    excess: float | None  # the last loss / the least loss − 1; None where the least is about zero
    limit: float | None  # the rate above which batch descent with this rule diverges
    safe_rate: float  # the automatic rate
    steps_needed: int | None  # about how many more would finish the run; None if unknown, or if none would


def judge(problem: Problem, plan: Plan, distance: Distance, history: History, flew_off: bool) -> Verdict:
    coordinates, theta = plan.coordinates, history.theta[-1]
    facts = Verdict(
        status=Status.UNFINISHED,
        cause=None,
        distance=float(distance.of(theta)),
        excess=distance.excess(float(history.loss[-1])),
        limit=plan.rule.limit(coordinates.steepest),
        safe_rate=plan.rule.safe_rate(plan.landscape),
        steps_needed=None,
    )
    steps = int(history.step[-1])
    unstable = facts.limit is not None and plan.rate(max(steps - 1, 0)) > facts.limit
    if facts.distance <= CLOSE and not flew_off:
        return replace(facts, status=Status.CONVERGED)
    if flew_off or _climbing(plan, history, unstable, facts):
        return replace(facts, status=Status.DIVERGED, cause="rate-too-high")
    if plan.batch_size is not None and _settled(distance, history):
        return replace(facts, status=Status.SETTLED, cause="noise")
    if unstable:
        return replace(facts, cause="rate-too-high")

    needed = _steps_needed(plan, distance, theta, steps)
    if _jittering(plan, distance, history):
        wild = plan.rate(steps) > 2 * facts.safe_rate and (facts.excess or 0) > 1
        return replace(facts, cause="rate-too-high" if plan.batch_size is None or wild else "noise")
    return replace(facts, cause=_why_slow(problem, plan, facts, steps, needed), steps_needed=needed)


def _climbing(plan: Plan, history: History, unstable: bool, facts: Verdict) -> bool:
    """Whether a run that ran out of steps was on its way to flying off."""
    loss = history.loss
    if plan.batch_size is None:
        return unstable and bool(loss[-1] > loss.min())
    risky = facts.limit is not None and plan.learning_rate > facts.safe_rate
    return risky and bool(loss[-1] > (1 if unstable else 1000) * loss[0] and loss[-1] > 1000 * loss.min())


def _last_quarter(history: History) -> Array:
    return history.theta[int(np.searchsorted(history.step, 0.75 * history.step[-1])) :]


def _settled(distance: Distance, history: History) -> bool:
    for theta in (history.theta[-1], _mean(_last_quarter(history))):
        excess = distance.excess(float(distance.coordinates.loss(theta)))
        if distance.of(theta) <= CLOSE or (excess is not None and excess <= SETTLED):
            return True
    return False


def _mean(path: Array) -> Array:
    return np.asarray(path[-1] + (path - path[-1]).mean(axis=0))


def _jittering(plan: Plan, distance: Distance, history: History) -> bool:
    """Whether the last steps circle the answer, rather than lie to one side of it."""
    path = _last_quarter(history)
    steady = plan.batch_size is None and plan.rule.limit(plan.landscape.steepest) is not None
    if len(path) < plan.rule.swing or steady:
        return False
    coordinates = distance.coordinates
    least = coordinates.loss(coordinates.exact)
    early, late = (half.mean() for half in np.array_split(coordinates.loss(path) - least, 2))
    return bool(coordinates.loss(_mean(path)) - least < late / 2 and late > early / 3)


def _steps_needed(plan: Plan, distance: Distance, theta: Array, taken: int) -> int | None:
    """Along each axis of the bowl the gap shrinks by a fixed share a step, so the future can be read off."""
    coordinates = plan.coordinates
    curvatures, directions = coordinates.axes
    gaps = directions @ (theta - coordinates.exact)
    more = np.unique(np.ceil(np.logspace(0, 18, 600)))
    at_this_rate = more
    if plan.decay is not None:
        at_this_rate = (plan.decay + taken) * np.log1p(more / (plan.decay + taken))
    if (shrink := _log_shrink(plan, plan.rate(taken) * curvatures)) is None:
        return None
    left = gaps * np.exp(np.outer(at_this_rate, shrink))
    done = distance.length(left @ directions) <= CLOSE
    if plan.batch_size is not None and distance.least is not None:
        done |= left**2 @ curvatures / 2 <= SETTLED / 2 * distance.least
    return int(more[np.argmax(done)]) if done.any() else None


def _log_shrink(plan: Plan, pull: Array) -> Array | None:
    """The logarithm of the rule's `shrink`."""
    if (share := plan.rule.shrink(pull)) is None:
        return None
    # 1 − 1e-20 is 1 in float64.
    return np.where(pull < 1e-8, -pull * plan.rule.gain(plan.landscape), np.log(np.maximum(share, 1e-300)))


def _why_slow(problem: Problem, plan: Plan, facts: Verdict, taken: int, needed: int | None) -> Cause:
    """What holds the run back most: its rate, its units, its columns' likeness, or nothing but time."""
    coordinates, standard = plan.coordinates, problem.coordinates(True)
    rate = plan.rate(taken)
    shrink = _log_shrink(plan, rate * np.array([coordinates.flattest, coordinates.steepest]))
    if plan.batch_size is None and facts.limit is not None and shrink is not None:
        flat, steep = shrink
        if steep >= flat - 1e-9 and rate > 0.9 * facts.limit:
            return "rate-too-high"  # stable, but bouncing from wall to wall
    if facts.limit is None and rate > 30 * facts.safe_rate and coordinates.scale:
        return "rate-too-high"  # each step is several times the whole way
    if needed is not None and taken + needed <= 300:
        return "few-steps"
    narrowness, standard_narrowness = (each.steepest / each.flattest for each in (coordinates, standard))
    # Each is how many times faster its remedy would make the run.
    gains: dict[Cause, float] = {
        "few-steps": 3,
        "rate-too-low": facts.safe_rate / max(plan.learning_rate if plan.batch_size else rate, 1e-300),
        "scales": narrowness / standard_narrowness if narrowness > NARROW else 0,
        "correlated": standard_narrowness**0.5 if standard_narrowness > NARROW else 0,
    }
    return max(gains, key=gains.__getitem__)
