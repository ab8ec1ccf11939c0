"""Edits to the table, as gestures on the plot and corrections on the Data page make them."""

from collections.abc import Iterable

import numpy as np

from linreg.analysis.new_weights import median_cell
from linreg.analysis.outcome import Analysis
from linreg.data import Table
from linreg.data.edits import EMPTY
from linreg.data.samples import BLANK
from linreg.recipe import Recipe

Cell = tuple[int, str, float | str]


def can_move_points(analysis: Analysis) -> bool:
    """Only where a place on the plot gives both a row's x and its y."""
    terms = analysis.design.terms
    return len(terms) == 1 and terms[0].is_numeric and analysis.target.kind == "number"


def with_cells(recipe: Recipe, cells: Iterable[Cell]) -> Recipe:
    latest = {(row, column): value for row, column, value in (*recipe.edits.cells, *cells)}
    return recipe.change(cells=[(*place, value) for place, value in latest.items()])


def with_rows(recipe: Recipe, rows: Iterable[int], used: bool) -> Recipe:
    dropped = set(recipe.edits.dropped)
    return recipe.change(dropped=sorted(dropped - set(rows) if used else dropped | set(rows)))


def free_row(table: Table) -> int:
    """Where a new point goes: into an empty row, or else after the last."""
    return next((row for row, reason in table.left_out.items() if reason == EMPTY), int(table.rows[-1]) + 1)


def is_blank(recipe: Recipe) -> bool:
    return (recipe.source.source, recipe.source.sample) == ("sample", BLANK)


def has_slope(table: Table) -> bool:
    x, y = (column.values[table.kept] for column in table.columns)
    return len(np.unique(x[~np.isnan(x + y)])) > 1


def placed(recipe: Recipe, analysis: Analysis, row: int, x: float, y: float, straight: bool = False) -> Recipe:
    """The recipe with a row's point at (x, y), which are in the model's shapes if `straight`.

    Row 0 is a new one, which has the median weight and passes the filter of any other column.
    """
    term, design = analysis.design.terms[0], analysis.design
    others: list[Cell] = []
    if not row:
        row = free_row(analysis.table)
        others = [(row, condition.column.name, condition.example) for condition in design.conditions]
        if design.weighting and design.weighting.role == "separate":
            others.insert(0, (row, design.weighting.column, median_cell(analysis)))
    if straight:
        shapes = ((x, term.variables[0].shape), (y, design.target_shape))
        x, y = (float(np.clip(shape.undo(np.array(value)), -1e100, 1e100)) for value, shape in shapes)
    return with_cells(recipe, [*others, (row, term.columns[0], x), (row, analysis.target.name, y)])


def deleted(recipe: Recipe, row: int, original: Table) -> Recipe:
    """A row that the user added goes without trace; one of the table's own is only left out."""
    if row in original.rows and original.left_out.get(row) != EMPTY:
        return with_rows(recipe, [row], used=False)
    return recipe.change(cells=[cell for cell in recipe.edits.cells if cell[0] != row])
