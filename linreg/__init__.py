"""Linear regression that you can watch, with an answer you can rely on.

`solve` gives the exact fit, `descend` reaches it step by step, and `generate` makes data to try them on.
Standard errors, diagnostics and prediction intervals are in `linreg.stats`.
"""

from importlib import import_module
from types import ModuleType

from linreg.notes import Refusal
from linreg.solvers import Fit, Run, descend, solve
from linreg.synthetic import Generated, generate

__all__ = ["Fit", "Generated", "Refusal", "Run", "descend", "generate", "solve"]


def __getattr__(name: str) -> ModuleType:
    """`linreg.data` and `linreg.stats` load on first use, since they need more than NumPy."""
    if name in ("data", "stats"):
        return import_module(f"linreg.{name}")
    raise AttributeError(f"module 'linreg' has no attribute {name!r}")
