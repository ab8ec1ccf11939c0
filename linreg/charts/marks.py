"""What the figures of results have in common: a heading, points that name their row, and guide lines."""

from collections.abc import Sequence

from linreg.aliases import Array
from linreg.charts.style import MARGIN, POINTS, Json, figure, see_through

MOST_POINTS = 600


def headed(
    title: str, traces: list[Json], caption: str = "", height: int = 300, margin: Json = MARGIN, **layout: object
) -> Json:
    """`caption` goes under the title, in smaller type."""
    heading = {"text": title, "font": {"size": 14, "weight": 600}, "x": 0, "y": 1, "yanchor": "top", "pad": {"t": 8}}
    if caption:
        heading["subtitle"] = {"text": caption, "font": {"size": 11}}
    return figure(traces, title=heading, margin=margin | {"t": 48 if caption else 34}, height=height, **layout)


def row_points(x: Array, y: Array, rows: Sequence[int | str], hover: str, colour: str = POINTS) -> Json:
    """`rows` are from `style.row_labels`."""
    few = len(rows) <= 200
    return {
        "x": x,
        "y": y,
        "customdata": rows,
        "mode": "markers",
        "marker": {
            "color": see_through(colour, 0.85 if few else 0.7),
            "size": 7 if few else 5 if len(rows) <= MOST_POINTS else 4,
        },
        "hovertemplate": f"row %{{customdata}}<br>{hover}<extra></extra>",
        "showlegend": False,
    }


def error_bars(y: Array, ends: Array | None) -> Json:
    """What a trace of points needs to draw a bar through each, from its low end to its high one."""
    if ends is None:
        return {}
    look = {"color": POINTS, "thickness": 1, "width": 3 if len(y) <= 200 else 0}
    return {"error_y": {"array": ends[:, 1] - y, "arrayminus": y - ends[:, 0], **look}}


def upright(x: float, colour: str) -> Json:
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": dashed(colour)}


def level(y: float, colour: str) -> Json:
    return {"type": "line", "y0": y, "y1": y, "xref": "paper", "x0": 0, "x1": 1, "line": dashed(colour)}


def dashed(colour: str) -> Json:
    return {"color": colour, "width": 1.5, "dash": "dash"}
