"""Where the tables are in a grid. A header is a row of words over a row of values."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from linreg.aliases import Indices
from linreg.data import spellings
from linreg.data.cells import plain_floats, strings
from linreg.data.grid import BLANK, MARK, VALUE, WORD
from linreg.data.layout.outline import NEARBY, Outline
from linreg.data.table import folded

MOST_HEADERS = 2_000  # rows that are looked at one by one
SHORTEST_PAGE, USUAL_PAGE = 5, 20  # rows


@dataclass(frozen=True, eq=False)
class Span:
    """A table's place in the grid: the row that names its columns, if any, and all the rows under that."""

    header: int | None
    start: int
    stop: int
    period: str = ""  # year, quarter or month, if the same rows hold the series by other periods too
    without: Indices = field(default_factory=lambda: np.empty(0, np.intp))  # the rows of those


def find_tables(outline: Outline, header: int | None) -> list[Span]:
    """The tables, from the top. With `header` given (-1 for none), the first starts there."""
    height = len(outline.filled)
    headers = _headers(outline)
    if header is not None:
        first = outline.below(header, 1)
        later = [row for row in headers if len(first) and row > first[0]] if header >= 0 else []
        start = header + 1 if header >= 0 else _first_full_row(outline)
        return [Span(header if header >= 0 else None, start, later[0] if later else height)]

    spans = [Span(row, row + 1, stop) for row, stop in pairwise([*headers, height])]
    if not headers or (len(outline.data) and outline.data[0] < headers[0]):
        start = _first_full_row(outline, headers[0] if headers else height)
        spans.insert(0, _under_comment(outline, Span(None, start, headers[0] if headers else height)))
    while len(spans) > 1 and _is_preamble(outline, spans[0], spans[1:]):
        del spans[0]
    return spans


def _headers(outline: Outline) -> list[int]:
    """The header of each table, from the top."""
    if _is_all_text(outline):
        return [_first_full_row(outline)]
    data, worded = outline.data, _words_over_values(outline)
    # Years and the like can be names too, near the top or after a gap.
    after_gap = [] if outline.double_spaced else data[1:][np.diff(data) > 1][:MOST_HEADERS].tolist()
    headers: list[int] = []
    for first in sorted({*worded, *data[:NEARBY].tolist(), *after_gap}):
        if first in worded:
            row = _naming_row(outline, worded[first])
            if not headers or (
                _starts_a_table(outline, row, headers[-1]) and not _starts_a_page(outline, row, headers[-1])
            ):
                headers.append(row)
        elif not headers:
            if _is_first_header(outline, first):
                headers.append(first)
        elif _is_later_header(outline, first, headers[-1]) and not _starts_a_page(outline, first, headers[-1]):
            headers.append(first)
    return headers


def _is_all_text(outline: Outline) -> bool:
    """Whether rows with values are too rare to say where the table is."""
    if not len(outline.data):
        return True
    width = outline.filled[outline.data[0]]
    as_wide = (outline.values == 0) & (outline.words > 0) & (outline.filled == width)
    return bool(width > 1 and as_wide.sum() > max(4 * len(outline.data), NEARBY))


def _words_over_values(outline: Outline) -> dict[int, list[int]]:
    """The rows of words that could name the columns under them, by the first row of values that follows."""
    data, filled = outline.data, outline.filled
    wordy = np.flatnonzero((outline.values == 0) & (outline.words > 0))
    wordy = wordy[wordy < data[-1]]
    following = np.searchsorted(data, wordy)
    first, second = data[following], data.take(following + 1, mode="clip")
    valued = outline.kinds[first] == VALUE
    covered = ((outline.kinds[wordy] == WORD) & (valued | (outline.kinds[second] == VALUE))).sum(axis=1)
    # A lone word is a title, unless the table has one column, or two of which the first has no name.
    indented = outline.kinds[wordy, valued.argmax(axis=1)] == BLANK
    is_title = (filled[wordy] == 1) & (filled[first] > 1 + indented)
    likely = ~is_title & (covered >= np.minimum(2, outline.values[first] / 2))
    groups: dict[int, list[int]] = {}
    for row, below in zip(wordy[likely][:MOST_HEADERS].tolist(), first[likely].tolist(), strict=False):
        groups.setdefault(below, []).append(row)
    return groups


def _naming_row(outline: Outline, rows: list[int]) -> int:
    """Of several rows of words, the lowest that is not units, descriptions or a row of data with odd cells."""
    for row in rows[-NEARBY:-1]:
        under = range(row + 1, rows[-1] + 1)
        described = len(under) < 4 and outline.describes(rows[-1], row) and not outline.is_units(row)
        if described and all(outline.describes(r, row) or outline.is_units(r) for r in under):
            return row
    for above, row in reversed(list(pairwise(rows))):
        place = int(outline.covered(row).argmax())
        near = [r for r in range(above, min(row + 200, len(outline.filled))) if r != row]
        others = {outline.grid.cell(r, place) for r in near if r < row or outline.values[r - 1]}
        recurs = outline.grid.cell(row, place) in others or _has_a_level(outline, row, above)
        if outline.filled[above:row].min() == 0 or not (outline.is_units(row) or recurs):
            return row
    return rows[0]


def _has_a_level(outline: Outline, row: int, above: int) -> bool:
    """Whether a word of this row comes again in its column. Then the row is data, since a name would not."""
    grid, data = outline.grid, outline.below(row, 50)
    labels = np.flatnonzero((outline.kinds[row] == WORD) & ~outline.covered(row))[:NEARBY]
    return outline.filled[above] >= outline.filled[row] and any(
        folded(grid.cell(row, place)) in {folded(grid.cell(r, place)) for r in data} for place in labels.tolist()
    )


def _starts_a_table(outline: Outline, row: int, last_header: int) -> bool:
    """Whether a row of words among the data is a new header, and not odd cells or the same header again."""
    index = np.searchsorted(outline.data, row)
    previous, following = outline.data[max(int(index) - 1, 0)], outline.data[index]
    names = outline.texts(row, outline.covered(row))
    if previous <= last_header or len(set(names)) < min(2, len(names)):
        return False
    between = outline.filled[previous + 1 : row]
    titled, after_gap = (between == 1).any(), (between == 0).any() and not outline.double_spaced
    if titled or after_gap:
        return True
    if len(names) < 2 or outline.grid.row(row) == outline.grid.row(last_header):
        return False
    reshaped = (outline.covered(row) & np.isin(outline.kinds[previous], (BLANK, WORD))).any()
    return bool(reshaped or len(names) > 2 or not outline.words[following])


def _starts_a_page(outline: Outline, row: int, header: int) -> bool:
    """Whether the same header comes again under no new title, and the first column does not start again."""
    grid, following = outline.grid, outline.below(row, 2)
    if grid.row(row) != grid.row(header) or not len(following):
        return False
    above = outline.data[np.searchsorted(outline.data, header + 1) : np.searchsorted(outline.data, row)][-200:]
    page = above[2 * outline.values[above] > outline.values[following[0]]]
    if len(page) < SHORTEST_PAGE:
        return False
    between = [r for r in range(page[-1] + 1, row)[:NEARBY] if outline.filled[r]]
    if not all(outline.is_page_title(r, header) for r in between):
        return False
    place = int((outline.kinds[following[0]] != BLANK).argmax())
    keys = plain_floats(strings([grid.cell(r, place) for r in [*page[-SHORTEST_PAGE:], following[0]]]))
    if keys is None:
        return any(
            grid.cell(a, place) != grid.cell(b, place)
            for a, b in zip(outline.below(header, 2), following, strict=False)
        )
    rising, falling = keys[1:] >= keys[:-1], keys[1:] <= keys[:-1]
    if rising[:-1].all() or falling[:-1].all():
        return bool(rising.all() or falling.all())
    return len(page) >= USUAL_PAGE


def _is_later_header(outline: Outline, row: int, last_header: int) -> bool:
    """Whether a row with values, after a gap or a title, names the columns of another table."""
    apart = not outline.values[row - 1] and outline.filled[row - 1] <= 1 and outline.below(last_header)[0] < row
    return bool(apart and outline.is_numbered(row, fewest=2))


def _is_first_header(outline: Outline, row: int) -> bool:
    """Whether a row with values is the header all the same: it has years, an axis, or a word over numbers."""
    below, above = outline.below(row, NEARBY), outline.data[outline.data < row]
    # It must come first among the rows of its width, and the table right after it.
    if outline.filled[row] <= outline.filled[above].max(initial=1) or not len(below):
        return False
    if any(outline.words[r] > 1 and not outline.is_units(r) for r in range(row + 1, below[0])[:NEARBY]):
        return False
    all_values = np.isin(outline.kinds[below[:5]], (VALUE, MARK)).all(axis=0)
    as_wide = outline.filled[row] >= outline.filled[below[0]] - 1
    may_be_sideways = len(below) < NEARBY and outline.kinds[row, 0] == WORD  # then an axis is one of its variables
    is_named = (outline.covered(row) & all_values).any() or outline.is_numbered(row)
    return bool(as_wide and (is_named or (not may_be_sideways and outline.is_axis(row))))


def _first_full_row(outline: Outline, stop: int | None = None) -> int:
    """The first row that is more than a title."""
    filled, values = outline.filled[:stop], outline.values[:stop]
    usual = filled[values > 0] if values.any() else filled[filled > 0]
    full = (filled >= (2 if len(usual) and np.median(usual[:1000]) > 1 else 1)) | (values > 0)
    if outline.grid.reading.separator == "spaces" and values.any():
        full &= values >= outline.words[:stop] / 2
    return int(full.argmax())


def _under_comment(outline: Outline, span: Span) -> Span:
    """NumPy and gnuplot write the header as a comment, and a first column can be called '# of rooms'."""
    for row in range(span.start - 1, max(span.start - 4, -1), -1):
        in_line = np.array_equal(outline.kinds[row] != BLANK, outline.kinds[span.start] != BLANK)
        first = outline.grid.cell(row, 0).lstrip("#/% ")
        if outline.comments[row] and in_line and not re.match(spellings.NUMBER, first):
            return Span(row, row + 1, span.stop)
    return span


def _is_preamble(outline: Outline, span: Span, later: list[Span]) -> bool:
    """Whether these rows are settings, titles or prose that belong to a table after them."""
    rows = span.start + np.flatnonzero(outline.values[span.start : span.stop])
    if len(rows) < 2:
        return True
    labelled = len(rows) <= 10 * NEARBY and bool(outline.words[rows].all())
    pairs = labelled and outline.filled[rows].max() <= 2
    longer = any(np.count_nonzero(outline.values[other.start : other.stop]) > len(rows) for other in later[:NEARBY])
    wordy = outline.words[rows].sum() > outline.values[rows].sum()
    under_prose = span.header is not None and outline.filled[span.header] > outline.filled[rows].max()
    ragged = outline.grid.reading.separator == "spaces" and np.ptp(outline.filled[rows]) > 0
    if labelled and ragged and longer and (wordy or under_prose):
        return True
    if span.header is None:
        return bool(pairs or (labelled and longer) or outline.filled[rows].max() == 1)
    # Settings have a name and a value each, so those whose value is a word look like a header.
    worded = (outline.words[max(span.header - 1, 0) : rows[-1]] > 1).sum() > (outline.words[span.header] > 1)
    colon = outline.texts(span.header, outline.kinds[span.header] != BLANK)[0].endswith(":")
    same_header = outline.grid.row(span.header) == outline.grid.row(later[0].header or 0)
    return bool(pairs and (worded or colon or len(rows) == 2) and not same_header)
