"""Tables as CSV."""

import codecs
import io
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from linreg.aliases import Progress
from linreg.data import Table
from linreg.export import cells

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def for_excel(table: Table, progress: Progress) -> bytes:
    """A file that came with semicolons and decimal commas goes back with them, since its Excel expects that."""
    commas = table.reading.separator == "semicolon" and table.reading.decimal == "comma"
    out = io.BytesIO()
    out.write(codecs.BOM_UTF8)  # without which Excel takes the text for the local code page
    out.writelines(lines(table, progress, decimal_commas=commas))
    return out.getvalue()


def lines(table: Table, progress: Progress, decimal_commas: bool = False) -> Iterator[bytes]:
    """The header, and then the rows, many at a time."""
    separator = ";" if decimal_commas else ","
    yield (separator.join(_field(" ".join(name.split())) for name in table.names) + "\r\n").encode()
    levels = {c: pa.array(map(_field, c.levels), pa.string()) for c in table.columns if c.kind == "text"}
    for rows in cells.chunks(table, range(len(table.rows)), progress):
        parts: list[cells.Texts | str] = []
        for column in table.columns:
            if column.kind == "text":
                texts = cells.chosen(levels[column], column.values[rows])
            else:
                texts = cells.dates(column, rows) if column.kind == "date" else cells.numbers(column.values[rows])
                texts = pc.replace_substring(texts, ".", ",") if decimal_commas else texts
            parts += [texts, separator]
        yield cells.joined([*parts[:-1], "\r\n"])


def _field(text: str) -> str:
    """Quotes do not stop a spreadsheet from running a formula. An apostrophe in front does."""
    guard = "'" if text.lstrip().startswith(_FORMULA_SIGNS) else ""
    return '"' + guard + text.replace('"', '""') + '"'
