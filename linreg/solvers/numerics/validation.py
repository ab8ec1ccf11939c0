"""The checks on a caller's arrays and options, made once, before any work."""

from collections.abc import Iterable
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Indices
from linreg.notes import Refusal, counted
from linreg.solvers.numerics.frames import Labels, in_fitted_order, require_same_order


def as_numbers(values: ArrayLike, name: str, copy: bool = False) -> Array:
    """`values` in float64. Without `copy` they are copied only if they are of another type."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype}")
        if array is not values and np.ma.isMaskedArray(values):  # a plain array spares loading np.ma
            return np.where(np.ma.getmaskarray(values), np.nan, array.astype(np.float64))
        return array.astype(np.float64, copy=copy)
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"{name} must be real numbers in rows of equal length: {error}.") from None


def as_data(X: ArrayLike, y: ArrayLike, copy: bool = False) -> tuple[Array, Array]:
    """X of shape (n, p) and y of shape (n,)."""
    require_same_order(X, y, "y")
    X, y = as_numbers(X, "X", copy), as_numbers(y, "y", copy)
    if X.ndim == 1:
        X = X[:, None]
    if y.ndim == 2 and y.shape[1] == 1:
        y = y[:, 0]
    if X.ndim != 2:
        raise Refusal(f"X must have shape (n,) or (n, p), not {X.shape}.")
    if y.ndim != 1:
        raise Refusal(f"y must have shape (n,), not {y.shape}.")
    if len(X) != len(y):
        raise Refusal(f"X has {counted(len(X), 'row')} and y has {len(y):,}. They must be equally long.")
    if X.size == 0:
        raise Refusal(f"X has no {'columns' if len(X) else 'rows'}, so there is nothing to fit.")
    return X, y


def as_new_rows(X: ArrayLike, columns: int, labels: Labels) -> Array:
    """Rows to predict. A flat list is many values of a lone feature, or else one row."""
    X = as_numbers(in_fitted_order(X, labels), "X")
    if X.ndim < 2:
        X = X.reshape((-1, 1) if columns == 1 else (1, -1))
    if X.ndim != 2 or X.shape[1] != columns:
        raise Refusal(f"The model was fitted on {counted(columns, 'column')}, but X has shape {X.shape}.")
    require_finite(X, "X")
    return X


def require_finite(values: Array, name: str, used: Indices | None = None) -> None:
    """In every row, or only in those that are `used`."""
    finite = np.isfinite(values)
    if used is not None:
        finite[np.setdiff1d(np.arange(len(values)), used)] = True
    if not finite.all():
        place = np.unravel_index(np.argmin(finite), finite.shape)
        where = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), place, strict=False))
        what = "NaN" if np.isnan(values[place]) else "infinity"
        raise Refusal(f"{name} has {what} at {where}, counting from 0. Remove or replace it.")


def whole_number(value: object, name: str, least: int) -> int:
    if isinstance(value, Integral | float) and value % 1 == 0 and int(value) >= least:
        return int(value)
    raise Refusal(f"{name} must be a whole number, {least} or more, not {value!r}.")


def real_number(value: object, name: str, *, least: float = -np.inf, most: float = np.inf) -> float:
    if not isinstance(value, Real) or not np.isfinite(number := float(value)):
        raise Refusal(f"{name} must be a finite number, not {value!r}.")
    if not least <= number <= most:
        wanted = f"{least:g} or more" if most == np.inf else f"from {least:g} to {most:g}"
        raise Refusal(f"{name} must be {wanted}, not {number:g}.")
    return number


def positive_number(value: object, name: str) -> float:
    if (number := real_number(value, name)) <= 0:
        raise Refusal(f"{name} must be above 0, not {number:g}.")
    return number


def positive_numbers(values: ArrayLike, name: str) -> Array:
    """Ascending, and each once."""
    numbers = np.unique(as_numbers(values, name))
    if not (len(numbers) and np.isfinite(numbers).all() and numbers[0] > 0):
        raise Refusal(f"{name} must be finite numbers above 0.")
    return numbers


def one_of(options: Iterable[str]) -> str:
    """'"a", "b" or "c"'."""
    *others, last = (f'"{option}"' for option in options)
    return f"{', '.join(others)} or {last}"
