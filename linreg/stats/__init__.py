"""Standard errors, diagnostics and prediction intervals for the exact fit.

    results = linreg.stats.regress(X, y, errors="hc3")
    results.estimates, results.std_errors, results.p, results.findings(), results.predict(X_new)

They refer to the fit that `linreg.solve` gives, and nothing of size n × n is ever built.
"""

from linreg.aliases import Errors
from linreg.stats.diagnostics import QQ, Diagnostics
from linreg.stats.findings.kinds import (
    Correlated,
    Curve,
    Finding,
    Influential,
    MissingIntercept,
    Outliers,
    Product,
    Spread,
    Streaks,
)
from linreg.stats.lasso import LassoPath, lasso_path, lasso_range
from linreg.stats.prediction import Prediction
from linreg.stats.regression import regress
from linreg.stats.results import FTest, Reason, Results, results_of
from linreg.stats.ridge import RidgePath, ridge_path, ridge_range
from linreg.stats.squares import SumsOfSquares

__all__ = [
    "QQ",
    "Correlated",
    "Curve",
    "Diagnostics",
    "Errors",
    "FTest",
    "Finding",
    "Influential",
    "LassoPath",
    "MissingIntercept",
    "Outliers",
    "Prediction",
    "Product",
    "Reason",
    "Results",
    "RidgePath",
    "Spread",
    "Streaks",
    "SumsOfSquares",
    "lasso_path",
    "lasso_range",
    "regress",
    "results_of",
    "ridge_path",
    "ridge_range",
]
