"""The shapes that a column of numbers can take in a model: itself, its logarithm, its root or its reciprocal."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array, Mask
from linreg.data.table import Column, Table
from linreg.notes import Refusal, Remedy, quoted
from linreg.recipe import Model


@dataclass(frozen=True, eq=False)
class Shape:
    setting: str  # the recipe's list of the columns that have this shape
    label: str  # in a menu
    noun: str
    on_screen: str  # a column's name under this shape. A spreadsheet's LOG is to base 10, so the screen says ln
    in_exports: str
    undone: str  # `backward`, as a script writes it
    forward: Callable[[Array], Array]
    backward: Callable[[Array], Array]
    slope: Callable[[Array], Array]  # of `backward`
    undefined_for: str = ""  # the values that have no such shape
    rising: bool = True

    def __reduce__(self) -> tuple[Callable[[str], "Shape"], tuple[str]]:
        """Shapes are compared by identity, so a pickle holds only which one this is."""
        return _shape_of, (self.setting,)

    def apply(self, values: Array) -> Array:
        with np.errstate(all="ignore"):
            return self.forward(values)

    def undo(self, values: Array) -> Array:
        with np.errstate(all="ignore"):
            return self.backward(values)

    def undo_interval(self, value: Array, low: Array, high: Array) -> tuple[Array, Array]:
        """Of an interval around `value`. If an interval of 1/y includes zero, that of y is infinite at one end."""
        if self.rising:
            return self.undo(low), self.undo(high)
        return (
            np.where((value < 0) & (high >= 0), -np.inf, self.undo(high)),
            np.where((value > 0) & (low <= 0), np.inf, self.undo(low)),
        )

    def is_undefined(self, values: Array) -> Mask:
        return ~np.isfinite(self.apply(values))

    def grid(self, span: list[float], values: Array, count: int) -> Array:
        """Places across a span at which to draw a curve, closer together where the shape bends most."""
        places = np.linspace(span[0], span[1], count)
        if self is not PLAIN:
            shaped = self.apply(values)
            places = np.union1d(places, self.undo(np.linspace(shaped.min(), shaped.max(), count // 2)))
        return places[(places >= span[0]) & (places <= span[1]) & ~self.is_undefined(places)]

    def unit(self, shaped: Array) -> float:
        """What to multiply errors in the shaped values by, to compare them with errors in the plain ones.

        It is the geometric mean of the slope of `backward` (Box and Cox).
        """
        if self is PLAIN:
            return 1.0
        with np.errstate(all="ignore"):
            logs = np.log(np.abs(self.slope(shaped)))
        return float(np.exp(logs[np.isfinite(logs)].mean())) if np.isfinite(logs).any() else 1.0


_NOT_POSITIVE = "zero or negative"

PLAIN = Shape("", "itself", "", "{}", "{}", "{}", lambda x: x, lambda v: v, np.ones_like)
LN = Shape("logs", "ln", "logarithm", "ln({})", "log({})", "np.exp({})", np.log, np.exp, np.exp, _NOT_POSITIVE)
LOG10 = Shape(
    "log10", "log₁₀", "logarithm", "log₁₀({})", "log10({})", "10 ** {}",
    np.log10, lambda v: 10.0**v, lambda v: np.log(10) * 10.0**v, _NOT_POSITIVE,
)  # fmt: skip
# No number has a negative root, so a fit that dips below zero predicts zero.
SQRT = Shape(
    "sqrt", "√", "square root", "√({})", "sqrt({})", "{0}[{0} >= 0] ** 2",
    np.sqrt, lambda v: np.maximum(v, 0.0) ** 2, lambda v: 2 * v, "negative",
)  # fmt: skip
RECIPROCAL = Shape(
    "reciprocal", "1/x", "reciprocal", "1/{}", "1/{}", "1 / {}",
    lambda x: 1 / x, lambda v: 1 / v, lambda v: -1 / v**2, "zero", rising=False,
)  # fmt: skip
SHAPES = (LN, LOG10, SQRT, RECIPROCAL)


def _shape_of(setting: str) -> Shape:
    return next(shape for shape in (PLAIN, *SHAPES) if shape.setting == setting)


def shapes_of(table: Table, model: Model, columns: list[Column]) -> dict[Column, Shape]:
    """The shape that the model gives each of these columns."""
    asked = {shape: set(map(table.find, getattr(model, shape.setting))) for shape in SHAPES}
    found = {}
    for column in columns:
        shapes, name = [shape for shape in SHAPES if column in asked[shape]], quoted(column.name)
        if shapes and column.kind != "number":
            plain = Remedy("Use it as it is", with_shape(table, model, column.name, PLAIN))
            raise Refusal(f"{name} is a {column.kind} column, which has no {shapes[0].noun}.", plain)
        if len(shapes) > 1:
            remedies = (Remedy(f"Use {each.label}", with_shape(table, model, column.name, each)) for each in shapes)
            raise Refusal(
                f"{name} can have one shape, and has both {shapes[0].label} and {shapes[1].label}.", *remedies
            )
        found[column] = shapes[0] if shapes else PLAIN
    return found


def with_shape(table: Table, model: Model, column: str, shape: Shape) -> dict[str, tuple[str, ...]]:
    """The changes of settings that give a column this shape and no other."""
    changes = {}
    for each in SHAPES:
        names: tuple[str, ...] = getattr(model, each.setting)
        others = tuple(name for name in names if table.find(name) is not table.find(column))
        if each is shape and others == names:
            changes[each.setting] = (*names, column)
        elif each is not shape and others != names:
            changes[each.setting] = others
    return changes
