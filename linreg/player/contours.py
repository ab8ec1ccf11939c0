"""The curves on the loss landscape: those of equal loss, and the penalty's circle or diamond.

They lie in the plane of θ's first two coordinates. A third is the intercept, which is then at its best for those two.
"""

from collections.abc import Callable

import numpy as np

from linreg.aliases import Array
from linreg.player.playback import Playback
from linreg.solvers import Coordinates
from linreg.solvers.numerics.arrays import lengths

_LEVEL = 0.02  # the steepness that a level direction is drawn with, so that its contours close far off


def plane(coordinates: Coordinates) -> Array:
    """The matrix that takes (x, y, 1) to θ."""
    if len(coordinates.exact) == 2:
        return np.eye(2, 3)
    ones = coordinates.A[:, 2]
    return np.vstack([np.eye(2, 3), np.append(-ones @ coordinates.A[:, :2], ones @ coordinates.b) / (ones @ ones)])


def on_plane(coordinates: Coordinates, points: Array) -> Array:
    """The θ at each point."""
    matrix = plane(coordinates)
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])


class Bowl:
    """The squared part of the loss over the plane: with ridge's share, or the error alone."""

    def __init__(self, coordinates: Coordinates, with_ridge: bool) -> None:
        ridge_rows, root = len(coordinates.penalty_rows), coordinates.factor.total_weight**0.5
        rows = slice(len(coordinates.A) - (0 if with_ridge else ridge_rows))
        A, b = coordinates.A[rows] / root, coordinates.b[rows] / root
        columns = A @ plane(coordinates)[:, :2]
        # With columns of one length the bowl is round enough to take apart accurately.
        unit = np.where(lengths(columns) > 0, lengths(columns), 1.0)
        turn, steepness, directions = np.linalg.svd(columns / unit, full_matrices=False)
        level = 0 if with_ridge and ridge_rows else coordinates.basis.width - len(coordinates.factor.independent)
        curved = np.arange(2) < 2 - level
        self._radii = directions / np.where(curved, np.maximum(steepness, 1e-16), _LEVEL)[:, None] / unit
        offset = np.where(curved, (b - A @ coordinates.exact) @ turn, 0)
        self.bottom: Array = coordinates.exact[:2] + offset @ self._radii  # the one nearest to the exact answer
        self.exact_radius = float(lengths(offset))  # of the ellipse through the exact answer

    def ellipse(self, radius: float, points: int) -> Array:
        """Steps from the bottom that raise the loss by radius² / 2."""
        return np.asarray(radius * _circle(points) @ self._radii)


def rings(playback: Playback, radii: Array, points: int) -> Array:
    """For each radius, the points at which J is radius² / 2 above the least."""
    coordinates = playback.coordinates
    centre, steps = coordinates.exact[:2], radii[:, None, None] * Bowl(coordinates, with_ridge=True).ellipse(1, points)
    if coordinates.lasso is None:
        return np.asarray(centre + steps)
    # The lasso only steepens the bowl, so each ring lies inside its ellipse.
    heights = np.repeat(coordinates.loss(coordinates.exact) + radii**2 / 2, points)
    found = _as_far_as(lambda at: coordinates.loss(on_plane(coordinates, at)), heights, centre, steps.reshape(-1, 2))
    return found.reshape(steps.shape)


def penalty_outline(coordinates: Coordinates, points: int = 97) -> Array:
    """The two coefficients whose penalty is that of the exact answer. Its corners are on the axes."""
    ridge = coordinates.penalty_rows[:, :2] / (2 * coordinates.factor.total_weight) ** 0.5
    lasso = np.zeros(2) if coordinates.lasso is None else coordinates.lasso[:2]

    def parts(points: Array) -> tuple[Array, Array]:
        return lengths(points @ ridge.T, axis=-1), np.abs(points) @ lasso

    def reach(steps: Array) -> Array:
        """The t at which (t × root)² + t × size is the answer's penalty."""
        root, size = parts(steps)
        return np.asarray(2 * cost / (size + np.hypot(size, 2 * root * cost**0.5)))

    root, size = parts(coordinates.exact[:2])
    if not (cost := root**2 + size):
        return np.zeros((1, 2))
    steps = _circle(points) * reach(np.eye(2))
    return np.asarray(steps * reach(steps)[:, None])


def _circle(points: int) -> Array:
    turn = np.linspace(0, 2 * np.pi, points)
    return np.column_stack([np.cos(turn), np.sin(turn)]).round(15)


def _as_far_as(loss: Callable[[Array], Array], heights: Array, centre: Array, steps: Array) -> Array:
    """Where each step from the centre first reaches its height, found by halving."""
    share = np.zeros((len(steps), 1))
    for halvings in range(1, 21):
        further = share + 0.5**halvings
        share = np.where((loss(centre + further * steps) <= heights)[:, None], further, share)
    return np.asarray(centre + share * steps)
