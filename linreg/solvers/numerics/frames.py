"""What a data frame knows beyond its numbers: its columns' labels, its rows' labels and its columns' types.

pandas and Polars are recognised by their attributes, so that neither is imported.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np

from linreg.aliases import Array
from linreg.notes import Refusal, listed, quoted

Labels = tuple[Hashable, ...]

# By the type's name in NumPy, pandas, Polars or Arrow. Whole numbers and float64 lose nothing on the way in.
_EPSILON = {"float32": 2.0**-23, "float[pyarrow]": 2.0**-23, "float16": 2.0**-10, "halffloat[pyarrow]": 2.0**-10}


def _is_frame(values: object) -> bool:
    return hasattr(type(values), "columns") and hasattr(type(values), "dtypes")


def _row_labels(values: object) -> Any:
    """A pandas index, or None. A list's `index` is a method."""
    index = getattr(values, "index", None)
    return index if hasattr(index, "equals") else None


def column_labels(X: Any) -> Labels:
    """A frame's labels, or a series' name. An array has none."""
    if _is_frame(X):
        return tuple(X.columns)
    name = getattr(X, "name", None)
    return (name,) if isinstance(name, str) and name else ()


def in_fitted_order(X: Any, fitted: Labels) -> Any:
    """The columns of X that bear the fitted labels. Where either side has no names, they go by position."""
    if _is_frame(X):
        given = tuple(X.columns)
    elif (index := _row_labels(X)) is not None and (len(fitted) > 1 or (len(index) == 1 and tuple(index) == fitted)):
        given = tuple(index)  # one row of a frame
    elif len(fitted) == 1 and column_labels(X):
        given = column_labels(X)  # a series with a name
    else:
        return X
    if not fitted or given == fitted:
        return X
    if missing := [label for label in fitted if label not in given]:
        if not (_has_names(fitted) and _has_names(given)):
            return X
        raise Refusal(f"X lacks {_named(missing)}, which the model was fitted on. It has {_named(list(given))}.")
    if repeated := [label for label in dict.fromkeys(fitted) if given.count(label) > 1 or fitted.count(label) > 1]:
        raise Refusal(f"Columns are matched by name, and more than one is called {_named(repeated)}. Rename them.")
    return X[list(fitted)]


def _has_names(labels: Labels) -> bool:
    """A frame made from an array is labelled 0, 1, 2 and so on."""
    return labels != tuple(range(len(labels)))


def _named(labels: list[Hashable]) -> str:
    return listed(quoted(str(label)) for label in labels)


def require_same_order(X: object, other: object, name: str) -> None:
    """Rows are paired by position, which is surely a slip where the labels would pair them otherwise."""
    left, right = _row_labels(X), _row_labels(other)
    if left is None or right is None or left.nlevels != right.nlevels or left.equals(right):
        return
    if left.isin(right).all() and right.isin(left).all():
        raise Refusal(
            f"X and {name} have the same row labels in different orders. Pass {name}.loc[X.index] to pair the rows "
            f"by label, or {name}.to_numpy() to pair them by position."
        )


def epsilons(X: Any, columns: int) -> Array:
    """The relative rounding of each column's own type, where that is coarser than float64's. Otherwise 0."""
    if _is_frame(X):
        return np.array([_EPSILON.get(str(kind).lower(), 0.0) for kind in X.dtypes])
    return np.full(columns, _EPSILON.get(str(getattr(X, "dtype", "")).lower(), 0.0))
