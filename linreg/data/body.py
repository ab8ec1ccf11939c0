"""One table's names, columns and rows, without the lines around and among them that are not data."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from linreg.data.cells import among, where
from linreg.data.grid import BLANK, VALUE, WORD
from linreg.data.layout import Outline, Span
from linreg.data.table import Mask, named, numbered, skipped, unique
from linreg.notes import Note, Refusal, Remedy, counted

FOOTNOTE = re.compile(
    r"(?i)(sources?|notes?|quelle|generated|exported|printed|downloaded|created|copyright|page|end of)\b"
    r"|[*©†注]|\(\d+ rows|[^:]*[^\d:]:( |$)"
)
MOST_FOOTNOTES = 500


@dataclass(frozen=True, eq=False)
class Body:
    header: int  # the file's number for the row of names, or 0
    names: tuple[str, ...]
    units: tuple[str, ...]
    places: tuple[int, ...]  # which of the grid's columns
    rows: Mask  # which of the grid's rows
    left_out: dict[int, str]
    notes: tuple[Note, ...]


def find_body(outline: Outline, span: Span) -> Body:
    grid = outline.grid
    header, start, units = span.header, span.start, [""] * len(grid.columns)
    notes: list[Note] = []
    if header is not None:
        if grid.reading.header_row is None and _is_lower_header(outline, header):
            header, start = header + 1, start + 1
        if outline.is_units(start) and not outline.comments[start]:
            units, start = [cell.strip("()[]") for cell in grid.row(start)], start + 1
            notes.append(Note("units", f"Read row {start - 1 + grid.first_row} as units, not as data."))

    inside = np.zeros(len(outline.filled), dtype=bool)
    inside[start : span.stop] = True
    rows = inside & (outline.filled > 0)
    commented = (
        inside & outline.comments & (grid.kinds == VALUE).any(axis=1)
        if outline.comments.any()
        else ~np.ones_like(rows)
    )
    repeats, footnotes = _repeats(outline, header, rows), _footnotes(outline, rows)
    rows &= ~(repeats | footnotes)
    if not rows.any():
        raise Refusal(
            "The file has a header but no rows of data under it."
            if header is not None
            else "The file is empty."
        )
    if span.stop < len(rows):  # these are the next table's titles
        footnotes &= outline.values > 0
    for found, what in (
        (commented, "marked as a comment"),
        (repeats, "repeating the header"),
        (footnotes, "of notes under the table"),
    ):
        notes += skipped("skipped-rows", np.flatnonzero(found) + grid.first_row, what)

    misfits = _misfits(outline, header, rows)
    left_out = {}
    if misfits.any():
        numbers = np.flatnonzero(misfits) + grid.first_row
        left_out = dict.fromkeys(numbers.tolist(), "its cells do not line up with the columns")
        text = f"Left out {counted(len(numbers), 'row')} whose cells do not line up with the columns: {numbered(numbers)}."
        notes.append(Note("ragged", f"{text} Look there for a stray or missing separator.", tuple(left_out)))

    sound = rows & ~misfits
    used = [bool((kinds != BLANK)[sound].any()) for kinds in grid.kinds.T]
    names, remarks = _names(outline, header, used) if header is not None else ([""] * len(used), [])
    places = tuple(place for place, name in enumerate(names) if name or used[place])
    final = unique(names[place] or f"Column {index}" for index, place in enumerate(places, 1))
    number = 0 if header is None else header + grid.first_row
    notes += remarks + _doubts(outline, header, int(rows.argmax()))
    return Body(number, final, tuple(units[place] for place in places), places, rows, left_out, tuple(notes))


def _is_lower_header(outline: Outline, upper: int) -> bool:
    """Whether the next row names columns that this one leaves blank."""
    row = upper + 1
    if row >= len(outline.filled) or not outline.filled[row] or outline.is_units(row):
        return False
    blanks = (outline.kinds[upper] == BLANK) & (outline.kinds[row] != BLANK)
    if outline.values[row]:
        return bool(blanks[1:].any()) and outline.is_numbered(row, fewest=2)
    return bool((blanks & outline.covered(row)).any())


def _names(outline: Outline, header: int, used: list[bool]) -> tuple[list[str], list[Note]]:
    grid = outline.grid
    names = grid.row(header)
    if outline.comments[header]:
        names[0] = re.sub(r"^(#|//|%) ?(?!of | ?of |$)", "", names[0])
    count = sum(map(bool, names))
    if grid.fields is not None and sum(used) > grid.fields[header] and used[int(grid.fields[header])]:
        first = outline.below(header, 1)
        # R leaves the first column, its row names, out of the header.
        labels = len(first) and (grid.cell(first[0], 0) == "1" or grid.kinds[first[0], 0] == WORD)
        if labels and sum(used) == count + 1 and grid.reading.separator in ("spaces", "tab"):
            names, way = ["", *names[:-1]], "The first column is taken to be the one without a name."
        else:
            way = "The names go to the first columns, so check that each is over its own data."
        return names, [
            Note("header", f"The header has {counted(count, 'name')} for {sum(used)} columns. {way}")
        ]

    above = header - 1
    if above < 0 or not outline.filled[above] or grid.reading.separator == "spaces":
        return names, []
    upper = grid.row(above)
    if not any(upper[used.index(True) + 1 :]):  # a title
        return names, []
    counts, group, merged = Counter(names), "", []
    for place, name in enumerate(names):
        group = upper[place] or group
        if name and counts[name] > 1 and group != name:
            merged.append(f"{group} {name}".strip())
        else:
            merged.append(name or (upper[place] if used[place] else ""))
    return merged, []


def _doubts(outline: Outline, header: int | None, first: int) -> list[Note]:
    """A note where another row could as well be the header."""
    grid = outline.grid
    if grid.reading.header_row is not None:
        return []
    row = first if header is None else header
    cells = outline.texts(row, outline.kinds[row] != BLANK)
    number = row + grid.first_row
    if header is None:
        whole = all(cell.isdigit() for cell in cells)
        below = [cell for r in outline.below(row) for cell in outline.texts(r, outline.kinds[r] == VALUE)]
        if not (outline.words[row] or (whole and not any(cell.isdigit() for cell in below))):
            return []
        text, other = f"Found no header, and read row {number} as data.", number
    elif outline.values[row]:
        text, other = (
            f"Read row {number} as the header, though it has values among its names: {named(cells, 4)}.",
            0,
        )
    elif (
        row
        and outline.words[row - 1] == outline.filled[row] == outline.filled[row - 1]
        and grid.row(row - 1) != grid.row(row)
    ):
        text, other = (
            f"Took the names from row {number}, though row {number - 1} could be the header too.",
            number - 1,
        )
    else:
        return []
    label = f"Use row {other} as the header" if other else "Read it as data"
    return [Note("header", text, remedies=(Remedy(label, {"header_row": other}),))]


def _repeats(outline: Outline, header: int | None, rows: Mask) -> Mask:
    """The rows that repeat the header, as where files were joined or pages printed."""
    if header is None:
        return np.zeros_like(rows)
    found: Mask = rows & (outline.values == outline.values[header]) & (outline.words == outline.words[header])
    for place, cells in enumerate(outline.grid.columns):
        if found.any():
            found[found] = among(where(cells, found), [outline.grid.cell(header, place)])
    return found


def _footnotes(outline: Outline, rows: Mask) -> Mask:
    found = np.zeros_like(rows)
    data = np.flatnonzero(rows & (outline.values > 0))
    if not len(data):
        return found
    numeric = (outline.kinds[data[:100]] == VALUE).mean(axis=0) > 0.5

    def opening(row: int) -> str:
        return outline.grid.cell(row, int((outline.kinds[row] != BLANK).argmax()))

    noted = not FOOTNOTE.match(opening(data[0]))
    tail = np.flatnonzero(rows)[-MOST_FOOTNOTES:]
    for row in tail[tail > data[0]][::-1].tolist():
        if outline.values[row]:
            thin = (
                outline.values[row] < outline.values[data[0]]
                or not outline.filled[row - 1]
                or ":" in opening(row)
            )
            is_note = noted and thin and bool(FOOTNOTE.match(opening(row)))
        else:
            is_note = bool(outline.words[row]) and (
                not outline.filled[min(data[-1] + 1, row - 1) : row].all()
                or (outline.kinds[row] == WORD)[numeric].any()
                or (outline.filled[row] == 1 and len(opening(row).split()) > 2)
                or bool(noted and FOOTNOTE.match(opening(row)))
            )
        if not is_note:
            break
        found[row] = True
    return found


def _misfits(outline: Outline, header: int | None, rows: Mask) -> Mask:
    """Rows whose cells may have moved sideways: a separator too many, or with spaces, a cell too few."""
    fields, kinds = outline.grid.fields, outline.kinds
    if fields is None or not (rows & (outline.values > 0)).any():
        return np.zeros_like(rows)
    usual = int(np.bincount(fields[rows & (outline.values > 0)]).argmax())
    width = usual if header is None else max(usual, int(fields[header]))
    spaced = outline.grid.reading.separator == "spaces"
    short = (fields < usual) & spaced
    if width >= kinds.shape[1]:
        return np.asarray(rows & short)
    # A remark after a last cell that is a number as usual has moved nothing.
    last = kinds[:, width - 1]
    remark = (kinds[:, width] == WORD) & (last == VALUE)
    return np.asarray(rows & (short | ((kinds[:, width:] != BLANK).any(axis=1) & ~remark)))
