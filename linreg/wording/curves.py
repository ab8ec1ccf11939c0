"""A curve's equation as people write it, such as 95.2·e^(−0.0485 t) or 3.1·x^0.75, and one for each group."""

import math
from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array
from linreg.analysis.outcome import Analysis
from linreg.model.curves import Curves
from linreg.model.design import with_power
from linreg.model.shapes import LN, LOG10, PLAIN, RECIPROCAL, SQRT, Shape
from linreg.wording.equation import digits_of, names_of
from linreg.wording.numbers import number, short_names

_BASES = {LN: ("e", 1.0), LOG10: ("10", math.log(10))}  # each with its natural logarithm
_AROUND = {PLAIN: ("", ""), LN: ("e^(", ")"), LOG10: ("10^(", ")"), SQRT: ("(", ")²"), RECIPROCAL: ("1 / (", ")")}
_LARGEST_FACTOR = 1e12  # beyond it, as with years, the intercept reads better inside the power


@dataclass(frozen=True, eq=False)
class Slot:
    """A number in a formula: `row` times the coefficients and the intercept, with `shape` undone."""

    row: Array
    digits: int
    signed: bool = False  # it follows another term, after + or −
    shape: Shape = PLAIN


Formula = list[str | Slot]


def formulas(analysis: Analysis, straight: bool = False, brief: bool = False) -> dict[str | None, Formula]:
    """By level, and none where the model's own equation says the same. A brief one may call its columns x and y."""
    curves = analysis.curves
    if curves is None or (curves.group is None and (straight or analysis.design.target_shape is PLAIN)):
        return {}
    return {level: _formula(analysis, curves, level, straight, brief) for level in curves.levels}


def filled(formula: Formula, coef: Array, intercept: float) -> str:
    def text(slot: Slot) -> str:
        printed = number(float(slot.shape.undo(slot.row @ np.append(coef, intercept))), slot.digits)
        if not slot.signed:
            return printed
        return f" − {printed[1:]}" if printed.startswith("−") else f" + {printed}"

    return "".join(part if isinstance(part, str) else text(part) for part in formula)


def curve_equations(analysis: Analysis) -> list[str]:
    """Those of the exact fit."""
    exact = analysis.problem.exact
    return [
        ("" if level is None else f"{level}: ") + filled(formula, exact.coef, exact.intercept)
        for level, formula in formulas(analysis).items()
    ]


def _formula(analysis: Analysis, curves: Curves, level: str | None, straight: bool, brief: bool) -> Formula:
    design, (*rows, constant) = analysis.design, curves.coefficients(level)
    shape, digits = PLAIN if straight else design.target_shape, max(digits_of(analysis))
    longest = 40 if brief else 200
    target, column = short_names([design.response.column, curves.term.columns[0]], longest)
    names = names_of(analysis, longest)[sum(design.degrees[: curves.place]) :]
    if brief and curves.group:
        target, column = "y", "days" if curves.term.kind == "date" else "x"
        names = [with_power(curves.x_shape.on_screen.format(column), power + 1) for power in range(len(rows))]
    target = design.target_shape.on_screen.format(target) if straight else target
    has_constant = analysis.problem.intercept or constant[:-1].any()

    def terms(times: str = " × ") -> Formula:
        pairs = enumerate(zip(rows, names, strict=False))
        return [part for place, (row, name) in pairs for part in (Slot(row, digits, signed=place > 0), times + name)]

    exact = np.append(analysis.problem.exact.coef, analysis.problem.exact.intercept)
    if shape in _BASES and abs(constant @ exact) * _BASES[shape][1] < math.log(_LARGEST_FACTOR):
        factor: Formula = [Slot(constant, digits, shape=shape), "·"] if has_constant else []
        if curves.x_shape in _BASES and len(rows) == 1:
            power = Slot(rows[0] * _BASES[shape][1] / _BASES[curves.x_shape][1], digits)
            return [f"{target} = ", *factor, f"{column}^" if column.isidentifier() else f"({column})^", power]
        return [
            f"{target} = ",
            *factor,
            f"{_BASES[shape][0]}^(",
            *terms(" " if names[0].isidentifier() else " × "),
            ")",
        ]
    opening, closing = _AROUND[shape]
    return [
        f"{target} = {opening}",
        *terms(),
        *([Slot(constant, digits, signed=True)] if has_constant else []),
        closing,
    ]
