"""The code that makes the columns that a script works on: raw or standardised, with any weights and penalty."""

from dataclasses import dataclass, field

from linreg.analysis import Analysis
from linreg.export.scripts.data import list_code


@dataclass(frozen=True)
class Columns:
    """Code that defines the matrix A and, under a penalty, P and `price`.

    Then J(θ) = (‖Aθ − y‖² + ‖Pθ‖²) / 2n + price · |θ|.
    """

    setup: list[str]
    finish: list[str]  # from `theta` to `coef` and `intercept`
    start: str  # θ, from `start` and `start_intercept`
    imports: list[str] = field(default_factory=list)


def powers(analysis: Analysis) -> list[str]:
    degrees = analysis.design.degrees
    if max(degrees) == 1:
        return []
    return [
        list_code("degrees", degrees),
        "X = np.column_stack([x**k for x, top in zip(X.T, degrees) for k in range(1, top + 1)])",
    ]


def mean_of(analysis: Analysis, matrix: str) -> str:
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
        return comment + list_code("deviation", factor.raw_deviations.tolist(), array=True)
    if not analysis.problem.intercept:
        return f"deviation = np.sqrt({mean_of(analysis, 'X**2')})  # with no intercept, nothing is centred"
    if analysis.design.weighting:
        return "deviation = np.sqrt(weights @ (X - weights @ X / n) ** 2 / n)"
    return "deviation = X.std(axis=0)"


def _penalties(analysis: Analysis) -> list[str]:
    problem = analysis.problem
    if not problem.penalty.ridge:
        return []
    each = "deviation**2" if problem.penalty.standardized else "np.ones(X.shape[1])"
    return [f"penalty = {problem.penalty.ridge!r} * {each}  # ridge's λ for each coefficient"]


def _prices(analysis: Analysis, divisor: str = "") -> list[str]:
    """`divisor` names what the columns were divided by, if anything."""
    problem = analysis.problem
    if not problem.penalty.lasso:
        return []
    each = "deviation" if problem.penalty.standardized else "np.ones(X.shape[1])"
    prices = f"{problem.penalty.lasso!r} * {each}" + (f" / {divisor}" if divisor else "")
    if problem.intercept:
        prices = f"np.append({prices}, 0)"
    return [f"price = {prices}  # the lasso's penalty for each unit of each θ"]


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
        variance = "deviation**2"
        if len(problem.factor.constant_columns):
            variance += " * (np.ptp(X, axis=0) > 0)" if problem.intercept else " * X.any(axis=0)"
        setup.append(f"scale = np.sqrt({variance} + penalty / n)")
    if problem.intercept:
        setup += [f"mean = {mean_of(analysis, 'X')}", f"A = np.column_stack([(X - mean) / {scale}, np.ones(n)])"]
        finish = [f"coef = theta[:-1] / {scale}", "intercept = theta[-1] - mean @ coef"]
        start = f"np.append(start * {scale}, start_intercept + mean @ start)"
    else:
        setup.append(f"A = X / {scale}")
        finish, start = [f"coef, intercept = theta / {scale}, 0.0"], f"start * {scale}"
    setup += _prices(analysis, scale)
    if problem.penalty.ridge:
        setup.append("P = (np.sqrt(penalty) / scale)[:, None] * np.eye(X.shape[1], A.shape[1])")
    return Columns(setup, finish, start)
