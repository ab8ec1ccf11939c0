"""Numbers such as -999 that stand for a missing value."""

import re
from dataclasses import replace

import numpy as np

from linreg.data.table import Column, Floats, Mask, Rows, numbered, spelled
from linreg.notes import Note, Remedy, quoted
from linreg.recipe import Reading

NINES = re.compile(r"-?99+(\.9+)?|-9(\.9+)?|-?99+[78]|-(777+|888+|32768)")
ROUND = re.compile(r"-[1-9]00+|-1")


def without_codes(column: Column, rows: Rows, kept: Mask, reading: Reading) -> tuple[Column, list[Note]]:
    """The column without a repeated code that lies far outside its other values."""
    values = column.values if kept.all() else column.values[kept]
    if column.kind != "number" or column.name in reading.keep_codes or not len(values):
        return column, []
    notes = []
    ends = {float(np.fmin.reduce(values)), float(np.fmax.reduce(values))}
    for code in sorted(end for end in ends if _is_code(end, values)):
        found, name, text = column.values == code, quoted(column.name), spelled(code)
        where = rows[found]
        if len(where) > 1:
            gaps = {**column.gaps, f"is {text}, taken as missing": where}
            column = replace(column, values=np.where(found, np.nan, column.values), gaps=gaps)
            remedy = Remedy(f"Keep {text} as data", {"keep_codes": (*reading.keep_codes, column.name)})
            told = f"Took {text} in {name} as missing, not as data: it lies far outside the other values."
        elif NINES.fullmatch(text):
            remedy = Remedy(f"Take {text} as missing", {"missing": (*reading.missing, text)})
            told = f"Kept {text} in {name} as data, though it may stand for a missing value: {numbered(where)}."
        else:
            continue
        notes.append(Note("missing-code", told, tuple(where.tolist()), (column.name,), (remedy,)))
    return column, notes


def _is_code(code: float, values: Floats) -> bool:
    text = spelled(code)
    if not (NINES.fullmatch(text) or ROUND.fullmatch(text)):
        return False
    others = np.unique(values[(values != code) & ~np.isnan(values)])
    if len(others) < 2:
        return False
    with np.errstate(over="ignore"):
        spread, gap = others[-1] - others[0], min(abs(code - others[0]), abs(code - others[-1]))
    if code > 0 or text in ("-1", "-9"):
        return bool(gap / 2 > spread and len(others) > 2 and (code > others[-1] or code < 0))
    if code > others[0]:
        return False
    # Among values that are never negative, it need only be well clear of their usual spacing.
    clear = 1 if NINES.fullmatch(text) else 10
    return bool(gap > spread or (others[0] >= 0 and gap / clear > spread / len(others)))
