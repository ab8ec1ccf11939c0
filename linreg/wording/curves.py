"""A curve's equation as people write it, such as 95.2·e^(−0.0485 t) or 3.1·x^0.75, and one for each group."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array
from linreg.analysis.groups import lacks_line
from linreg.analysis.outcome import Analysis
from linreg.model.curves import Curves
from linreg.model.design import with_power
from linreg.model.shapes import LN, LOG10, PLAIN, RECIPROCAL, SQRT, Shape
from linreg.wording.equation import MOST_DIGITS, added, digits_for, digits_of, exact_equation, names_of
from linreg.wording.numbers import number, short_names

_BASES = {LN: ("e", 1.0), LOG10: ("10", math.log(10))}  # each with its natural logarithm
_AROUND = {PLAIN: ("", ""), LN: ("e^(", ")"), LOG10: ("10^(", ")"), SQRT: ("(", ")²"), RECIPROCAL: ("1 / (", ")")}
_LARGEST_FACTOR = 1e12  # beyond it, as with years, the intercept reads better inside the power
_READABLE_DIGITS = 7  # a polynomial that needs more is written around the middle of its range


@dataclass(frozen=True, eq=False)
class Slot:
    """A number in a formula: a weighted sum of the predictions for some rows, with `shape` undone.

    In this form the player can fill it in for any frame's coefficients.
    """

    X: Array
    weights: Array
    digits: int = 4
    signed: bool = False  # it follows another term, after + or −
    shape: Shape = PLAIN

    def value(self, analysis: Analysis) -> float:
        """In the exact fit. What is left of a zero by rounding is zero."""
        parts = self.weights * analysis.problem.exact.predict(self.X)
        return float(parts.sum()) if abs(parts.sum()) > 1e-13 * np.abs(parts).sum() else 0.0


Formula = list[str | Slot]


def formulas(analysis: Analysis, straight: bool = False, brief: bool = False) -> dict[str | None, Formula]:
    """One for each group, or none if the plain equation reads as well. A brief one may call its columns x and y."""
    if (curves := analysis.curves) is None:
        return {}
    plain = straight or analysis.design.target_shape is PLAIN
    if curves.group is None and plain and not _middle(analysis, curves):
        return {}
    return {level: _formula(analysis, curves, level, straight, brief) for level in curves.levels}


def curve_equations(analysis: Analysis, brief: bool = False) -> list[str]:
    """Those of the exact fit."""

    def text(slot: Slot) -> str:
        printed = number(float(slot.shape.undo(np.array(slot.value(analysis)))), slot.digits)
        return added(printed) if slot.signed else printed

    def line(formula: Formula) -> str:
        return "".join(text(part) if isinstance(part, Slot) else part for part in formula)

    return [
        ("" if level is None else f"{level}: ") + line(formula)
        for level, formula in formulas(analysis, brief=brief).items()
    ]


def main_equation(analysis: Analysis) -> str:
    """The curve's equation if there is just one, and otherwise the model's."""
    curves = curve_equations(analysis)
    return curves[0] if len(curves) == 1 else exact_equation(analysis)


def _middle(analysis: Analysis, curves: Curves) -> float:
    """A round value of x to write the powers around, or 0 where they read well as they are."""
    if analysis.design.degrees[curves.place] == 1 or max(digits_of(analysis)) <= _READABLE_DIGITS:
        return 0.0
    low, high = (float(ends[curves.place]) for ends in analysis.training.extremes)
    return round((low + high) / 2, 1 - math.floor(math.log10(high - low)))


def _coefficients(analysis: Analysis, curves: Curves, level: str | None, middle: float) -> list[Slot]:
    """Of 1, x − middle, (x − middle)², …, found from the curve's heights at a few places."""
    degree = analysis.design.degrees[curves.place]
    low, high = (float(ends[curves.place]) for ends in analysis.training.extremes)
    places = np.interp(np.polynomial.chebyshev.chebpts2(degree + 1), [-1, 1], [low, high if high > low else low + 1])
    reach, X = np.abs(places - middle).max(), curves.rows_at(places, level)
    # At `reach` from the middle, each term's size is its coefficient here.
    scaled = np.linalg.inv(np.vander((places - middle) / reach, increasing=True))
    digits = digits_for(scaled @ analysis.problem.exact.predict(X), analysis.training.spread)
    return [Slot(X, row / reach**power, min(int(digits[power]), MOST_DIGITS)) for power, row in enumerate(scaled)]


def _formula(analysis: Analysis, curves: Curves, level: str | None, straight: bool, brief: bool) -> Formula:
    if lacks_line(curves, level, analysis.problem):
        return ["too few rows in the fit to give a line"]
    design, middle, longest = analysis.design, _middle(analysis, curves), 40 if brief else 200
    constant, *slots = _coefficients(analysis, curves, level, middle)
    shape = PLAIN if straight else design.target_shape
    target, column = short_names([design.response.column, curves.term.columns[0]], longest)
    x = names_of(analysis, longest)[sum(design.degrees[: curves.place])]
    if brief and curves.group:
        target, column = "y", "days" if curves.term.kind == "date" else "x"
        x = curves.x_shape.on_screen.format(column)
    if middle:
        x = f"({x} {'−' if middle > 0 else '+'} {number(abs(middle), 15)})"
    left = f"{design.target_shape.on_screen.format(target) if straight else target} = "
    has_constant = analysis.problem.intercept or curves.group is not None or bool(middle)

    more = 0
    if brief and len(slots) > 4 and max(slot.digits for slot in slots) > _READABLE_DIGITS:
        # Such an equation is for copying, not for reading, and Results has all of it.
        more = len(slots) - 3
        constant, *slots = (replace(slot, digits=4) for slot in (constant, *slots[:3]))

    def terms(times: str) -> Formula:
        parts: Formula = []
        for power, slot in enumerate(slots, 1):
            parts += [replace(slot, signed=power > 1), times + with_power(x, power)]
        return [*parts, f" + … ({more} more)" if more else ""]

    # a·e^(bx) or a·x^b, if a is of a readable size in every group.
    constants = (_coefficients(analysis, curves, each, middle)[0].value(analysis) for each in curves.levels)
    if shape in _BASES and max(map(abs, constants)) * _BASES[shape][1] < math.log(_LARGEST_FACTOR):
        factor: Formula = [replace(constant, shape=shape), "·"] if has_constant else []
        if curves.x_shape in _BASES and len(slots) == 1:
            power = replace(slots[0], weights=slots[0].weights * _BASES[shape][1] / _BASES[curves.x_shape][1])
            return [left, *factor, f"{column}^" if column.isidentifier() else f"({column})^", power]
        return [left, *factor, f"{_BASES[shape][0]}^(", *terms(" " if x.isidentifier() else " × "), ")"]
    opening, closing = _AROUND[shape]
    return [left + opening, *terms(" × "), *([replace(constant, signed=True)] if has_constant else []), closing]
