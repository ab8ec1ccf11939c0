"""Predictions for typed values, for the table's own rows without a target, and for a second file."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from linreg import data
from linreg.aliases import Array
from linreg.analysis.listing import beside, labels, some_rows
from linreg.analysis.new_weights import weight_cells, weight_notes, weighted_prediction
from linreg.analysis.outcome import Analysis
from linreg.analysis.second_file import read_second
from linreg.analysis.sources import File
from linreg.analysis.summary import Summary
from linreg.data import Column, Table
from linreg.data.table import numbered
from linreg.notes import Note, Refusal, quoted
from linreg.recipe import Reading
from linreg.stats import Prediction

GUESSED = Reading()
UNUSUAL = "extrapolated: no row of the data has so unusual a combination"


@dataclass(frozen=True, eq=False)
class Predictions:
    """Values are in the target's own units, even if the model gives it another shape, and NaN where there is none."""

    given: Table
    value: Column
    mean: tuple[Column, Column]  # the confidence interval, for the average of such rows
    single: tuple[Column, Column]  # the prediction interval, for one of them
    remark: Column
    notes: tuple[Note, ...]
    weight: Column | None = None  # that each prediction interval took, if the fit has weights

    @property
    def added(self) -> tuple[Column, ...]:
        return (self.value, *self.mean, *self.single, self.remark)

    @property
    def table(self) -> Table:
        return beside(self.given, (*self.added, self.weight) if self.weight else self.added)


def predict(summary: Summary, table: Table) -> Predictions:
    design, count = summary.analysis.design, len(table.rows)
    X, faults = design.encode(table, table.left_out)
    usable = np.flatnonzero(~np.isnan(X).any(axis=1))
    values, remarks, notes = np.full((5, count), np.nan), dict(faults), []
    for reason, rows in faults.items():
        text = f"No prediction where {reason}: {numbered(rows)}."
        notes.append(Note("no-prediction", text, tuple(rows.tolist())))
    weights = np.full(count, np.nan)
    if len(usable):
        cells = weight_cells(summary.analysis, table)[usable]
        found = in_models_units(summary, X[usable] if faults else X, cells)
        weights[usable] = found.weights
        values[:, usable] = np.vstack([found.value, found.confidence_interval.T, found.prediction_interval.T])
        beyond = table.rows[usable[found.extrapolated]]
        causes = np.where(found.outside.any(axis=1), found.outside.argmax(axis=1), -1)[found.extrapolated]
        for place in np.unique(causes).tolist():
            outside = f"extrapolated: {quoted(design.terms[place].name)} is outside the data's range"
            remarks[UNUSUAL if place < 0 else outside] = beyond[causes == place]
        if len(beyond):
            text = f"Extrapolated beyond the data, where the pattern may not hold: {numbered(beyond)}."
            notes.append(Note("extrapolated", text, tuple(beyond.tolist())))
        if summary.stats.has_std_errors:
            notes += weight_notes(summary.analysis, table.rows[usable], cells, found.weights)
    target, level = summary.analysis.model.target, summary.level
    names = [
        f"Predicted {target}",
        *(f"{level} {kind} {end}" for kind in ("confidence", "prediction") for end in ("low", "high")),
    ]
    shape = design.target_shape
    own = (shape.undo(values[0]), *shape.undo_interval(*values[:3]), *shape.undo_interval(*values[[0, 3, 4]]))
    value, *ends = (_like_target(summary.analysis, *pair) for pair in zip(names, own, strict=True))
    remark = labels("Remark", table.rows, remarks)
    weight = Column("Weight", "number", weights) if design.weighting else None
    return Predictions(table, value, (ends[0], ends[1]), (ends[2], ends[3]), remark, tuple(notes), weight)


def in_models_units(summary: Summary, X: Array, cells: Array) -> Prediction:
    """For rows of the design. `cells` are theirs in the column of weights, unless that is the target."""
    if (weighting := summary.analysis.design.weighting) is None:
        return summary.stats.predict(X)
    if weighting.role == "target":
        with np.errstate(over="ignore", invalid="ignore"):
            cells = in_targets_units(summary.analysis, weighting.column, summary.stats.fit.predict(X)).values
    return weighted_prediction(summary.stats, weighting, X, cells)


def in_targets_units(analysis: Analysis, name: str, values: Array) -> Column:
    """Values of the model's target as a column like the table's own."""
    return _like_target(analysis, name, analysis.design.target_shape.undo(values))


def _like_target(analysis: Analysis, name: str, values: Array) -> Column:
    dated = analysis.table.column(analysis.model.target or "").kind == "date"
    return Column(name, "date" if dated else "number", np.where(np.isfinite(values), values, np.nan))


def for_blank_targets(summary: Summary) -> Predictions | None:
    table = summary.analysis.table
    blank = np.flatnonzero(
        np.isnan(table.column(summary.analysis.model.target or "").values) & summary.analysis.selected
    )
    return predict(summary, some_rows(table, blank)) if len(blank) else None


def for_file(summary: Summary, file: File, reading: Reading = GUESSED) -> Predictions:
    try:
        table = read_second(summary.analysis, file, reading)
        found = predict(summary, table)
    except Refusal as refusal:
        raise Refusal(f"Could not predict for {quoted(file.name)}. {refusal}", *refusal.remedies) from None
    notes = [replace(note, text=f"Second file: {note.text}") for note in table.notes]
    return replace(found, notes=(*notes, *found.notes))


def for_typed(summary: Summary, texts: Mapping[str, str]) -> Predictions:
    """One row, from a text for each column that the model needs, and perhaps one for a separate weight."""
    table, weighting = summary.analysis.table, summary.analysis.design.weighting
    columns = [_typed(table, column.name, texts[column.name]) for column in summary.analysis.design.inputs]
    if weighting and weighting.role == "separate" and (text := texts.get(weighting.column, "")).strip():
        columns.append(_typed(table, weighting.column, text))
        if np.isnan(weighting.of(columns[-1].values)[0]):
            raise Refusal(f"{quoted(text)} gives no weight. Type a number above 0 for {quoted(weighting.column)}.")
    return predict(summary, Table(tuple(columns), np.array([1])))


def _typed(table: Table, name: str, text: str) -> Column:
    if not text.strip():
        raise Refusal(f"Type a value for {quoted(name)}.")
    value, kind = data.read_cell(table, name, text), table.column(name).kind
    if isinstance(value, str):
        return Column(name, "text", np.zeros(1), (value,))
    if math.isnan(value):
        needed = "level" if kind == "text" else kind
        raise Refusal(f"{quoted(text)} is not a {needed}: in {quoted(name)} it stands for a missing value.")
    return Column(name, kind, np.array([value]))
