"""Least squares, exactly and by gradient descent: arrays in, arrays out, in NumPy alone.

To learn from it, read `rules` (the updates), `walk` (the loop) and `exact` (the closed form) first.
"""

from linreg.solvers.coordinates import Coordinates
from linreg.solvers.descent import Run, descend, run_descent
from linreg.solvers.exact import Fit
from linreg.solvers.history import History
from linreg.solvers.problem import Problem, make_problem, solve
from linreg.solvers.verdict import Cause, Status, Verdict
from linreg.solvers.walk import Step

__all__ = [
    "Cause",
    "Coordinates",
    "Fit",
    "History",
    "Problem",
    "Run",
    "Status",
    "Step",
    "Verdict",
    "descend",
    "make_problem",
    "run_descent",
    "solve",
]
