"""From X and y to their `Results`."""

from numpy.typing import ArrayLike

from linreg.aliases import Errors
from linreg.solvers import make_problem
from linreg.solvers.numerics.problem import Degree
from linreg.stats.results import Results, results_of


def regress(
    X: ArrayLike,
    y: ArrayLike,
    *,
    errors: Errors = "classical",
    confidence: float = 0.95,
    lags: int | None = None,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
    lasso: float = 0.0,
    intercept: bool = True,
    degree: Degree = 1,
    standardize_penalty: bool = False,
) -> Results:
    """The exact fit of y to X, with its statistics. The last six options are those of `linreg.solve`.

    errors: "classical"; "hc3" where the spread is uneven; "newey-west" where rows in order run in streaks.
    lags: how many rows apart Newey-West allows errors to be related. None takes the usual rule.
    """
    problem = make_problem(
        X,
        y,
        weights=weights,
        ridge=ridge,
        lasso=lasso,
        intercept=intercept,
        degree=degree,
        standardize_penalty=standardize_penalty,
        copy=True,
    )
    return results_of(problem, errors=errors, confidence=confidence, lags=lags)
