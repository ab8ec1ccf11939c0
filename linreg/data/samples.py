"""The tables that come with linreg, each with the settings that show it best."""

import gzip
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files

import numpy as np

from linreg.data import Table, from_arrays, read_bytes
from linreg.data.edits import EMPTY
from linreg.recipe import Generator


@dataclass(frozen=True)
class Sample:
    title: str
    about: str
    source: Callable[[], Table] | Generator
    settings: Mapping[str, object] = field(default_factory=dict)


def _points(x: Sequence[float], y: Sequence[float], divisor: float = 1.0) -> Callable[[], Table]:
    return lambda: from_arrays(("x", "y"), [np.array(x) / divisor, np.array(y) / divisor])


def _blank() -> Table:
    table = from_arrays(("x", "y"), np.full((2, 40), np.nan))
    return replace(table, left_out=dict.fromkeys(table.rows.tolist(), EMPTY))


def _from_plotly(name: str) -> Callable[[], Table]:
    path = f"package_data/datasets/{name}.csv.gz"
    return lambda: read_bytes(gzip.decompress(files("plotly").joinpath(path).read_bytes()))


def _bundled(name: str) -> Callable[[], Table]:
    return lambda: read_bytes(files("linreg.data").joinpath(f"sample_tables/{name}.csv").read_bytes())


_FIVE_X = (13854, 12213, 11009, 10655, 9503)
_FIVE_Y = (21332, 20162, 19138, 18621, 18016)
_TEXTBOOK = {"method": "batch", "scale": False, "rate": 0.1, "steps": 10_000, "start": (0.1,)}
_WEIGHTS = (0.5, 1.0, 2.2, 0.66, 4.8)

# F. J. Anscombe, "Graphs in Statistical Analysis", The American Statistician 27 (1973).
_ANSCOMBE_X = (10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5)
_ANSCOMBE = {
    "I": (_ANSCOMBE_X, (8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68)),
    "II": (_ANSCOMBE_X, (9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74)),
    "III": (_ANSCOMBE_X, (7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73)),
    "IV": ((8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8), (6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89)),
}
_XY = {"target": "y", "features": ("x",)}

BLANK = "blank"
SAMPLES = {
    BLANK: Sample(
        "My own points",
        "Click on the plot of the Fit page, or type into the table of the Data page.",
        _blank,
        {**_XY, "method": "exact"},
    ),
    "five-points": Sample(
        "Five points, divided",
        "Five points divided by 10,000. The loss looks flat from step 50, long before the line is right.",
        _points(_FIVE_X, _FIVE_Y, 10_000),
        {**_XY, **_TEXTBOOK, "snapshots": (1, 5, 50, 100, 1_000, 10_000)},
    ),
    "five-points-raw": Sample(
        "Five points, raw",
        "The same five points in their own units, at the same learning rate.",
        _points(_FIVE_X, _FIVE_Y),
        {**_XY, **_TEXTBOOK},
    ),
    "one-feature": Sample(
        "One feature", "y = 0.5x + 0.8, with noise of σ = 0.05.", Generator(noise=0.05), {"method": "batch"}
    ),
    "five-features": Sample(
        "Five features",
        "500 rows from 0 to 5, with weights 0.5, 1, 2.2, 0.66 and 4.8, intercept 0.8 and σ = 0.05.",
        Generator(rows=500, weights=_WEIGHTS, noise=0.05),
        {"method": "batch", "scale": False, "rate": 0.01, "steps": 5_000},
    ),
    "tensorflow": Sample(
        "Five features in TensorFlow",
        "Five features from 0 to 1. TensorFlow's rate of 0.1 on the mean squared error is 0.2 here.",
        Generator(rows=500, weights=_WEIGHTS, noise=0.05, x_max=1.0),
        {"method": "batch", "scale": False, "rate": 0.2, "steps": 2_000},
    ),
    **{
        f"anscombe-{number}": Sample(
            f"Anscombe {numeral}",
            "One of four sets with the same line and R² (F. J. Anscombe, 1973).",
            _points(x, y),
            _XY,
        )
        for number, (numeral, (x, y)) in enumerate(_ANSCOMBE.items(), start=1)
    },
    "tips": Sample(
        "Restaurant tips",
        "244 bills and their tips (Bryant and Smith, 1995), as Plotly ships them.",
        _from_plotly("tips"),
        {"target": "tip", "features": ("total_bill",)},
    ),
    "iris": Sample(
        "Iris flowers",
        "150 flowers measured by Edgar Anderson (Fisher, 1936), as Plotly ships them.",
        _from_plotly("iris"),
        {"target": "petal_width", "features": ("petal_length",)},
    ),
    # R. A. Fisher, "The use of multiple measurements in taxonomic problems", Annals of Eugenics 7 (1936). These are
    # scikit-learn's values, which follow the paper. Plotly's copy has a slip in one sepal's width.
    "iris-sepals": Sample(
        "Groups that reverse a slope",
        "Edgar Anderson's irises (Fisher, 1936), from scikit-learn. Remove species, and the slope turns over.",
        _bundled("iris-sepals"),
        {"target": "sepal width", "features": ("sepal length", "species")},
    ),
    # Made up: (12 + 52 × concentration), with noise of 4% of that.
    "standard-curve": Sample(
        "Standard curve",
        "Made up. Results, Predict reads the four unknowns. Without its weights, the lowest is far off.",
        _bundled("standard-curve"),
        {"target": "peak area", "features": ("concentration",), "weight": "concentration", "weight_power": -2},
    ),
    "decay": Sample(
        "Decay",
        "Made up: 95·e^(−0.0485 t), with 5% noise. Its logarithm is a straight line.",
        _bundled("decay"),
        {"target": "activity", "features": ("minutes",), "logs": ("activity",)},
    ),
}
