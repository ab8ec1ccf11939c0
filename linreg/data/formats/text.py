"""Delimited text in, a grid out."""

import csv
import io
import re
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from linreg import limits
from linreg.aliases import RowNumbers
from linreg.data.cells import Cells, joined, repeated, strings, to_arrow
from linreg.data.formats.encodings import NOT_A_TABLE, decode
from linreg.data.formats.markup import is_markup, markup_as_csv
from linreg.data.formats.separators import SPLITTINGS, guess_splitting
from linreg.data.grid import Grid, classified
from linreg.data.table import numbered
from linreg.notes import Note, Refusal
from linreg.recipe import Reading


def read_text(raw: bytes, reading: Reading, likely_encoding: str | None = None) -> Grid:
    decoded = decode(raw.removesuffix(b"\x1a"), reading.encoding, likely_encoding)  # the end-of-file mark of DOS
    data, encoding, code_pages, notes = decoded.data, decoded.encoding, decoded.spellings, [*decoded.notes]
    del decoded
    if re.match(rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[', data):
        raise Refusal(f"The file holds JSON, not a table. {NOT_A_TABLE}")
    separator = reading.separator
    if is_markup(data):
        data, separator = markup_as_csv(data.decode()).encode(), "comma"
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    if b"\r" in data:  # doubled by a careless writer, or alone as on an old Mac
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if hint := re.match(rb'"?sep=(.)"?[,;\t]*\n', data, re.I):
        separator = separator or next((s.name for s in SPLITTINGS if s.mark == hint[1]), None)
        data = data[hint.end() - 1 :]
    longest = limits.LINE_BYTES
    if not re.search(rb'[^\s"]', data[:longest]):
        raise Refusal("The file is empty.")
    if any(data.find(b"\n", at, at + longest) < 0 for at in range(0, len(data) - longest, longest)):
        raise Refusal(f"The file has a line of over {longest:,} characters. A table needs a line for each row.")

    splitting, width = guess_splitting(data, separator)
    data, unclosed = _without_stray_quotes(splitting.prepared(data), splitting.mark, width)
    if unclosed:
        text = f"A quote is opened and never closed in {numbered(unclosed)}. It was ignored, and every row kept."
        notes.append(Note("quote", text, tuple(unclosed)))
    columns, fields = _tokenised(data, splitting.mark.decode(), width)
    quotes_text = _quotes_text(data, splitting.mark)
    del data
    found = replace(reading, sheet=None, encoding=encoding, separator=splitting.name)
    return Grid(
        *classified(columns), found, fields=fields, notes=tuple(notes), code_pages=code_pages, quotes_text=quotes_text
    )


def _quotes_text(data: bytes, mark: bytes) -> bool:
    """Whether the text is written as R does it: every word is in quotes, but for NA and the like."""
    head = data[:100_000].rpartition(b"\n")[0]
    if b'"' not in head or b'"NA"' in data:
        return False
    cells = re.split(rb"[%b\n]" % re.escape(mark), re.sub(rb'"[^"]*"', b"", head))
    return not any(cell[:1].isalpha() for cell in {*cells} - {b"NA", b"NaN", b"Inf", b"TRUE", b"FALSE"})


def _without_stray_quotes(data: bytes, mark: bytes, width: int) -> tuple[bytes, list[int]]:
    """The text without the opening quotes that would swallow rows, and the rows that had one."""
    if b'"' not in data:
        return data, []
    edge = re.escape(mark) + b"\n"
    harmless = re.compile(rb'(?:[^"]++|(?<=[^%b])"|"(?:[^"\n]++|"")*+")*+' % edge)
    several_lines = re.compile(rb'"(?:[^"]++|"")*+"(?= *(?:[%b]|\Z))' % edge)
    pieces, rows, row = [], [], 1
    start = at = 0
    while (found := harmless.match(data, at)) and (quote := found.end()) < len(data):
        row += data.count(b"\n", at, quote)
        line = data.rfind(b"\n", 0, quote) + 1
        cell = several_lines.match(data, quote)
        if cell and not _spans_whole_rows(data, line, cell.end(), mark, width):
            at = cell.end()
            continue
        pieces.append(data[start:quote])
        start = at = quote + 1
        if not data.startswith(b"#", line):
            rows.append(row)
    return b"".join([*pieces, data[start:]]) if pieces else data, rows


def _spans_whole_rows(data: bytes, start: int, end: int, mark: bytes, width: int) -> bool:
    """Whether each line of a quoted cell is a whole row, as between two stray quotes such as ditto marks."""
    stop = data.find(b"\n", end)
    lines = data[start : len(data) if stop < 0 else stop].split(b"\n")
    return width > 1 and all(line.count(mark) == width - 1 for line in lines)


def _tokenised(data: bytes, mark: str, width: int) -> tuple[list[Cells], RowNumbers]:
    """The columns, and how many cells each row has. Arrow reads the rows of the usual width."""
    lines = data.count(b"\n") + (not data.endswith(b"\n"))
    _check_size(lines, width)
    ragged: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        ragged[row.number - 1] = row.text
        return "skip" if len(ragged) <= limits.RAGGED_ROWS else "error"

    names = [str(place) for place in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data if data.endswith(b"\n") or lines > 1 else data + b"\n"),
            # Arrow numbers the rows only when it reads in one thread.
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=4 * limits.LINE_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=mark, newlines_in_values=b'"' in data, ignore_empty_lines=False, invalid_row_handler=set_aside
            ),
            pyarrow.csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
        )
        _check_size(lines, max((text.count(mark) + 1 for text in ragged.values()), default=0))
        others = [next(csv.reader(io.StringIO(text), delimiter=mark), []) for text in ragged.values()]
    except (pa.ArrowInvalid, csv.Error):
        if len(ragged) > limits.RAGGED_ROWS:
            text = f"Over {limits.RAGGED_ROWS:,} rows do not have {width} cells, as the first rows do."
            raise Refusal(f"{text} Give each row the same number of separators.") from None
        raise Refusal("The file has a cell too long to be part of a table. Check it for a stray quote.") from None

    fields = np.full(table.num_rows + len(others), width)
    fields[[*ragged]] = [*map(len, others)]
    if not others:
        return table.columns, fields
    columns = table.columns + [repeated("", table.num_rows)] * (fields.max() - width)
    del table
    places = np.array([*ragged])
    for place, column in enumerate(columns):
        extra = strings([row[place] if place < len(row) else "" for row in others])
        columns[place] = _interleaved(column, extra, places)
    return columns, fields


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
