"""Results and findings as they print in Python. The fuller wording of the app and `linreg.fit` needs a table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg.notes import counted
from linreg.stats.findings.kinds import Finding

if TYPE_CHECKING:
    from linreg.stats.results import Results


class Findings(tuple[Finding, ...]):
    """A tuple that prints, and shows in a notebook, as a sentence for each finding."""

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or "There are no findings."

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def results_text(results: "Results") -> str:
    """A line on the fit, the table of coefficients, and a line on the errors."""
    problem, labels, level = results.problem, results.fit.labels, f"{100 * results.confidence:.10g}%"
    names = [str(label) for label in labels] or [f"X[{place}]" for place in range(len(problem.degree))]
    terms = [
        name if power == 1 else f"{name}^{power}"
        for name, degree in zip(names, problem.degree, strict=True)
        for power in range(1, degree + 1)
    ]
    if problem.intercept:
        terms.append("Intercept")
    figures = {"Estimate": results.estimates, "Std. error": results.std_errors, "t": results.t, "p": results.p}
    figures |= {f"{level} low": results.intervals[:, 0], f"{level} high": results.intervals[:, 1]}
    columns = [_aligned(["Term", *terms], "<")]
    columns += [_aligned([name, *map(_number, values)], ">") for name, values in figures.items()]
    errors = f"Standard errors: {results.errors}."
    if results.reason:
        errors += f" Those marked – are missing, for the reason {results.reason!r}."
    fit = f"{counted(problem.row_count, 'row')}, R² = {_number(results.r_squared)}, RMSE = {_number(results.rmse)}"
    return "\n".join([fit, *map("  ".join, zip(*columns, strict=True)), errors])


def _number(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.5g}"


def _aligned(cells: Sequence[str], side: str) -> list[str]:
    width = max(map(len, cells))
    return [f"{cell:{side}{width}}" for cell in cells]
