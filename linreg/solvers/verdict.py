"""What became of a run, and why. It is judged by its distance from the exact answer, never by a flat loss."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

import numpy as np

from linreg.aliases import Array
from linreg.solvers.gauge import Gauge
from linreg.solvers.history import History
from linreg.solvers.problem import Problem
from linreg.solvers.rates import CLOSE, carry
from linreg.solvers.rules import BETA
from linreg.solvers.walk import Walk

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


def judge(problem: Problem, walk: Walk, gauge: Gauge, history: History, flew_off: bool) -> Verdict:
    space, theta = walk.coordinates, history.theta[-1]
    facts = Verdict(
        status=Status.UNFINISHED,
        cause=None,
        distance=float(gauge.distance(theta)),
        excess=gauge.excess(float(history.loss[-1])),
        limit=space.rate_limit(walk.rule),
        safe_rate=space.safe_rate(walk.rule, walk.batch_size, walk.start),
        steps_needed=None,
    )
    steps = int(history.step[-1])
    unstable = facts.limit is not None and walk.rate(max(steps - 1, 0)) > facts.limit
    if facts.distance <= CLOSE and not flew_off:
        return replace(facts, status=Status.CONVERGED)
    if flew_off or _climbing(walk, history, unstable, facts.safe_rate):
        return replace(facts, status=Status.DIVERGED, cause="rate-too-high")
    if walk.batch_size is not None and _settled(gauge, history):
        return replace(facts, status=Status.SETTLED, cause="noise")
    if unstable:
        return replace(facts, cause="rate-too-high")

    needed = None if walk.rule == "adam" else _steps_needed(walk, gauge, theta, steps)
    if _jittering(walk, gauge, history):
        wild = walk.rate(steps) > 2 * facts.safe_rate and (facts.excess or 0) > 1
        return replace(facts, cause="rate-too-high" if walk.batch_size is None or wild else "noise")
    return replace(facts, cause=_why_slow(problem, walk, facts, steps, needed), steps_needed=needed)


def _climbing(walk: Walk, history: History, unstable: bool, safe_rate: float) -> bool:
    """Whether a run that ran out of steps was on its way to flying off."""
    loss = history.loss
    if walk.batch_size is None:
        return unstable and bool(loss[-1] > loss.min())
    risky = walk.rule != "adam" and walk.learning_rate > safe_rate
    return risky and bool(loss[-1] > (1 if unstable else 1000) * loss[0] and loss[-1] > 1000 * loss.min())


def _last_quarter(history: History) -> Array:
    return history.theta[int(np.searchsorted(history.step, 0.75 * history.step[-1])) :]


def _settled(gauge: Gauge, history: History) -> bool:
    for theta in (history.theta[-1], _mean(_last_quarter(history))):
        excess = gauge.excess(float(gauge.coordinates.loss(theta)))
        if gauge.distance(theta) <= CLOSE or (excess is not None and excess <= SETTLED):
            return True
    return False


def _mean(path: Array) -> Array:
    return np.asarray(path[-1] + (path - path[-1]).mean(axis=0))


def _jittering(walk: Walk, gauge: Gauge, history: History) -> bool:
    """Whether the last steps circle the answer, rather than lie to one side of it."""
    path = _last_quarter(history)
    swings = 1 if walk.rule == "plain" else 5  # momentum's own swings die down, and are no jitter
    if len(path) < 8 * swings or (walk.batch_size is None and walk.rule != "adam"):
        return False
    space = gauge.coordinates
    least = space.loss(space.exact)
    early, late = (half.mean() for half in np.array_split(space.loss(path) - least, 2))
    return bool(space.loss(_mean(path)) - least < late / 2 and late > early / 3)


def _steps_needed(walk: Walk, gauge: Gauge, theta: Array, taken: int) -> int | None:
    """Along each axis of the bowl the gap shrinks by a fixed share a step, so the future can be read off."""
    space = walk.coordinates
    curvatures, directions = space.axes
    gaps = directions @ (theta - space.exact)
    more = np.unique(np.ceil(np.logspace(0, 18, 600)))
    at_this_rate = more
    if walk.decay is not None:
        at_this_rate = (walk.decay + taken) * np.log1p(more / (walk.decay + taken))
    left = gaps * np.exp(np.outer(at_this_rate, _log_shrink(walk.rule, walk.rate(taken) * curvatures)))
    done = gauge.length(left @ directions) <= CLOSE
    if walk.batch_size is not None and gauge.least is not None:
        done |= left**2 @ curvatures / 2 <= SETTLED / 2 * gauge.least
    return int(more[np.argmax(done)]) if done.any() else None


def _log_shrink(rule: str, pull: Array) -> Array:
    """The logarithm of the factor by which a step shrinks the gap, where rate × curvature is `pull`."""
    if rule == "plain":
        factor = np.abs(1 - pull)
    else:
        middle = np.abs(1 + BETA - pull) / 2
        factor = np.maximum(middle + np.sqrt(np.maximum(middle**2 - BETA, 0)), BETA**0.5)
    # 1 − 1e-20 is 1 in float64.
    return np.where(pull < 1e-8, -pull * carry(rule), np.log(np.maximum(factor, 1e-300)))


def _why_slow(problem: Problem, walk: Walk, facts: Verdict, taken: int, needed: int | None) -> Cause:
    """What holds the run back most: its rate, its units, its columns' likeness, or nothing but time."""
    space, standard = walk.coordinates, problem.coordinates(True)
    rate = walk.rate(taken)
    if walk.batch_size is None and facts.limit is not None:
        flat, steep = _log_shrink(walk.rule, rate * np.array([space.flattest, space.steepest]))
        if steep >= flat - 1e-9 and rate > 0.9 * facts.limit:
            return "rate-too-high"  # stable, but bouncing from wall to wall
    if walk.rule == "adam" and rate > 30 * facts.safe_rate and space.scale:
        return "rate-too-high"  # each step is several times the whole way
    if needed is not None and taken + needed <= 300:
        return "few-steps"
    narrowness, standard_narrowness = (each.steepest / each.flattest for each in (space, standard))
    # Each is how many times faster its remedy would make the run.
    gains: dict[Cause, float] = {
        "few-steps": 3,
        "rate-too-low": facts.safe_rate / max(walk.learning_rate if walk.batch_size else rate, 1e-300),
        "scales": narrowness / standard_narrowness if narrowness > NARROW else 0,
        "correlated": standard_narrowness**0.5 if standard_narrowness > NARROW else 0,
    }
    return max(gains, key=gains.__getitem__)
