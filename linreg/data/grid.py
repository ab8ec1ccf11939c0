"""A sheet or a text file as a rectangle of cells, each known as blank, a missing mark, a value or a word."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.aliases import Mask, RowNumbers
from linreg.data import spellings
from linreg.data.cells import FEW, MANY, Cells, among, as_bytes, chunks, distinct, each, joined, matches, where
from linreg.data.columns.remarks import find_remarks
from linreg.data.row_names import BY_NUMBER, RowNames
from linreg.notes import Note
from linreg.recipe import Reading

Kinds = NDArray[np.int8]
BLANK, MARK, VALUE, WORD, AMOUNT = range(5)

# The first pattern that fits a cell decides.
PATTERNS = (
    (spellings.MISSING, MARK),
    (spellings.NUMBER, VALUE),
    (spellings.DATE, VALUE),
    (spellings.TIME, VALUE),
    (spellings.AMOUNT, AMOUNT),
)


@dataclass(frozen=True, eq=False)
class Grid:
    columns: tuple[Cells, ...]
    kinds: Kinds  # rows by columns
    reading: Reading  # with the guesses so far
    first_row: int = 1  # the file's number for row 0
    stored: Mask | None = None  # the cells that a workbook holds as numbers, whatever their decimal mark
    fields: RowNumbers | None = None  # how many cells each line of a text file has
    notes: tuple[Note, ...] = ()
    sheets: tuple[str, ...] = ()
    hidden: Mask | None = None  # the rows that a workbook does not show
    code_pages: Mapping[str, str] = field(default_factory=dict)  # how each would spell some words of a text file
    quotes_text: bool = False  # whether a text file has quotes around every word but NA, as R writes it
    row_names: RowNames = BY_NUMBER

    def row(self, index: int) -> list[str]:
        return [" ".join(self.cell(index, place).split()) for place in range(len(self.columns))]

    def cell(self, index: int, place: int) -> str:
        return str(self.columns[place][int(index)].as_py()) if self.kinds[index, place] else ""


def classified(columns: Sequence[Cells]) -> tuple[tuple[Cells, ...], Kinds]:
    """The columns without padding, and the kind of each cell."""
    trimmed, kinds = zip(*each(_column, columns, len(columns[0])), strict=True)
    return trimmed, np.array(kinds).T


def _column(cells: Cells) -> tuple[Cells, Kinds]:
    pieces, found = zip(*map(_blanks_and_numbers, chunks(cells)), strict=True)
    cells, kinds = joined(pieces), np.concatenate(found)
    if (unknown := kinds == WORD).any():
        kinds[unknown] = _by_pattern(where(cells, unknown))
    words = kinds >= WORD
    if (kinds == VALUE).any() and matches(where(cells, words), spellings.REMARKED).any():
        remarked = words & find_remarks(cells)
        # Above the numbers, "1. How old are you?" is a name unless it comes again, and so is "10 (mg)" at the top.
        for row in np.flatnonzero(remarked[: (kinds == VALUE).argmax()])[:3].tolist():
            text = cells[row].as_py()
            flagged = re.match(spellings.FLAGGED, text) and (words[:row].any() or text.endswith("*"))
            remarked[row] = bool(flagged) or among(cells, [text]).sum() > 1
        kinds[remarked] = VALUE
    # "14 kg" among other amounts is a value, but "2019 sales" over plain numbers is a name.
    amounts = kinds == AMOUNT
    if amounts.any():
        kinds[amounts] = VALUE if amounts.sum() > max(1, (kinds == VALUE).sum()) else WORD
    return cells, kinds


def _by_pattern(cells: Cells) -> Kinds:
    if len(cells) > MANY and len(distinct(cells.slice(0, FEW))[0]) < FEW / 2:  # a few levels, again and again
        different, which = distinct(cells)
        return _by_pattern(different)[which]
    kinds = np.full(len(cells), WORD, np.int8)
    for pattern, kind in PATTERNS:
        if (unknown := kinds == WORD).any():
            kinds[unknown] = np.where(matches(where(cells, unknown), pattern), kind, WORD)
    return kinds


def _blanks_and_numbers(chunk: Cells) -> tuple[Cells, Kinds]:
    """Blanks and plain numbers, told by their first and last bytes: far faster than by any pattern."""
    offsets, data = as_bytes(chunk)
    if not len(data):
        return chunk, np.zeros(len(chunk), np.int8)
    first, last = data.take(offsets[:-1], mode="clip"), data.take(offsets[1:] - 1, mode="clip")
    number = (last - ord("0") < 10) & ((first - ord("0") < 10) | (first == ord("-")))
    filled = offsets[1:] > offsets[:-1]
    doubtful = filled & ~number
    if doubtful.any():
        padding, others = spellings.SPACES + "\0", where(chunk, doubtful)
        if not pc.utf8_trim(others, padding).equals(others):  # only then is a copy of the chunk needed
            return _blanks_and_numbers(pc.utf8_trim(chunk, padding))
    return chunk, (np.int8(WORD) + np.int8(VALUE - WORD) * number) * filled
