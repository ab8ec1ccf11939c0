"""Timing and reporting for the benchmarks: ratios within one run, beside their goals."""

import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from time import perf_counter


def best_times(*jobs: Callable[[], object], repeats: int = 3) -> list[float]:
    """Each job's least time in seconds. They take turns, so that a busy spell falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for i, job in enumerate(jobs):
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
    times = [f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms" for seconds in (ours, theirs)]
    ratio = theirs / ours
    return [work, times[0], peer, times[1], f"{ratio:.2f}x", f"{goal:g}x", met(ratio >= goal)]


SPEED_HEADER = ["work", "linreg", "against", "its time", "speed", "goal", "result"]


def met(reached: bool) -> str:
    return "met" if reached else "MISSED"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, a row at a time as they are measured."""
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
