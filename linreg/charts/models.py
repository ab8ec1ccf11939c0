"""The curves of the models that were tried, over the data."""

from collections.abc import Sequence

from linreg.analysis import Analysis
from linreg.analysis.comparison import Scorecard
from linreg.analysis.picture import points_of
from linreg.charts.bands import LEGEND, own_axes, point_traces
from linreg.charts.marks import MOST_POINTS, headed
from linreg.charts.style import EXACT, POINTS, RUNS, TRUTH, Json, on_screen, padded
from linreg.charts.thinning import thinned, thinning_caption
from linreg.wording.comparison import name

COLOURS = (EXACT, *RUNS, TRUTH)


def overlaid(analysis: Analysis, cards: Sequence[Scorecard]) -> Json | None:
    """The curves of the models that use the same two columns as the present one, whose card is first."""
    if (curves := analysis.curves) is None or (present := cards[0].lines) is None:
        return None
    drawn = thinned(MOST_POINTS, curves.x, analysis.design.y)
    points, caption = (
        point_traces(analysis.table, points_of(analysis, drawn), on_screen(curves.term)),
        thinning_caption(len(drawn), len(curves.x)),
    )
    lines = [
        {
            "x": card.lines.x * on_screen(curves.term),
            "y": card.lines.y,
            "mode": "lines",
            "name": name(place),
            "line": {"color": colour, "width": 2 if place else 3.5},
            "hoverinfo": "name",
        }
        for place, (card, colour) in enumerate(zip(cards, COLOURS, strict=False))
        if card.lines and card.lines.columns == present.columns
    ]
    grey = [trace | {"marker": trace["marker"] | {"color": POINTS}} for trace in points]
    axes, y = own_axes(curves, curves.x), analysis.design.target_shape.undo(analysis.design.y)
    axes["yaxis"]["range"] = padded(y.min(), y.max(), 0.15)  # a wild curve must not flatten the data
    return headed("The models' curves", [*grey, *lines], caption, 340, **axes, showlegend=True, legend=LEGEND)
