"""The rows of a workbook's long sheets, written straight into its XML.

XlsxWriter takes one cell at a time, and holds them all in memory or in temporary files: minutes and gigabytes for
a million rows. So it makes the workbook with only these sheets' headers, and their rows are added here.
"""

import html
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter.utility import xl_rowcol_to_cell

from linreg.aliases import Progress
from linreg.data import Column, Table, spellings
from linreg.data.cells import each
from linreg.export import cells

EPOCH = 25_569  # Excel's number for 1970-01-01
FIRST_DAY, LAST_DAY = 61, 2_958_465  # its calendar is right from 1900-03-01, and ends with 9999
LONGEST_TEXT = 32_767
_TEXT = ('<c t="inlineStr"><is><t xml:space="preserve">', "</t></is></c>")
_NUMBER = ("<c><v>", "</v></c>")
_BLANK = "<c/>"
_IDENTIFIER = r"^(0\d+|\d{16,})$"  # a number would lose its first zeros, or its last digits
_WHOLE_DATE = r"^[^-/., 年月]+[-/., 年月]+[^-/., 年月]+[-/., 年月]+[^-/., 年月]"


@dataclass(frozen=True)
class LongSheet:
    number: int  # from 1
    table: Table
    rows: range  # of the table
    date_formats: Mapping[Column, Any]  # XlsxWriter's


def filled(book: bytes, sheets: Sequence[LongSheet], progress: Progress) -> bytes:
    waiting, out = {f"xl/worksheets/sheet{sheet.number}.xml": sheet for sheet in sheets}, io.BytesIO()
    with ZipFile(io.BytesIO(book)) as source, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            if (sheet := waiting.get(name)) is None:
                target.writestr(name, source.read(name))
                continue
            height, width = len(sheet.rows), len(sheet.table.columns)
            head, end, tail = source.read(name).decode().partition("</sheetData>")
            size = f'<dimension ref="A1:{xl_rowcol_to_cell(height, width - 1)}"/>'
            # Not every program reads Zip64, so it is kept for a sheet that may pass 2 GB.
            with target.open(name, "w", force_zip64=height * width > 30_000_000) as stream:
                stream.write(re.sub("<dimension [^>]*>", size, head, count=1).encode())
                stream.writelines(_rows(sheet, progress))
                stream.write((end + tail).encode())
    return out.getvalue()


def _rows(sheet: LongSheet, progress: Progress) -> Iterator[bytes]:
    table = sheet.table
    levels = {c: pa.array(map(_escaped, c.levels), pa.string()) for c in table.columns if c.kind == "text"}
    identifiers = {*compress(table.columns, each(_has_identifiers, table.columns, len(table.rows)))}

    def write(rows: slice) -> bytes:
        places = np.arange(rows.start, rows.stop) - sheet.rows.start + 2
        parts = ['<row r="', pc.cast(pa.array(places), pa.string()), '">']
        for column in table.columns:
            values = column.values[rows]
            if column.kind == "text":
                found = _between(_TEXT, cells.chosen(levels[column], values))
            elif column.kind == "date":
                days = np.where((values + EPOCH >= FIRST_DAY) & (values + EPOCH <= LAST_DAY), values + EPOCH, np.nan)
                tags = (f'<c s="{sheet.date_formats[column].xf_index}"><v>', "</v></c>")
                found = pc.coalesce(_between(tags, cells.numbers(days)), _between(_TEXT, cells.dates(column, rows)))
            else:
                found = _between(_NUMBER, cells.numbers(values))
            found = _with_own_cells(found, column, cells.own(column, table, rows), column in identifiers)
            parts.append(pc.fill_null(found, _BLANK))
        return cells.joined([*parts, "</row>"])

    return cells.in_pieces(write, table, sheet.rows, progress)


def _has_identifiers(column: Column) -> bool:
    return column.kind != "text" and bool(pc.any(pc.match_substring_regex(column.written.cells, _IDENTIFIER)).as_py())


def _with_own_cells(found: cells.Texts, column: Column, own: cells.Texts, all_text: bool) -> cells.Texts:
    """A cell stays a number or a date if that says all of it. Any other goes back as the user wrote it."""
    if own.null_count == len(own):
        return found
    as_written = pc.not_equal(own, "")
    if column.kind != "text" and not all_text:
        unread = pc.and_not(as_written, pc.is_valid(found))
        if column.kind == "number" and cells.are_bare(own) and not pc.any(unread).as_py():
            return found
        plain = pc.match_substring_regex(own, r"^-?\d+(\.\d+)?$")
        if column.kind == "date":
            found = pc.if_else(pc.fill_null(plain, False), pa.scalar(None, pa.string()), found)
        whole = pc.match_substring_regex(own, _WHOLE_DATE if column.kind == "date" else spellings.NUMBER)
        said = pc.and_(whole, pc.is_valid(found))
        found = pc.coalesce(found, pc.if_else(plain, _between(_NUMBER, own), None))  # a code, or 202012
        as_written = pc.and_not(as_written, pc.or_(said, plain))
    as_written = pc.fill_null(as_written, False)
    different = pc.dictionary_encode(own.filter(as_written))
    escaped = pa.array(map(_escaped, different.dictionary.to_pylist()), pa.string()).take(different.indices)
    return pc.replace_with_mask(found, as_written, _between(_TEXT, escaped))


def _between(tags: tuple[str, str], texts: cells.Texts) -> cells.Texts:
    return pc.binary_join_element_wise(tags[0], texts, tags[1], "")


def _escaped(text: str) -> str:
    """Excel spells what XML cannot hold as _x001B_, so text that looks like that is spelled out too."""
    odd = "_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]"
    return html.escape(re.sub(odd, lambda found: f"_x{ord(found[0]):04X}_", text[:LONGEST_TEXT]), quote=False)
