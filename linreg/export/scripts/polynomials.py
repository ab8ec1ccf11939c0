"""The code for a polynomial, whose raw powers can be too alike to work with."""

import json

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Analysis, Outcome
from linreg.export.scripts.columns import Columns, mean_of, powers
from linreg.solvers import Problem
from linreg.solvers.numerics.exact import ridge_rows
from linreg.solvers.numerics.penalty_coordinates import penalty_coordinates
from linreg.stats.axes import plain_axes

ILL_CONDITIONED = 1e4


def _mixed_powers(analysis: Analysis, mix: str) -> list[str]:
    """Orthonormal columns, by saved matrices. Working those out exactly would double a script's length."""
    centred = f'A = np.column_stack([(X - {mean_of(analysis, "X")}) @ saved["{mix}"], np.ones(n)])'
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
