"""Whether a run has settled at the answer, and since when. Every step counts, kept in the history or not."""

import numpy as np

from linreg.aliases import Array, Indices, Mask
from linreg.solvers.runs.distance import CLOSE, NEAR, Distance
from linreg.solvers.runs.history import MOST_STEPS

SETTLED_EXCESS = 0.02  # above the least loss
SETTLED_DISTANCE = 0.05  # from the exact answer, as a share of y's standard deviation


def last_quarter(step: int) -> slice:
    """The steps in the last quarter of a run that ends on this one."""
    return slice(step - step // 4, step + 1)


class Arrival:
    """The loss and the distance of each step so far."""

    def __init__(self, distance: Distance, most_steps: int) -> None:
        self._distance = distance
        self._losses, self._distances = np.empty((2, most_steps + 1))

    def add(self, first: int, path: Array, loss: Array) -> None:
        """Record consecutive steps, from step `first`."""
        steps = slice(first, first + len(path))
        self._losses[steps], self._distances[steps] = loss, self._distance.of(path)

    def typical_loss(self, step: int) -> float:
        """The median of the last quarter."""
        return float(np.median(self._losses[last_quarter(step)]))

    def settled(self, step: int, excess: float = SETTLED_EXCESS) -> bool:
        """Whether a run that ends on this step has stayed at the answer, rather than just touched it."""
        if not self._within(step):
            return False
        if self._distance.least is None:
            return bool(np.median(self._distances[last_quarter(step)]) <= SETTLED_DISTANCE)
        return self.typical_loss(step) <= (1 + excess) * self._distance.least

    def first_stop(self, steps: Indices, stochastic: bool) -> int | None:
        """The first of these steps on which a run with automatic steps has arrived."""
        converged = self._distances[steps] <= CLOSE
        near = np.zeros_like(converged)
        if stochastic and self._distance.least is not None:
            near = (self._losses[steps] <= (1 + NEAR) * self._distance.least) & self._within(steps)
        if near.any():
            near &= self._may_be_settled(steps)
        for place in np.flatnonzero(converged | near):
            # A long run's history is a sample of its steps. With a margin, the sample shows it settled too.
            excess = SETTLED_EXCESS if steps[place] <= MOST_STEPS else 0.9 * SETTLED_EXCESS
            if converged[place] or self.settled(steps[place], excess):
                return int(steps[place])
        return None

    def _may_be_settled(self, steps: Indices) -> Mask:
        """A median is within the limit only if half of the losses are. To count them is far quicker."""
        within = self._losses[: steps[-1] + 1] <= (1 + SETTLED_EXCESS) * (self._distance.least or 0)
        before = np.append(0, np.cumsum(within))
        return np.asarray(2 * (before[steps + 1] - before[steps - steps // 4]) >= steps // 4 + 1)

    def finish(self, last: int) -> int | None:
        """The step from which the run stays within both limits, up to its last."""
        outside = np.flatnonzero(~self._within(np.arange(last + 1)))
        first = int(outside[-1]) + 1 if len(outside) else 0
        return first if first <= last else None

    def _within(self, steps: Indices | int) -> Mask:
        distances, least = self._distances[steps], self._distance.least
        within = distances <= SETTLED_DISTANCE
        if least is not None:
            within &= self._losses[steps] <= (1 + SETTLED_EXCESS) * least
        # On almost perfect data, a run converges before its loss is within 2% of almost nothing.
        return np.asarray(within | (distances <= CLOSE))
