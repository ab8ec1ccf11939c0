"""Numbers and equations as they are printed."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from linreg.analysis.outcome import Analysis, Array, Posed
from linreg.solvers import Problem

MOST_DIGITS = 17


def number(value: float, digits: int = 4) -> str:
    """31,050, −0.00123 or 4.1e8: at least `digits` significant digits. A dash if it is undefined."""
    if not math.isfinite(value):
        return "–"
    if value and not 1e-4 <= abs(value) < 10 ** max(7, digits):
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{Decimal(mantissa).normalize()}e{int(exponent)}"
    else:
        whole = len(f"{abs(value):.0f}")
        text = f"{Decimal(f'{value + 0.0:.{max(digits, whole)}g}').normalize():,f}"
    return "−" + text[1:] if value < 0 else text


def rounded(value: float, digits: int) -> float:
    """To so many significant digits, as a value that is offered to the user."""
    return float(f"{value:.{digits}g}")


def percent(share: float) -> str:
    return f"{number(100 * share, 2)}%"


def needed_digits(posed: Posed, problem: Problem) -> NDArray[np.int64]:
    """For each coefficient and then the intercept, the digits that keep the line within a pixel of its place."""
    largest = np.maximum(*np.abs(posed.extremes))
    with np.errstate(all="ignore"):
        powers = [size ** np.arange(1.0, top + 1) for size, top in zip(largest, problem.degree, strict=True)]
        terms = np.abs(np.append(problem.exact.coef * np.concatenate(powers), problem.exact.intercept))
        digits = np.ceil(np.log10(terms * len(terms) / (2e-3 * posed.spread))) + 1
    return np.asarray(np.clip(np.nan_to_num(digits), 4, 99), dtype=np.int64)


def digits_of(analysis: Analysis) -> list[int]:
    return [min(int(digits), MOST_DIGITS) for digits in needed_digits(analysis.posed, analysis.problem)]


def short_names(names: Sequence[str], longest: int) -> list[str]:
    """Long names lose their bracketed parts, if that leaves them different, and then their middles."""
    whole = [" ".join(name.split()) for name in names]
    bare = [re.sub(r"(?<!^log) ?\([^()]*\)", "", n) or n if len(n) > longest else n for n in whole]
    # The end of a name is where its power or its level is.
    tail = longest // 3
    return [
        name if len(name) <= longest else f"{name[: longest - tail - 1]}…{name[-tail:]}"
        for name in (bare if len(set(bare)) == len(set(whole)) else whole)
    ]


def names_of(analysis: Analysis, longest: int | None = None) -> list[str]:
    """What each coefficient multiplies. A date says how it is counted, and an indicator is bracketed."""
    design = analysis.design
    kinds = [term.kind for term, top in zip(design.terms, design.degrees, strict=True) for _ in range(top)]
    forms = {"date": "{} (days since 1970)", "indicator": "[{}]"}
    names = design.names if longest is None else short_names(design.names, longest)
    return [forms.get(kind, "{}").format(name) for name, kind in zip(names, kinds, strict=True)]


def written(analysis: Analysis, coef: Array, intercept: float, most: int = 12) -> str:
    """price = 212.4 × area + 31,050, with at most `most` terms spelled out."""
    digits = digits_of(analysis)
    terms = [
        f"{number(value, places)} × {name}"
        for value, places, name in zip(coef[:most], digits, names_of(analysis), strict=False)
    ]
    if len(coef) > most:
        terms.append(f"… ({len(coef) - most:,} more)")
    if analysis.problem.intercept:
        terms.append(number(intercept, digits[-1]))
    signed = [f"− {term[1:]}" if term.startswith("−") else f"+ {term}" for term in terms[1:]]
    return " ".join([analysis.design.target, "=", terms[0], *signed])
