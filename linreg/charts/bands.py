"""With one feature: the fit and its bands over the data, in the data's own units, with a colour for each group."""

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Analysis, Summary
from linreg.analysis.new_weights import weight_cells
from linreg.analysis.predictions import Predictions, in_models_units
from linreg.charts.marks import MOST_POINTS, error_bars, headed, row_points
from linreg.charts.style import EXACT, GROUPS, POINTS, RUNS, Json, axis, literal, on_screen, padded, term_axis
from linreg.charts.thinning import thinned, thinning_caption
from linreg.model.curves import Curves

LEGEND = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}


def bands(summary: Summary, curves: Curves, typed: Predictions | None) -> Json:
    design = curves.design
    asked = curves.x_shape.undo(design.encode(typed.given)[0][:, curves.place]) if typed else np.empty(0)
    cell = weight_cells(summary.analysis, typed.given)[0] if typed else np.nan
    ends = np.concatenate([[curves.x.min(), curves.x.max()], asked])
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
        [*traces, *points, *marks],
        caption,
        height=340,
        **own_axes(curves, ends),
        showlegend=True,
        legend=LEGEND,
    )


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
