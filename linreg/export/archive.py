"""The scripts in a zip, with the data that they read."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from linreg.aliases import Progress
from linreg.analysis import Analysis, Outcome
from linreg.analysis.output_tables import some_rows
from linreg.analysis.x_from_y import groups_of, unknowns
from linreg.data import Table, from_arrays
from linreg.data.table import unique
from linreg.export import delimited
from linreg.export.scripts import scripts, stored_coordinates
from linreg.model.curves import Curves
from linreg.model.row_filter import RowFilter


def archive(outcome: Outcome, progress: Progress) -> bytes:
    analysis, out = outcome.analysis, io.BytesIO()
    design, training = analysis.design, analysis.training
    names = unique([*(term.export_name for term in design.terms), design.response.export_name, "weight"])
    names = (*names[:-2], names[-1], names[-2]) if design.weighting else names[:-1]
    weights = design.weights_of(training.fitted)
    tables = {"data.csv": (analysis.problem.X, analysis.problem.y, weights), "held_out.csv": training.held_out}
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as files:
        texts = scripts(outcome)
        if any("coordinates.json" in text for text in texts.values()):
            texts["coordinates.json"] = stored_coordinates(outcome)
        for name, text in texts.items():
            files.writestr(name, text)
        for name, rows in tables.items():
            if rows is not None:
                X, y, weights = rows
                columns = [*X.T, y] if weights is None else [*X.T, weights, y]
                with files.open(name, "w") as stream:
                    stream.writelines(delimited.lines(from_arrays(names, columns), progress))
        if analysis.curves and unknowns(analysis).any():
            with files.open("unknowns.csv", "w") as stream:
                stream.writelines(delimited.lines(_unknowns(analysis, analysis.curves), progress))
    return out.getvalue()


def _unknowns(analysis: Analysis, curves: Curves) -> Table:
    """The rows that lack x: their y and, with groups, a 1 for each coefficient that counts in theirs."""
    design, table = analysis.design, some_rows(analysis.table, np.flatnonzero(unknowns(analysis)))
    names = ["row", design.response.export_name]
    columns = [table.rows.astype(float), design.response.values(table, slice(None))]
    if curves.group:
        groups, counts = (
            groups_of(curves, table, RowFilter(table)),
            np.full((len(table.rows), len(design.terms)), np.nan),
        )
        for place, level in enumerate(curves.levels):
            counts[groups == place] = curves.rows_at(np.ones(1), level)
        names += design.export_names
        columns += [*counts.repeat(design.degrees, axis=1).T]
    return from_arrays(unique(names), columns)
