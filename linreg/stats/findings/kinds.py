"""The kinds of finding. Rows and columns are indices into X."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from linreg.notes import listed, quoted

CHANCE = 0.003  # of each kind of false alarm, over all the rows or columns that are tried
FEWEST_SPARE_ROWS = 5


@dataclass(frozen=True)
class _Printed:
    """A finding prints as a sentence, which names its columns by their labels if X was a frame."""

    labels: Sequence[Hashable] = field(default=(), kw_only=True, repr=False, compare=False)

    def _named(self, *columns: int) -> str:
        return listed(quoted(str(self.labels[column])) if self.labels else f"X[{column}]" for column in columns)


@dataclass(frozen=True)
class Outliers(_Printed):
    """Rows that lie far from what the others predict, the farthest first.

    `residual` is that one's, in the fit to the other rows, and `drives` says that it also moves the fit far.
    `column` is one in which it lies far outside the others' range, if there is one.
    """

    rows: tuple[int, ...]
    residual: float
    drives: bool
    column: int | None = None

    def __str__(self) -> str:
        return f"Far off the fit, by up to {abs(self.residual):.3g}: {_numbered(self.rows)}."


@dataclass(frozen=True)
class Influential(_Printed):
    """Rows that drive the fit without lying far off it, the strongest first.

    `alone`: the first decides a coefficient by itself, so that no other row can contradict it.
    `disputed`: the other rows predict something else for the first.
    """

    rows: tuple[int, ...]
    leverage: float
    alone: bool
    disputed: bool = False

    def __str__(self) -> str:
        return f"Driving the fit, with a leverage of {self.leverage:.2g}: {_numbered(self.rows)}."


@dataclass(frozen=True)
class MissingIntercept(_Printed):
    """The model has no intercept, and one would remove `share` of the squared residuals."""

    share: float

    def __str__(self) -> str:
        return f"The data does not pass through the origin. An intercept {_removing(self.share)}."


@dataclass(frozen=True)
class Curve(_Printed):
    """The residuals bend along a column. Raising it to `degree` would remove `share` of their squares."""

    column: int
    degree: int
    share: float

    def __str__(self) -> str:
        return f"The data bends along {self._named(self.column)}. Degree {self.degree} {_removing(self.share)}."


@dataclass(frozen=True)
class Product(_Printed):
    """One column's slope depends on the other. Their product would remove `share` of the squared residuals."""

    columns: tuple[int, int]
    share: float

    def __str__(self) -> str:
        first, second = map(self._named, self.columns)
        return f"The slope of {first} depends on {second}. Their product {_removing(self.share)}."


@dataclass(frozen=True)
class Spread(_Printed):
    """Residuals are `ratio` times as large above a column's mean as below it (under 1: they shrink).

    `column` is None where they follow the fitted value more closely than any column.
    """

    column: int | None
    ratio: float

    def __str__(self) -> str:
        along = "the fitted value" if self.column is None else self._named(self.column)
        return f"The spread is uneven: residuals are {self.ratio:.2g} times as large where {along} is high."


@dataclass(frozen=True)
class Streaks(_Printed):
    """Each residual resembles the one in the row before, with this correlation.

    `short`: the resemblance fades soon enough for Newey-West errors to allow for most of it.
    """

    correlation: float
    short: bool = False

    def __str__(self) -> str:
        return f"The residuals run in streaks: each resembles the one before (correlation {self.correlation:.2g})."


@dataclass(frozen=True)
class Correlated(_Printed):
    """Columns that the others can nearly predict, the worst first. `vif` is that one's."""

    columns: tuple[int, ...]
    vif: float

    def __str__(self) -> str:
        return f"Nearly made up by other columns, with a VIF of up to {self.vif:,.0f}: {self._named(*self.columns)}."


def _numbered(rows: tuple[int, ...]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {listed(rows, len(rows))}, counting from 0"


def _removing(share: float) -> str:
    return f"would remove {share:.0%} of the squared error"


MissingTerm = MissingIntercept | Curve | Product
Finding = Outliers | Influential | MissingTerm | Spread | Streaks | Correlated
