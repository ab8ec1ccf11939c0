"""Reading a second file, to predict for its rows."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from linreg.analysis.outcome import Analysis
from linreg.analysis.sources import File, Frame
from linreg.analysis.x_from_y import asks_for_x, needed
from linreg.data import Table
from linreg.notes import Refusal, Remedy
from linreg.recipe import SECOND, TYPE_OF, Reading


def read_second(analysis: Analysis, file: File | Frame, reading: Reading) -> Table:
    """Its columns are read as the first file's are. Its notes are those on the model's columns."""
    first = analysis.table
    try:
        table = file.read(reading, first)
    except Refusal as refusal:
        raise Refusal(str(refusal), *_for_second(refusal.remedies)) from None
    # The first file's names tell whether another reading is the right one.
    for changes in _other_readings(analysis, table):
        if all(getattr(reading, setting) is None for setting in changes):
            with contextlib.suppress(Refusal):
                other = file.read(replace(reading, **changes), first)
                if _has_needed(analysis, other):
                    table = other
                    break
    names = filter(None, [*_needed(analysis, table), analysis.model.weight])
    used = {column.name for column in map(table.find, names) if column}
    notes = [note for note in table.notes if not note.columns or used.intersection(note.columns)]
    return replace(table, notes=tuple(replace(note, remedies=_for_second(note.remedies)) for note in notes))


def _other_readings(analysis: Analysis, table: Table) -> Iterator[dict[str, Any]]:
    """Changes that are worth a try, where the reader may have guessed wrong."""
    first, has_names = analysis.table.reading, _has_needed(analysis, table)
    in_doubt = not has_names or any(note.kind == "header" for note in table.notes)
    if not first.header_row:  # so there are no names to go by
        in_doubt = first.decimal == "comma"
    if in_doubt and table.reading.separator in ("comma", "spaces"):
        yield {"separator": "semicolon"}  # one column of 55,5 and 60,2 looks like two
    if not has_names:
        yield {"header_row": 1}


def _has_needed(analysis: Analysis, table: Table) -> bool:
    return all(map(table.find, _needed(analysis, table)))


def _needed(analysis: Analysis, table: Table) -> list[str]:
    if analysis.curves and asks_for_x(analysis, table):
        return needed(analysis.curves)
    return [column.name for column in analysis.design.inputs]


def read_if_possible(analysis: Analysis, file: File, reading: Reading) -> Table | None:
    """As asked, or else as guessed. A file that gives no predictions still has sheets and columns to choose from."""
    for each in (reading, Reading()):
        with contextlib.suppress(Refusal):
            return read_second(analysis, file, each)
    return None


def _for_second(remedies: tuple[Remedy, ...]) -> tuple[Remedy, ...]:
    """The reader's remedies, on the second file's own settings. That file cannot be edited."""
    return tuple(
        Remedy(remedy.label, {SECOND + name: value for name, value in remedy.changes.items()})
        for remedy in remedies
        if all(SECOND + name in TYPE_OF for name in remedy.changes)
    )
