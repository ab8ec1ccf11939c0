"""The parts that the exported scripts share: reading the data, and the columns that they work on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Analysis, Outcome
from linreg.analysis.x_from_y import readable_curves, unknowns
from linreg.model.shapes import PLAIN
from linreg.solvers import Problem
from linreg.solvers.numerics.exact import ridge_rows
from linreg.solvers.numerics.penalty_coordinates import penalty_coordinates
from linreg.stats.axes import plain_axes

LINE = 100
ILL_CONDITIONED = 1e4
_WEIGHTED_DATA = [
    "X, weights, y, n = data[:, :-2], data[:, -2], data[:, -1], len(data)",
    "weights = weights / weights.mean()  # so that their unit changes neither λ nor a rate",
]


@dataclass(frozen=True)
class Columns:
    """Code that defines the matrix A and, under a penalty, P and `price`.

    Then J(θ) = (‖Aθ − y‖² + ‖Pθ‖²) / 2n + price · |θ|.
    """

    setup: list[str]
    finish: list[str]  # from `theta` to `coef` and `intercept`
    start: str  # θ, from `start` and `start_intercept`
    imports: list[str] = field(default_factory=list)


def listing(name: str, values: Iterable[object], array: bool = False) -> str:
    """An assignment of a list. Each item is written by `repr`, so no name can become code."""
    items, (opening, closing) = [repr(value) for value in values], ("np.array([", "])") if array else "[]"
    if len(line := f"{name} = {opening}{', '.join(items)}{closing}") <= LINE:
        return line
    rows = [""]
    for item in items:
        if rows[-1] and len(rows[-1]) + len(item) > LINE - 6:
            rows.append("")
        rows[-1] += f" {item},"
    return "\n   ".join([f"{name} = {opening}", *rows]) + f"\n{closing}"


def reading(analysis: Analysis) -> list[str]:
    prepared = any(term.kind != "number" for term in analysis.design.terms) or analysis.design.response.kind == "shaped"
    return [
        'here = Path(__file__).parent if "__file__" in globals() else Path()  # a notebook has no __file__',
        *(
            ["# Shapes, products, indicators and dates (in days since 1970) are already worked out."]
            if prepared
            else []
        ),
        *(["# The rows in held_out.csv take no part in the fit."] if analysis.training.fitted is not None else []),
        'data = np.loadtxt(here / "data.csv", delimiter=",", skiprows=1, encoding="utf-8")',
        *(_WEIGHTED_DATA if analysis.design.weighting else ["X, y, n = data[:, :-1], data[:, -1], len(data)"]),
        listing("names", analysis.design.export_names),
        *_choices(analysis),
    ]


def _choices(analysis: Analysis) -> list[str]:
    """They quote the user's own text, which is safe in a string as it would not be in a comment."""
    design, lines = analysis.design, []
    if design.baselines:
        lines += ["# The levels that have no indicator.", listing("baselines", design.baselines.items())]
    if design.conditions:
        rules = (condition.rule for condition in design.conditions)
        lines += ["# The data holds only the rows that passed this filter.", listing("filtered_to", rules)]
    return lines


def x_from_y(analysis: Analysis) -> list[str]:
    """The last lines of a script, if some rows have y and no x."""
    if (curves := readable_curves(analysis)) is None or not unknowns(analysis).any():
        return []
    degrees, place = analysis.design.degrees, curves.place
    lines = [
        "# x from y, for the rows that lack x. Their y has the shape that it has in data.csv.",
        'unknowns = np.genfromtxt(here / "unknowns.csv", delimiter=",", skip_header=1, encoding="utf-8", ndmin=2)',
        f"feature = {curves.feature.name!r}",
    ]
    if curves.group:
        powers = [
            k * has_x for has_x, top in zip(curves.has_x.tolist(), degrees, strict=True) for k in range(1, top + 1)
        ]
        lines += [
            "# After y comes a 1 for each coefficient that counts in the row's group. Each multiplies a power of x.",
            listing("powers", powers),
            "for row, wanted, *counts in unknowns[~np.isnan(unknowns).any(axis=1)]:",
            "    curve = np.polynomial.Polynomial(np.bincount(powers, coef * counts)) + intercept",
        ]
    else:
        lines += [
            "for row, wanted in unknowns[~np.isnan(unknowns).any(axis=1)]:",
            "    curve = np.polynomial.Polynomial([intercept, *coef])",
        ]
    lines.append("    x = (curve - wanted).roots()")
    if degrees[place] > 1:
        inside = f"(data[:, {place}].min() <= x) & (x <= data[:, {place}].max())"
        lines.append(f"    x = x[np.isreal(x) & {inside}].real  # inside the data")
    if curves.x_shape is not PLAIN:
        lines.append(f"    x = {curves.x_shape.undone.format('x')}  # in the column's own units")
    shown = '(x * 86_400).astype("datetime64[s]")' if curves.feature.kind == "date" else "x"
    return [*lines, f'    print("row", int(row), feature, *{shown})']


def powers(analysis: Analysis) -> list[str]:
    degrees = analysis.design.degrees
    if max(degrees) == 1:
        return []
    return [
        listing("degrees", degrees),
        "X = np.column_stack([x**k for x, top in zip(X.T, degrees) for k in range(1, top + 1)])",
    ]


def _mean(analysis: Analysis, matrix: str) -> str:
    """Code for the mean of each column."""
    if analysis.design.weighting:
        return f"np.average({matrix}, axis=0, weights=weights)"
    return f"{matrix if matrix.isidentifier() else f'({matrix})'}.mean(axis=0)"


def weighted_rows(analysis: Analysis) -> list[str]:
    """What follows the making of A, if the rows have weights."""
    if not analysis.design.weighting:
        return []
    return [
        "# Multiplying a row by the root of its weight multiplies its squared error by the weight.",
        "A, y = A * np.sqrt(weights)[:, None], y * np.sqrt(weights)",
    ]


def deviations(analysis: Analysis) -> str:
    factor = analysis.problem.factor
    if len(factor.constant_columns):
        comment = "# Standard deviations, but 1 for a column that never varies.\n"
        return comment + listing("deviation", factor.raw_deviations.tolist(), array=True)
    if not analysis.problem.intercept:
        return f"deviation = np.sqrt({_mean(analysis, 'X**2')})  # with no intercept, nothing is centred"
    if analysis.design.weighting:
        return "deviation = np.sqrt(weights @ (X - weights @ X / n) ** 2 / n)"
    return "deviation = X.std(axis=0)"


def _penalties(analysis: Analysis) -> list[str]:
    problem = analysis.problem
    each = "deviation**2" if problem.penalty.standardized else "np.ones(X.shape[1])"
    return (
        [f"penalty = {problem.penalty.ridge!r} * {each}  # ridge's λ for each coefficient"]
        if problem.penalty.ridge
        else []
    )


def _prices(analysis: Analysis, divisor: str = "") -> list[str]:
    """`divisor` names what the columns were divided by, if anything."""
    problem = analysis.problem
    if not problem.penalty.lasso:
        return []
    each = "deviation" if problem.penalty.standardized else "np.ones(X.shape[1])"
    prices = f"{problem.penalty.lasso!r} * {each}" + (f" / {divisor}" if divisor else "")
    return [
        f"price = {f'np.append({prices}, 0)' if problem.intercept else prices}  # the lasso's, for the size of each θ"
    ]


def raw(analysis: Analysis) -> Columns:
    problem, setup = analysis.problem, powers(analysis)
    setup.append("A = np.column_stack([X, np.ones(n)])" if problem.intercept else "A = X")
    if problem.penalty and problem.penalty.standardized:
        setup.append(deviations(analysis))
    setup += _penalties(analysis) + _prices(analysis)
    if problem.penalty.ridge:
        setup.append("P = np.sqrt(penalty)[:, None] * np.eye(X.shape[1], A.shape[1])")
    if problem.intercept:
        return Columns(setup, ["coef, intercept = theta[:-1], theta[-1]"], "np.append(start, start_intercept)")
    return Columns(setup, ["coef, intercept = theta, 0.0"], "start")


def standardised(analysis: Analysis) -> Columns:
    problem = analysis.problem
    setup = [*powers(analysis), deviations(analysis), *_penalties(analysis)]
    scale = "scale" if problem.penalty.ridge else "deviation"
    if problem.penalty.ridge:
        varies = " * (np.ptp(X, axis=0) > 0)" if problem.intercept else " * X.any(axis=0)"
        setup.append(
            f"scale = np.sqrt(deviation**2{varies if len(problem.factor.constant_columns) else ''} + penalty / n)"
        )
    if problem.intercept:
        setup += [f"mean = {_mean(analysis, 'X')}", f"A = np.column_stack([(X - mean) / {scale}, np.ones(n)])"]
        finish = [f"coef = theta[:-1] / {scale}", "intercept = theta[-1] - mean @ coef"]
        start = f"np.append(start * {scale}, start_intercept + mean @ start)"
    else:
        setup.append(f"A = X / {scale}")
        finish, start = [f"coef, intercept = theta / {scale}, 0.0"], f"start * {scale}"
    setup += _prices(analysis, scale)
    if problem.penalty.ridge:
        setup.append("P = (np.sqrt(penalty) / scale)[:, None] * np.eye(X.shape[1], A.shape[1])")
    return Columns(setup, finish, start)


def _mixed_powers(analysis: Analysis, mix: str) -> list[str]:
    """A polynomial's own columns. Working their matrices out with enough digits would double a script's length."""
    centred = f'A = np.column_stack([(X - {_mean(analysis, "X")}) @ saved["{mix}"], np.ones(n)])'
    return [
        "# The powers of x are nearly alike, so shift x first, and mix its powers into orthonormal columns.",
        'saved = json.loads((here / "coordinates.json").read_text(encoding="utf-8"))',
        'X = (X - saved["shift"]) / saved["unit"]',
        *powers(analysis),
        centred if analysis.problem.intercept else f'A = X @ saved["{mix}"]',
    ]


def orthonormal(analysis: Analysis) -> Columns:
    """The coordinates in which descent fits a polynomial."""
    penalty, setup = analysis.problem.penalty, _mixed_powers(analysis, "mix")
    if penalty:
        setup.append(f'P = np.array(saved["penalty"])  # ridge, with λ = {penalty.ridge!r}')
    finish = ['answer = saved["to_data_units"] @ theta', "coef, intercept = answer[:-1], answer[-1]"]
    start = 'saved["from_data_units"] @ np.append(start, start_intercept)'
    return Columns(setup, finish, start, ["import json"])


def exact_polynomial(analysis: Analysis) -> Columns:
    """Columns whose plain least squares gives the exact answer where raw powers cannot. There is no P."""
    problem = analysis.problem
    if not problem.penalty:
        return orthonormal(analysis)
    finish = [
        f"# That was least squares. Ridge, with λ = {problem.penalty.ridge!r}, is least squares again on a few rows:",
        "# those that ask for the same fit, and those that ask each coefficient to be zero. Their sizes differ",
        "# by many powers of ten, so the large ones go first, and none is cut off as lstsq would.",
        'rows = np.array(saved["ridge_rows"])',
        f"wanted = np.append({'theta[:-1]' if problem.intercept else 'theta'}, np.zeros(rows.shape[1]))",
        'order = np.argsort(-np.abs(rows).max(axis=1), kind="stable")',
        'triangle = np.linalg.qr(np.column_stack([rows, wanted])[order], mode="r")[: rows.shape[1]]',
        'answer = saved["from_ridge"] @ np.linalg.solve(triangle[:, :-1], triangle[:, -1])',
        f"coef, intercept = answer[:-1], {'answer[-1] + theta[-1]' if problem.intercept else '0.0'}",
    ]
    return Columns(_mixed_powers(analysis, "axes"), finish, "", ["import json"])


def stored_coordinates(outcome: Outcome) -> str:
    problem = outcome.analysis.problem
    coordinates = problem.coordinates(True)
    arrays = {
        "shift": coordinates.basis.shift,
        "unit": coordinates.basis.unit,
        "mix": coordinates.mix,
        "penalty": coordinates.penalty_rows,
        "to_data_units": coordinates.to_raw,
        "from_data_units": coordinates.from_raw,
        **(_ridge_matrices(problem) if problem.penalty else {}),
    }
    return json.dumps({name: array.tolist() for name, array in arrays.items()})


def _ridge_matrices(problem: Problem) -> dict[str, Array]:
    """None of them depends on y."""
    factor = problem.factor
    inner = penalty_coordinates(factor, problem.penalty.standardized)
    rows = ridge_rows(factor, inner, problem.penalty.ridge)[0]
    order = np.argsort(-np.abs(rows).max(axis=0), kind="stable")
    to_intercept = (factor.basis.to_raw[-1, :-1] - factor.means) @ inner.to_working
    return {
        "axes": plain_axes(factor).to_working,
        "ridge_rows": rows[:, order],
        "from_ridge": np.vstack([inner.to_coef, to_intercept])[:, order],
    }


def condition(analysis: Analysis) -> float:
    """Of the standardised raw powers: how many times they magnify rounding. Dependent ones do not count."""
    factor = analysis.problem.factor
    if not len(factor.independent):
        return 1.0
    return float(np.linalg.cond(factor.R @ factor.basis.from_raw[:-1, :-1] / factor.raw_deviations))


def powers_cancel(analysis: Analysis) -> bool:
    """Whether the exact answer is out of reach from raw powers, as it is from those of years."""
    problem, sizes = analysis.problem, analysis.problem.factor.raw_deviations
    if problem.penalty.lasso:  # which keeps only a few of them
        return False
    # A penalty on the powers as they are keeps them from being standardised.
    uneven = bool(problem.penalty) and not problem.penalty.standardized and bool(sizes.max() > 1e8 * sizes.min())
    # Under ridge, raw powers that depend on each other would have their rounding fitted.
    dependent = bool(problem.penalty) and not problem.factor.full_rank
    return max(problem.degree) > 1 and (uneven or dependent or condition(analysis) > ILL_CONDITIONED)
