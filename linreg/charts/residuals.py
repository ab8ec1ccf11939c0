"""Three views of the residuals. Each point names its row, and the rows that a finding names stand out."""

from collections.abc import Sequence

import numpy as np

from linreg.aliases import Array, RowNumbers
from linreg.analysis import Summary
from linreg.charts.marks import MOST_POINTS, dashed, headed, level, row_points
from linreg.charts.style import EXACT, POINTS, RUNS, Json, axis, row_labels
from linreg.charts.thinning import thinned, thinning_caption
from linreg.notes import Note

MOST_LABELLED = 5


def diagnostics(summary: Summary, findings: Sequence[Note]) -> list[Json]:
    """The figures. There are none for a perfect fit, whose residuals are only rounding."""
    found, rows = summary.stats.diagnostics, summary.analysis.training.rows
    if summary.stats.fit.perfect:
        return []
    named = [row for note in findings for row in note.rows[:MOST_LABELLED]]

    def plot(title: str, x: Array, y: Array, numbers: RowNumbers, labels: tuple[str, str], guides: list[Json]) -> Json:
        drawn = np.union1d(thinned(MOST_POINTS, x, y), np.flatnonzero(np.isin(numbers, named)))
        marked, hover = np.isin(numbers[drawn], named), "%{x:.5~g}, %{y:.5~g}"
        plain, odd = drawn[~marked], drawn[marked]
        plain_names, odd_names = (row_labels(summary.analysis.table, numbers[some]) for some in (plain, odd))
        label = {"mode": "markers+text", "text": [*map(str, odd_names)], "textposition": "middle left"}
        traces = [
            row_points(x[plain], y[plain], plain_names, hover),
            row_points(x[odd], y[odd], odd_names, hover, RUNS[0]) | label,
        ]
        caption = thinning_caption(len(drawn), len(rows)) if len(rows) > MOST_POINTS else ""
        return headed(title, traces, caption, xaxis=axis(labels[0]), yaxis=axis(labels[1]), shapes=guides)

    labels = (
        f"fitted {summary.analysis.design.target}",
        "weighted residual" if summary.analysis.design.weighting else "residual",
    )
    figures = [
        plot("Residuals against fitted", found.fitted, found.weighted_residuals, rows, labels, [level(0, EXACT)])
    ]
    qq = found.qq(MOST_POINTS)
    if len(qq.rows):
        low, high = float(qq.expected[0]), float(qq.expected[-1])
        normal = {"type": "line", "x0": low, "y0": low, "x1": high, "y1": high, "line": dashed(EXACT)}
        labels = ("normal quantile", "standardised residual")
        figures.append(plot("Normal Q-Q", qq.expected, qq.observed, rows[qq.rows], labels, [normal]))
        # A row of leverage 1 has no distance, yet is the one that most needs to be seen.
        cook = np.nan_to_num(found.cooks_distance)
        far = [level(1, POINTS)] if cook.max() > 0.5 else []
        figures.append(plot("Influence", found.leverage, cook, rows, ("leverage", "Cook's distance"), far))
    return figures
