"""The left panel: the data with its line, or one for each group. Otherwise, it is predicted against actual."""

from collections.abc import Sequence

import numpy as np

from linreg.aliases import Array, Indices
from linreg.analysis import Analysis
from linreg.analysis.groups import lacks_line
from linreg.charts.style import GROUPS, POINTS, Json, axis, literal, on_screen, padded, row_labels, term_axis, widened
from linreg.charts.thinning import thinned, thinning_caption
from linreg.data import Table
from linreg.data.edits import EMPTY
from linreg.model.curves import Curves
from linreg.model.design import Design
from linreg.model.shapes import PLAIN
from linreg.player.packing import packed
from linreg.player.playback import Playback
from linreg.session.points import can_move_points
from linreg.solvers import Coordinates
from linreg.wording.curves import Slot, formulas
from linreg.wording.numbers import short_names

CANVAS = (0.0, 10.0)
_MOST_POINTS = 5_000
_MOST_MOVING_POINTS = 1_500
_MOST_RESIDUALS = 300
_MOST_SQUARES = 1_000
_NEWEST_ROWS = 30


def fit_panel(playback: Playback) -> Json:
    curves = playback.analysis.curves
    return _lines(playback, curves) if curves else _predicted(playback)


def rows_of(analysis: Analysis, coordinates: Coordinates, chosen: Indices, predicted: int | None = None) -> Json:
    """Some rows of the design, of which the first `predicted` can be predicted in the browser."""
    design, fitted, curves = analysis.design, analysis.training.fitted, analysis.curves
    weights, bars = design.weights_of(chosen[:predicted]), design.error_bars(chosen)
    return {
        "x": packed(design.X[chosen, curves.place] * on_screen(curves.term)) if curves else None,
        "group": packed(curves.of_rows(analysis.table, chosen)) if curves and curves.group else None,
        "y": packed(design.y[chosen]),
        "numbers": packed(design.rows[chosen]),
        "labels": None if analysis.table.row_names.index is None else row_labels(analysis.table, design.rows[chosen]),
        "held": None if fitted is None else packed(~fitted[chosen]),
        "design": packed(coordinates.design(design.X[chosen[:predicted]])),
        "weights": None if weights is None else packed(weights / analysis.problem.weight_unit),
        "bars": None if bars is None else packed(bars),
    }


def _lines(playback: Playback, curves: Curves) -> Json:
    analysis, design = playback.analysis, playback.analysis.design
    x, residuals = design.X[:, curves.place], design.y - analysis.predicted
    drawn, count = _residuals_first(playback, thinned(_MOST_POINTS, x, design.y, residuals), residuals)
    labels = short_names([level for level in curves.levels if level is not None], 20)
    return _view(playback, curves, drawn, straight=True) | {
        "points": rows_of(analysis, playback.coordinates, drawn, count),
        "residuals": count,
        "groups": [
            {"label": label, "colour": colour, "hasLine": not lacks_line(curves, level, analysis.problem)}
            for label, colour, level in zip(labels, GROUPS, curves.levels, strict=False)
        ],
        "caption": thinning_caption(len(drawn), len(x)) or _squares_caption(playback, count, len(x)),
        "editable": can_move_points(analysis),
        # By hand, the squares add up to the loss only where the line is straight.
        "own": _view(playback, curves, drawn, straight=False) if curves.shaped and not playback.by_hand else None,
    }


def _view(playback: Playback, curves: Curves, drawn: Indices, straight: bool) -> Json:
    """The axes, the lines and their equations: in the model's shapes, or else in the data's own units."""
    analysis, design, term = playback.analysis, playback.analysis.design, curves.term
    x_shape, y_shape = (PLAIN, PLAIN) if straight else (curves.x_shape, design.target_shape)
    names = (term.name, design.target) if straight else (term.columns[0], design.response.column)
    x = design.X[:, curves.place] if straight else curves.x
    # On the blank plot the axes hold still, so that the next click lands where it is aimed.
    canvas = CANVAS if EMPTY in analysis.table.left_out.values() and not curves.shaped else ()
    span = _holding(canvas, x) or padded(x.min(), x.max(), 0.25 if term.kind == "indicator" else 0.06)
    grid = x_shape.grid(span, x, 60 if straight and design.degrees[curves.place] == 1 else 200)
    rows = np.vstack([curves.rows_at(x_shape.apply(grid), level) for level in curves.levels])
    along = playback.coordinates.design(rows)
    inside = np.tile((grid >= x.min()) & (grid <= x.max()), len(curves.levels))
    heights = _holding(canvas, design.y) or widened(
        y_shape.undo(_heights(design, drawn)), y_shape.undo(along[inside] @ playback.starts.T)
    )
    number = "" if term.kind == "date" else ":.7~g"
    return {
        "layout": {"xaxis": term_axis(term, span, straight), "yaxis": axis(names[1], heights)},
        "hover": f"row %{{customdata}}<br>{literal(names[0])}: %{{x{number}}}<br>{_actual(names[1])}",
        "line": {
            "x": packed(grid * on_screen(term)),
            "design": packed(along),
            "truth": packed(analysis.generated.truth(rows)) if analysis.generated else None,
        },
        "formulas": [
            [part if isinstance(part, str) else _slot(part, playback.coordinates) for part in formula]
            for formula in formulas(analysis, straight, brief=True).values()
        ],
        "shapes": [x_shape.setting, y_shape.setting],
    }


def _holding(span: Sequence[float], values: Array) -> list[float]:
    """The span, if the values all lie in it."""
    return list(span) if span and span[0] <= values.min() and values.max() <= span[1] else []


def blank_panel(table: Table) -> Json:
    """A plot to click on, while the blank table has too few points for a fit."""
    x, y = (column.values[table.kept] for column in table.columns)
    known = ~np.isnan(x + y)
    spans = (padded(min(*CANVAS, *v[known]), max(*CANVAS, *v[known]), 0.0) for v in (x, y))
    layout = {f"{name}axis": axis(name, span) for name, span in zip("xy", spans, strict=True)}
    return {"layout": layout, "points": np.column_stack([x, y])[known].tolist(), "colour": POINTS}


def _slot(slot: Slot, coordinates: Coordinates) -> Json:
    row = packed(slot.weights[None] @ coordinates.design(slot.X))
    return {"row": row, "digits": slot.digits, "signed": slot.signed, "shape": slot.shape.setting}


def _predicted(playback: Playback) -> Json:
    analysis, coordinates = playback.analysis, playback.coordinates
    design, fitted = analysis.design, analysis.predicted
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
        "hover": f"row %{{customdata}}<br>exact prediction: %{{x:.7~g}}<br>{_actual(design.target)}",
        "points": rows_of(analysis, coordinates, drawn),
        "residuals": count,
        "line": None,
        "groups": [],
        "formulas": [],
        "shapes": ["", ""],
        "own": None,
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


def _actual(target: str) -> str:
    return f"{literal(target)}: %{{y:.7~g}}<extra></extra>"
