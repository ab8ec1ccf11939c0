"""Linear regression that you can watch, with an answer you can rely on.

`fit` takes a table, and gives all that the app does. On arrays, `solve` gives the exact fit,
`descend` reaches it step by step, and `generate` makes data to try them on.
Standard errors, diagnostics and prediction intervals are in `linreg.stats`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from linreg.notes import Refusal
from linreg.solvers import Fit, Run, descend, solve
from linreg.synthetic import Generated, generate

if TYPE_CHECKING:
    from linreg.api import fit

__all__ = ["Fit", "Generated", "Refusal", "Run", "descend", "fit", "generate", "solve"]


def __getattr__(name: str) -> Any:
    """`fit`, `data` and `stats` load on first use, since they need more than NumPy."""
    if name == "fit":
        return import_module("linreg.api").fit
    if name in ("data", "stats"):
        return import_module(f"linreg.{name}")
    raise AttributeError(f"module 'linreg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), "data", "fit", "stats"]
