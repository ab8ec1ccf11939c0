"""Every row of the table with what the fit made of it, and every step of a run."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from linreg.aliases import Array, RowNumbers
from linreg.analysis.fitting import USE_BATCH
from linreg.analysis.outcome import Outcome
from linreg.analysis.output_tables import labels, with_added
from linreg.analysis.predictions import for_blank_targets, for_unknowns, in_targets_units
from linreg.analysis.summary import Summary
from linreg.data import Column, Table, from_arrays
from linreg.data.table import unique
from linreg.notes import Refusal, listed


def fitted_rows(summary: Summary) -> Table:
    """Held-out rows have a residual too. A row without a target has its prediction, and one without x its estimate."""
    analysis, diagnostics = summary.analysis, summary.stats.diagnostics
    table, design, training = analysis.table, analysis.design, analysis.training

    def on_all_rows(rows: RowNumbers, values: Array) -> Array:
        """Values for some rows, in their places among all of them."""
        if len(rows) == len(table.rows):
            return values
        whole = np.full(len(table.rows), np.nan)
        whole[np.searchsorted(table.rows, rows)] = values
        return whole

    fitted = on_all_rows(design.rows, analysis.predicted)
    own_units = in_targets_units(analysis, f"Fitted {analysis.model.target}", fitted)
    if blank := for_blank_targets(summary):
        both = np.fmax(own_units.values, on_all_rows(blank.given.rows, blank.value.values))
        own_units = replace(own_units, values=both)
    added = [
        Column(term.export_name, "number", on_all_rows(design.rows, values))
        for term, values in zip(design.terms, design.X.T, strict=True)
        if term.kind in ("shaped", "product")
    ]
    if design.response.kind == "shaped":
        added.append(Column(design.response.export_name, "number", on_all_rows(design.rows, design.y)))
        added.append(Column(f"Fitted {design.response.export_name}", "number", fitted))
    if design.weights is not None:
        added.append(Column("Weight", "number", on_all_rows(design.rows, design.weights)))
    reasons = dict(design.left_out)
    if training.fitted is not None:
        reasons["held out"] = design.rows[~training.fitted]
    added += [
        own_units,
        Column("Residual", "number", on_all_rows(design.rows, design.y) - fitted),
        Column("Leverage", "number", on_all_rows(training.rows, diagnostics.leverage)),
        Column("Cook's distance", "number", on_all_rows(training.rows, diagnostics.cooks_distance)),
        labels("Left out because", table.rows, reasons),
    ]
    if table.corrected:
        added.append(labels("Corrected by you", table.rows, _corrected_rows(table)))
    if unknowns := for_unknowns(summary):
        added += [replace(column, values=on_all_rows(unknowns.given.rows, column.values)) for column in unknowns.added]
    return with_added(table, added)


def _corrected_rows(table: Table) -> dict[str, RowNumbers]:
    """The rows with corrections, by the names of the columns that were corrected in them."""
    columns, rows = defaultdict(list), defaultdict(list)
    for name, numbers in table.corrected.items():
        for row in numbers.tolist():
            columns[row].append(name)
    for row, names in columns.items():
        rows[listed(names)].append(row)
    return {label: np.array(numbers) for label, numbers in rows.items()}


def history(outcome: Outcome) -> Table:
    """The steps that the run kept, in the data's units."""
    if outcome.run is None:
        raise Refusal("The closed form takes no steps, so it has no history.", USE_BATCH)
    steps, names = outcome.run.history, unique(["step", "loss", "intercept", *outcome.analysis.design.export_names])
    return from_arrays(names, [steps.step, steps.loss, steps.intercept, *steps.coef.T])
