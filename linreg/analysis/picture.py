"""A fit as it is pictured, in the data's own units: the rows, each line, and its bands."""

from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array, Indices, RowNumbers
from linreg.analysis.outcome import Analysis
from linreg.analysis.predictions import in_models_units
from linreg.analysis.summary import Summary
from linreg.model.curves import Curves

Band = tuple[Array, Array]  # its low and high edges, which are NaN where it has none


@dataclass(frozen=True, eq=False)
class Points:
    rows: RowNumbers
    x: Array
    y: Array
    bars: Array | None  # the two ends of each one's error bar


@dataclass(frozen=True, eq=False)
class Line:
    level: str | None
    x: Array
    y: Array
    confidence: Band | None = None
    prediction: Band | None = None


def points_of(analysis: Analysis, drawn: Indices) -> list[Points]:
    """Some of the design's rows, by group. Where there is no one feature, x is their prediction."""
    design, curves, undo = analysis.design, analysis.curves, analysis.design.target_shape.undo
    x = curves.x[drawn] if curves else undo(analysis.predicted[drawn])
    groups = curves.of_rows(analysis.table, drawn) if curves else np.zeros(len(drawn))
    members = [groups == place for place in range(len(curves.levels) if curves else 1)]
    return [
        Points(design.rows[drawn[own]], x[own], undo(design.y[drawn[own]]), design.error_bars(drawn[own]))
        for own in members
    ]


def lines_of(
    summary: Summary, curves: Curves, span: list[float] | None = None, weight_cell: float = np.nan
) -> list[Line]:
    """Across a span, or else each across its own rows. `weight_cell` is the value in a separate column of weights."""
    weighting, shape, lines = curves.design.weighting, curves.design.target_shape, []
    groups = None if span else curves.of_rows(summary.analysis.table, np.arange(len(curves.x)))
    for place, level in enumerate(curves.levels):
        x = curves.x if groups is None else curves.x[groups == place]
        grid = curves.x_shape.grid(span or [x.min(), x.max()], x, 150)
        cells = grid if weighting and weighting.role == "feature" else np.full(len(grid), weight_cell)
        found = in_models_units(summary, curves.rows_at(curves.x_shape.apply(grid), level), cells)
        intervals = (found.confidence_interval, found.prediction_interval)
        edges = (shape.undo_interval(found.value, *ends.T) for ends in intervals)
        lines.append(Line(level, grid, shape.undo(found.value), *map(_band, edges)))
    return lines


def _band(edges: Band) -> Band | None:
    known = np.isfinite(edges).all(axis=0)
    return (np.where(known, edges[0], np.nan), np.where(known, edges[1], np.nan)) if known.any() else None
