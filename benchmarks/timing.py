"""Timing and reporting for the benchmarks: ratios within one run, beside their goals."""

import compileall
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import perf_counter, sleep

# A child starts with its parent's peak memory, so a small process stands between this one and each run.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:]).returncode
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, status, file=sys.stderr)
"""


@dataclass(frozen=True)
class Process:
    seconds: float
    megabytes: float  # of the largest process
    output: str


@cache
def _compile_linreg() -> None:
    """As pip does for an installed package. Under PYTHONDONTWRITEBYTECODE a checkout is compiled at every start."""
    compileall.compile_dir(Path(__file__).parents[1] / "linreg", quiet=1)


def run_process(*arguments: object, status: int = 0) -> Process:
    """Run Python with these arguments, which must end with this exit status."""
    _compile_linreg()
    command = [sys.executable, "-c", _METER, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    seconds, memory, ended = map(float, done.stderr.split()[-3:])
    if ended != status:
        raise RuntimeError(f"{arguments} ended with status {ended:g}: {done.stderr}")
    return Process(seconds, memory / (1e6 if sys.platform == "darwin" else 1e3), done.stdout)


def best_times(*jobs: Callable[[], object], repeats: int = 3, pause: float = 0.0) -> list[float]:
    """Each job's least time in seconds. They take turns, so that a busy spell falls on all alike.

    NumPy and SciPy each have threads that spin for a while after their work. A pause keeps them off the next job.
    """
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for i, job in enumerate(jobs):
            if pause:
                sleep(pause)
            start = perf_counter()
            job()
            best[i] = min(best[i], perf_counter() - start)
    return best


def peak_memory(job: Callable[[], object]) -> int:
    """The most bytes that Python and NumPy hold for the job at once."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def speed_row(work: str, ours: float, peer: str, theirs: float, goal: float) -> list[str]:
    """A row under `SPEED_HEADER`. The goal is the least ratio of their time to ours."""
    ratio = theirs / ours
    return [work, milliseconds(ours), peer, milliseconds(theirs), f"{ratio:.2f}x", f"{goal:g}x", met(ratio >= goal)]


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


SPEED_HEADER = ["work", "linreg", "against", "its time", "speed", "goal", "result"]


def met(reached: bool) -> str:
    return "met" if reached else "MISSED"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, a row at a time as they are measured."""
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
