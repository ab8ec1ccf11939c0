"""A fit's equation, with as many digits as it needs."""

import numpy as np
from numpy.typing import NDArray

from linreg.aliases import Array
from linreg.analysis.outcome import Analysis, TrainingSet
from linreg.wording.numbers import number, short_names

MOST_DIGITS = 17
_LINE = 130  # characters


def needed_digits(analysis: Analysis) -> NDArray[np.int64]:
    """For each coefficient and then the intercept, the digits that keep the line within a pixel of its place."""
    return _digits(analysis.training, analysis.problem.exact.coef, analysis.problem.exact.intercept)


def _digits(training: TrainingSet, coef: Array, intercept: float) -> NDArray[np.int64]:
    largest = np.maximum(*np.abs(training.extremes))
    with np.errstate(all="ignore"):
        powers = [size ** np.arange(1.0, top + 1) for size, top in zip(largest, training.problem.degree, strict=True)]
        terms = np.append(coef * np.concatenate(powers), intercept)
    return digits_for(terms, training.spread)


def digits_for(terms: Array, spread: float) -> NDArray[np.int64]:
    """The digits that each term of a sum needs, given the greatest size that it reaches."""
    with np.errstate(all="ignore"):
        digits = np.ceil(np.log10(5 * np.abs(terms) * len(terms) / (0.01 * spread)))  # a pixel is about 1% of it
    return np.asarray(np.clip(np.nan_to_num(digits), 4, 99), dtype=np.int64)


def digits_of(analysis: Analysis) -> list[int]:
    return [min(int(digits), MOST_DIGITS) for digits in needed_digits(analysis)]


def names_of(analysis: Analysis, longest: int | None = None, export: bool = False) -> list[str]:
    """What each coefficient multiplies. A date says how it is counted, and an indicator is bracketed."""
    design = analysis.design
    forms = {"date": "{} (days since 1970)", "indicator": "[{}]"}
    whole = design.export_names if export else design.names
    names = whole if longest is None else short_names(whole, longest)
    return [forms.get(term.kind, "{}").format(name) for name, (term, _) in zip(names, design.powers, strict=True)]


def written(analysis: Analysis, coef: Array, intercept: float, most: int = 12, export: bool = False) -> str:
    """price = 212.4 × area + 31,050, with at most `most` terms spelled out."""
    digits = digits_of(analysis)
    terms = [
        f"{number(value, places)} × {name}"
        for value, places, name in zip(coef[:most], digits, names_of(analysis, export=export), strict=False)
    ]
    if len(coef) > most:
        terms.append(f"… ({len(coef) - most:,} more)")
    if analysis.problem.intercept:
        terms.append(number(intercept, digits[-1]))
    return _equation(analysis.design.response.export_name if export else analysis.design.target, terms)


def in_short(analysis: Analysis, coef: Array, intercept: float) -> str:
    """Any fit's equation without its zero terms, spelled out for about a line."""
    digits = np.minimum(_digits(analysis.training, coef, intercept), MOST_DIGITS).tolist()
    names, used, terms = names_of(analysis, 24), np.flatnonzero(coef), list[str]()
    if sum(digits[j] + len(names[j]) + 8 for j in used) > _LINE:
        digits = [4] * len(digits)  # with terms left out, no number of digits would give the fit back
    for j in used:
        term = f"{number(coef[j], digits[j])} × {names[j]}"
        if terms and len(" + ".join([*terms, term])) > _LINE:
            terms.append(f"… ({len(used) - len(terms):,} more)")
            break
        terms.append(term)
    if analysis.problem.intercept or not terms:
        terms.append(number(intercept, digits[-1]))
    return _equation(short_names([analysis.design.target], 24)[0], terms)


def _equation(target: str, terms: list[str]) -> str:
    return f"{target} = {terms[0]}{''.join(map(added, terms[1:]))}"


def added(term: str) -> str:
    """' + 3' or ' − 3', to follow another term."""
    return f" − {term[1:]}" if term.startswith("−") else f" + {term}"


def exact_equation(analysis: Analysis, export: bool = False) -> str:
    return written(analysis, analysis.problem.exact.coef, analysis.problem.exact.intercept, export=export)
