"""The table as the Data page shows it, a page at a time, and the corrections made there."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from linreg.aliases import Indices, RowNumbers
from linreg.analysis.outcome import Analysis
from linreg.data import Table
from linreg.data.layout.totals import REASON as SUMMARY
from linreg.data.table import datetimes
from linreg.model.design import Design
from linreg.notes import Note
from linreg.recipe import Recipe
from linreg.session.points import Cell, with_cells, with_rows
from linreg.wording.cautions import model_notes

PAGE_COLUMNS = 250


def page_rows(table: Table) -> int:
    return 5_000 if len(table.columns) <= 30 else 500


def all_notes(table: Table, analysis: Analysis | None) -> list[Note]:
    """The notes on the model, then those on columns that it does not use."""
    return list({note.text: note for note in (*(model_notes(analysis) if analysis else ()), *table.notes)}.values())


def reasons(table: Table, design: Design | None) -> Mapping[str, RowNumbers]:
    """The numbers of the rows that are left out, by reason."""
    if design:
        return design.left_out
    return {why: np.array([r for r, its in table.left_out.items() if its == why]) for why in {*table.left_out.values()}}


def places_left_out(table: Table, design: Design | None) -> Indices:
    return np.flatnonzero(np.isin(table.rows, np.concatenate([[], *reasons(table, design).values()])))


def page_of(table: Table, design: Design | None, places: Indices) -> pd.DataFrame:
    """Some rows. Columns go by their position, so that no name of the user's can clash with ours."""
    rows = table.rows[places]
    why = np.full(len(rows), "", dtype=object)
    for reason, numbers in reasons(table, design).items():
        why[np.isin(rows, numbers)] = reason
    cells: dict[str, Any] = {"row": rows, "use": why == "", "why": why}
    for place, column in enumerate(table.columns[:PAGE_COLUMNS]):
        values = column.values[places]
        if column.kind == "text":
            cells[str(place)] = pd.array([None if np.isnan(v) else column.levels[int(v)] for v in values], dtype=str)
        else:
            cells[str(place)] = datetimes(values) if column.kind == "date" else values
    if len(table.columns) <= 3:
        cells["why"] = cells.pop("why")  # still in view at the end, and out of the way on a phone
    return pd.DataFrame(cells)


def corrected(recipe: Recipe, table: Table, rows: list[int], edited: Mapping[int, Mapping[str, Any]]) -> Recipe:
    """The recipe with the cells and ticks that were changed on a page showing `rows`."""
    cells: list[Cell] = []
    for position, changes in edited.items():
        row = rows[int(position)]
        for place, value in changes.items():
            if place != "use":
                column = table.columns[int(place)]
                if column.kind == "date" and value:
                    value = pd.Timestamp(value).tz_localize(None).timestamp() / 86_400
                cells.append((row, column.name, "" if value is None else value))
            elif value and table.left_out.get(row) == SUMMARY:
                # Summary rows come back together, so the others are dropped to stay out.
                others = [other for other, why in table.left_out.items() if why == SUMMARY and other != row]
                recipe = with_rows(recipe.change(keep_summary=True), others, used=False)
            else:
                recipe = with_rows(recipe, [row], used=value)
    return with_cells(recipe, cells)
