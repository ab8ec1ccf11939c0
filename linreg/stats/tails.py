"""Tails and quantiles of distributions. SciPy is imported on first use: standard errors do not need it."""

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array


def two_sided_p(t: ArrayLike, dof: float) -> Array:
    """The chance of a Student's t at least this far from zero."""
    from scipy.special import stdtr

    return np.asarray(2 * stdtr(dof, -np.abs(np.asarray(t, dtype=float))))


def critical_t(chance: float, dof: float) -> float:
    """The size that a Student's t exceeds, on either side, with this chance."""
    from scipy.special import stdtrit

    return -float(stdtrit(dof, chance / 2))


def f_tail(f: float, tested: int, dof: float) -> float:
    from scipy.special import fdtrc

    return float(fdtrc(tested, dof, f))


def chi_squared_tail(chi_squared: float, dof: float) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(dof, chi_squared))


def normal_quantile(share: Array) -> Array:
    from scipy.special import ndtri

    return np.asarray(ndtri(share))
