"""The level of each text column that its other levels are compared with."""

from collections.abc import Mapping

from linreg.data.table import Column, Table
from linreg.model.selection import levels_named, of_other_columns
from linreg.notes import Note, Refusal, Remedy, quoted
from linreg.recipe import CellValue, Model

Levels = Mapping[Column, tuple[str, ...]]


def baselines_first(table: Table, model: Model, levels: Levels) -> tuple[Levels, list[Note]]:
    """The levels used, each column's baseline first, and a note on any that the rows used do not have."""
    ordered, notes = dict(levels), []
    for column, cell in {table.find(name): cell for name, cell in model.baseline}.items():
        if column is None or column not in levels:
            continue
        try:
            if column.kind != "text":
                raise Refusal(f"{quoted(column.name)} is a {column.kind} column. To give it levels, read it as text.")
            (level,) = levels_named(column, [cell])
        except Refusal as refusal:
            remedy = Remedy("Choose no baseline", {"baseline": with_baseline(table, model, column.name, None)})
            raise Refusal(f"{quoted(str(cell))} cannot be the baseline. {refusal}", remedy) from None
        if level in levels[column]:
            ordered[column] = (level, *(other for other in levels[column] if other != level))
        elif len(levels[column]) > 1:
            absent = f"{quoted(column.name)} is never {quoted(level)} in the rows used"
            text = f"{absent}, so the baseline is {quoted(levels[column][0])}."
            notes.append(Note("levels", text, columns=(column.name,)))
    return ordered, notes


def with_baseline(table: Table, model: Model, name: str, level: str | None) -> tuple[tuple[str, CellValue], ...]:
    """The value of the setting `baseline` that gives one column this level or, for None, its first."""
    others = of_other_columns(table, model.baseline, name)
    return others if level is None else (*others, (name, level))
