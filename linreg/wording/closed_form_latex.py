"""The closed form, worked in this data's numbers, as LaTeX. It holds no text of the user's."""

import re

import numpy as np

from linreg.aliases import Array
from linreg.analysis.outcome import Analysis
from linreg.notes import Refusal
from linreg.solvers.numerics.row_weights import weighted
from linreg.wording.equation import digits_of
from linreg.wording.numbers import number

_SHOWN = 4


def closed_form(analysis: Analysis) -> list[str]:
    """One or two formulas: the one-variable pair, or the normal equation."""
    return _one_variable(analysis) if analysis.problem.width == 1 else [_normal_equation(analysis)]


def symbols(analysis: Analysis) -> str:
    """What the formulas' signs for the lasso and for weights mean, in plain text. Nothing if there are none."""
    return " ".join(filter(None, [_lasso_symbols(analysis), _weight_symbols(analysis)]))


def _lasso_symbols(analysis: Analysis) -> str:
    problem = analysis.problem
    if not problem.penalty.lasso:
        return ""
    if problem.width == 1:
        return "shrink(a, b) moves a towards 0 by b, and stops there."
    kept = np.count_nonzero(problem.exact.coef)
    return f"A is the columns that the lasso keeps ({kept:,} of {problem.width:,}), and s their signs."


def _weight_symbols(analysis: Analysis) -> str:
    if analysis.problem.weights is None:
        return ""
    if analysis.problem.width > 1:
        return "V is diagonal, and holds the weights at a mean of 1."
    return "The weights v average 1. Means are weighted too."


def _tex(value: float, digits: int) -> str:
    text = number(value, digits).replace("−", "-").replace(",", "{,}").replace("–", r"\infty")
    return re.sub(r"e(-?\d+)", r"\\!\\cdot\\!10^{\1}", text)


def _one_variable(analysis: Analysis) -> list[str]:
    problem, digits = analysis.problem, max(5, *digits_of(analysis))
    x, y, v, fit = problem.X[:, 0], problem.y, problem.weights, problem.exact
    x_mean, y_mean = (np.average(x, weights=v), np.average(y, weights=v)) if problem.intercept else (0.0, 0.0)
    top, bottom = (r"(x-\bar x)(y-\bar y)", r"(x-\bar x)^2") if problem.intercept else ("xy", "x^2")
    if v is not None:
        top, bottom = f"v{top}", f"v{bottom}"
    with np.errstate(all="ignore"):
        dx, dy = weighted(x - x_mean, v), weighted(y - y_mean, v)
        products, squares = float(dx @ dy), float(dx @ dx)
    top, dividend, divisor = rf"\sum {top}", _tex(products, digits), _tex(squares, digits)
    standardised = problem.penalty.standardized
    if problem.penalty.lasso:
        amount = len(x) * problem.penalty.lasso * problem.factor.penalty_unit(standardised)[0]
        top = rf"\text{{shrink}}({top},\,n\lambda_1{' s_x' if standardised else ''})"
        dividend = rf"\text{{shrink}}({dividend},\,{_tex(amount, digits)})"
    if problem.penalty.ridge:
        bottom += r"+\lambda s_x^2" if standardised else r"+\lambda"
        divisor += "+" + _tex(problem.penalty.ridge * (squares / len(x) if standardised else 1), digits)
    slope = _tex(fit.coef[0], digits)
    general, worked = rf"\text{{slope}}=\frac{{{top}}}{{\sum {bottom}}}", rf"=\frac{{{dividend}}}{{{divisor}}}={slope}"
    on_two_lines = rf"\footnotesize\begin{{aligned}}&{general}\\&{worked}\end{{aligned}}"
    formulas = [on_two_lines if problem.penalty.lasso else general + worked]
    if problem.intercept:
        formulas.append(
            rf"\begin{{aligned}}&\text{{intercept}}=\bar y-\text{{slope}}\cdot\bar x\\&={_tex(y_mean, digits)}"
            rf"-({slope})({_tex(x_mean, digits)})={_tex(fit.intercept, digits)}\end{{aligned}}"
        )
    return formulas


def _normal_equation(analysis: Analysis) -> str:
    problem = analysis.problem
    penalty = (r"+\lambda S^2" if problem.penalty.standardized else r"+\lambda I") if problem.penalty.ridge else ""
    unique = problem.penalty or problem.exact.rank == problem.width + problem.intercept
    # With no inverse, the answer still satisfies the equation; it is only not the one answer that does.
    left = r"X^\top " if problem.weights is None else r"X^\top V"
    general = rf"\theta=({left}X{penalty})^{{-1}}{left}y" if unique else rf"{left}X\,\theta={left}y"
    if problem.penalty.lasso:
        left, pull = left.replace("X", "X_A"), r"n\lambda_1 Ss" if problem.penalty.standardized else r"n\lambda_1 s"
        general = rf"\theta_A=({left}X_A{penalty})^{{-1}}({left}y-{pull})"
    try:
        raw = problem.coordinates(False)
    except Refusal:
        return general
    # Textbooks put the column of ones first.
    order = np.roll(np.arange(len(raw.exact)), int(problem.intercept))
    if raw.lasso is not None:
        order = order[(raw.exact[order] != 0) | (order == problem.width)]
    if not len(order):
        return r"\theta=0"
    if cut := len(order) > _SHOWN:
        order = order[: _SHOWN - 1]  # the dots take the last place
    columns = np.column_stack([raw.A[:, order], raw.b])
    products, sizes = columns.T @ columns, np.linalg.norm(columns, axis=0)
    products[np.abs(products) < 1e-12 * np.outer(sizes, sizes)] = 0  # rounding, where a count is exactly zero
    if raw.lasso is not None:
        products[:-1, -1] -= problem.row_count * (raw.lasso * np.sign(raw.exact))[order]

    def matrix(values: Array) -> str:
        rows = [[_tex(value, 4) for value in row] + ([r"\cdots"] if cut and len(row) > 1 else []) for row in values]
        body = r"\\".join("&".join(row) for row in rows) + (r"\\\cdots" if cut else "")
        return rf"\begin{{bmatrix}}{body}\end{{bmatrix}}"

    gram, moments, theta = map(matrix, (products[:-1, :-1], products[:-1, -1:], raw.exact[order, None]))
    if unique:
        return rf"{general}=\footnotesize {gram}^{{-1}}{moments}={theta}"
    return rf"{general}:\quad\footnotesize {gram}{theta}={moments}"
