"""Edits to the table, as gestures on the plot and corrections on the Data page make them."""

from collections.abc import Iterable

import numpy as np

from linreg.analysis.new_weights import usual_cell
from linreg.analysis.outcome import Analysis
from linreg.recipe import Recipe

Cell = tuple[int, str, float | str]


def can_move_points(analysis: Analysis) -> bool:
    """Only where a place on the plot says what both of a row's cells are."""
    terms, target = analysis.design.terms, analysis.table.column(analysis.model.target or "")
    return len(terms) == 1 and terms[0].kind in ("number", "date", "shaped") and target.kind == "number"


def with_cells(recipe: Recipe, cells: Iterable[Cell]) -> Recipe:
    latest = {(row, column): value for row, column, value in (*recipe.edits.cells, *cells)}
    return recipe.change(cells=[(*place, value) for place, value in latest.items()])


def with_rows(recipe: Recipe, rows: Iterable[int], used: bool) -> Recipe:
    dropped = set(recipe.edits.dropped)
    return recipe.change(dropped=sorted(dropped - set(rows) if used else dropped | set(rows)))


def placed(recipe: Recipe, analysis: Analysis, row: int, x: float, y: float, straight: bool = False) -> Recipe:
    """The recipe with a row's point at (x, y), which are in the model's shapes if `straight`.

    Row 0 is a new one, which has the median weight and passes the filter of any other column.
    """
    term, design = analysis.design.terms[0], analysis.design
    others: list[Cell] = []
    if not row:
        row = int(analysis.table.rows[-1]) + 1
        others = [(row, condition.column.name, condition.example) for condition in design.conditions]
        if design.weighting and design.weighting.role == "separate":
            others.insert(0, (row, design.weighting.column, usual_cell(analysis)))
    if straight:
        shapes = ((x, term.variables[0].shape), (y, design.target_shape))
        x, y = (float(np.clip(shape.undo(np.array(value)), -1e100, 1e100)) for value, shape in shapes)
    return with_cells(recipe, [*others, (row, term.columns[0], x), (row, analysis.model.target or "", y)])


def deleted(recipe: Recipe, row: int, original_rows: Iterable[int]) -> Recipe:
    """A row that the user added goes without trace; one of the table's own is only left out."""
    if row in original_rows:
        return with_rows(recipe, [row], used=False)
    return recipe.change(cells=[cell for cell in recipe.edits.cells if cell[0] != row])
