"""The user's corrections: changed cells, added rows and unticked rows."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from linreg.aliases import RowNumbers
from linreg.data.columns.column_types import read_like
from linreg.data.table import Column, Table, named, number_text, numbered, place_of, places
from linreg.notes import Note, counted, quoted
from linreg.recipe import Edits

DROPPED = "dropped by you"


def apply_edits(table: Table, edits: Edits) -> Table:
    """The table as edited. Columns that no edit touches are shared with the original."""
    if not (edits.cells or edits.dropped):
        return table
    changes: dict[Column, dict[int, float | str]] = defaultdict(dict)
    unknown = {}
    for row, name, value in edits.cells:
        if column := table.find(name):
            changes[column][row] = value
        else:
            unknown[name] = row
    notes = []
    if unknown:
        notes.append(Note("edit", f"Skipped the edits to {named([*unknown])}: there is no such column."))

    edited = np.unique(np.array([row for cells in changes.values() for row in cells], dtype=np.int64))
    added = edited[~np.isin(edited, table.rows)]
    at = np.searchsorted(table.rows, added)
    rows = np.insert(table.rows, at, added) if len(added) else table.rows
    columns = []
    for original in table.columns:
        column = replace(original, values=np.insert(original.values, at, np.nan)) if len(added) else original
        if original in changes:
            column, faults = _edited(column, rows, changes[original], table.reading.missing)
            notes += faults
        columns.append(column)

    dropped = rows[np.isin(rows, edits.dropped)].tolist()
    if dropped:
        text = f"Left out {counted(len(dropped), 'row')} that you dropped: {numbered(dropped)}."
        notes.append(Note("dropped", text, tuple(dropped)))
    left_out = {**table.left_out, **dict.fromkeys(dropped, DROPPED)}
    return replace(table, columns=tuple(columns), rows=rows, left_out=left_out, notes=(*table.notes, *notes))


def _edited(
    column: Column, rows: RowNumbers, cells: dict[int, float | str], missing: tuple[str, ...]
) -> tuple[Column, list[Note]]:
    values = column.values.copy()
    missing_reasons = {fault: where[~np.isin(where, [*cells])] for fault, where in column.missing_reasons.items()}
    if column.kind == "text":
        labels = [" ".join(c.split()) if isinstance(c, str) else number_text(c) for c in cells.values()]
        column, codes = _with_levels(column, ["" if label in missing else label for label in labels])
        values = column.values.copy()
        values[np.searchsorted(rows, [*cells])] = codes
        return replace(column, values=values, missing_reasons=missing_reasons), []

    typed = {row: cell for row, cell in cells.items() if isinstance(cell, str)}
    read, unreadable = read_like(column, [*typed.values()], missing)
    numbers = cells | dict(zip(typed, read, strict=True))
    values[np.searchsorted(rows, [*numbers])] = [*numbers.values()]
    faulty = [row for row, bad in zip(typed, unreadable, strict=True) if bad]
    if not faulty:
        return replace(column, values=values, missing_reasons=missing_reasons), []
    missing_reasons[f"was edited to something that is not a {column.kind}"] = np.array(faulty)
    texts = named([typed[row] for row in faulty])
    text = f"Could not read {texts} as a {column.kind}, so {quoted(column.name)} is missing in {numbered(faulty)}."
    return replace(column, values=values, missing_reasons=missing_reasons), [
        Note("edit", text, tuple(faulty), (column.name,))
    ]


def _with_levels(column: Column, labels: list[str]) -> tuple[Column, list[float]]:
    """The column with any new labels among its levels, and each label's index in them."""
    levels, index = [*column.levels], places(column.levels)
    spellings = []
    for label in labels:
        if label and place_of(label, index) is None:
            index |= dict.fromkeys(places([label]), len(levels))
            levels.append(label)
        place = place_of(label, index) if label else None
        spellings.append(None if place is None else levels[place])
    if len(levels) > len(column.levels):
        levels.sort()
    code = {level: float(place) for place, level in enumerate(levels)}
    recoded = np.array([*(code[level] for level in column.levels), np.nan])
    values = recoded[np.nan_to_num(column.values, nan=-1).astype(np.int64)]
    codes = [np.nan if spelling is None else code[spelling] for spelling in spellings]
    return replace(column, values=values, levels=tuple(levels)), codes
