"""Runs as the player takes them: in one set of coordinates, and with no more steps than are worth sending."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Analysis, Outcome
from linreg.analysis.standings import rows_a_step
from linreg.solvers import Coordinates

_MOST_NUMBERS = 84_000


@dataclass(frozen=True, eq=False)
class Path:
    stride: int  # how far one step moves the clock
    steps: Array
    theta: Array
    loss: Array
    held: Array | None
    diverged: bool


@dataclass(frozen=True, eq=False)
class Playback:
    """What every panel draws from."""

    analysis: Analysis
    coordinates: Coordinates
    paths: tuple[Path, ...]
    by_hand: bool

    @property
    def end(self) -> int:
        return max(int(path.steps[-1]) * path.stride for path in self.paths)

    @cached_property
    def starts(self) -> Array:
        """Where the runs start. A line moved by hand keeps the zero line in view, so that the axes hold still."""
        starts = [path.theta[0] for path in self.paths]
        zero = 0 * self.coordinates.exact
        near = self.coordinates.loss(zero) < 50 * self.analysis.training.spread**2
        return np.array(starts + ([zero] if self.by_hand and near else []))

    @cached_property
    def in_view(self) -> Array:
        """The θ that the axes make room for: all but those of a run that is flying off."""
        ceiling = 9 * self.coordinates.loss(self.starts).max()
        return np.vstack([self.coordinates.exact, self.starts, *(p.theta[p.loss <= ceiling] for p in self.paths)])

    def reach(self, project: Array) -> Array:
        """How far each of `project` · θ can move before the fit is worse by the target's own spread."""
        curvatures, directions = self.coordinates.axes
        reach = np.linalg.norm(project @ directions.T / np.sqrt(curvatures), axis=1) * self.analysis.training.spread
        return np.where(reach > 0, reach, 1.0)


def playback_of(outcomes: Sequence[Outcome], by_rows: bool = False, keep: Sequence[int] = ()) -> Playback:
    """`keep` are steps that thinning must not lose."""
    analysis = outcomes[0].analysis
    scaled = [each for each in outcomes if each.method.scale or each.run is None]
    orthonormal = any(each.method.orthonormal or each.run is None for each in scaled)
    coordinates = analysis.problem.coordinates(bool(scaled), orthonormal)
    most = max(100, _MOST_NUMBERS // (len(coordinates.exact) + 2) // len(outcomes))
    paths = []
    for outcome in outcomes:
        run, kept = outcome.run, np.arange(1)
        if run is None:
            stride, steps, theta, loss = (
                1,
                np.zeros(1),
                coordinates.exact[None],
                np.array([analysis.problem.exact.loss]),
            )
        else:
            history = run.history
            kept = np.arange(len(history.step))
            if len(kept) > most:
                spread = [*np.geomspace(1, kept[-1], most // 2), *np.linspace(0, kept[-1], most // 2)]
                kept = np.union1d(np.round(spread).astype(int), kept[np.isin(history.step, keep)])
            steps, theta, loss = history.step[kept].astype(float), history.theta[kept], history.loss[kept]
            if run.coordinates is not coordinates:
                theta = coordinates.from_data(history.coef[kept], history.intercept[kept])
            stride = rows_a_step(run) if by_rows else 1
        held = outcome.held_out.loss[kept] if outcome.held_out else None
        paths.append(Path(stride, steps, theta, loss, held, outcome.status == "diverged"))
    return Playback(analysis, coordinates, tuple(paths), outcomes[0].method.method == "hand")
