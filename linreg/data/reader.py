"""The pipeline: bytes -> grid -> the table's place in it -> typed columns -> table."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from linreg import limits
from linreg.data.cells import each, where
from linreg.data.columns.column_cells import ColumnCells, ParsedColumn
from linreg.data.columns.column_types import keep_column, read_column
from linreg.data.columns.missing_codes import without_codes
from linreg.data.formats.encodings import NOT_A_TABLE
from linreg.data.formats.text import read_text
from linreg.data.grid import Grid
from linreg.data.layout.body import Body, find_body
from linreg.data.layout.outline import Outline
from linreg.data.layout.periods import by_period
from linreg.data.layout.sideways import turned
from linreg.data.layout.spans import Span, find_tables
from linreg.data.layout.totals import REASON, Summaries, find_summaries
from linreg.data.table import Column, Table, named, place_of, places, skipped
from linreg.notes import Note, Refusal, Remedy, counted, listed
from linreg.recipe import ColumnType, DecimalMark, Reading, Recipe, Separator

GUESSED = Reading()
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # the first bytes of a zip, and of an xls
OTHER_FORMATS = {  # by their first bytes
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
    rb"\x1f\x8b": "a gzip archive",
    rb"\{\\rtf": "a rich-text document",
    rb"SQLite format": "a database",
    rb"PAR1\x15": "a Parquet file",
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00": "a Stata data set",
    rb"\$FL[23]|.{40,60}SPSS PORT FILE": "an SPSS data set",
    rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": "a SAS data set",
}


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    table: int = 1,
    encoding: str | None = None,
    separator: Separator | None = None,
    header_row: int | None = None,
    decimal: DecimalMark | None = None,
    types: Mapping[str, ColumnType] | Iterable[tuple[str, ColumnType]] = (),
    missing: Iterable[str] = (),
    missing_in: Iterable[tuple[str, str]] = (),
    keep_codes: Iterable[str] = (),
    keep_summary: bool = False,
    skip_hidden: bool = False,
) -> Table:
    """Read a CSV or text file, or a workbook. Each option overrules one guess; docs/data.md lists them."""
    recipe = Recipe().change(
        sheet=sheet,
        table=table,
        encoding=encoding,
        separator=separator,
        header_row=header_row,
        decimal=decimal,
        types=tuple(dict(types).items()),
        missing=(missing,) if isinstance(missing, str) else tuple(missing),
        missing_in=tuple(missing_in),
        keep_codes=(keep_codes,) if isinstance(keep_codes, str) else tuple(keep_codes),
        keep_summary=keep_summary,
        skip_hidden=skip_hidden,
    )
    _check_size(Path(path).stat().st_size)
    return read_bytes(Path(path).read_bytes(), recipe.reading)


def read_bytes(raw: bytes, reading: Reading = GUESSED, first: Table | None = None) -> Table:
    """Read a file by what it holds, whatever it is called. Columns that `first` has too are read as they are there."""
    _check_size(len(raw))
    for signature, what in OTHER_FORMATS.items():
        if re.match(signature, raw):
            raise Refusal(f"The file is {what}, which linreg cannot read. {NOT_A_TABLE}")
    if raw.startswith(WORKBOOKS):
        from linreg.data.formats.workbook import read_workbook  # here, so that a text file opens sooner

        return _table(read_workbook(raw, reading), first)
    return _table(read_text(raw, reading, first.reading.encoding if first else None), first)


def _check_size(size: int) -> None:
    if not size:
        raise Refusal("The file is empty.")
    if size > limits.FILE_BYTES:
        raise Refusal(f"The file is larger than the limit of {limits.FILE_BYTES // 10**6} MB. Use a part of it.")


def _table(grid: Grid, first: Table | None) -> Table:
    outline = Outline(grid)
    span, count, notes = _chosen(outline)
    if upright := turned(outline, span):
        grid, outline, span = upright, Outline(upright), Span(0, 1, len(upright.kinds))
    body = find_body(outline, span)
    table = typed_table(outline, body, first, {})
    reading = replace(table.reading, header_row=None) if upright else table.reading
    return replace(table, notes=(*notes, *table.notes), reading=reading, tables=count)


def typed_table(outline: Outline, body: Body, first: Table | None, typed: Mapping[int, ParsedColumn]) -> Table:
    """The body's cells as a table. `typed` has, by their places, the columns that came with their values."""
    grid = outline.grid
    reading, unknown = with_exact_names(grid.reading, body.names)
    notes = [*grid.notes, *body.notes, *unknown]
    parsed, decimal = _parse_columns(grid, body, reading, first, typed)

    rows = np.flatnonzero(body.rows) + grid.first_row
    left_out = dict(body.left_out)
    summaries = Summaries() if reading.keep_summary else find_summaries(outline, body, [t.column for t in parsed])
    notes += summaries.notes(rows, grid.row_names)
    left_out |= dict.fromkeys(rows[[*summaries.found]].tolist(), REASON)
    if summaries.stop is not None:
        # Read the columns again, since the rows after the total helped to decide their types.
        rows = rows[: summaries.stop]
        body = replace(body, rows=body.rows & (np.arange(len(body.rows)) + grid.first_row <= rows[-1]))
        parsed, decimal = _parse_columns(grid, body, reading, first, typed)
        left_out = {row: reason for row, reason in left_out.items() if row <= rows[-1]}

    columns, kept = [], ~np.isin(rows, [*left_out])

    def uncoded(found: ParsedColumn) -> tuple[Column, list[Note]]:
        like = first.find(found.column.name) if first else None
        return without_codes(found.column, rows, kept, reading, like, grid.row_names)

    for found, (column, remarks) in zip(parsed, each(uncoded, parsed, len(rows)), strict=True):
        columns.append(column)
        notes += [n for n in found.notes if not (n.rows and all(row in left_out for row in n.rows))] + remarks
    reading = replace(reading, header_row=body.header, decimal=decimal)
    table = Table(tuple(columns), rows, left_out, tuple(notes), reading)
    return replace(table, sheets=grid.sheets, code_pages=grid.code_pages, row_names=grid.row_names)


def _chosen(outline: Outline) -> tuple[Span, int, list[Note]]:
    """The table to read, how many there are, and a note on the others."""
    reading, first_row, height = outline.grid.reading, outline.grid.first_row, len(outline.filled)
    if not outline.filled.any():
        raise Refusal("The file has no table: it is empty but for blank lines and comments.")
    spans = [part for span in find_tables(outline, None) for part in by_period(outline, span)]
    if reading.header_row is not None:
        header = reading.header_row - first_row if reading.header_row else -1
        if reading.header_row and not (0 <= header < height and outline.kinds[header].any()):
            text = f"Row {reading.header_row:,} is empty, so it cannot be the header."
            raise Refusal(text, Remedy("Find the header", {"header_row": None}))
        parts = by_period(outline, find_tables(outline, header)[0])
        span = parts[reading.table - 1] if reading.table <= len(parts) else parts[0]
    elif reading.table <= len(spans):
        span = spans[reading.table - 1]
    else:
        text = f"There is no table {reading.table}: the file has {counted(len(spans), 'table')}."
        raise Refusal(text, Remedy("Read the first", {"table": 1}))

    top = min(span.start, spans[0].start) - 1
    notes = skipped(outline.data_in(0, top) + first_row, "above the header")
    others = [n for n, other in enumerate(spans, 1) if other.stop <= span.start or other.start > span.stop]
    if others:
        last = outline.data_in(0, span.stop).max(initial=span.start)
        extent = f"rows {span.start + first_row:,} to {last + first_row:,}"
        remedies = [Remedy(f"Read table {n}", {"table": n, "header_row": None}) for n in others[:4]]
        text = f"The file holds {len(spans):,} tables, one under another. Read only the one in {extent}."
        notes.append(Note("other-tables", text, remedies=tuple(remedies)))
    if periods := {n: s.period for n, s in enumerate(spans, 1) if s.stop == span.stop and s.period != span.period}:
        text = f"The same series is given by {span.period}, and also by {listed(periods.values())}."
        remedies = [Remedy(f"Read the {period}s", {"table": n, "header_row": None}) for n, period in periods.items()]
        notes.append(Note("other-tables", f"{text} Read only the {span.period}s.", remedies=tuple(remedies)))
    return span, len(spans), notes


def with_exact_names(reading: Reading, names: tuple[str, ...]) -> tuple[Reading, list[Note]]:
    index = places(names)
    given = [*dict(reading.types), *dict(reading.missing_in), *reading.keep_codes]
    exact = {name: names[place] for name in given if (place := place_of(name, index)) is not None}
    types = {exact[name]: kind for name, kind in reading.types if name in exact}
    codes = tuple(exact[name] for name in reading.keep_codes if name in exact)
    marks = tuple((exact[name], mark) for name, mark in reading.missing_in if name in exact)
    unknown = [name for name in given if name not in exact]
    notes = []
    if unknown:
        notes.append(
            Note("setting", f"Ignored the setting for {named(unknown)}, since the columns are {named(names)}.")
        )
    return replace(reading, types=tuple(types.items()), missing_in=marks, keep_codes=codes), notes


def _parse_columns(
    grid: Grid, body: Body, reading: Reading, first: Table | None, typed: Mapping[int, ParsedColumn]
) -> tuple[list[ParsedColumn], DecimalMark]:
    """The columns, and the file's decimal mark. A column that shows no mark of its own follows the others."""
    rows = np.flatnonzero(body.rows)
    span = slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] == len(rows) - 1 else rows
    numbers, none_stored = rows + grid.first_row, np.zeros(len(rows), dtype=bool)
    likes = [first.find(name) if first else None for name in body.names]

    def read(index: int, likely: DecimalMark = "point") -> ParsedColumn:
        place, name, unit = body.places[index], body.names[index], body.units[index]
        cells, kinds = where(grid.columns[place], body.rows), grid.kinds[span, place]
        stored = none_stored if grid.stored is None else grid.stored[span, place]
        source = ColumnCells(
            name, cells, kinds, numbers, stored, unit, reading, likely, grid.quotes_text, likes[index], grid.row_names
        )
        return keep_column(source, typed[place], span) if place in typed else read_column(source)

    parsed = each(read, range(len(body.places)), len(rows))
    shown = Counter(mark for found in parsed if (mark := found.column.notation.decimal) and not found.ambiguous)
    decimal = reading.decimal or _likely_mark(parsed, shown, reading, first)
    commas_hinted = "comma" in shown if shown else reading.separator == "semicolon"
    commas_hinted |= bool(first and first.reading.decimal == "comma")
    for index, (found, like) in enumerate(zip(parsed, likes, strict=True)):
        likely = like.notation.decimal or decimal if like and not shown else decimal
        if found.ambiguous and likely == "comma":
            parsed[index] = read(index, likely)
        elif "." in found.ambiguous and found.column.type == "decimal-point" and not (commas_hinted or found.suggested):
            # With nothing to suggest decimal commas, 1.234 needs no note.
            parsed[index] = replace(found, notes=tuple(n for n in found.notes if n.kind != "decimal-mark"))
    return parsed, decimal


def _likely_mark(
    parsed: list[ParsedColumn], shown: Counter[DecimalMark], reading: Reading, first: Table | None
) -> DecimalMark:
    """The mark that most columns show; or else the first file's; or else what the numbers or the separator suggest."""
    if shown:
        return shown.most_common(1)[0][0]
    if first:
        return first.reading.decimal or "point"
    if suggested := Counter(found.suggested for found in parsed if found.suggested):
        return suggested.most_common(1)[0][0]
    return "comma" if reading.separator == "semicolon" and any("," in found.ambiguous for found in parsed) else "point"
