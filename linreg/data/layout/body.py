"""One table's names, columns and rows, without the lines around and among them that are not data."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from linreg.aliases import Mask
from linreg.data.cells import among, where
from linreg.data.grid import BLANK, MARK, VALUE, WORD
from linreg.data.layout.header import header_notes, naming_row, read_names
from linreg.data.layout.outline import NEARBY, Outline
from linreg.data.layout.spans import MOST_HEADERS, Span
from linreg.data.table import numbered, row_note, skipped, unique
from linreg.notes import Note, Refusal, Remedy, counted

FOOTNOTE = re.compile(
    r"(?i)(sources?|notes?|quelle|generated|exported|printed|downloaded|created|copyright|page|end of)\b"
    r"|[*©†注]|\(\d+ rows|[^:]*[^\d:]:( |$)"
)
MOST_FOOTNOTES = 500
MISALIGNED = "out of line with the columns"
HIDDEN = "hidden in the workbook"


@dataclass(frozen=True, eq=False)
class Body:
    header: int  # the file's number for the row of names, or 0
    names: tuple[str, ...]
    units: tuple[str, ...]
    places: tuple[int, ...]  # which of the grid's columns
    rows: Mask  # which of the grid's rows
    left_out: dict[int, str]
    notes: tuple[Note, ...]
    labels: int = 0  # how many of the grid's first columns only name the rows, as a data frame's index does

    @property
    def with_labels(self) -> tuple[int, ...]:
        return (*range(self.labels), *self.places)


def find_body(outline: Outline, span: Span) -> Body:
    grid = outline.grid
    header = None if span.header is None else naming_row(outline, span.header)
    start = span.start if header is None else header + 1
    units, notes = [""] * len(grid.columns), []
    while header is not None and start < min(span.stop, header + 4) and not outline.comments[start]:
        if not any(units) and outline.is_units(start):
            units, kind = [cell.strip("()[]") for cell in grid.row(start)], "units"
        elif outline.describes(start, header):
            kind = "descriptions"
        else:
            break
        row = start + grid.first_row
        remedy = Remedy(f"Use row {row} as the header", {"header_row": row})
        notes.append(Note(kind, f"Read row {row} as {kind}, not as names or data.", remedies=(remedy,)))
        start += 1

    rows, remarks = _rows(outline, header, replace(span, start=start))
    notes += remarks
    misaligned = _misaligned(outline, header, rows)
    left_out = dict.fromkeys((np.flatnonzero(misaligned) + grid.first_row).tolist(), MISALIGNED)
    if left_out:
        notes.append(row_note("ragged", _misaligned_text, [*left_out]))
    if grid.hidden is not None and (hidden := (np.flatnonzero(rows & grid.hidden) + grid.first_row).tolist()):
        notes.append(_hidden_note(hidden, grid.reading.skip_hidden))
        if grid.reading.skip_hidden:
            left_out |= dict.fromkeys(hidden, HIDDEN)

    aligned = rows & ~misaligned
    used = [bool((aligned & (kinds != BLANK)).any()) for kinds in grid.kinds.T]
    names, remarks = ([""] * len(used), []) if header is None else read_names(outline, header, used)
    notes += remarks + header_notes(outline, header, int(rows.argmax()))
    places = tuple(place for place, name in enumerate(names) if name or used[place])
    if not places:
        raise Refusal("No row lines up with the others. Check the file's separator.")
    final = unique(names[place] or f"Column {index}" for index, place in enumerate(places, 1))
    number = 0 if header is None else header + grid.first_row
    return Body(number, final, tuple(units[place] for place in places), places, rows, left_out, tuple(notes))


def _misaligned_text(rows: list[int]) -> str:
    text = f"Left out {counted(len(rows), 'row')} {MISALIGNED}: {numbered(rows)}."
    return f"{text} Look there for a stray or missing separator."


def _hidden_note(hidden: list[int], skipping: bool) -> Note:
    verb, label = ("Left out", "Use them") if skipping else ("Kept", "Leave them out")

    def wording(rows: list[int]) -> str:
        return f"{verb} {counted(len(rows), 'row')} {HIDDEN}: {numbered(rows)}."

    return row_note("hidden", wording, hidden, None, Remedy(label, {"skip_hidden": not skipping}))


def _rows(outline: Outline, header: int | None, span: Span) -> tuple[Mask, list[Note]]:
    inside, stop = np.zeros(len(outline.filled), dtype=bool), span.stop
    inside[span.start : stop] = True
    inside[span.without] = False
    rows = inside & (outline.filled > 0)
    repeats = np.zeros_like(rows) if header is None else _repeats(outline, range(header, span.start), rows)
    footnotes = _footnotes(outline, rows & ~repeats, stop < len(rows))
    rows &= ~(repeats | footnotes)
    if not rows.any():
        raise Refusal("The file is empty." if header is None else "The file has a header but no rows of data under it.")
    if stop < len(rows):  # the rest are the next table's titles
        footnotes &= outline.values > 0
    commented = inside & outline.comments
    commented[commented] = (outline.kinds[commented] == VALUE).any(axis=1)
    others = {"marked as a comment": commented, "repeating the header": repeats, "of notes at the foot": footnotes}
    first = outline.grid.first_row
    return rows, [note for what, found in others.items() for note in skipped(np.flatnonzero(found) + first, what)]


def _repeats(outline: Outline, heading: range, rows: Mask) -> Mask:
    """The rows that repeat the header, as where files were joined or pages printed, and the pages' titles."""
    repeats = np.zeros_like(rows)
    for header in heading:
        found = rows & (outline.values == outline.values[header]) & (outline.words == outline.words[header])
        for place, cells in enumerate(outline.grid.columns):
            if found.any():
                found[found] = among(where(cells, found), [outline.grid.cell(header, place)])
        repeats |= found
    for row in np.flatnonzero(repeats)[:MOST_HEADERS].tolist():
        above = range(row - 1, max(row - NEARBY, heading.stop), -1)
        titles = takewhile(lambda r: not outline.filled[r] or outline.is_page_title(r, heading[0]), above)
        repeats[[*titles]] = True
    return np.asarray(repeats & rows)


def _footnotes(outline: Outline, rows: Mask, table_follows: bool) -> Mask:
    """The rows of prose at the foot. A row with only a label is kept, since it may be one to predict."""
    found = np.zeros_like(rows)
    data = np.flatnonzero(rows & (outline.values > 0))
    if not len(data):
        return found
    numeric = (outline.kinds[data[:100]] == VALUE).mean(axis=0) > 0.5

    def opening(row: int) -> str:
        return outline.grid.cell(row, int((outline.kinds[row] != BLANK).argmax()))

    def is_footnote(row: int) -> bool:
        text = opening(row)
        worded = FOOTNOTE.match(text) and not FOOTNOTE.match(opening(data[0])) and not re.match(r"\w+:$", text)
        if outline.values[row]:
            words = int((outline.kinds[row] == WORD)[numeric].sum())
            # A row with most of its numbers is data, whatever remark it starts with.
            thin = 2 * outline.values[row] <= outline.values[data[0]]
            sentence = (
                words > 1
                and outline.words[row] > 2 * outline.values[row]
                and outline.grid.reading.separator == "spaces"
            )
            return bool(sentence or (worded and (thin or words or not outline.filled[row - 1])))
        if (outline.kinds[row] == MARK)[numeric].any():
            return False
        apart = not outline.filled[data[-1] : row].all() and not outline.double_spaced
        prose = (outline.kinds[row] == WORD)[numeric].any() or (outline.filled[row] == 1 and text.count(" ") > 1)
        return bool(outline.words[row] and (worded or apart or prose or table_follows))

    tail = np.flatnonzero(rows)[-MOST_FOOTNOTES:]
    found[[*takewhile(is_footnote, tail[tail > data[0]][::-1].tolist())]] = True
    return found


def _misaligned(outline: Outline, header: int | None, rows: Mask) -> Mask:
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
    # If the last column still holds a number, a word after it is a remark and no cell has moved.
    last = kinds[:, width - 1]
    remark = (kinds[:, width] == WORD) & (last == VALUE)
    return np.asarray(rows & (short | ((kinds[:, width:] != BLANK).any(axis=1) & ~remark)))
