"""Delimited text in, a grid out."""

import re
from dataclasses import replace

from linreg import limits
from linreg.data.formats.encodings import NOT_A_TABLE, decode
from linreg.data.formats.scans import has_lone_return, holds
from linreg.data.formats.separators import SPLITTINGS, guess_splitting
from linreg.data.formats.tokens import tokenised
from linreg.data.grid import Grid, classified
from linreg.data.table import numbered
from linreg.notes import Note, Refusal
from linreg.recipe import Reading

MARKUP = rb"\s*<(\?xml|!doctype|!--|(html|head|meta|body|table|div|style)[\s>])"


def read_text(raw: bytes, reading: Reading, likely_encoding: str | None = None) -> Grid:
    decoded = decode(raw.removesuffix(b"\x1a"), reading.encoding, likely_encoding)  # the end-of-file mark of DOS
    data, encoding, code_pages, notes = decoded.data, decoded.encoding, decoded.spellings, [*decoded.notes]
    del decoded
    if re.match(rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[', data):
        raise Refusal(f"The file holds JSON, not a table. {NOT_A_TABLE}")
    separator = reading.separator
    if re.match(MARKUP, data, re.I):
        from linreg.data.formats.markup import markup_as_csv  # here, because few files need its parser

        data, separator = markup_as_csv(data.decode()).encode(), "comma"
    data = _with_line_feeds(data)
    if hint := re.match(rb'"?sep=(.)"?[,;\t]*\n', data, re.I):
        separator = separator or next((s.name for s in SPLITTINGS if s.mark == hint[1]), None)
        data = data[hint.end() - 1 :]
    longest = limits.LINE_BYTES
    if not re.search(rb'[^\s"]', data[:longest]):
        raise Refusal("The file is empty.")
    if any(data.find(b"\n", at, at + longest) < 0 for at in range(0, len(data) - longest, longest)):
        raise Refusal(f"The file has a line of over {longest:,} characters. A table needs a line for each row.")

    splitting, width = guess_splitting(data, separator)
    data, unclosed, row_per_line = _without_stray_quotes(splitting.prepared(data), splitting.mark, width)
    if unclosed:
        text = f"A quote is opened and never closed in {numbered(unclosed)}. It was ignored, and every row kept."
        notes.append(Note("quote", text, tuple(unclosed)))
    columns, fields = tokenised(data, splitting.mark.decode(), width, row_per_line)
    quotes_text = _quotes_text(data, splitting.mark)
    del data
    found = replace(reading, sheet=None, encoding=encoding, separator=splitting.name)
    return Grid(
        *classified(columns), found, fields=fields, notes=tuple(notes), code_pages=code_pages, quotes_text=quotes_text
    )


def _with_line_feeds(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    if has_lone_return(data):  # doubled by a careless writer, or alone as on an old Mac
        return data.replace(b"\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.replace(b"\r", b"")


def _quotes_text(data: bytes, mark: bytes) -> bool:
    """Whether the text is written as R does it: every word is in quotes, but for NA and the like."""
    head = data[:100_000].rpartition(b"\n")[0]
    if b'"' not in head or holds(data, b'"NA"'):
        return False
    cells = re.split(rb"[%b\n]" % re.escape(mark), re.sub(rb'"[^"]*"', b"", head))
    return not any(cell[:1].isalpha() for cell in {*cells} - {b"NA", b"NaN", b"Inf", b"TRUE", b"FALSE"})


def _without_stray_quotes(data: bytes, mark: bytes, width: int) -> tuple[bytes, list[int], bool]:
    """The text without the opening quotes that would swallow rows, the rows that had one, and if each line is a row."""
    if b'"' not in data:
        return data, [], True
    edge = re.escape(mark) + b"\n"
    harmless = re.compile(rb'[^"]*+(?:"(?:(?<=[^%b]")|[^"\n]*+(?:""[^"\n]*+)*+")[^"]*+)*+' % edge)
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
    return b"".join([*pieces, data[start:]]) if pieces else data, rows, at == 0


def _spans_whole_rows(data: bytes, start: int, end: int, mark: bytes, width: int) -> bool:
    """Whether each line of a quoted cell is a whole row, as between two stray quotes such as ditto marks."""
    stop = data.find(b"\n", end)
    lines = data[start : len(data) if stop < 0 else stop].split(b"\n")
    return width > 1 and all(line.count(mark) == width - 1 for line in lines)
