"""Numbers such as -999 that stand for a missing value."""

import re
from dataclasses import replace

import numpy as np

from linreg.aliases import Array, Mask, RowNumbers
from linreg.data.columns.column_cells import taking_as_missing
from linreg.data.row_names import RowNames
from linreg.data.table import Column, number_text, row_note
from linreg.notes import Note, Remedy, listed, quoted
from linreg.recipe import Reading

# With the ends of the integer types, the overflow of lab instruments, and the largest single-precision number.
NINES = re.compile(
    r"-?99+(\.9+)?|-9(\.9+)?|-?99+[78]|-(777+|888+|32768)|-?(32767|65535|214748364[78]|9\.91?e\+37|3\.4028\d*e\+38)"
)
ROUND = re.compile(r"-[1-9]00+|-1")
HUGE = re.compile(r"-?(\d(\.\d)?e\+2\d|.*e\+([3-9]\d|\d{3}))")  # such a fill value is missing even if it stands once
LEAST_FILL = 1e9
SMALL = ("-1", "-9")
COMPANION = re.compile(r"-?(9*[6-9]|7+|8+)")  # a survey's 97 and 98 beside its 99


def without_codes(
    column: Column, rows: RowNumbers, kept: Mask, reading: Reading, like: Column | None, names: RowNames
) -> tuple[Column, list[Note]]:
    """The column without the repeated codes that lie far outside its other values, and outside those of `like`."""
    if column.kind != "number" or column.name in reading.keep_codes or not kept.any():
        return column, []
    notes, ends = [], [np.fmax, np.fmin]
    while ends:
        end = ends.pop()
        values = column.values if kept.all() else column.values[kept]
        codes, sure = _codes(float(end.reduce(values)), values)
        if not codes or (like and np.fmin.reduce(like.values) <= codes[0] <= np.fmax.reduce(like.values)):
            continue
        found, first = np.isin(column.values, codes), number_text(codes[0])
        taken = sure and bool(found.sum() > 1 or HUGE.fullmatch(first))
        if taken or found.sum() > 1 or (sure and not ROUND.fullmatch(first)):
            notes.append(_note(column.name, codes, taken, rows[found], reading, names))
        if taken:
            if abs(codes[0]) >= LEAST_FILL:
                ends.append(end)  # it may have hidden another code
            reasons = {f"is {number_text(code)}, taken as missing": rows[column.values == code] for code in codes}
            column = replace(
                column,
                values=np.where(found, np.nan, column.values),
                notation=replace(column.notation, codes=(*column.notation.codes, *codes)),
                missing_reasons={**column.missing_reasons, **reasons},
            )
    return column, notes


def _note(name: str, codes: list[float], taken: bool, rows: RowNumbers, reading: Reading, names: RowNames) -> Note:
    texts = [*map(number_text, codes)]
    what = f"{listed(texts)} in {quoted(name)}"
    if taken:
        told = f"Took {what} as missing, not as data: it lies far outside the other values, in"
        remedy = Remedy(f"Keep {listed(texts)} as data", {"keep_codes": (*reading.keep_codes, name)})
    else:
        told = f"Kept {what} as data, though it may stand for a missing value:"
        remedy = taking_as_missing(reading, name, f"Take {listed(texts)} as missing", *texts)
    return row_note("missing-code", lambda rows: f"{told} {names.numbered(rows)}.", rows, name, remedy)


def _codes(end: float, values: Array) -> tuple[list[float], bool]:
    """The codes at this end of the values, and whether they lie far enough out to be sure."""
    if abs(end) >= LEAST_FILL and _is_fill(end, values):
        return [end], True
    text = number_text(end)
    if not (NINES.fullmatch(text) or ROUND.fullmatch(text)):
        return [], False
    different = np.unique(values[~np.isnan(values)])
    inwards = different if end == different[0] else different[::-1]
    count = 1
    while (
        count < len(inwards) and len(inner := number_text(inwards[count])) == len(text) and COMPANION.fullmatch(inner)
    ):
        count += 1
    for size in (count, 1):
        if _is_far(inwards[size - 1], np.sort(inwards[size:]), text):
            return inwards[:size].tolist(), True
    # A -1 among ages is close by, but alone on its side of zero.
    others = different[1:]
    alone = end < 0 and len(others) > 2 and others[0] > 0 and (others[0] - end) / 4 > np.ptp(others) / len(others)
    return [end] if alone and text in SMALL else [], False


def _is_fill(end: float, values: Array) -> bool:
    """Whether a value is a million times the size of all the others but one, as no measurement is."""
    sizes = np.abs(values)
    large = sizes >= abs(end) / 1e6
    return bool((sizes[~large] > 0).sum() > 2) and len(np.unique(sizes[large])) <= 2


def _is_far(code: float, others: Array, text: str) -> bool:
    if len(others) < 2:
        return False
    with np.errstate(over="ignore"):
        spread, gap = others[-1] - others[0], min(abs(code - others[0]), abs(code - others[-1]))
    if code > 0 or text in SMALL:
        return bool(gap / 2 > spread and len(others) > 2 and (code > others[-1] or code < 0))
    if code > others[0]:
        return False
    # Among values that are never negative, it need only be well clear of their usual spacing.
    clear = 1 if NINES.fullmatch(text) else 10
    return bool(gap > spread or (others[0] >= 0 and gap / clear > spread / len(others)))
