"""A data frame in, a table out. A frame has no layout to guess. From there on it is read as a file is."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg import limits
from linreg.data.cells import Cells, each, repeated
from linreg.data.columns.column_cells import ParsedColumn
from linreg.data.frame_columns import Series, cells_of, typed_column, with_plain_type
from linreg.data.grid import BLANK, VALUE, Grid, Kinds, classified
from linreg.data.layout.body import Body
from linreg.data.layout.outline import Outline
from linreg.data.reader import typed_table, with_exact_names
from linreg.data.row_names import RowNames, label_text
from linreg.data.table import Table, unique
from linreg.notes import Note, Refusal, Remedy, quoted
from linreg.recipe import Reading


def as_frame(data: Any) -> pd.DataFrame:
    """Any table as one of pandas."""
    if isinstance(data, Mapping) or (isinstance(data, list) and all(isinstance(row, Mapping) for row in data)):
        data = _from_python(data)
    elif hasattr(data, "to_pandas"):
        try:
            data = data.to_pandas()
        except pa.ArrowException as error:
            text = f"A column has a type that cannot be read ({error}). Cast it to numbers, dates or text."
            raise Refusal(text) from None
    if not isinstance(data, pd.DataFrame):
        raise Refusal(
            "The data must be a pandas or Polars DataFrame, a dict of columns, or a file's path, and this is of type "
            f"{type(data).__name__}. For arrays there are linreg.solve and linreg.stats.regress."
        )
    if not data.size:
        raise Refusal(f"The table has no {'rows' if len(data.columns) else 'columns'}.")
    if len(data.columns) > limits.TABLE_COLUMNS or data.size > limits.CELLS:
        most = f"{limits.TABLE_COLUMNS:,} columns or {limits.CELLS:,} cells"
        raise Refusal(f"The table has more than the limit of {most}. Use a part of it.")
    return data


def with_names(frame: pd.DataFrame, wanted: Collection[str]) -> pd.DataFrame:
    """A new frame whose labels are text. A level of the index becomes a column too, if its name is `wanted`."""
    frame = frame.set_axis([*map(column_name, frame.columns)], axis="columns")
    for level, label in enumerate(frame.index.names):
        if label is not None and (name := column_name(label)) in wanted and name not in frame.columns:
            frame[name] = frame.index.get_level_values(level)
    return frame


def _from_python(data: Any) -> pd.DataFrame:
    """Columns by name, or rows of values by name. Single values alone make one row."""
    if isinstance(data, Mapping):
        lengths = {label: len(column) for label, column in data.items() if _is_sequence(column)}
        if len({*lengths.values()}) > 1:
            short, long = min(lengths, key=lengths.__getitem__), max(lengths, key=lengths.__getitem__)
            sizes = " and ".join(f"{quoted(column_name(label))} has {lengths[label]:,}" for label in (short, long))
            raise Refusal(f"The columns must have the same number of values, but {sizes}.")
        data = dict(data) if lengths or not data else [data]
    try:
        return pd.DataFrame(data)
    except (TypeError, ValueError) as error:
        raise Refusal(f"The columns do not make a table: {error}") from None


def _is_sequence(column: Any) -> bool:
    return pd.api.types.is_list_like(column) and hasattr(column, "__len__")


def column_name(label: Hashable) -> str:
    """A label of any type as a name. The levels of a MultiIndex are joined, as two rows of a file's header are."""
    parts = label if isinstance(label, tuple) else (label,)
    return " ".join(" ".join(map(label_text, parts)).split())


def read_frame(frame: pd.DataFrame, reading: Reading, first: Table | None = None) -> Table:
    """For a frame from `with_names`. Columns that `first` has too are read as they are there."""
    names = unique(name or f"Column {place}" for place, name in enumerate(frame.columns, 1))
    series = [with_plain_type(column) for _, column in frame.items()]
    # An index of words is no column, but it may call a row a total.
    labels = [frame.index.to_series()] if isinstance(frame.index.dtype, pd.StringDtype) else []
    exact = with_exact_names(reading, names)[0]

    def read(pair: tuple[str | None, Series]) -> tuple[ParsedColumn | None, Cells, Kinds, Any]:
        name, column = pair
        if name and (typed := typed_column(name, column)) and _stands(typed, exact, first):
            filled = ~np.isnan(typed.column.values)
            return typed, blank, np.where(filled, np.int8(VALUE), np.int8(BLANK)), filled
        cells, stored = cells_of(column)
        (cells,), kinds = classified([cells])
        return None, cells, kinds[:, 0], stored

    blank = repeated("", len(frame))
    pairs = [*((None, index) for index in labels), *zip(names, series, strict=True)]
    typed, cells, kinds, stored = zip(*each(read, pairs, len(frame)), strict=True)
    places = tuple(range(len(labels), len(pairs)))
    numbered_levels = [
        name
        for name, column, place in zip(names, series, places, strict=True)
        if column.dtype == "category" and (kinds[place] == VALUE).any()
        if name not in dict(exact.types) and not (first and first.find(name))
    ]
    reading = replace(reading, types=(*reading.types, *((name, "text") for name in numbered_levels)))
    grid = Grid(cells, np.array(kinds).T, reading, stored=np.array(stored).T, row_names=RowNames(frame.index.copy()))
    notes = tuple(_levels_note(name, exact) for name in numbered_levels)
    body = Body(1, names, ("",) * len(names), places, np.ones(len(frame), dtype=bool), {}, notes, len(labels))
    return typed_table(Outline(grid), body, first, {place: found for place, found in enumerate(typed) if found})


def _stands(typed: ParsedColumn, reading: Reading, first: Table | None) -> bool:
    """Whether nothing asks for the column to be read in another way than by its type."""
    name, kind = typed.column.name, typed.column.kind
    if dict(reading.types).get(name, kind) != kind:
        return False
    if typed.notes:  # its cells would not say what its type does
        return True
    if reading.missing or name in dict(reading.missing_in):
        return False
    like = first.find(name) if first else None
    return like is None or (like.kind == kind and not like.notation.missing and not like.notation.codes)


def _levels_note(name: str, reading: Reading) -> Note:
    remedy = Remedy("Read it as numbers", {"types": (*reading.types, (name, "number"))})
    text = f"Read {quoted(name)} as text, with a coefficient for each level, since its type is categorical."
    return Note("mixed", text, columns=(name,), remedies=(remedy,))
