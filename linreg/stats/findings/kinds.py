"""The kinds of finding. Rows and columns are indices into X."""

from dataclasses import dataclass

CHANCE = 0.003  # of each kind of false alarm, over all the rows or columns that are tried
FEWEST_SPARE_ROWS = 5


@dataclass(frozen=True)
class Outliers:
    """Rows that lie far from what the others predict, the farthest first.

    `residual` is that one's, in the fit to the other rows, and `drives` says that it also moves the fit far.
    `column` is one in which it lies far outside the others' range, if there is one.
    """

    rows: tuple[int, ...]
    residual: float
    drives: bool
    column: int | None = None


@dataclass(frozen=True)
class Influential:
    """Rows that drive the fit without lying far off it, the strongest first.

    `alone`: the first decides a coefficient by itself, so that no other row can contradict it.
    `disputed`: the other rows predict something else for the first.
    """

    rows: tuple[int, ...]
    leverage: float
    alone: bool
    disputed: bool = False


@dataclass(frozen=True)
class MissingIntercept:
    """The model has no intercept, and one would remove `share` of the squared residuals."""

    share: float


@dataclass(frozen=True)
class Curve:
    """The residuals bend along a column. Raising it to `degree` would remove `share` of their squares."""

    column: int
    degree: int
    share: float


@dataclass(frozen=True)
class Product:
    """One column's slope depends on the other. Their product would remove `share` of the squared residuals."""

    columns: tuple[int, int]
    share: float


@dataclass(frozen=True)
class Spread:
    """Residuals are `ratio` times as large above a column's mean as below it (under 1: they shrink).

    `column` is None where they follow the fitted value more closely than any column.
    """

    column: int | None
    ratio: float


@dataclass(frozen=True)
class Streaks:
    """Each residual resembles the one in the row before, with this correlation.

    `short`: the resemblance fades soon enough for Newey-West errors to allow for most of it.
    """

    correlation: float
    short: bool = False


@dataclass(frozen=True)
class Correlated:
    """Columns that the others nearly make up, the worst first. `vif` is that one's."""

    columns: tuple[int, ...]
    vif: float


MissingTerm = MissingIntercept | Curve | Product
Finding = Outliers | Influential | MissingTerm | Spread | Streaks | Correlated
