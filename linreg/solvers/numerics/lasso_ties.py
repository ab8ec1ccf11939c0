"""Where the lasso has many answers: dependent columns that pull equally hard can share a coefficient in any way."""

from typing import NamedTuple

import numpy as np

from linreg.aliases import Array, Mask
from linreg.solvers.loss import gradient
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.coordinates import Coordinates


class Ties(NamedTuple):
    """The answers are the exact θ moved in any `level` direction, as far as no coordinate goes against its sign."""

    level: Array  # orthonormal rows
    signs: Array  # 0 for a coordinate that is zero in every answer, and for the intercept

    @property
    def columns(self) -> Mask:
        return np.asarray(lengths(self.level) > 1e-6)


def lasso_ties(standard: Coordinates) -> Ties | None:
    """In standardised coordinates. None if there is no lasso, or only one answer."""
    factor, price = standard.factor, standard.lasso
    if price is None or factor.full_rank or len(standard.penalty_rows):
        return None
    pull = -gradient(standard.A, standard.b, standard.exact, factor.total_weight)
    signs = np.sign(np.where(standard.exact == 0, pull * (np.abs(pull) >= (1 - 1e-9) * price), standard.exact))
    signs[factor.basis.width :] = 0
    if np.count_nonzero(signs) == np.count_nonzero(standard.exact[: factor.basis.width]):
        return None  # the exact fit's own columns are independent
    _, singular, directions = np.linalg.svd(standard.A[:, signs != 0])
    rank = np.count_nonzero(singular > 1e-9 * singular[0])
    level = np.zeros((len(directions) - rank, len(signs)))
    level[:, signs != 0] = directions[rank:]
    return Ties(level, signs) if len(level) else None
