"""Who won a race, and why. All runs have one finish line, which is `Verdict.finish`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg.solvers import Run

Reason = Literal[
    "never-finished", "start", "cheaper-steps", "narrow-valley", "jitter", "overshoot", "rule", "rate", "luck"
]


@dataclass(frozen=True)
class RaceResult:
    """Runs are known by their place in the race."""

    times: tuple[int | None, ...]  # when each finished, on the race's clock
    winners: tuple[int, ...]  # several in a tie, and none if none finished
    next_best: int | None  # the first of the others to finish or, failing that, the nearest to the answer
    reason: Reason | None  # why the first winner beat that one


def rows_a_step(run: Run) -> int:
    return run.batch_size or run.problem.row_count


def finish_time(run: Run, by_rows: bool) -> int | None:
    finish = run.verdict.finish
    return finish * rows_a_step(run) if finish is not None and by_rows else finish


def race_result(runs: Sequence[Run], by_rows: bool) -> RaceResult:
    times = tuple(finish_time(run, by_rows) for run in runs)
    best = min((time for time in times if time is not None), default=None)
    winners = tuple(place for place, time in enumerate(times) if time is not None and time == best)
    others = [place for place in range(len(runs)) if place not in winners]
    next_best = min(others, key=lambda i: (times[i] is None, times[i] or runs[i].verdict.distance), default=None)
    reason = _reason(runs[winners[0]], runs[next_best], by_rows) if winners and next_best is not None else None
    return RaceResult(times, winners, next_best, reason)


def _reason(winner: Run, loser: Run, by_rows: bool) -> Reason:
    """The first difference between the two that favours the winner."""
    won, lost = winner.verdict.finish or 0, loser.verdict.finish
    if lost is None:
        return "never-finished"
    reasons: dict[Reason, bool] = {
        "start": won == 0 or winner.history.loss[0] < 0.5 * loser.history.loss[0],
        "cheaper-steps": by_rows and rows_a_step(loser) * won > rows_a_step(winner) * lost,
        "narrow-valley": loser.coordinates.narrowness > 2 * winner.coordinates.narrowness,
        "jitter": _jitter(loser) > 1.1 * _jitter(winner) and _swings(loser, lost) > 0,
        "overshoot": loser.batch_size is None and _swings(loser, lost) > _swings(winner, won),
        "rule": winner.rule != loser.rule,
        "rate": winner.plan.rate(won // 2) > loser.plan.rate(lost // 2) and _rates_differ(winner, loser),
        "luck": loser.batch_size is not None or winner.batch_size is not None,
    }
    return next((reason for reason, holds in reasons.items() if holds), "start")


def _jitter(run: Run) -> float:
    """How much random rows shake a run: its noise floor is in proportion to this."""
    if run.batch_size is None:
        return 0.0
    return run.learning_rate * run.plan.rule.gain(run.plan.landscape) / run.batch_size


def _rates_differ(one: Run, other: Run) -> bool:
    return (one.learning_rate, one.decay) != (other.learning_rate, other.decay)


def _swings(run: Run, finish: int) -> int:
    """How often, up to its finish, it went past the answer along any one axis of the bowl."""
    gaps = (run.history.theta[run.history.step <= finish] - run.coordinates.exact) @ run.coordinates.axes[1].T
    sides = np.sign(np.where(np.abs(gaps) > 1e-9 * np.abs(gaps).max(), gaps, 0))
    return int((sides[1:] * sides[:-1] < 0).sum(axis=0).max())
