"""What each row of a grid holds: how many values and words, and whether it is a comment, units or years."""

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg.aliases import Mask, RowNumbers
from linreg.data import spellings
from linreg.data.cells import matches, plain_floats, strings, where
from linreg.data.grid import BLANK, VALUE, WORD, Grid

NEARBY = 30  # rows or cells that are enough to judge by
YEAR = re.compile(r"(19|20)\d\d(\D.*)?")
PAGE = re.compile(
    r"(?i)\b(page|seite|p[aá]gina|str[ao]na|sid[ae]|стр(аница)?)\W*\d|^\W*- ?\d+ ?-\W*$|\b(continued|fortsetzung)\b"
)
# A question's code, such as Q1 or B01_001E, but no name that a program makes up for want of one.
CODE = re.compile(r"(?i)(?!(col(umn|onne)?|spalte|field|[vx])\d+$)[a-z_]+\d[\w.]*", re.ASCII)
UNIT = re.compile(
    r"[(\[].*[)\]]|in \S+|[^ ]{0,7}[/°%‰µμ²³^$€£¥][^ ]{0,7}|[kcmnd]?[mglLsJWVAN]|[kMGh]?(Hz|Pa|Wh?)|[hKCFt-]"
    r"|(?i:m[23]|sec|min|hrs?|yrs?|years|days|hours|minutes|seconds|months|deg ?[cfk]?|ft|in|lbs?|mph|pp[mb]|psi"
    r"|m?bar|m?mol|mmhg|rpm|bpm|db|kcal|usd|eur|gbp|pcs|units?|percent|count|sq ?ft|元|万元"
    r"|dollars|euros?|pounds|(centi|milli|kilo)?(meters|metres|grams)|inches|feet|miles|litres|liters|degrees|volts"
    rf"|thousands|millions|000s)|1,?000 ?[^\d ]+|{spellings.THOUSANDS}"
)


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
        self.data: RowNumbers = np.flatnonzero(self.values > 0)

    def _count(self, kind: int) -> NDArray[np.int16]:
        counts = np.zeros(len(self.kinds), np.int16)
        for kinds in self.kinds.T:
            if (found := kinds == kind).any():
                counts += found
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

    def data_in(self, start: int, stop: int) -> RowNumbers:
        """The rows in that stretch that hold values."""
        return self.data[np.searchsorted(self.data, start) : np.searchsorted(self.data, stop)]

    def below(self, row: int, count: int = 3) -> RowNumbers:
        """The next rows that hold values."""
        start = np.searchsorted(self.data, row, side="right")
        return self.data[start : start + count]

    def covered(self, row: int) -> Mask:
        """The columns where this row has a word and the rows below have values."""
        return np.asarray((self.kinds[row] == WORD) & (self.kinds[self.below(row)] == VALUE).any(axis=0))

    def texts(self, row: int, wanted: Mask) -> list[str]:
        return [self.grid.cell(row, place) for place in np.flatnonzero(wanted)[:NEARBY].tolist()]

    def is_units(self, row: int) -> bool:
        if row >= len(self.filled) or self.values[row]:
            return False
        cells = self.texts(row, self.kinds[row] != BLANK)
        if not (self.covered(row).any() or any(re.fullmatch(spellings.THOUSANDS, cell) for cell in cells)):
            return False
        return sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells) / 2

    def describes(self, row: int, header: int) -> bool:
        """Whether a row under the names tells more about each column, as the questions do in a survey's export."""
        if row >= len(self.filled) or self.values[row] or not self.covered(row).any():
            return False
        filled = self.kinds[row] != BLANK
        names, cells = self.texts(header, filled), self.texts(row, filled)
        if len({*names} - {""}) < len(names):
            return False
        if any(all(cell.startswith("{") for cell in self.texts(r, filled)) for r in (row, row + 1)):
            return True  # identifiers in JSON, and the questions above them
        if row > header + 1 and self.is_units(row - 1) and self.filled[row] < self.filled[header]:
            return True  # a logger's Avg and Max
        short_names = sum(" " in name for name in names) <= len(names) / 4
        prose = any(cell.count(" ") > 1 or cell.endswith("?") for cell in cells)
        in_words = (self.kinds[row] == WORD)[self.kinds[self.below(row, 1)[0]] == VALUE].all()
        coded = sum(bool(CODE.fullmatch(name)) for name in names) > len(names) / 2
        longer = len("".join(cells)) / len("".join(names))
        return bool(in_words and short_names and ((prose and longer > 2) or (coded and longer > 1.5)))

    def is_page_title(self, row: int, header: int) -> bool:
        """Whether a line has a page's number, or is a title above the header again."""

        def words(row: int) -> str:
            return re.sub(r"[\d\W]", "", "".join(self.grid.row(row)))

        titles = {words(above) for above in range(max(header - NEARBY, 0), header)} - {""}
        return words(row) in titles or bool(PAGE.search(" ".join(self.grid.row(row))))

    def is_numbered(self, row: int, fewest: int = 1) -> bool:
        """Whether the row's values name their columns, as years, dates or 0, 1, 2 do."""
        columns = self.kinds[row] == VALUE
        cells, below = self.texts(row, columns), [self.texts(r, columns) for r in self.below(row, 5)]
        if len(set(cells)) < max(fewest, len(cells)) or not below:
            return False
        if _are_periods(cells):
            return not any(map(_are_periods, below))
        whole = [cell.isascii() and cell.isdigit() for texts in below for cell in texts]
        counting = cells == [str(place) for place in range(len(cells))]
        return counting and ((len(cells) > 2 and not any(whole)) or self.filled[row] < self.filled[row + 1])

    def is_axis(self, row: int) -> bool:
        """Whether the row has many values in even steps, as a spectrum's wavelengths are, and those below do not."""
        first, *below = (self.texts(r, self.kinds[r] == VALUE) for r in (row, *self.below(row, 5)))
        return _are_evenly_spaced(first) and not any(map(_are_evenly_spaced, below))


def _are_evenly_spaced(cells: list[str]) -> bool:
    values = plain_floats(strings([cell.replace(",", ".") for cell in cells])) if len(cells) >= 10 else None
    if values is None or not np.isfinite(values).all():
        return False
    steps = np.diff(values)
    return bool(steps[0] and np.allclose(steps, steps[0], rtol=0.1, atol=0))


def _are_periods(cells: list[str]) -> bool:
    return all(YEAR.fullmatch(cell) or re.match(spellings.DATE, cell) for cell in cells)
