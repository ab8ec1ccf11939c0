"""With one feature: the line and its two bands over the data, and where the predictions fall."""

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Summary
from linreg.analysis.new_weights import weight_cells
from linreg.analysis.predictions import Predictions, in_models_units
from linreg.charts.marks import MOST_POINTS, error_bars, headed, row_points
from linreg.charts.style import EXACT, RUNS, Json, axis, on_screen, padded, term_axis
from linreg.charts.thinning import thinned, thinning_caption


def bands(summary: Summary, typed: Predictions | None) -> Json:
    """In the model's own columns, so a logarithm stays one."""
    design, stats = summary.analysis.design, summary.stats
    term, x, (low, high) = design.terms[0], design.X[:, 0], summary.analysis.training.extremes
    asked = design.encode(typed.given)[0][:, 0] if typed else np.empty(0)
    ends = np.concatenate([low, high, asked])
    span = padded(ends.min(), ends.max(), 0.25 if term.kind == "indicator" else 0.03)
    grid = np.linspace(ends.min(), ends.max(), 150)
    line, across = in_models_units(summary, grid[:, None], _weight_cells(summary, grid, typed)), grid * on_screen(term)

    def band(limits: Array, name: str, opacity: float) -> Json:
        known = ~np.isnan(limits).any(axis=1)
        at, limits = across[known], limits[known]
        outline = {"x": np.append(at, at[::-1]), "y": np.append(limits[:, 0], limits[::-1, 1])}
        look = {"mode": "lines", "line": {"width": 0}, "fill": "toself", "fillcolor": EXACT, "opacity": opacity}
        return {**outline, **look, "name": f"{summary.level} {name}", "hoverinfo": "skip"}

    traces, banded = [], not np.isnan(line.std_error).any()
    if banded:
        traces = [
            band(line.prediction_interval, "prediction", 0.13),
            band(line.confidence_interval, "confidence", 0.35),
        ]
    drawn = thinned(MOST_POINTS, x, design.y)
    traces += [
        row_points(x[drawn] * on_screen(term), design.y[drawn], design.rows[drawn], "%{x}, %{y:.7~g}")
        | error_bars(design.y[drawn], design.error_bars(drawn)),
        {"x": across, "y": line.value, "mode": "lines", "line": {"color": EXACT}, "name": "fit"},
    ]
    if len(asked):
        marker = {"color": RUNS[0], "size": 12, "symbol": "diamond"}
        point = {"x": asked * on_screen(term), "y": stats.predict(asked).value}
        traces.append({**point, "mode": "markers", "marker": marker, "name": "typed"})
    return headed(
        "The fit and its bands" if banded else "The fit",
        traces,
        thinning_caption(len(drawn), len(x)),
        height=340,
        xaxis=term_axis(term, span),
        yaxis=axis(design.target),
        showlegend=True,
        legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
    )


def _weight_cells(summary: Summary, grid: Array, typed: Predictions | None) -> Array:
    """Along the line, the column of weights is the feature itself, or else stays as it was typed."""
    design = summary.analysis.design
    if design.weighting and design.weighting.role == "feature":
        return np.exp(grid) if design.terms[0].kind == "log" else grid
    return np.full(len(grid), weight_cells(summary.analysis, typed.given)[0] if typed else np.nan)
