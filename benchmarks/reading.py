"""`linreg fit` beside a script that uses pandas' defaults and statsmodels, each as a whole process.

Run: python -m benchmarks.reading [--rows N] [--repeats N]
"""

import argparse
import json
import math
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import xlsxwriter

from benchmarks.timing import met, print_table, run_process

NAMES = [*(f"x{number}" for number in range(1, 10)), "y"]
BASELINE = """
import json, sys
import pandas as pd, statsmodels.api as sm
frame = (pd.read_excel if sys.argv[1].endswith("xlsx") else pd.read_csv)(sys.argv[1])
fit = sm.OLS(frame["y"], sm.add_constant(frame.drop(columns="y"))).fit()
print(json.dumps({"r_squared": fit.rsquared, "std_errors": list(fit.bse)}))
"""


def write_files(folder: Path, rows: int) -> tuple[Path, Path, Path]:
    random = np.random.default_rng(0)
    X = random.normal(50, 20, (rows, len(NAMES) - 1))
    values = np.column_stack([X, X @ random.normal(size=X.shape[1]) + random.normal(size=rows)]).round(6)
    clean, messy, book = folder / "clean.csv", folder / "messy.csv", folder / "book.xlsx"
    pd.DataFrame(values, columns=NAMES).to_csv(clean, index=False)

    holed = pd.DataFrame(np.where(random.random(values.shape) < 0.002, np.nan, values), columns=NAMES)
    text = holed.to_csv(index=False, sep=";", na_rep="n/a", lineterminator="\r\n").replace(".", ",")
    messy.write_bytes(f"Messwerte für das Jahr\r\nAlle Standorte\r\n\r\n{text}".encode())

    with xlsxwriter.Workbook(book, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([NAMES, *values[: rows // 10].tolist()]):
            sheet.write_row(number, 0, row)
    return clean, messy, book


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of a CSV; the workbook has a tenth")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    fit = ("-m", "linreg", "fit", "--target", "y", "--json")
    with tempfile.TemporaryDirectory() as folder:
        clean, messy, book = write_files(Path(folder), options.rows)
        jobs = [(*fit, clean), (*fit, messy), (*fit, book), ("-c", BASELINE, clean), ("-c", BASELINE, book)]
        # In turns, so that a busy spell falls on all alike.
        rounds = [[run_process(*job) for job in jobs] for _ in range(options.repeats)]
    best = [min(costs, key=lambda cost: cost.seconds) for costs in zip(*rounds, strict=True)]
    our_clean, our_messy, our_book, their_clean, their_book = best
    for ours, theirs in ((our_clean, their_clean), (our_book, their_book)):
        answers = [json.loads(run.output)["r_squared"] for run in (ours, theirs)]
        if not math.isclose(*answers, rel_tol=1e-9):
            sys.exit(f"The answers differ: R² is {answers}.")

    print(f"CSV of {options.rows:,} x 10, workbook of {options.rows // 10:,} x 10, best of {options.repeats}.\n")
    table = []
    for what, ours, theirs, unit, goal in (
        ("clean CSV, time, beside pandas", our_clean.seconds, their_clean.seconds, "s", 1 / 2),
        ("workbook, time, beside pandas", our_book.seconds, their_book.seconds, "s", 1 / 4),
        ("messy CSV, time, beside the clean one", our_messy.seconds, our_clean.seconds, "s", 3),
        ("clean CSV, memory, beside pandas", our_clean.megabytes, their_clean.megabytes, "MB", 1),
        ("messy CSV, memory, beside pandas on the clean", our_messy.megabytes, their_clean.megabytes, "MB", 1),
        ("workbook, memory, beside pandas", our_book.megabytes, their_book.megabytes, "MB", 1),
    ):
        figures = [f"{ours:.3g} {unit}", f"{theirs:.3g} {unit}", f"{ours / theirs:.2f}", f"at most {goal:g}"]
        table.append([what, *figures, met(ours / theirs <= goal)])
    print_table(["work", "linreg", "beside", "ratio", "goal", "result"], table)


if __name__ == "__main__":
    main()
