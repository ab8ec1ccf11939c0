"""With one feature: the fit and its bands over the data, in the data's own units, with a colour for each group."""

from collections.abc import Sequence

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Analysis, Summary
from linreg.analysis.new_weights import weight_cells
from linreg.analysis.predictions import Predictions, in_models_units
from linreg.charts.marks import MOST_POINTS, error_bars, headed, row_points
from linreg.charts.style import EXACT, GROUPS, POINTS, RUNS, Json, axis, literal, on_screen, padded, term_axis
from linreg.charts.thinning import thinned, thinning_caption
from linreg.model.curves import Curves

MOST_READ = 50
LEGEND = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}


def bands(summary: Summary, curves: Curves, typed: Predictions | None, read: Sequence[Predictions] = ()) -> Json:
    """`read` has each set of x that was read from y."""
    design = curves.design
    asked = curves.x_shape.undo(design.encode(typed.given)[0][:, curves.place]) if typed else np.empty(0)
    cell = weight_cells(summary.analysis, typed.given)[0] if typed else np.nan
    estimated = np.concatenate([[], *(found.value.values[:MOST_READ] for found in read)])
    ends = np.concatenate([[curves.x.min(), curves.x.max()], asked, estimated[~np.isnan(estimated)]])
    traces = fit_traces(summary, curves, ends, cell, with_prediction=curves.group is None)
    points, caption = point_traces(summary.analysis, curves)
    marks = []
    if typed:
        marker = {"color": RUNS[0], "size": 12, "symbol": "diamond"}
        point = {
            "x": asked * on_screen(curves.term),
            "y": design.target_shape.undo(summary.stats.fit.predict(design.encode(typed.given)[0])),
        }
        marks = [{**point, "mode": "markers", "marker": marker, "name": "typed"}]
    return headed(
        "The fit and its bands" if summary.stats.has_std_errors else "The fit",
        [*traces, *points, *marks, *_read_traces(curves, read)],
        caption,
        height=340,
        **own_axes(curves, ends),
        showlegend=True,
        legend=LEGEND,
    )


def _read_traces(curves: Curves, read: Sequence[Predictions]) -> list[Json]:
    """A point for each y at its x, with the interval across it."""
    traces: list[Json] = []
    for found in read:
        x, low, high = (column.values[:MOST_READ] * on_screen(curves.term) for column in (found.value, *found.single))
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


def point_traces(analysis: Analysis, curves: Curves, most: int = MOST_POINTS) -> tuple[list[Json], str]:
    """The rows, or a sample of them, and a caption that says which."""
    design, traces = curves.design, []
    drawn = thinned(most, curves.x, design.y)
    groups = curves.of_rows(analysis.table, drawn)
    for place in range(len(curves.levels)):
        own = drawn[groups == place]
        x, y = curves.x[own] * on_screen(curves.term), design.target_shape.undo(design.y[own])
        points = row_points(x, y, design.rows[own], "%{x}, %{y:.7~g}", GROUPS[place] if curves.group else POINTS)
        traces.append(points | error_bars(y, design.error_bars(own)))
    return traces, thinning_caption(len(drawn), len(design.y))


def fit_traces(summary: Summary, curves: Curves, ends: Array, weight_cell: float, with_prediction: bool) -> list[Json]:
    """Each line with its bands. `weight_cell` is the value in a separate column of weights, or NaN."""
    design, shape, traces = curves.design, curves.design.target_shape, []
    grid = curves.x_shape.grid([ends.min(), ends.max()], curves.x, 150)
    by_feature = design.weighting is not None and design.weighting.role == "feature"
    cells, across = grid if by_feature else np.full(len(grid), weight_cell), grid * on_screen(curves.term)
    for place, level in enumerate(curves.levels):
        colour = GROUPS[place] if curves.group else EXACT
        line = in_models_units(summary, curves.rows_at(curves.x_shape.apply(grid), level), cells)
        limits = {"prediction": (line.prediction_interval, 0.13)} if with_prediction else {}
        for name, (interval, opacity) in (limits | {"confidence": (line.confidence_interval, 0.3)}).items():
            low, high = shape.undo_interval(line.value, *interval.T)
            if (known := np.isfinite(low) & np.isfinite(high)).any():
                outline = {
                    "x": np.append(across[known], across[known][::-1]),
                    "y": np.append(low[known], high[known][::-1]),
                }
                look = {
                    "mode": "lines",
                    "line": {"width": 0},
                    "fill": "toself",
                    "fillcolor": colour,
                    "opacity": opacity,
                }
                traces.append(
                    {**outline, **look, "name": f"{summary.level} {name}", "hoverinfo": "skip", "showlegend": not place}
                )
        name = "fit" if level is None else literal(level, 24)
        traces.append(
            {"x": across, "y": shape.undo(line.value), "mode": "lines", "line": {"color": colour}, "name": name}
        )
    return traces
