"""How each command and library call grows with the rows:  python -m benchmarks.growth"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd

import linreg
from benchmarks.tables import write_groups, write_table
from benchmarks.timing import best_times, met, peak_memory, print_table, run_process
from linreg.data import read_table
from linreg.stats import regress

SIZES = (100, 100_000, 1_000_000)
FLAGS = ("--json", "--tune lasso", "--tune features", "--weight m0 --between m2 5 50")
Cost = tuple[float, float]  # seconds, megabytes


def of_call(job: Callable[[], object]) -> Cost:
    return best_times(job)[0], peak_memory(job) / 1e6


def of_command(*arguments: object, repeats: int = 1) -> Cost:
    runs = [run_process("-m", "linreg", *arguments) for _ in range(repeats)]
    return min((run.seconds, run.megabytes) for run in runs)


def costs(folder: Path, rows: int) -> Iterator[tuple[str, Cost]]:
    file, data = write_table(folder, rows), linreg.generate(rows=rows, coef=range(10), noise=1)
    yield "`generate`", of_call(partial(linreg.generate, rows=rows, coef=range(10)))
    yield "`solve`", of_call(partial(linreg.solve, data.X, data.y))
    yield "`descend`", of_call(partial(linreg.descend, data.X, data.y))
    yield "`descend`, stochastic", of_call(partial(linreg.descend, data.X, data.y, batch_size=1))
    yield "`regress`, with findings", of_call(lambda: regress(data.X, data.y, errors="hc3").findings())
    yield "`read_table`", of_call(partial(read_table, file))
    yield "`fit`, on a data frame", of_call(partial(linreg.fit, pd.read_csv(file, engine="pyarrow")))
    yield "`linreg fit`", of_command("fit", file)
    for flags in FLAGS:
        yield f"`{flags}`", of_command("fit", file, *flags.split())
    for suffix in ("csv", "xlsx", "html", "zip"):
        yield f"`--save` .{suffix}", of_command("fit", file, "--save", folder / f"out.{suffix}")
    yield "`--save-sweep degree`", of_command("fit", file, "--save-sweep", "degree", folder / "out.html")
    groups, unknowns = write_groups(folder, rows), folder / "unknowns.csv"
    pd.read_csv(groups, engine="pyarrow").drop(columns="x").to_csv(unknowns, index=False)
    yield "x from y, on 8 lines", of_command("fit", groups, "--product", "x", "site", "--predict", unknowns)


def row(work: str, found: list[Cost]) -> list[str]:
    time, memory = (large / small for small, large in zip(*found[-2:], strict=True))
    times = [f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f}" for seconds, _ in found]
    return [work, *times, f"{found[-1][1]:,.0f} MB", f"{time:.1f}x, {memory:.1f}x", met(max(time, memory) <= 12)]


if __name__ == "__main__":
    table: dict[str, list[Cost]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for rows in SIZES:
            for work, cost in costs(Path(folder), rows):
                table.setdefault(work, []).append(cost)
    header = ["milliseconds", *(f"{rows:,} rows" for rows in SIZES), "its memory", "last tenfold: time, memory", "12x"]
    print_table(header, (row(work, found) for work, found in table.items()))
    seconds = of_command("--help", repeats=5)[0]
    print_table(
        ["work", "linreg", "goal", "result"], [["`linreg --help`", f"{seconds:.2f} s", "0.3 s", met(seconds <= 0.3)]]
    )
