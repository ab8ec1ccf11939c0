"""The target against each other column, for the Data page."""

import numpy as np

from linreg.aliases import Array, Indices, Mask
from linreg.charts.style import MILLISECONDS, POINTS, Json, axis, figure, literals, see_through, shortened
from linreg.charts.thinning import thinned, thinning_caption
from linreg.data import Column, Table

_MOST_POINTS = 600
_MOST_LEVELS = 12


def scatter(table: Table, selected: Mask, feature: str, target: str, in_model: bool) -> Json | None:
    """None where none of the selected rows has both."""
    across, up = table.column(feature), table.column(target)
    rows = np.flatnonzero(selected & ~np.isnan(across.values) & ~np.isnan(up.values))
    if not len(rows):
        return None
    drawn = rows[thinned(_MOST_POINTS, across.values[rows], up.values[rows])]
    points = {
        "x": _placed(across, drawn),
        "y": _placed(up, drawn),
        "customdata": table.rows[drawn],
        "mode": "markers",
        "marker": {"color": see_through(POINTS, 0.7), "size": 5},
        "hovertemplate": "row %{customdata}<br>%{x}, %{y}<extra></extra>",
    }
    caption = " · ".join(filter(None, ["in the model" if in_model else "", thinning_caption(len(drawn), len(rows))]))
    corner = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom"}
    remark = {"text": caption or " ", "showarrow": False, "font": {"color": POINTS}, **corner}
    return figure([points], xaxis=_axis(across, 34), yaxis=_axis(up, 24), height=230, annotations=[remark])


def _placed(column: Column, drawn: Indices) -> Array:
    return column.values[drawn] * (MILLISECONDS if column.kind == "date" else 1)


def _axis(column: Column, longest: int) -> Json:
    title = shortened(column.name, longest)
    if column.kind != "text":
        return axis(title, type="date" if column.kind == "date" else "linear")
    shown = range(0, len(column.levels), -(-len(column.levels) // _MOST_LEVELS))
    return axis(title, tickvals=list(shown), ticktext=literals([column.levels[i] for i in shown], 12))
