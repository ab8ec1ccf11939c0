"""What the coefficients say, in the columns' own names. Each sentence compares rows, and claims no cause."""

import math

import numpy as np

from linreg.analysis.groups import lacks_line
from linreg.analysis.outcome import Analysis
from linreg.data.table import datetimes
from linreg.model.curves import Curves
from linreg.model.shapes import LN, LOG10, PLAIN, RECIPROCAL
from linreg.model.terms import Term, Variable
from linreg.notes import listed, quoted, rounded
from linreg.wording.numbers import number

YEAR = 365.25


def meaning(analysis: Analysis) -> tuple[str, ...]:
    """A sentence for each term, the largest effect first. A constant or dependent term has none."""
    stats = analysis.statistics
    fit, terms = stats.fit, analysis.design.terms
    tied = {*fit.constant, *(place for group in fit.dependent for place in group if not stats.problem.penalty)}
    sizes = np.maximum.reduceat(np.abs(np.nan_to_num(stats.standardized)), fit.basis.first)
    order = [place for place in np.argsort(-sizes, kind="stable").tolist() if place not in tied]
    zeros = [place for place in order if stats.problem.penalty.lasso and not sizes[place]]
    products = [term for place, term in enumerate(terms) if term.kind == "product" and place not in zeros]
    sentences = [_sentence(analysis, place, products) for place in order[: len(order) - len(zeros)]]
    if zeros:
        sentences.append(f"The lasso leaves out {listed(quoted(terms[place].name) for place in zeros)}.")
    return tuple(filter(None, sentences))


def caveat(analysis: Analysis) -> str:
    alike = " among rows that are alike in the other features" if len(analysis.design.inputs) > 1 else ""
    return f"That is a pattern{alike}; it does not show a cause."


def with_caveat(analysis: Analysis, most: int) -> list[str]:
    """The first few sentences, and then the caveat."""
    sentences = meaning(analysis)[:most]
    return [*sentences, caveat(analysis)] if sentences else []


def _value_of(variable: Variable, value: float) -> str:
    """A value of a model's column, as the table has it."""
    if variable.kind == "date":
        return str(datetimes(np.array([value]))[0].astype("datetime64[D]"))
    return number(float(variable.shape.undo(np.array(value))))


def _sentence(analysis: Analysis, place: int, products: list[Term]) -> str | None:
    fit, term = analysis.problem.exact, analysis.design.terms[place]
    coef, variable = float(fit.coef[fit.basis.first[place]]), term.variables[0]
    if term.kind == "product":
        return _product(analysis, term, coef)
    pairs = [pair for product in products for pair in (product.variables, product.variables[::-1])]
    partners = [other for one, other in pairs if one == variable]
    if variable in partners:  # it is multiplied by itself
        return None
    # A product adds to this term's slope, except where its other variable is zero.
    zeros = listed(dict.fromkeys(map(_zero, partners)))
    given = f", given that {zeros}" if partners else ""
    if analysis.design.degrees[place] > 1:
        return f"{_curve(analysis, place)}{given}."
    if partners and variable.baseline is not None and (curves := analysis.curves) and curves.group:
        return None if lacks_line(curves, variable.baseline, analysis.problem) else _gap(analysis, curves, variable)
    if variable.level is not None and variable.baseline is None:
        where = f"{quoted(variable.column)} is {quoted(variable.level)}"
        return f"Where {where}, the intercept of {quoted(analysis.design.target)} is {number(coef)}."
    where, step = _step(analysis, variable)
    return f"Where {where}, {_change(analysis, coef * step)}{given}."


def _gap(analysis: Analysis, curves: Curves, level: Variable) -> str:
    """The gap between two groups' lines, in the middle of the data. At x = 0 it might even have the other sign."""
    x, middle = curves.term.variables[0], float(np.median(curves.x))
    step = 10.0 ** math.floor(math.log10(np.ptp(curves.x) / 4 or 1.0))
    middle = round(middle / step) * step or middle
    shaped = curves.x_shape.apply(np.array([middle]))
    rows = np.vstack([curves.rows_at(shaped, each) for each in (level.baseline, level.level)])
    change = _change(analysis, float(np.diff(analysis.problem.exact.predict(rows))[0]))
    value = _value_of(x, middle) if x.kind == "date" else number(middle, 12)
    return f"Where {_step(analysis, level)[0]}, {change}, given that {quoted(x.column)} is {value}."


def _step(analysis: Analysis, variable: Variable) -> tuple[str, float]:
    """A natural difference between two rows: in words, and in the model's column."""
    column, name = analysis.table.column(variable.column), quoted(variable.column)
    if variable.level is not None:
        return f"{name} is {quoted(variable.level)} rather than {quoted(variable.baseline or 'another')}", 1.0
    if variable.shape in (LN, LOG10):
        return f"{name} is 1% higher", float(variable.shape.apply(np.array(1.01)))
    if variable.kind == "shaped":
        # The effect differs along the column, so it is given at the median.
        values = column.values[np.searchsorted(analysis.table.rows, analysis.design.rows)]
        middle = rounded(float(np.median(values[values != 0])), 2) or 1.0
        higher = rounded(1.1 * middle, 3)
        start, end = variable.shape.apply(np.array([middle, higher])).tolist()
        return f"{name} is {number(higher)} rather than {number(middle)}", end - start
    values = column.values[analysis.selected]
    span = float(np.fmax.reduce(values)) - float(np.fmin.reduce(values))
    if variable.kind == "date":
        return (f"{name} is a year later", YEAR) if span >= 2 * YEAR else (f"{name} is a day later", 1.0)
    if column.unit == "%":
        return f"{name} is a percentage point higher", 0.01
    # A step of 1 would reach far beyond a column that spans less.
    step = 10.0 ** math.floor(math.log10(span)) if 0 < span < 1 else 1.0
    return f"{name} is {number(step)} higher", step


def _change(analysis: Analysis, difference: float) -> str:
    """'“price” is 212.4 higher on average', for a difference in the model's target."""
    target = analysis.target
    name, size, way = quoted(target.name), abs(difference), "lower" if difference < 0 else "higher"
    if (shape := analysis.design.target_shape) is not PLAIN:
        if shape not in (LN, LOG10) or size > 100:
            return f"{quoted(analysis.design.target)} is {number(size)} {way} on average"
        difference *= math.log(10) if shape is LOG10 else 1.0
        if difference > math.log(3):
            return f"{name} is typically {number(math.exp(difference), 3)} times as high"
        return f"{name} is typically {number(100 * abs(math.expm1(difference)), 3)}% {way}"
    if target.is_yes_no:
        share = f"the share with {name} = {quoted(target.levels[1])}"
        return f"{share} is {number(100 * size, 3)} percentage points {way}"
    if target.kind == "date":
        return f"{name} is {number(size)} days {'earlier' if difference < 0 else 'later'} on average"
    if target.unit == "%":
        return f"{name} is {number(100 * size)} percentage points {way} on average"
    return f"{name} is {number(size)} {way} on average"


def _zero(variable: Variable) -> str:
    if variable.shape is RECIPROCAL:
        return f"{quoted(variable.column)} is very large"
    level = _value_of(variable, 0.0) if variable.baseline is None else quoted(variable.baseline)
    return f"{quoted(variable.column)} is {level}"


def _curve(analysis: Analysis, place: int) -> str:
    """A curve has no one slope, so say what it does over each half of its column's range."""
    variable, (low, high) = analysis.design.terms[place].variables[0], analysis.training.extremes
    X = np.tile(low, (3, 1))
    X[:, place] = np.linspace(low[place], high[place], 3)[:: 1 if variable.shape.rising else -1]
    first, second = (_change(analysis, rise) for rise in np.diff(analysis.problem.exact.predict(X)).tolist())
    start, middle, end = (_value_of(variable, value) for value in X[:, place].tolist())
    return (
        f"The fit curves along {quoted(variable.column)}: at {middle} rather than {start}, {first}, "
        f"and at {end} rather than {middle}, {second}"
    )


def _product(analysis: Analysis, term: Term, coef: float) -> str:
    """How the slope of one variable, which is the numeric one if either is, depends on the other."""
    one, other = sorted(term.variables, key=lambda variable: variable.level is not None)
    if one == other:
        return f"{quoted(one.name)} enters squared, so it has no one slope."
    where, step = _step(analysis, other)
    target, name = quoted(analysis.design.target), quoted(one.name)
    what = f"the slope of {target} on {name}" if one.level is None else f"the gap in {target} for {name}"
    daily = " a day" if one.kind == "date" else ""
    return f"Where {where}, {what} is {number(abs(coef * step))}{daily} {'lower' if coef < 0 else 'higher'}."
