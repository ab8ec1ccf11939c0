"""Delimited text as columns of cells. Arrow reads the rows of the usual width, and Python the others."""

import csv
import io
import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from linreg import limits
from linreg.aliases import RowNumbers
from linreg.data.cells import MANY, Cells, each, joined, repeated, strings, to_arrow
from linreg.data.formats.scans import count_lines
from linreg.notes import Refusal


def tokenised(data: bytes, mark: str, width: int, row_per_line: bool) -> tuple[list[Cells], RowNumbers]:
    """The columns, and how many cells each row has."""
    lines = count_lines(data)
    _check_size(lines, width)
    # Arrow numbers the rows only when it reads in one thread, so each of two threads is given a half.
    parts = _halves(data) if row_per_line and lines * width >= MANY else [memoryview(data)]
    tables: list[pa.Table] = []
    ragged: dict[int, str] = {}
    try:
        for table, set_aside in each(lambda part: _read(part, mark, width, row_per_line), parts, lines * width):
            above = sum(map(len, tables)) + len(ragged)
            ragged |= {above + row: text for row, text in set_aside.items()}
            tables.append(table)
        _check_ragged(len(ragged), width)
        _check_size(lines, max((text.count(mark) + 1 for text in ragged.values()), default=0))
        others = [next(csv.reader(io.StringIO(text), delimiter=mark), []) for text in ragged.values()]
    except (pa.ArrowInvalid, csv.Error):
        raise Refusal("The file has a cell too long to be part of a table. Check it for a stray quote.") from None

    columns, height = pa.concat_tables(tables).columns, sum(map(len, tables))
    del tables, table
    fields = np.full(height + len(others), width)
    fields[[*ragged]] = [*map(len, others)]
    if not others:
        return columns, fields
    columns += [repeated("", height)] * (fields.max() - width)
    places = np.array([*ragged])
    for place, column in enumerate(columns):
        extra = strings([row[place] if place < len(row) else "" for row in others])
        columns[place] = _interleaved(column, extra, places)
    return columns, fields


def _halves(data: bytes) -> list[memoryview]:
    """Cut between two lines, but not before a byte-order mark, which Arrow would drop."""
    whole, cut = memoryview(data), re.compile(rb"\n(?=[^\xef].*\n)").search(data, len(data) // 2)
    return [whole[: cut.end()], whole[cut.end() :]] if cut else [whole]


def _read(part: memoryview, mark: str, width: int, row_per_line: bool) -> tuple[pa.Table, dict[int, str]]:
    """The rows of this width, and the text of each other row by its index."""
    ragged: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        ragged[row.number - 1] = row.text
        return "skip" if len(ragged) <= limits.RAGGED_ROWS else "error"

    names = [str(place) for place in range(width)]
    block = max(4 * limits.LINE_BYTES, min(16_000 * width, 10**8))  # so that a wide table's columns are in few pieces
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(part if re.search(b"\n", part) else bytes(part) + b"\n"),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=block),
            pyarrow.csv.ParseOptions(
                delimiter=mark,
                newlines_in_values=not row_per_line,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        _check_ragged(len(ragged), width)
        raise
    return table, ragged


def _interleaved(usual: Cells, extra: Cells, places: RowNumbers) -> Cells:
    """The column with the extra cells put at their places."""
    before = places - np.arange(len(places))
    on_top = int((before == 0).sum())
    if (before[on_top:] == len(usual)).all():  # titles and footnotes, which need no copy
        return joined([extra[:on_top], usual, extra[on_top:]])
    order = np.insert(np.arange(len(usual)), before, len(usual) + np.arange(len(extra)))
    return joined([usual, extra]).take(to_arrow(order))


def _check_size(height: int, width: int) -> None:
    if width > limits.TABLE_COLUMNS:
        raise Refusal(f"The file has {width:,} columns, and the limit is {limits.TABLE_COLUMNS:,}.")
    if height * width > limits.CELLS:
        size = f"{height:,} rows of up to {width:,} cells"
        raise Refusal(f"The file has {size}, and the limit is {limits.CELLS:,} cells. Use a part of it.")


def _check_ragged(count: int, width: int) -> None:
    if count > limits.RAGGED_ROWS:
        text = f"Over {limits.RAGGED_ROWS:,} rows do not have {width} cells, as the first rows do."
        raise Refusal(f"{text} Give each row the same number of separators.") from None
