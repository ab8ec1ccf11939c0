"""Numbers with a remark after them: a flag, as in 13.1* and 35950 p, or a label, as in 7 = agree."""

import numpy as np
import pyarrow.compute as pc

from linreg.aliases import Mask
from linreg.data import spellings
from linreg.data.cells import Cells, distinct, matches, where

POWER_OF_TEN = f"^10{spellings.SUPERSCRIPT}+$"  # 10³ is hardly 10 with a footnote


def has_remark(cells: Cells) -> Mask:
    return matches(cells, spellings.REMARKED) & ~matches(cells, POWER_OF_TEN)


def find_remarks(cells: Cells) -> Mask:
    """Which cells have one. None has if no cell is a bare number, or if nearly all have the same: 5 s is a unit."""
    found = has_remark(cells)
    if not found.any():
        return found
    bare, flagged = matches(cells, spellings.NUMBER), found & matches(cells, spellings.FLAGGED)
    if not _is_scale(where(cells, bare), where(cells, found & ~flagged)):
        found = flagged
    is_unit = 5 * bare.sum() < found.sum() and not (bare.any() and _count_remarks(where(cells, found)) > 1)
    return np.zeros_like(found) if is_unit else found


def without_remarks(cells: Cells) -> Cells:
    numbers = pc.replace_substring_regex(cells, spellings.REMARKED, r"\1\2\3\4")
    return pc.if_else(pc.match_substring_regex(cells, POWER_OF_TEN), cells, numbers)


def _count_remarks(cells: Cells) -> int:
    return len(distinct(pc.replace_substring_regex(distinct(cells)[0], r"[-+\d., ]", ""))[0])


def _is_scale(bare: Cells, labelled: Cells) -> bool:
    """A rating scale has small whole numbers, and each label belongs to one of them. A unit would go with several."""
    different = distinct(labelled)[0]
    telling = len(different) > 1 or bool(matches(different, ".{7}").any())  # a lone 5 lbs is no label
    return telling and _count_remarks(different) == len(different) and bool(matches(bare, r"^[-+]?\d\d?$").all())
