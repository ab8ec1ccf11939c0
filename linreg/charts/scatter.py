"""The target against each other column, for the Data page."""

import numpy as np

from linreg.charts.packing import thinned, thinning_caption
from linreg.charts.style import MILLISECONDS, POINTS, RUNS, Json, axis, figure, literal
from linreg.data import Column, Table

_MOST_POINTS = 600
_MOST_LEVELS = 12


def scatter(table: Table, feature: str, target: str, in_model: bool) -> Json | None:
    """None where no row has both."""
    across, up = table.column(feature), table.column(target)
    rows = np.flatnonzero(table.kept & ~np.isnan(across.values) & ~np.isnan(up.values))
    if not len(rows):
        return None
    drawn = rows[thinned(_MOST_POINTS, across.values[rows], up.values[rows])]
    points = {
        "x": _placed(across, drawn),
        "y": _placed(up, drawn),
        "customdata": table.rows[drawn],
        "mode": "markers",
        "marker": {"color": RUNS[1] if in_model else POINTS, "size": 5, "opacity": 0.7},
        "hovertemplate": "row %{customdata}<br>%{x}, %{y}<extra></extra>",
    }
    caption = thinning_caption(len(drawn), len(rows))
    title = {"text": caption, "font": {"size": 12, "weight": 400}, "y": 0.98}
    return figure([points], xaxis=_axis(across), yaxis=_axis(up), height=230, title=title)


def _placed(column: Column, drawn: np.typing.NDArray[np.intp]) -> np.typing.NDArray[np.float64]:
    return column.values[drawn] * (MILLISECONDS if column.kind == "date" else 1)


def _axis(column: Column) -> Json:
    if column.kind != "text":
        return axis(column.name, type="date" if column.kind == "date" else "linear")
    shown = range(0, len(column.levels), -(-len(column.levels) // _MOST_LEVELS))
    return axis(column.name, tickvals=list(shown), ticktext=[literal(column.levels[i], 12) for i in shown])
