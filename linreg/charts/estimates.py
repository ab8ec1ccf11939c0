"""The coefficients with their intervals. Standardised, they can share an axis."""

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Summary
from linreg.charts.marks import headed, upright
from linreg.charts.style import EXACT, POINTS, Json, axis, literal, literals
from linreg.wording.equation import names_of
from linreg.wording.numbers import number

MOST_INTERVALS = 25


def intervals(summary: Summary) -> Json | None:
    """None for a lone coefficient, or for a constant target, which nothing can be standardised by."""
    stats, names = summary.stats, names_of(summary.analysis)
    if len(names) == 1 or np.isnan(stats.standardized).any():
        return None
    shown = _largest(stats.standardized, MOST_INTERVALS)
    factor, (low, high) = stats.problem.factor, stats.intervals[shown].T
    reach = (high - low) / 2 * factor.raw_deviations[shown] / factor.y_deviation
    ranges = [("" if np.isnan(a) else f"<br>{number(a)} to {number(b)}") for a, b in zip(low, high, strict=True)]
    places = list(range(len(shown)))
    points = {
        "x": stats.standardized[shown],
        "y": places,
        "mode": "markers",
        "marker": {"color": EXACT, "size": 8},
        "text": [f"{literal(names[j])}: {number(stats.fit.coef[j])}{r}" for j, r in zip(shown, ranges, strict=True)],
        "hovertemplate": "%{text}<extra></extra>",
    }
    if stats.has_std_errors:
        points["error_x"] = {"array": reach, "color": EXACT, "thickness": 2}
    title = f"Coefficients, with {summary.level} intervals" if stats.has_std_errors else "Coefficients"
    labels = literals([names[j] for j in shown], 22)
    return headed(
        title,
        [points],
        _cut(shown, names),
        xaxis=axis("standardised coefficient", rangemode="tozero"),
        yaxis={"tickvals": places, "ticktext": labels, "range": [len(shown) - 0.5, -0.5], "zeroline": False},
        shapes=[upright(0, POINTS)],
        height=max(180, 100 + 22 * len(shown)),
    )


def _cut(shown: list[int], names: list[str]) -> str:
    return f"the largest {len(shown)} of {len(names):,}" if len(shown) < len(names) else ""


def _largest(values: Array, most: int) -> list[int]:
    """The places of the largest, in their own order."""
    return sorted(np.argsort(-np.abs(values), kind="stable")[:most].tolist())
