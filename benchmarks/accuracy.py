"""Correct digits on NIST's certified linear regressions:  python -m benchmarks.accuracy FOLDER

FOLDER holds the .dat files of NIST's Statistical Reference Datasets for linear least squares. The exit status
is 1 if linreg misses a goal. Repeating every row leaves the certified coefficients as they are, so each problem is
also tried just past the sizes at which the solver changes its method.
"""

import argparse
import re
import sys
import warnings
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

import linreg
from linreg.aliases import Array
from linreg.solvers.numerics.refine import MOST_CELLS
from linreg.solvers.numerics.working_rows import SMALL_CELLS
from linreg.stats import regress

if not __package__:  # run as a file, from anywhere
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.timing import met, print_table

COEFFICIENT_GOAL, ERROR_GOAL = 13, 7
CERTIFIED_DIGITS = 15


@dataclass(frozen=True)
class Case:
    """Certified values come with the intercept last, as linreg has them."""

    X: Array
    y: Array
    intercept: bool
    degree: int
    estimates: list[Decimal]
    errors: list[Decimal]


def read_case(path: Path) -> Case:
    head, _, data = path.read_text().rpartition("Data:")
    table = np.loadtxt(data.splitlines()[1:])
    certified = re.findall(r"^\s*(B\d+)\s+(\S+)\s+(\S+)\s*$", head, flags=re.MULTILINE)
    certified.sort(key=lambda row: row[0] == "B0")
    names, estimates, errors = zip(*certified, strict=True)
    X, intercept = table[:, 1:], "B0" in names
    degree = (len(names) - intercept) // X.shape[1]
    return Case(X, table[:, 0], intercept, degree, [*map(Decimal, estimates)], [*map(Decimal, errors)])


def digits(found: Array, certified: list[Decimal]) -> float:
    """The fewest correct digits among the values."""
    if not np.isfinite(found).all():
        return 0.0
    worst = max(abs(Decimal(value) / true - 1) for value, true in zip(found.tolist(), certified, strict=True))
    return max(-float(max(worst, Decimal(10) ** -CERTIFIED_DIGITS).log10()), 0.0)


def measure(case: Case) -> list[float | None]:
    """Digits of the coefficients from linreg and three peers, then of linreg's and statsmodels' errors."""
    powers = np.column_stack([case.X**k for k in range(1, case.degree + 1)])
    design = np.column_stack([powers, np.ones(len(powers))]) if case.intercept else powers
    ours = regress(case.X, case.y, intercept=case.intercept, degree=case.degree)
    with warnings.catch_warnings(action="ignore"):
        sklearn = LinearRegression(fit_intercept=case.intercept).fit(powers, case.y)
        statsmodels = sm.OLS(case.y, design).fit()
    estimates = [
        ours.estimates,
        np.append(sklearn.coef_, sklearn.intercept_)[: design.shape[1]],
        statsmodels.params,
        np.linalg.lstsq(design, case.y)[0],
    ]
    return [
        *(digits(found, case.estimates) for found in estimates),
        *(digits(found, case.errors) if all(case.errors) else None for found in (ours.std_errors, statsmodels.bse)),
    ]


def digits_when_repeated(case: Case, cells: int) -> float:
    """Of linreg's coefficients, with the rows repeated until there are more cells than this."""
    times = cells // (case.X.size * case.degree) + 1
    X, y = np.tile(case.X, (times, 1)), np.tile(case.y, times)
    fit = linreg.solve(X, y, intercept=case.intercept, degree=case.degree)
    return digits(np.append(fit.coef, fit.intercept)[: len(case.estimates)], case.estimates)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.dat"))
    if not paths:
        parser.error("there are no .dat files in that folder")
    rows = []
    for path in paths:
        found = measure(read_case(path))
        reached = found[0] >= COEFFICIENT_GOAL and (found[4] is None or found[4] >= ERROR_GOAL)
        rows.append([path.stem, *("–" if d is None else f"{d:.1f}" for d in found), met(reached)])
    ours = [f"linreg (goal {COEFFICIENT_GOAL})", f"linreg's errors (goal {ERROR_GOAL})"]
    print_table(
        ["problem", ours[0], "scikit-learn", "statsmodels", "lstsq", ours[1], "statsmodels' errors", "result"], rows
    )
    sizes = (SMALL_CELLS, MOST_CELLS)
    print_table(
        ["linreg, with the rows repeated", *(f"past {cells:,} cells" for cells in sizes)],
        ([path.stem, *(f"{digits_when_repeated(read_case(path), cells):.1f}" for cells in sizes)] for path in paths),
    )
    return int(any(row[-1] != met(True) for row in rows))


if __name__ == "__main__":
    sys.exit(main())
