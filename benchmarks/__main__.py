"""Runs the benchmarks, and writes their sections of docs/performance.md:  python -m benchmarks [NAME ...]

`make bench` runs them all. The page's other sections are written by hand, and are kept.
"""

import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import psutil

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
SECTIONS = {
    "player": (
        "The player",
        "Headless Chromium at 1280x720, with no graphics card, on the same machine as the server. A frame rate counts "
        "the frames in which the picture changed. A wait runs from the key or click until the new run is drawn, and "
        "is a median. The start is the median of three cold starts, each with an empty browser cache.",
    ),
    "sweeps": (
        "Sweeps",
        "The same browser, on generated data. A wait runs from the click on a setting until its sweep is drawn, once. "
        "Scrubbing moves the slider on every frame for 1.5 s, and counts only the frames in which the picture changed.",
    ),
    "controls": (
        "Pages, controls and exports",
        "One pass through the app in Chromium, on an uploaded CSV with a text column, a date and missing cells. Each "
        "time runs from the key or click until the server has finished and the charts are drawn. Rows marked † load a "
        "file, open a page, repeat a race or export. They are not counted as controls.",
    ),
    "classroom": (
        "A full hall",
        "Simulated visitors on loopback, who share the cores with the server. They arrive within 5 s, on 100 to 10,000 "
        "generated rows, with ridge and every kind of descent. Each then changes the rate, the noise or the rows every "
        "5 s for a minute. An answer is the whole Fit page, as the server sends it.",
    ),
    "solver": (
        "The solver",
        "The best of several turns each, in one process. The peers skip their checks and copies, and making a "
        "polynomial's powers counts in their time. Digits are those of the worst coefficient.",
    ),
    "statistics_speed": (
        "Statistics",
        "The same figures from linreg and from a peer, in one process. For the lasso each has one thread.",
    ),
    "data_frames": (
        "Data frames",
        "From a pandas frame to the printed summary, in one process. linreg's includes its findings.",
    ),
    "reading": (
        "Reading files",
        "Whole processes, from a file to a fit, beside Polars and beside pandas with its pyarrow and calamine engines. "
        "Both then fit with NumPy, and check nothing.",
    ),
    "growth": (
        "Growth with the rows",
        "Ten features. A call's memory is what Python and NumPy allocate for it; a command's is its whole process.",
    ),
    "refusals": ("Refusals", "Whole processes, on input past the [limits](limits.md)."),
}


def conditions() -> str:
    libraries = ("numpy", "streamlit", "plotly", "pandas", "polars", "scikit-learn", "statsmodels")
    return (
        f"How fast linreg is, beside the fastest tools for the same work. `make bench` measured it on {os.cpu_count()} "
        f"cores ({platform.machine()}, {platform.system()}) with {psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"Python {platform.python_version()}, {', '.join(f'{name} {version(name)}' for name in libraries)}. "
        "Ratios come from one run, and vary by a tenth or so between runs. MISSED marks a goal that was not reached."
    )


def main(modules: list[str]) -> None:
    if unknown := set(modules) - set(SECTIONS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(SECTIONS)}.")
    sections = dict(part.split("\n", 1) for part in PAGE.read_text(encoding="utf-8").split("\n## ")[1:])
    for module in modules:
        title, method = SECTIONS[module]
        command = [sys.executable, "-m", f"benchmarks.{module}"]
        tables = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
        print(tables, flush=True)
        sections[title] = f"`python -m benchmarks.{module}`. {method}\n\n{tables}"
        parts = [
            f"# Performance\n\n{conditions()}",
            *(f"## {name}\n\n{text.strip()}" for name, text in sections.items()),
        ]
        PAGE.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:] or list(SECTIONS))
