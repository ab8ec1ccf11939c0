"""Where repeated runs ended: as a fan of lines over the data, and as a cloud of coefficients."""

from collections.abc import Mapping

import numpy as np

from linreg.analysis import Analysis
from linreg.analysis.repeats import Repeats, grid
from linreg.charts.style import (
    EXACT,
    POINTS,
    RUNS,
    TRUTH,
    Json,
    axis,
    figure,
    literal,
    on_screen,
    padded,
    see_through,
    term_axis,
    widened,
)
from linreg.charts.thinning import thinned

_LEGEND = {"showlegend": True, "legend": {"orientation": "h", "yref": "container", "y": 0}, "height": 400}


def fan(analysis: Analysis, repeats: Mapping[str, Repeats]) -> Json | None:
    """Only a model of one column has lines to draw."""
    x, design = grid(analysis), analysis.design
    if x is None:
        return None
    term, drawn = design.terms[0], thinned(600, design.y)
    across = x[:, 0] * on_screen(term)
    points = {"x": design.X[drawn, 0] * on_screen(term), "y": design.y[drawn], "mode": "markers"}
    traces: list[Json] = [{**points, "marker": {"color": see_through(POINTS, 0.4)}, "showlegend": False, "name": ""}]
    for (label, each), colour in zip(repeats.items(), RUNS, strict=False):
        curves = np.empty((0, len(x))) if each.curves is None else each.curves
        # One trace, with a gap after each line.
        gapped = np.column_stack([curves, np.full(len(curves), np.nan)]).ravel()
        line = {"x": np.tile(np.append(across, across[-1]), len(curves)), "y": gapped, "mode": "lines"}
        traces.append({**line, "name": _named(label, each), "opacity": 0.6, "line": {"color": colour, "width": 1}})
    references = [("exact", analysis.problem.exact.predict(x), EXACT, "dash")]
    if analysis.generated:
        references.append(("true", analysis.generated.truth(x), TRUTH, "dot"))
    for name, y, colour, dash in references:
        traces.append({"x": across, "y": y, "mode": "lines", "name": name, "line": {"color": colour, "dash": dash}})
    heights = widened(design.y, references[0][1])
    return figure(
        _all_in_legend(traces),
        xaxis=term_axis(term, padded(x.min(), x.max())),
        yaxis=axis(design.target, heights),
        **_LEGEND,
    )


def cloud(analysis: Analysis, repeats: Mapping[str, Repeats]) -> Json:
    """The first coefficient against the second, or against the intercept."""
    names, exact = analysis.design.names, analysis.problem.exact
    titles = ["slope", "intercept"] if len(names) == 1 else [f"coefficient of {name}" for name in names[:2]]

    def marks(name: str, coef: np.typing.ArrayLike, intercept: np.typing.ArrayLike, **marker: object) -> Json:
        x, y, *_ = np.column_stack([np.reshape(coef, (-1, len(names))), np.ravel(intercept)]).T
        return {"x": x, "y": y, "mode": "markers", "name": name, "marker": {"size": 9, **marker}}

    traces = [
        marks(_named(label, each), each.coef, each.intercept, color=colour)
        for (label, each), colour in zip(repeats.items(), RUNS, strict=False)
    ]
    cross = {"size": 16, "line": {"width": 2}}
    traces.append(marks("exact", exact.coef, exact.intercept, color=EXACT, symbol="x-thin-open", **cross))
    return figure(_all_in_legend(traces), xaxis=axis(titles[0]), yaxis=axis(titles[1]), **_LEGEND)


def _named(label: str, repeats: Repeats) -> str:
    return literal(label, 80) + (f" ({repeats.diverged} diverged)" if repeats.diverged else "")


def _all_in_legend(traces: list[Json]) -> list[Json]:
    """Plotly leaves a trace with no points out of the legend, so a run that always diverged gets a gap."""
    return [trace if len(trace["x"]) else {**trace, "x": [None], "y": [None]} for trace in traces]
