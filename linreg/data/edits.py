"""The user's corrections: changed cells, added rows, and rows that were dropped or taken in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from linreg.aliases import RowNumbers
from linreg.data.cell_text import ambiguities, read_labels, trimmed, value_text
from linreg.data.columns.by_notation import read_by_notation
from linreg.data.layout.body import MISALIGNED
from linreg.data.row_names import RowNames
from linreg.data.table import Column, RowNote, Table, named, number_text
from linreg.notes import Note, Remedy, counted, listed, quoted
from linreg.recipe import Edits

DROPPED = "dropped by you"
EMPTY = "empty"  # a row of the blank table, until something is put in it

Changes = dict[int, float | str]  # of one column, by row number


def apply_edits(table: Table, edits: Edits) -> Table:
    """The table as edited. Columns that no edit touches are shared with the original."""
    if edits == Edits():
        return table
    changes: dict[str, Changes] = defaultdict(dict)
    names = table.row_names
    unknown = {}
    for row, name, value in edits.cells:
        if column := table.find(name):
            changes[column.name][row] = value
        else:
            unknown[name] = row

    edited = np.unique(np.array([row for cells in changes.values() for row in cells], dtype=np.int64))
    added = edited[~np.isin(edited, table.rows)]
    at = np.searchsorted(table.rows, added)
    rows = np.insert(table.rows, at, added) if len(added) else table.rows
    columns, notes = [], []
    for original in table.columns:
        column = replace(original, values=np.insert(original.values, at, np.nan)) if len(added) else original
        if column.name in changes:
            column, faults = _edited(column, rows, changes[column.name], names)
            notes += faults
        columns.append(column)
    filled = {row for row in edited.tolist() if table.left_out.get(row) == EMPTY}
    corrected = {name: np.array(own) for name in table.names if (own := sorted(changes[name].keys() - filled))}
    if corrected:
        notes.append(_corrections_note(corrected, added, names))
    if unknown:
        notes.append(Note("edit", f"Skipped the edits to {named([*unknown])}: there is no such column."))

    dropped = rows[np.isin(rows, edits.dropped)].tolist()
    mended = {row for row in edited.tolist() if table.left_out.get(row) == MISALIGNED}
    used = sorted(table.left_out.keys() & {*edits.used, *mended} - {*dropped})
    if used:
        text = f"Used {counted(len(used), 'row')} that you took back in: {names.numbered(used)}."
        notes.append(Note("used", text, tuple(used)))
    if dropped:
        text = f"Left out {counted(len(dropped), 'row')} that you dropped: {names.numbered(dropped)}."
        notes.append(Note("dropped", text, tuple(dropped)))
    left_out = {row: table.left_out[row] for row in sorted(table.left_out.keys() - {*used, *filled})}
    left_out |= dict.fromkeys(dropped, DROPPED)
    notes[:0] = _remaining_notes(table.notes, changes, dropped, used)
    return replace(table, columns=tuple(columns), rows=rows, left_out=left_out, notes=tuple(notes), corrected=corrected)


def _remaining_notes(
    notes: tuple[Note, ...], changes: Mapping[str, Changes], dropped: list[int], used: list[int]
) -> Iterator[Note]:
    """The reader's notes, without the cells and rows that the user has dealt with."""
    for note in notes:
        if not isinstance(note, RowNote):
            yield note
            continue
        settled = {*dropped, *(changes.get(note.columns[0], ()) if note.columns else used)}
        if rows := [row for row in note.rows if row not in settled]:
            # A remedy that drops these rows must leave the others dropped.
            remedies = [
                Remedy(remedy.label, {"dropped": (*dropped, *rows)}) if "dropped" in remedy.changes else remedy
                for remedy in note.remedies
            ]
            yield replace(note, text=note.wording(rows), rows=tuple(rows), remedies=tuple(remedies))


def _corrections_note(corrected: Mapping[str, RowNumbers], added: RowNumbers, names: RowNames) -> Note:
    edited = np.unique(np.concatenate([*corrected.values()]))
    if np.array_equal(edited, added):
        return Note("corrected", f"You added {names.numbered(added)}.", tuple(edited.tolist()))
    count = sum(map(len, corrected.values()))
    cells = listed((f"{quoted(name)} ({names.numbered(rows)})" for name, rows in corrected.items()), len(corrected))
    text = f"You corrected {counted(count, 'cell')}: {cells}."
    if len(added):
        text += f" That added {names.numbered(added)}."
    return Note("corrected", text, tuple(edited.tolist()))


def _edited(column: Column, rows: RowNumbers, changes: Changes, names: RowNames) -> tuple[Column, list[Note]]:
    reasons = {reason: where[~np.isin(where, [*changes])] for reason, where in column.missing_reasons.items()}
    if column.kind == "text":
        changes = {row: cell if isinstance(cell, str) else number_text(cell) for row, cell in changes.items()}
    typed = {row: cell for row, cell in changes.items() if isinstance(cell, str)}
    typed_rows, texts, notes = np.array([*typed], dtype=np.int64), [*typed.values()], []
    if column.kind == "text":
        column, read = _with_levels(column, read_labels(column, texts))
    else:
        cells = trimmed(texts)
        found, unreadable = read_by_notation(column, cells)
        read = found.tolist()
        if faulty := typed_rows[unreadable].tolist():
            reasons[f"was edited to something that is not a {column.kind}"] = np.array(faulty)
            text = f"Could not read {named([typed[row] for row in faulty])} as a {column.kind}"
            text += f", so {quoted(column.name)} is missing in {names.numbered(faulty)}."
            notes.append(Note("edit", text, tuple(faulty), (column.name,)))
        for index, question in ambiguities(column, cells).items():
            if not np.isnan(read[index]):
                row = int(typed_rows[index])
                text = f"Read {quoted(column.name)} in row {names.of(row)} as {value_text(column, read[index])}."
                notes.append(Note("edit", f"{text} {question}", (row,), (column.name,)))

    numbers = changes | dict(zip(typed, read, strict=True))
    values = column.values.copy()
    values[np.searchsorted(rows, [*numbers])] = [*numbers.values()]
    written = replace(column.written, corrections=dict.fromkeys(changes) | typed)
    return replace(column, values=values, missing_reasons=reasons, written=written), notes


def _with_levels(column: Column, labels: list[str]) -> tuple[Column, list[float]]:
    """The column with any new labels among its levels, and each label's index in them."""
    new = {*labels} - {*column.levels, ""}
    levels = sorted({*column.levels, *new}) if new else [*column.levels]
    code = {level: float(place) for place, level in enumerate(levels)}
    recoded = np.array([*(code[level] for level in column.levels), np.nan])
    values = recoded[np.nan_to_num(column.values, nan=-1).astype(np.int64)]
    return replace(column, values=values, levels=tuple(levels)), [code.get(label, np.nan) for label in labels]
