"""Least squares, exactly and by gradient descent: arrays in, arrays out, in NumPy alone.

The method is in five short files: `loss`, `closed_form`, `rules`, `descent` and `lasso`. The app runs these very
functions. `numerics` makes them exact and fast, and `runs` chooses a run's rate, stops it and judges it.
"""

from linreg.solvers.loss import Penalty
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.numerics.exact import Fit
from linreg.solvers.numerics.problem import Problem, make_problem, solve
from linreg.solvers.runs.plan import Step
from linreg.solvers.runs.run import Run, descend, run_descent

__all__ = ["Coordinates", "Fit", "Penalty", "Problem", "Run", "Step", "descend", "make_problem", "run_descent", "solve"]
