"""Predictions, and x from y: for typed values, for the table's own rows with a blank, and for a second file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, RowNumbers
from linreg.analysis import x_from_y
from linreg.analysis.new_weights import weight_cells, weight_notes, weighted_prediction
from linreg.analysis.outcome import Analysis
from linreg.analysis.output_tables import labels, note_on_rows, some_rows, with_added
from linreg.analysis.second_file import read_second
from linreg.analysis.sources import File, Frame
from linreg.analysis.summary import Summary
from linreg.data import Column, Table
from linreg.model.curves import MOST_GROUPS, Curves
from linreg.model.design import Design
from linreg.model.selection import Condition, read_value
from linreg.notes import Note, Refusal, quoted
from linreg.recipe import Reading
from linreg.stats import Prediction

GUESSED = Reading()
ESTIMATED = "Estimated "
UNUSUAL = "extrapolated: no row of the data has so unusual a combination"


@dataclass(frozen=True, eq=False)
class Predictions:
    """Values are in the target's own units, even if the model gives it another shape, and NaN where there is none.

    Where x was read from y they are the feature's, and `prediction` is its interval.
    """

    given: Table
    value: Column
    confidence: tuple[Column, Column] | None  # the interval for the average of such rows. None for x from y
    prediction: tuple[Column, Column]  # the interval for one of them
    remark: Column
    notes: tuple[Note, ...]
    weight: Column | None = None  # that each prediction interval took, if the fit has weights

    @property
    def added(self) -> tuple[Column, ...]:
        return (self.value, *(self.confidence or ()), *self.prediction, self.remark)

    @property
    def table(self) -> Table:
        return with_added(self.given, (*self.added, self.weight) if self.weight else self.added)


def predict(summary: Summary, table: Table) -> Predictions:
    design, count = summary.analysis.design, len(table.rows)
    X, faults = design.encode(table)
    usable = np.flatnonzero(~np.isnan(X).any(axis=1))
    values, remarks = np.full((5, count), np.nan), dict(faults)  # the prediction, and the ends of its two intervals
    notes = [note_on_rows("no-prediction", f"No prediction where {why}", table, rows) for why, rows in faults.items()]
    weights = np.full(count, np.nan)
    if len(usable):
        cells = weight_cells(summary.analysis, table)[usable]
        found = in_models_units(summary, X[usable] if faults else X, cells)
        weights[usable] = found.weights
        values[:, usable] = np.vstack([found.value, found.confidence_interval.T, found.prediction_interval.T])
        if len(beyond := table.rows[usable[found.extrapolated]]):
            remarks |= _why_extrapolated(design, found, beyond)
            notes.append(note_on_rows("extrapolated", x_from_y.EXTRAPOLATED, table, beyond))
        if summary.stats.has_std_errors:
            notes += weight_notes(summary.analysis, table, table.rows[usable], cells, found.weights)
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


def _why_extrapolated(design: Design, found: Prediction, beyond: RowNumbers) -> dict[str, RowNumbers]:
    """The extrapolated rows, by the first term in which each is outside the data's range, if there is one."""
    first = np.where(found.outside.any(axis=1), found.outside.argmax(axis=1), -1)[found.extrapolated]
    remarks = {}
    for place in np.unique(first).tolist():
        outside = f"extrapolated: {quoted(design.terms[place].name)} is outside the data's range"
        remarks[UNUSUAL if place < 0 else outside] = beyond[first == place]
    return remarks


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
    return Column(
        name, "date" if analysis.target.kind == "date" else "number", np.where(np.isfinite(values), values, np.nan)
    )


def read_x(summary: Summary, table: Table) -> Predictions:
    """The one numeric feature, for each row's target and any group."""
    curves = _readable(summary.analysis)
    found, kind = x_from_y.estimates(summary, curves, table), curves.feature.kind
    value = Column(f"{ESTIMATED}{curves.feature.name}", kind, found.x)
    ends = Column(f"{summary.level} low", kind, found.low), Column(f"{summary.level} high", kind, found.high)
    weight = Column("Weight", "number", found.weights) if summary.analysis.design.weighting else None
    return Predictions(table, value, None, ends, labels("Remark", table.rows, found.remarks), (*found.notes,), weight)


def _readable(analysis: Analysis) -> Curves:
    if (curves := x_from_y.readable_curves(analysis)) is None:
        raise Refusal(
            "x can be read from y only where both are numbers or dates, and the model has no other feature "
            f"but a text column of up to {MOST_GROUPS} groups."
        )
    return curves


def for_blank_targets(summary: Summary) -> Predictions | None:
    blank = np.flatnonzero(summary.analysis.lacking(summary.analysis.target.name))
    return predict(summary, some_rows(summary.analysis.table, blank)) if len(blank) else None


def for_unknowns(summary: Summary) -> Predictions | None:
    """x from y, for the table's own rows that have y and no x."""
    unknowns = np.flatnonzero(x_from_y.unknowns(summary.analysis))
    return read_x(summary, some_rows(summary.analysis.table, unknowns)) if len(unknowns) else None


def for_file(summary: Summary, file: File | Frame, reading: Reading = GUESSED) -> Predictions:
    name, prefix = (quoted(file.name), "Second file") if isinstance(file, File) else ("the new rows", "New rows")
    try:
        table = read_second(summary.analysis, file, reading)
        found = (read_x if x_from_y.asks_for_x(summary.analysis, table) else predict)(summary, table)
    except Refusal as refusal:
        raise Refusal(f"Could not predict for {name}. {refusal}", *refusal.remedies) from None
    for condition in summary.analysis.design.conditions:
        found = _with_filter_remark(found, condition)
    notes = [replace(note, text=f"{prefix}: {note.text}") for note in table.notes]
    return replace(found, notes=(*notes, *found.notes))


def _with_filter_remark(found: Predictions, condition: Condition) -> Predictions:
    """Mark the rows that fail the filter as extrapolated. One that has a remark already keeps it."""
    column, remark = found.given.find(condition.column.name), found.remark
    if column is None or column.kind != condition.column.kind:
        return found
    if not (others := condition.fails(column) & ~np.isnan(found.value.values)).any():
        return found
    codes = np.where(others & np.isnan(remark.values), len(remark.levels), remark.values)
    remark = replace(remark, values=codes, levels=(*remark.levels, f"extrapolated: {condition.fault}"))
    text = f"The fit used only rows where {condition.rule}, and may not hold for others"
    note = note_on_rows("extrapolated", text, found.given, found.given.rows[others])
    return replace(found, remark=remark, notes=(*found.notes, note))


def for_typed(summary: Summary, texts: Mapping[str, str]) -> Predictions:
    """One row, from a text for each column that the model needs, and perhaps one for a separate weight."""
    names = [column.name for column in summary.analysis.design.inputs]
    return predict(summary, _typed_row(summary.analysis, names, texts))


def for_typed_target(summary: Summary, texts: Mapping[str, str]) -> Predictions:
    """x from y, likewise."""
    return read_x(summary, _typed_row(summary.analysis, x_from_y.needed(_readable(summary.analysis)), texts))


def _typed_row(analysis: Analysis, names: Sequence[str], texts: Mapping[str, str]) -> Table:
    table, weighting = analysis.table, analysis.design.weighting
    columns = [_typed(table, name, texts[name]) for name in names]
    if weighting and weighting.role == "separate" and (text := texts.get(weighting.column, "")).strip():
        columns.append(_typed(table, weighting.column, text))
        if np.isnan(weighting.of(columns[-1].values)[0]):
            raise Refusal(f"{quoted(text)} gives no weight. Type a number above 0 for {quoted(weighting.column)}.")
    return Table(tuple(columns), np.array([1]))


def _typed(table: Table, name: str, text: str) -> Column:
    if not text.strip():
        raise Refusal(f"Type a value for {quoted(name)}.")
    column = table.column(name)
    if isinstance(value := read_value(table, column, text), str):
        return Column(name, "text", np.zeros(1), (value,))
    return Column(name, column.kind, np.array([value]))
