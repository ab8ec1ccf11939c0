"""`linreg fit` beside the fastest scripts that a user could write, each as a whole process from file to fit.

Run: python -m benchmarks.reading [--rows N] [--repeats N]
"""

import argparse
import json
import math
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import polars as pl
import xlsxwriter

from benchmarks.timing import Process, met, print_table, run_process

NAMES = [*(f"x{number}" for number in range(1, 10)), "y"]
GOAL = 1.5  # times the fastest peer's time, on the clean CSV
# A peer is told how the file is written, checks nothing, and solves the normal equations.
PEER = """
import json, sys
import numpy as np, {library}
rows = {library}.{read}.to_numpy()
rows = rows - rows.mean(axis=0)
gram = rows.T @ rows
slopes = np.linalg.solve(gram[:-1, :-1], gram[:-1, -1])
print(json.dumps({{"r_squared": slopes @ gram[:-1, -1] / gram[-1, -1]}}))
"""
READS = {  # by Polars, and by pandas
    "clean CSV": ("read_csv(sys.argv[1])", "read_csv(sys.argv[1], engine='pyarrow')"),
    "messy CSV": (
        "read_csv(sys.argv[1], skip_lines=3, separator=';', decimal_comma=True, null_values='n/a').drop_nulls()",
        "read_csv(sys.argv[1], header=3, sep=';', decimal=',', engine='pyarrow').dropna()",
    ),
    "workbook": ("read_excel(sys.argv[1])", "read_excel(sys.argv[1], engine='calamine')"),
    "100 rows": ("read_csv(sys.argv[1])", "read_csv(sys.argv[1], engine='pyarrow')"),
}


def write_files(folder: Path, rows: int) -> dict[str, Path]:
    random = np.random.default_rng(0)
    X = random.normal(50, 20, (rows, len(NAMES) - 1))
    values = np.column_stack([X, X @ random.normal(size=X.shape[1]) + random.normal(size=rows)]).round(4)
    clean, messy, book, small = (folder / name for name in ("clean.csv", "messy.csv", "book.xlsx", "small.csv"))
    pl.DataFrame(values, NAMES).write_csv(clean)
    pl.DataFrame(values[:100], NAMES).write_csv(small)

    holed = pl.DataFrame(np.where(random.random(values.shape) < 0.002, np.nan, values), NAMES).fill_nan(None)
    text = holed.write_csv(separator=";", null_value="n/a", line_terminator="\r\n").replace(".", ",")
    messy.write_bytes(f"Messwerte für das Jahr\r\nAlle Standorte\r\n\r\n{text}".encode())

    with xlsxwriter.Workbook(book, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([NAMES, *values[: rows // 10].tolist()]):
            sheet.write_row(number, 0, row)
    return dict(zip(READS, (clean, messy, book, small), strict=True))


def best_runs(path: Path, reads: tuple[str, str], repeats: int) -> list[Process]:
    """Those of linreg, Polars and pandas. They take turns, so that a busy spell falls on all alike."""
    jobs = [("-m", "linreg", "fit", "--target", "y", "--json")]
    jobs += [
        ("-c", PEER.format(library=name, read=read)) for name, read in zip(("polars", "pandas"), reads, strict=True)
    ]
    rounds = [[run_process(*job, path) for job in jobs] for _ in range(repeats)]
    best = [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]
    answers = [json.loads(run.output)["r_squared"] for run in best]
    if not math.isclose(min(answers), max(answers), rel_tol=1e-9):
        sys.exit(f"The answers for {path.name} differ: R² is {answers}.")
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of a CSV; the workbook has a tenth")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    if not find_spec("fastexcel"):
        sys.exit("Polars needs fastexcel to read a workbook. Install the extra `test`.")
    table = []
    with tempfile.TemporaryDirectory() as folder:
        files = write_files(Path(folder), options.rows)
        size = f"{options.rows:,} x 10 ({files['clean CSV'].stat().st_size / 1e6:.0f} MB)"
        for what, path in files.items():
            ours, *peers = best_runs(path, READS[what], options.repeats)
            ratio = ours.seconds / min(peer.seconds for peer in peers)
            costs = [f"{run.seconds:.2f} s, {run.megabytes:,.0f} MB" for run in (ours, *peers)]
            table.append([what, *costs, f"{ratio:.2f}", f"{GOAL}: {met(ratio <= GOAL)}" if what == "clean CSV" else ""])
    print(f"CSV of {size}, workbook of {options.rows // 10:,} x 10, best of {options.repeats}.\n")
    print_table(["file", "linreg", "Polars", "pandas", "time, as a multiple of the faster's", "goal"], table)


if __name__ == "__main__":
    main()
