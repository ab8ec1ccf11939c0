"""What the model's controls offer for this data."""

from itertools import combinations

import numpy as np

from linreg.data import Column, Table
from linreg.data.cell_text import value_text
from linreg.model.selection import filtered_columns
from linreg.recipe import Model

MOST_LEVELS = 1_000
FEW_VALUES = 12


def targets(table: Table) -> list[str]:
    return [column.name for column in table.columns if column.kind != "text" or column.is_yes_no]


def products(model: Model) -> dict[str, tuple[str, str]]:
    """Pairs of the first 30 features, by their labels."""
    pairs = (*combinations((model.features or ())[:30], 2), *model.products)
    return {f"{left} × {right}": (left, right) for left, right in pairs}


def first_to_filter(table: Table, model: Model) -> str:
    """A column that has a filter already, or else one of a few levels."""
    filtered = filter(None, map(table.find, filtered_columns(model)))
    grouped = (column for column in table.columns if 1 < len(column.levels) <= FEW_VALUES)
    return next(filtered, next(grouped, table.columns[0])).name


def filter_values(column: Column) -> list[str]:
    """Its levels or, if it has only a few different numbers or dates, those."""
    if column.kind == "text":
        return list(column.levels[:MOST_LEVELS])
    if column.kind == "date" and (column.values % 1 > 0).any():
        return []  # its midnight would stand for a whole day
    if len(np.unique(column.values[:1_000])) > FEW_VALUES + 1:  # which spares sorting a long column
        return []
    values = np.unique(column.values[~np.isnan(column.values)])
    return [value_text(column, value) for value in values.tolist()] if len(values) <= FEW_VALUES else []
