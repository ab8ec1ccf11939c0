"""One column of a data frame: as values if it holds numbers or dates, and otherwise as the cells of a file."""

from numbers import Number
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.aliases import Array, Mask
from linreg.data.cells import Cells, joined, repeated, strings, to_arrow, to_numpy
from linreg.data.columns.column_cells import ParsedColumn
from linreg.data.notation import Notation
from linreg.data.row_names import label_text
from linreg.data.table import Column
from linreg.notes import Note, quoted

Series = Any


def with_plain_type(series: Series) -> Series:
    """Python's own numbers and dates in a type of their own, and Arrow's dictionaries as categories."""
    if isinstance(series.dtype, pd.SparseDtype):
        return with_plain_type(series.sparse.to_dense())
    if isinstance(series.dtype, pd.ArrowDtype) and pa.types.is_dictionary(series.dtype.pyarrow_dtype):
        return series.astype(object).astype("category")
    if isinstance(series.dtype, pd.ArrowDtype) and pa.types.is_nested(series.dtype.pyarrow_dtype):
        return series.astype(object)
    return series.infer_objects() if series.dtype == object else series


def typed_column(name: str, series: Series) -> ParsedColumn | None:
    """The column, if it needs no reading. Its values are a copy."""
    kind = series.dtype.kind
    if kind in "iuf":
        values = _numbers(series)
        # A file's reader says what stood in a cell that it cannot use.
        return None if np.isinf(values).any() else ParsedColumn(Column(name, "number", values))
    if kind == "m":
        hours = (series.dt.total_seconds() / 3600).to_numpy(np.float64, na_value=np.nan)
        note = Note("unit", f"Read the durations in {quoted(name)} as hours.", columns=(name,))
        column = Column(name, "number", hours, unit="hours", notation=Notation(clock="hours-minutes"))
        return ParsedColumn(column, (note,))
    if kind == "M":
        moments = pa.array(series, from_pandas=True)
        zone = getattr(moments.type, "tz", None)
        micros = moments.cast(pa.timestamp("us", zone), safe=False).cast(pa.int64()).fill_null(0)
        days = np.where(series.isna(), np.nan, to_numpy(micros, np.int64) / 86_400_000_000)
        note = Note("zones", f"In {quoted(name)}, converted the times from {zone} to UTC.", columns=(name,))
        return ParsedColumn(Column(name, "date", days), () if zone in (None, "UTC") else (note,))
    return None


def _numbers(series: Series) -> Array:
    if series.dtype.kind == "f" and series.dtype.itemsize < 8:
        # By its digits, as it is printed and saved: single precision's 0.1 would otherwise be 0.10000000149.
        narrow = series.to_numpy(f"f{series.dtype.itemsize}", na_value=np.nan)
        if narrow.dtype == np.float16:  # whose digits Arrow does not shorten
            return np.asarray(narrow.astype(str).astype(np.float64))
        return to_numpy(to_arrow(narrow).cast(pa.string()).cast(pa.float64()), np.float64)
    return np.asarray(series.to_numpy(np.float64, na_value=np.nan, copy=True))


def cells_of(series: Series) -> tuple[Cells, Mask]:
    """The cells as a file would have them, and which of them are numbers, whatever the decimal mark."""
    if isinstance(series.dtype, pd.StringDtype):
        # In one piece: a concatenated frame has one for each part, and Arrow compiles a pattern anew for each.
        whole = joined([pa.array(series, from_pandas=True).cast(pa.string())]).combine_chunks()
        return whole.fill_null(""), np.zeros(len(series), dtype=bool)
    if series.dtype.kind in "iuf":
        numbers = _numbers(series)
        exact = pa.array(numbers if series.dtype.kind == "f" else series, from_pandas=True)
        return exact.cast(pa.string()).fill_null(""), np.isfinite(numbers)
    if series.dtype == object:  # which may hold lists, and 1 beside True, so each cell goes by itself
        codes, different = np.where(series.isna(), -1, np.arange(len(series))), series.tolist()
    else:
        codes, found = pd.factorize(series)
        different = found.tolist()
    if not different:
        return repeated("", len(series)), np.zeros(len(series), dtype=bool)
    stored = np.array([*map(_is_number, different), False])
    texts = strings([*map(_text, different), ""])
    return texts.take(to_arrow(codes % len(texts))), stored[codes]


def _is_number(value: object) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool | complex)


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if _is_number(value) else label_text(value)
