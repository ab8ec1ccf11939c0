"""With one feature: the fit and its bands over the data, in the data's own units, with a colour for each group."""

from collections.abc import Sequence

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Summary
from linreg.analysis.new_weights import weight_cells
from linreg.analysis.picture import Band, Line, Points, lines_of, points_of
from linreg.analysis.predictions import Predictions
from linreg.charts.marks import MOST_POINTS, error_bars, headed, row_points
from linreg.charts.style import (
    EXACT,
    GROUPS,
    MARGIN,
    POINTS,
    RUNS,
    Json,
    axis,
    literals,
    on_screen,
    padded,
    row_labels,
    term_axis,
)
from linreg.charts.thinning import thinned, thinning_caption
from linreg.data import Table
from linreg.model.curves import Curves

MOST_READ = 50
LEGEND = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}
ABOVE_LEGEND = {**MARGIN, "b": 76}


def bands(summary: Summary, curves: Curves, typed: Predictions | None, read: Sequence[Predictions] = ()) -> Json:
    """`read` has each set of x that was read from y."""
    design, scale, marks = curves.design, on_screen(curves.term), []
    estimated = np.concatenate([[], *(found.value.values[:MOST_READ] for found in read)])
    ends, cell = np.append([curves.x.min(), curves.x.max()], estimated[~np.isnan(estimated)]), np.nan
    if typed:
        X, cell = design.encode(typed.given)[0], weight_cells(summary.analysis, typed.given)[0]
        x, y = curves.x_shape.undo(X[:, curves.place]), design.target_shape.undo(summary.stats.fit.predict(X))
        marker = {"color": RUNS[0], "size": 12, "symbol": "diamond"}
        ends, marks = (
            np.append(ends, x),
            [{"x": x * scale, "y": y, "mode": "markers", "marker": marker, "name": "typed"}],
        )
    drawn = thinned(MOST_POINTS, curves.x, design.y)
    lines = lines_of(summary, curves, [ends.min(), ends.max()], cell)
    traces = line_traces(lines, scale, summary.level, with_prediction=curves.group is None)
    return headed(
        "The fit and its bands" if summary.stats.has_std_errors else "The fit",
        [
            *traces,
            *point_traces(summary.analysis.table, points_of(summary.analysis, drawn), scale),
            *marks,
            *_read_traces(curves, read),
        ],
        thinning_caption(len(drawn), len(design.y)),
        height=340 + legend_height(lines),
        **own_axes(curves, ends),
        showlegend=True,
        legend=LEGEND,
        margin=ABOVE_LEGEND,
    )


def legend_height(lines: Sequence[Line]) -> int:
    """What the groups' names take beyond one row, at two to a row."""
    return 24 * ((len(lines) - 1) // 2)


def _read_traces(curves: Curves, read: Sequence[Predictions]) -> list[Json]:
    """A point for each y at its x, with the interval across it."""
    traces: list[Json] = []
    for found in read:
        x, low, high = (
            column.values[:MOST_READ] * on_screen(curves.term) for column in (found.value, *found.prediction)
        )
        if (known := ~np.isnan(x)).any():
            y = found.given.column(curves.design.response.column).values[:MOST_READ]
            bars = {"array": np.nan_to_num(high - x)[known], "arrayminus": np.nan_to_num(x - low)[known]}
            marker = {"color": RUNS[0], "size": 9, "symbol": "square-open", "line": {"width": 2}}
            look = {"mode": "markers", "marker": marker, "name": "x from y", "legendgroup": "x from y"}
            point = {"x": x[known], "y": y[known], "error_x": {**bars, "color": RUNS[0], "thickness": 1.5}}
            traces.append({**point, **look, "showlegend": not traces})
    return traces


def own_axes(curves: Curves, ends: Array) -> Json:
    span = padded(ends.min(), ends.max(), 0.25 if curves.term.kind == "indicator" else 0.03)
    return {"xaxis": term_axis(curves.term, span, straight=False), "yaxis": axis(curves.design.response.column)}


def point_traces(table: Table, groups: Sequence[Points], scale: float) -> list[Json]:
    return [
        row_points(each.x * scale, each.y, row_labels(table, each.rows), "%{x}, %{y:.7~g}", colour)
        | error_bars(each.y, each.bars)
        for each, colour in zip(groups, GROUPS if len(groups) > 1 else [POINTS], strict=False)
    ]


def line_traces(lines: Sequence[Line], scale: float, level: str, with_prediction: bool = False) -> list[Json]:
    traces, alone = [], len(lines) == 1
    names = literals(["fit" if line.level is None else line.level for line in lines], 24)
    for line, name, colour in zip(lines, names, [EXACT] if alone else GROUPS, strict=False):
        x = line.x * scale
        if line.prediction and with_prediction:
            traces.append(_band(x, line.prediction, colour, 0.12) | {"name": f"{level} prediction"})
        if line.confidence:
            look = {"name": f"{level} confidence", "showlegend": alone}
            traces.append(_band(x, line.confidence, colour, 0.28 if alone else 0.15) | look)
        traces.append({"x": x, "y": line.y, "mode": "lines", "line": {"color": colour}, "name": name})
    return traces


def _band(x: Array, band: Band, colour: str, opacity: float) -> Json:
    x, low, high = (values[~np.isnan(band[0])] for values in (x, *band))
    look = {"mode": "lines", "line": {"width": 0}, "fill": "toself", "fillcolor": colour, "opacity": opacity}
    return {"x": np.append(x, x[::-1]), "y": np.append(low, high[::-1]), **look, "hoverinfo": "skip"}
