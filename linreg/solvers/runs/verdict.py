"""What became of a run, and why. It is judged by its distance from the exact answer, never by a flat loss."""

from dataclasses import dataclass, replace
from enum import StrEnum

from linreg.solvers.numerics.problem import Problem
from linreg.solvers.runs.causes import Cause, why_unfinished
from linreg.solvers.runs.distance import CLOSE, Distance
from linreg.solvers.runs.forecast import steps_needed
from linreg.solvers.runs.history import History
from linreg.solvers.runs.plan import Plan
from linreg.solvers.runs.stopping import Ending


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
    typical_excess: float | None  # as `excess`, for the median loss of the last quarter
    finish: int | None  # the step from which it stays within 2% of the least loss and 5% of the exact answer


def judge(problem: Problem, plan: Plan, distance: Distance, ending: Ending) -> Verdict:
    history, arrival = ending.history, ending.arrival
    theta, steps = history.theta[-1], int(history.step[-1])
    facts = Verdict(
        status=Status.UNFINISHED,
        cause=None,
        distance=float(distance.of(theta)),
        excess=distance.excess(float(history.loss[-1])),
        limit=plan.rule.limit(plan.coordinates.steepest),
        safe_rate=plan.rule.safe_rate(plan.landscape),
        steps_needed=None,
        typical_excess=distance.excess(arrival.typical_loss(steps)),
        finish=None,
    )
    unstable = facts.limit is not None and plan.rate(max(steps - 1, 0)) > facts.limit
    if facts.distance <= CLOSE and not ending.flew_off:
        return replace(facts, status=Status.CONVERGED, finish=arrival.finish(steps))
    if ending.flew_off or _climbing(plan, history, unstable, facts):
        return replace(facts, status=Status.DIVERGED, cause="rate-too-high")
    if plan.batch_size is not None and arrival.settled(steps):
        return replace(facts, status=Status.SETTLED, cause="noise", finish=arrival.finish(steps))
    if unstable:
        return replace(facts, cause="rate-too-high")

    needed = steps_needed(plan, distance, theta, steps)
    cause = why_unfinished(problem, plan, distance, history, needed)
    # A stochastic run that has not settled was only lucky, if its last steps are near the answer.
    finish = arrival.finish(steps) if plan.batch_size is None else None
    return replace(facts, cause=cause, steps_needed=needed, finish=finish)


def _climbing(plan: Plan, history: History, unstable: bool, facts: Verdict) -> bool:
    """Whether a run that ran out of steps was on its way to flying off."""
    loss = history.loss
    if plan.batch_size is None and plan.coordinates.lasso is not None:
        # The shrinking can hold a swing at one size for ever, so it must still be growing.
        earlier = loss[: max(len(loss) // 2, 1)].max()
        return unstable and bool(loss[-2:].max() > (1 + 1e-6) * earlier)
    if plan.batch_size is None:
        return unstable and bool(loss[-1] > loss.min())
    risky = facts.limit is not None and plan.learning_rate > facts.safe_rate
    return risky and bool(loss[-1] > (1 if unstable else 1000) * loss[0] and loss[-1] > 1000 * loss.min())
