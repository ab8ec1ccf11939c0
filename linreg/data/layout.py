"""Where the tables are in a grid. A header is a row of words over a row of values."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from linreg.data import spellings
from linreg.data.cells import matches, where
from linreg.data.grid import BLANK, MARK, VALUE, WORD, Grid
from linreg.data.table import Mask, Rows

MOST_HEADERS = 2_000  # rows that are looked at one by one
NEARBY = 30
PERIOD = re.compile(r"(19|20)\d\d(\D.*)?|\d\d?([-/.]\d\d?)?[-/.](19|20)\d\d|\d\d?/\d\d?/\d\d")
UNIT = re.compile(
    r"[(\[].*[)\]]|in \S+|[^ ]{0,7}[/°%‰µμ²³^$€£¥][^ ]{0,7}|[kcmnd]?[mglLsJWVAN]|[kMGh]?(Hz|Pa|Wh?)|[hKCFt-]"
    r"|(?i:m[23]|sec|min|hrs?|yrs?|years|days|hours|minutes|seconds|months|deg ?[cfk]?|ft|in|lbs?|mph|pp[mb]|psi"
    r"|m?bar|m?mol|mmhg|rpm|bpm|db|kcal|usd|eur|gbp|pcs|units?|percent|count|sq ?ft|元|万元)"
)


@dataclass(frozen=True)
class Span:
    """A table's place in the grid: the row that names its columns, if any, and all the rows under that."""

    header: int | None
    start: int
    stop: int


class Outline:
    """What each row of a grid holds. Comment lines and rules count as blank."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.kinds = grid, grid.kinds
        self.values, self.words, blanks = map(self._count, (VALUE, WORD, BLANK))
        self.filled = len(grid.columns) - blanks
        self.comments = self._comments()
        ignored = self.comments | self._rules()
        for counts in (self.values, self.words, self.filled):
            counts[ignored] = 0
        self.data: Rows = np.flatnonzero(self.values)

    def _count(self, kind: int) -> NDArray[np.int16]:
        counts = np.zeros(len(self.kinds), np.int16)
        for kinds in self.kinds.T:
            counts += kinds == kind
        return counts

    def _comments(self) -> Mask:
        found: Mask = self.kinds[:, 0] == WORD
        found[found] = matches(where(self.grid.columns[0], found), r"^(#|//|%[ %])")
        # Labels such as #1 and #ff0000 begin every row.
        valued = self.values > 0
        if (found & valued).any():
            usual = valued & (self.filled >= self.filled[valued][-1])
            if (found & usual).sum() > usual.sum() / 2:
                found &= ~valued
        return found

    def _rules(self) -> Mask:
        found: Mask = (self.values == 0) & (self.filled > 0)
        for cells in self.grid.columns:
            if found.any():
                found[found] = matches(where(cells, found), r"^(:?[-=_+─━]{3,}[-=_+─━: ]*|```\w*)?$")
        return found

    @cached_property
    def double_spaced(self) -> bool:
        """Whether blank rows are so common that they set nothing apart."""
        between = self.filled[self.data[0] : self.data[-1]] if len(self.data) else self.filled
        return bool(np.count_nonzero(between == 0) > max(2, len(between) / 3))

    def below(self, row: int, count: int = 3) -> Rows:
        """The next rows that hold values."""
        start = np.searchsorted(self.data, row, side="right")
        return self.data[start : start + count]

    def covered(self, row: int) -> Mask:
        """The columns where this row has a word and the rows below have values."""
        return np.asarray((self.kinds[row] == WORD) & (self.kinds[self.below(row)] == VALUE).any(axis=0))

    def texts(self, row: int, wanted: Mask) -> list[str]:
        return [self.grid.cell(row, place) for place in np.flatnonzero(wanted)[:NEARBY].tolist()]

    def is_units(self, row: int) -> bool:
        if row >= len(self.filled) or self.values[row] or not self.covered(row).any():
            return False
        cells = self.texts(row, self.kinds[row] != BLANK)
        return sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells) / 2

    def is_numbered(self, row: int, fewest: int = 1) -> bool:
        """Whether the row's values name their columns, as years, dates or 0, 1, 2 do."""
        columns = self.kinds[row] == VALUE
        cells, below = self.texts(row, columns), [self.texts(r, columns) for r in self.below(row, 5)]
        if len(set(cells)) < max(fewest, len(cells)) or not below:
            return False
        if all(map(PERIOD.fullmatch, cells)):
            return not any(all(map(PERIOD.fullmatch, texts)) for texts in below)
        whole = [cell.isascii() and cell.isdigit() for texts in below for cell in texts]
        counting = cells == [str(place) for place in range(len(cells))]
        return counting and ((len(cells) > 2 and not any(whole)) or self.filled[row] < self.filled[row + 1])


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
    while len(spans) > 1 and _is_preamble(outline, *spans[:2]):
        del spans[0]
    return spans


def _headers(outline: Outline) -> list[int]:
    data, filled = outline.data, outline.filled
    wordy = np.flatnonzero((outline.values == 0) & (outline.words > 0))
    width = filled[data[0]] if len(data) else 0
    if not width or (width > 1 and (filled[wordy] == width).sum() > max(4 * len(data), NEARBY)):
        return [_first_full_row(outline)]  # a table of text

    wordy = wordy[wordy < data[-1]]
    following = np.searchsorted(data, wordy)
    under = [outline.kinds[data.take(following + step, mode="clip")] == VALUE for step in (0, 1)]
    cover = ((outline.kinds[wordy] == WORD) & (under[0] | under[1])).sum(axis=1)
    # A lone word is a title, unless the table has one column, or two of which the first has no name.
    indented = outline.kinds[wordy, under[0].argmax(axis=1)] == BLANK
    several = (filled[wordy] > 1) | (filled[data[following]] <= 1 + indented)
    likely = several & (cover >= np.minimum(2, outline.values[data[following]] / 2))
    groups: dict[int, list[int]] = {}
    for row, index in zip(wordy[likely][:MOST_HEADERS].tolist(), following[likely].tolist(), strict=False):
        groups.setdefault(int(data[index]), []).append(row)

    after_gap = data[1:][np.diff(data) > 1][:MOST_HEADERS] if not outline.double_spaced else data[:0]
    headers: list[int] = []
    for first in sorted({*groups, *data[:NEARBY].tolist(), *after_gap.tolist()}):
        if first in groups:
            row = _naming_row(outline, groups[first])
            if not headers or _starts_a_table(outline, row, headers[-1]):
                headers.append(row)
        elif outline.filled[first] > 1 and _names_with_values(outline, first, headers):
            headers.append(first)
    return headers


def _naming_row(outline: Outline, rows: list[int]) -> int:
    """Of several rows of words, the lowest that is neither units nor a row of data with odd cells."""
    for above, row in reversed(list(pairwise(rows))):
        place = int(outline.covered(row).argmax())
        near = [r for r in range(above, min(row + 200, len(outline.filled))) if r != row]
        others = {outline.grid.cell(r, place) for r in near if r < row or outline.values[r - 1]}
        recurs = outline.grid.cell(row, place) in others
        if outline.filled[above:row].min() == 0 or not (outline.is_units(row) or recurs):
            return row
    return rows[0]


def _starts_a_table(outline: Outline, row: int, last_header: int) -> bool:
    index = np.searchsorted(outline.data, row)
    previous, following = outline.data[max(int(index) - 1, 0)], outline.data[index]
    names = outline.texts(row, outline.covered(row))
    if previous <= last_header or len(set(names)) < min(2, len(names)):
        return False
    between = outline.filled[previous + 1 : row]
    if ((between == 1) | ((between == 0) & (not outline.double_spaced))).any():
        return True
    if len(names) < 2 or outline.grid.row(row) == outline.grid.row(last_header):
        return False
    reshaped = (outline.covered(row) & np.isin(outline.kinds[previous], (BLANK, WORD))).any()
    return bool(reshaped or len(names) > 2 or not outline.words[following])


def _names_with_values(outline: Outline, row: int, headers: list[int]) -> bool:
    if headers:
        apart = not outline.values[row - 1] and outline.filled[row - 1] <= 1 and outline.below(headers[-1])[0] < row
        return bool(apart and outline.is_numbered(row, fewest=2))
    below = outline.below(row, NEARBY)
    # It must come first among the rows of its width, and the table right after it.
    if (outline.filled[outline.data[outline.data < row]] >= outline.filled[row]).any() or not len(below):
        return False
    if any(outline.words[r] > 1 and not outline.is_units(r) for r in range(row + 1, below[0])[:NEARBY]):
        return False
    all_values = np.isin(outline.kinds[below[:5]], (VALUE, MARK)).all(axis=0)
    as_wide = outline.filled[row] >= outline.filled[below[0]] - 1
    return bool(as_wide and ((outline.covered(row) & all_values).any() or outline.is_numbered(row)))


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


def _is_preamble(outline: Outline, span: Span, following: Span) -> bool:
    """Whether these rows are settings or titles that belong to the table after them."""
    rows = span.start + np.flatnonzero(outline.values[span.start : span.stop])
    if len(rows) < 2:
        return True
    labelled = len(rows) <= 10 * NEARBY and bool(outline.words[rows].all())
    pairs = labelled and outline.filled[rows].max() <= 2
    if span.header is None:
        longer = np.count_nonzero(outline.values[following.start : following.stop]) > len(rows)
        return bool(pairs or (labelled and longer) or outline.filled[rows].max() == 1)
    cells = outline.texts(span.header, outline.kinds[span.header] != BLANK)
    inside = slice(span.start, rows[-1])
    mixed = (outline.words[inside] > 1).any() or cells[0].endswith(":") or len(rows) == 2
    return bool(pairs and mixed and outline.grid.row(span.header) != outline.grid.row(following.header or 0))
