"""Linear regression that you can watch, with an answer you can rely on.

`solve` gives the exact fit, `descend` reaches it step by step, and `generate` makes data to try them on.
Standard errors, diagnostics and prediction intervals are in `linreg.stats`.
"""

from linreg.notes import Refusal
from linreg.solvers import Fit, Run, descend, solve
from linreg.synthetic import Generated, generate

__all__ = ["Fit", "Generated", "Refusal", "Run", "descend", "generate", "solve"]
