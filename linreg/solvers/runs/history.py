"""The steps that a run keeps: all of a short run, and a spread of a long one."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.numerics.coordinates import Coordinates

MOST_STEPS = 20_000
MOST_CELLS = 5_000_000


@dataclass(frozen=True, eq=False)
class History:
    """One entry for each kept step, from step 0. `coef` and `intercept` are in the data's units."""

    step: Indices
    loss: Array
    theta: Array
    coordinates: Coordinates = field(repr=False)

    @property
    def coef(self) -> Array:
        return self._in_data_units[0]

    @property
    def intercept(self) -> Array:
        return self._in_data_units[1]

    @cached_property
    def _in_data_units(self) -> tuple[Array, Array]:
        coef, intercept = self.coordinates.to_data(self.theta)
        coef[-1], intercept[-1] = self.coordinates.to_data(self.theta[-1])  # rounded just as the run's own are
        return coef, intercept


class Recorder:
    """Collects a run as it goes, in bounded memory."""

    def __init__(self, start: Array, loss: float) -> None:
        self._room = min(MOST_STEPS, MOST_CELLS // len(start))
        self._stride = 1
        self._parts = [(np.zeros(1, dtype=np.intp), start[None], np.array([loss]))]
        self._count = 0

    def add(self, first: int, path: Array, loss: Array) -> None:
        """Record consecutive steps, from step `first`."""
        self._parts.append(self._thinned(np.arange(first, first + len(path)), path, loss))
        self._count += len(self._parts[-1][0])
        while self._count > self._room:
            self._stride *= 2
            self._parts = [self._thinned(*part) for part in self._parts]
            self._count = sum(len(steps) for steps, _, _ in self._parts) - 1

    def finish(self, coordinates: Coordinates, step: int, theta: Array, loss: float) -> History:
        """The history, ending on the given step."""
        if step not in self._parts[-1][0]:
            self._parts.append((np.array([step]), theta[None], np.array([loss])))
        steps, path, losses = map(np.concatenate, zip(*self._parts, strict=True))
        return History(steps, losses, path, coordinates)

    def _thinned(self, steps: Indices, path: Array, loss: Array) -> tuple[Indices, Array, Array]:
        # Most happens early, so the gaps start at one step and double as the steps do, up to the stride.
        gap = 2 ** np.log2(np.maximum(steps // (self._room // 40), 1)).astype(np.intp)
        keep = steps % np.minimum(gap, self._stride) == 0
        return (steps, path, loss) if keep.all() else (steps[keep], path[keep], loss[keep])
