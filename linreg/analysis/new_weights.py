"""The weight of a new row, which its prediction interval needs."""

from dataclasses import replace

import numpy as np

from linreg.aliases import Array, RowNumbers
from linreg.analysis.outcome import Analysis
from linreg.data import Table
from linreg.model.weights import Weighting
from linreg.notes import Note, quoted, rounded
from linreg.stats import Prediction, Results


def weight_cells(analysis: Analysis, table: Table) -> Array:
    """Each new row's value in the column that gives the weights, or NaN."""
    column = table.find(analysis.model.weight) if analysis.model.weight else None
    return column.values if column and column.kind == "number" else np.full(len(table.rows), np.nan)


def median_cell(analysis: Analysis) -> float:
    """The value of that column that gives the median weight."""
    return rounded(analysis.statistics.diagnostics.median_weight ** (1 / analysis.model.weight_power), 12)


def new_row_weights(stats: Results, weighting: Weighting, cells: Array) -> Array:
    """Where a cell gives no weight: the median if the weights have a separate column, and otherwise NaN."""
    weights = weighting.of(cells)
    if weighting.role == "separate":
        weights[np.isnan(weights)] = stats.diagnostics.median_weight
    return weights


def weighted_prediction(stats: Results, weighting: Weighting, X: Array, cells: Array) -> Prediction:
    """A row without a weight has no prediction interval."""
    weights = new_row_weights(stats, weighting, cells)
    found = stats.predict(X, weights=np.nan_to_num(weights, nan=1.0))
    interval = np.where(np.isnan(weights)[:, None], np.nan, found.prediction_interval)
    return replace(found, weights=weights, prediction_interval=interval)


def weight_notes(analysis: Analysis, table: Table, rows: RowNumbers, cells: Array, taken: Array) -> list[Note]:
    """What the prediction intervals of these rows of the table assumed, or why they have none."""
    if (weighting := analysis.design.weighting) is None:
        return []
    name, notes = quoted(weighting.column), []
    source = f"the predicted {name}" if weighting.role == "target" else name
    if len(none := rows[np.isnan(taken)]):
        where = f": {table.numbered(none)}" if len(rows) > 1 else ""
        text = f"No prediction interval where {source} gives no weight{where}."
        notes.append(Note("weight", text, tuple(none.tolist())))
    if weighting.role == "target" and len(none) < len(rows):
        notes.append(Note("weight", f"A prediction interval takes its row's weight from {source}."))
    if weighting.role == "separate" and len(assumed := rows[np.isnan(weighting.of(cells))]):
        where = f": {table.numbered(assumed)}" if len(assumed) < len(rows) else ""
        text = (
            f"Where {name} gives no weight, a prediction interval takes it to be {median_cell(analysis):.6g}, "
            f"its median in the data{where}."
        )
        notes.append(Note("weight", text, tuple(assumed.tolist())))
    return notes
