"""Which columns are combinations of the others, within the rounding of their values."""

import numpy as np

from linreg.aliases import Array, Indices, Mask
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.arrays import EPS, lengths


def rounding(size: Array, spread: Array, rows: float) -> Array:
    """How long a column of pure rounding error could be.

    The values were rounded at their `size` before centring; the arithmetic rounds at their `spread` after it.
    """
    return np.asarray(EPS * (8 * size + (64 + rows**0.5) * spread))


def independent_columns(R: Array) -> Indices:
    """A largest set of independent columns of a triangle, each in units of its own rounding."""
    width = R.shape[1]
    if len(R) == width and (np.abs(R.diagonal()) > 1).all() and np.linalg.norm(np.linalg.inv(R)) < 1:
        return np.arange(width)  # no singular value is below 1, which spares finding them
    _, singular, directions = np.linalg.svd(R, full_matrices=False)
    return _most_distinct(directions[singular > 1])


def _most_distinct(directions: Array) -> Indices:
    """As many columns as there are rows, each time the one that those already taken explain least."""
    left = (directions**2).sum(axis=0)
    explained = np.zeros_like(directions)
    taken = np.zeros(len(directions), dtype=np.intp)
    for i in range(len(taken)):
        taken[i] = j = np.argmax(left)
        explained[i] = (directions[:, j] @ directions - explained[:i, j] @ explained[:i]) / np.sqrt(left[j])
        left -= explained[i] ** 2
    return np.sort(taken)


def triangular_in(R: Array, columns: Indices) -> Array:
    """Rows with the same RᵀR, in which these columns make a triangle."""
    order = np.concatenate([columns, np.setdiff1d(np.arange(R.shape[1]), columns)])
    return qr_triangle(R[:, order])[:, np.argsort(order)]


def vanishing_combinations(R: Array, independent: Indices, rounding_error: Array) -> Array:
    """For each dependent column, the combination that is zero: itself, less the independent ones that make it up."""
    others = np.setdiff1d(np.arange(R.shape[1]), independent)
    inverse = np.asarray(np.linalg.inv(R[:, independent] / rounding_error[independent]), dtype=float)
    parts = inverse @ (R[:, others] / rounding_error[others])
    # A part that rounding alone could account for would bring an unrelated column into the group.
    uncertainty = np.outer(lengths(inverse, axis=1), np.hypot(1, lengths(parts)))
    parts[np.abs(parts) < np.minimum(uncertainty, 1e-3 * np.abs(parts).max(axis=0, initial=0))] = 0
    combinations = np.zeros((R.shape[1], len(others)))
    combinations[independent] = -parts * rounding_error[others] / rounding_error[independent, None]
    combinations[others, np.arange(len(others))] = 1
    return combinations


def dependent_columns(columns: Array, rounding_error: Array) -> Mask:
    """Which columns take part in any combination that vanishes."""
    R = qr_triangle(columns)
    independent = independent_columns(R / rounding_error)
    R = triangular_in(R, independent)[: len(independent)]
    return np.asarray(vanishing_combinations(R, independent, rounding_error).any(axis=1))


def groups(combinations: Array, owner: Indices) -> tuple[tuple[int, ...], ...]:
    """The columns of X that share a combination, directly or through others."""
    label = np.full(owner[-1] + 1, -1)
    for number, combination in enumerate(combinations.T):
        members = owner[combination != 0]
        met = label[members]
        label[np.isin(label, met[met >= 0])] = number
        label[members] = number
    return tuple(sorted(tuple(np.flatnonzero(label == g).tolist()) for g in np.unique(label[label >= 0])))
