"""The left panel: the data and its line or, with several features, predicted against actual."""

import numpy as np

from linreg.aliases import Array, Indices
from linreg.analysis import Analysis
from linreg.charts.style import Json, axis, literal, on_screen, padded, term_axis, widened
from linreg.charts.thinning import thinned, thinning_caption
from linreg.model.design import Design
from linreg.player.packing import packed
from linreg.player.playback import Playback
from linreg.session.points import can_move_points
from linreg.solvers import Coordinates

_MOST_POINTS = 5_000
_MOST_MOVING_POINTS = 1_500
_MOST_RESIDUALS = 300
_MOST_SQUARES = 1_000
_NEWEST_ROWS = 30


def fit_panel(playback: Playback) -> Json:
    return _line(playback) if len(playback.analysis.design.terms) == 1 else _predicted(playback)


def rows_of(analysis: Analysis, coordinates: Coordinates, chosen: Indices, predicted: int | None = None) -> Json:
    """Some rows of the design, of which the first `predicted` can be predicted in the browser."""
    design, fitted = analysis.design, analysis.training.fitted
    weights, bars = design.weights_of(chosen[:predicted]), design.error_bars(chosen)
    return {
        "x": packed(design.X[chosen, 0] * on_screen(design.terms[0])) if len(design.terms) == 1 else None,
        "y": packed(design.y[chosen]),
        "numbers": packed(design.rows[chosen]),
        "held": None if fitted is None else packed(~fitted[chosen]),
        "design": packed(coordinates.design(design.X[chosen[:predicted]])),
        "weights": None if weights is None else packed(weights / analysis.problem.weight_unit),
        "bars": None if bars is None else packed(bars),
    }


def _line(playback: Playback) -> Json:
    analysis, coordinates = playback.analysis, playback.coordinates
    design, (low, high) = analysis.design, analysis.training.extremes
    term, x = design.terms[0], design.X[:, 0]
    residuals = design.y - analysis.problem.exact.predict(design.X)
    drawn, count = _residuals_first(playback, thinned(_MOST_POINTS, x, design.y, residuals), residuals)
    span = padded(low[0], high[0], 0.25 if term.kind == "indicator" else 0.06)
    grid = np.linspace(span[0], span[1], 200 if design.degrees[0] > 1 else 60)[:, None]
    along = coordinates.design(grid)
    inside = (grid[:, 0] >= low[0]) & (grid[:, 0] <= high[0])
    heights = widened(_heights(design, drawn), along[inside] @ playback.starts.T)
    number = "" if term.kind == "date" else ":.7~g"
    return {
        "layout": {"xaxis": term_axis(term, span), "yaxis": axis(design.target, heights)},
        "hover": f"row %{{customdata}}<br>{literal(term.name)}: %{{x{number}}}<br>{_actual(analysis)}",
        "points": rows_of(analysis, coordinates, drawn, count),
        "residuals": count,
        "line": {
            "x": packed(grid * on_screen(term)),
            "design": packed(along),
            "truth": packed(analysis.generated.truth(grid)) if analysis.generated else None,
        },
        "caption": thinning_caption(len(drawn), len(x)) or _squares_caption(playback, count, len(x)),
        "editable": can_move_points(analysis),
    }


def _predicted(playback: Playback) -> Json:
    analysis, coordinates = playback.analysis, playback.coordinates
    design = analysis.design
    fitted = analysis.problem.exact.predict(design.X)
    most = int(np.clip(40_000 // len(coordinates.exact), 100, _MOST_MOVING_POINTS))
    drawn, count = _residuals_first(playback, thinned(most, fitted, design.y, design.y - fitted), design.y - fitted)
    both = np.append(_heights(design, drawn), fitted[drawn])
    return {
        "layout": {
            "xaxis": axis(
                f"predicted {design.target}", widened(both, coordinates.design(design.X[drawn]) @ playback.starts.T)
            ),
            "yaxis": axis(f"actual {design.target}", padded(both.min(), both.max())),
        },
        "hover": f"row %{{customdata}}<br>exact prediction: %{{x:.7~g}}<br>{_actual(analysis)}",
        "points": rows_of(analysis, coordinates, drawn),
        "residuals": count,
        "line": None,
        "caption": thinning_caption(len(drawn), len(fitted)),
        "editable": False,
    }


def _heights(design: Design, drawn: Indices) -> Array:
    """What the y axis must hold: the points, with any error bars."""
    bars = design.error_bars(drawn)
    return design.y[drawn] if bars is None else bars.ravel()


def _residuals_first(playback: Playback, drawn: Indices, residuals: Array) -> tuple[Indices, int]:
    """The drawn rows, starting with those whose residuals are drawn too, and how many those are.

    Where there are too many, they are a fair sample, the largest, and the last rows, which is where added points go.
    """
    newest = np.arange(max(len(residuals) - _NEWEST_ROWS, 0), len(residuals))
    sample = drawn[thinned(_MOST_SQUARES if playback.by_hand else _MOST_RESIDUALS, residuals[drawn])]
    first = np.union1d(sample, newest)
    return np.concatenate([first, np.setdiff1d(drawn, first)]), len(first)


def _squares_caption(playback: Playback, squares: int, rows: int) -> str:
    if playback.by_hand and squares < rows:
        return f"{squares:,} of {rows:,} squares drawn"
    return "squares widened by weight" if playback.by_hand and playback.analysis.design.weighting else ""


def _actual(analysis: Analysis) -> str:
    return f"{literal(analysis.design.target)}: %{{y:.7~g}}<extra></extra>"
