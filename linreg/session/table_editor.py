"""The table as the Data page shows it, and the corrections made there. Rows go by number, and columns by name."""

import csv
import io
from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Any

import numpy as np

from linreg import limits
from linreg.aliases import Array, RowNumbers
from linreg.analysis.outcome import Analysis
from linreg.analysis.pipeline import Pipeline
from linreg.data import Table, cell_texts, read_cell
from linreg.data.edits import EMPTY
from linreg.data.table import numbered
from linreg.model.design import Design
from linreg.model.row_filter import RowFilter
from linreg.notes import Note, Refusal
from linreg.recipe import Recipe
from linreg.session.points import with_cells, with_rows
from linreg.wording.cautions import model_notes

PAGE_COLUMNS = 50


def page_rows(table: Table) -> int:
    """At most 50,000 cells, since every correction sends the whole page again."""
    columns = len(table.columns)
    return 5_000 if columns <= 10 else 1_000 if columns <= 50 else 200


def all_notes(table: Table, analysis: Analysis | None) -> list[Note]:
    """The notes on the model, then those on columns that it does not use."""
    return list({note.text: note for note in (*(model_notes(analysis) if analysis else ()), *table.notes)}.values())


def reasons(table: Table, design: Design | None) -> Mapping[str, RowNumbers]:
    """The numbers of the rows that are left out, by reason."""
    return design.left_out if design else RowFilter(table).reasons


def row_order(table: Table, design: Design | None, only_left_out: bool, by: str | None, descending: bool) -> RowNumbers:
    """Sorted by a column's values, and not by its text, with missing ones last."""
    column = table.find(by) if by else None
    values = column.values if column else table.rows
    rows: RowNumbers = table.rows[np.argsort(-values if descending else values, kind="stable")]
    return rows[np.isin(rows, np.concatenate([[], *reasons(table, design).values()]))] if only_left_out else rows


def why_left_out(table: Table, design: Design | None, rows: RowNumbers) -> list[str]:
    """For each of some rows its reason, or nothing if it is used."""
    why = np.full(len(rows), "", dtype=object)
    for reason, numbers in reasons(table, design).items():
        why[np.isin(rows, numbers)] = "" if reason == EMPTY else reason
    return list(why)


def columns_of(table: Table, rows: RowNumbers, names: Sequence[str], generated: bool = False) -> list[dict[str, Any]]:
    """Some rows' cells, as `ui/grid.js` takes them. Generated numbers are shown to seven digits."""
    places = np.searchsorted(table.rows, rows)
    return [
        {
            "name": column.name,
            "label": f"{column.name} [{column.unit}]" if column.unit and column.unit != "%" else column.name,
            "kind": column.kind,
            "cells": _short(column.values[places]) if generated else cell_texts(table, column, places),
            "corrected": rows[np.isin(rows, table.corrected.get(column.name, ()))].tolist(),
        }
        for column in map(table.column, names)
    ]


def _short(values: Array) -> list[str]:
    return ["" if np.isnan(value) else f"{value:.7g}" for value in values]


def ticked(pipeline: Pipeline, recipe: Recipe, rows: Sequence[int], used: bool) -> Recipe:
    """The recipe with some rows ticked in or out. Ticking in one that the reader left out overrules the reader."""
    taken = set(recipe.edits.used) - set(rows)
    as_read = with_rows(recipe.change(used=sorted(taken)), rows, used=True)
    left_out = set(pipeline.table(as_read).left_out).intersection(rows)
    if not used:
        return with_rows(as_read, set(rows) - left_out, used=False)
    if (after := as_read.change(used=sorted(taken | left_out))) == recipe:
        raise Refusal(f"A tick cannot bring back {numbered(rows)}. The last column says why it is left out.")
    return after


def pasted(
    pipeline: Pipeline, recipe: Recipe, rows: Sequence[int], first_column: str, text: str, may_add: bool
) -> Recipe:
    """A block of cells as a spreadsheet copies it, laid over these rows from the start, and from that column on."""
    try:
        block = [line or [""] for line in csv.reader(io.StringIO(text, newline=""), "excel-tab")]
    except csv.Error:
        raise Refusal("That text is too long to be the cells of a table.") from None
    table = pipeline.table(recipe)
    columns = table.names[table.columns.index(table.column(first_column)) :]
    width, added = max(map(len, block), default=0), len(block) - len(rows)
    if width > len(columns):
        raise Refusal(f"The pasted cells are {width:,} columns wide, and there is room for {len(columns):,}.")
    if added > 0 and not may_add:
        raise Refusal(f"The pasted cells fill {len(block):,} rows, and only {len(rows):,} are shown from there on.")
    numbers = chain(rows, count(int(table.rows[-1]) + 1))
    cells = [
        (row, name, cell)
        for row, line in zip(numbers, block, strict=False)
        for name, cell in zip(columns, line, strict=False)
    ]
    return corrected(pipeline, recipe, cells)


def corrected(pipeline: Pipeline, recipe: Recipe, typed: Sequence[tuple[int, str, str]]) -> Recipe:
    """All of the cells or, if one cannot be read, none. A cell that is typed as it was is no longer a correction."""
    if len(typed) > limits.EDITS:
        raise Refusal(f"That is {len(typed):,} cells, and at most {limits.EDITS:,} can be corrected.")
    table, original = pipeline.table(recipe), pipeline.original(recipe)
    as_read = _cells_as_read(original, typed)
    changed = [(row, name, text.strip()) for row, name, text in typed if as_read.get((row, name)) != text.strip()]
    for row, name, text in changed:
        try:
            read_cell(table, table.column(name), text)
        except Refusal as refusal:
            result = f"Row {row} was not changed" if len(typed) == 1 else f"Nothing was changed, because of row {row}"
            raise Refusal(f"{result}. {refusal}") from None
    replaced = {cell[:2] for cell in typed}
    return with_cells(recipe.change(cells=[cell for cell in recipe.edits.cells if cell[:2] not in replaced]), changed)


def _cells_as_read(original: Table, cells: Sequence[tuple[int, str, str]]) -> dict[tuple[int, str], str]:
    places = np.flatnonzero(np.isin(original.rows, [cell[0] for cell in cells]))
    rows = original.rows[places].tolist()
    return {
        (row, name): text
        for name in {cell[1] for cell in cells}
        for row, text in zip(rows, cell_texts(original, name, places), strict=True)
    }
