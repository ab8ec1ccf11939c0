"""Numbers with a remark after them: a flag, as in 13.1* and 35950 p, or a label, as in 7 = agree."""

import numpy as np
import pyarrow.compute as pc

from linreg.aliases import Mask
from linreg.data import spellings
from linreg.data.cells import Cells, distinct, matches, where


def find_remarks(cells: Cells) -> Mask:
    """Which cells have one. None has, unless a fair share of the column is bare numbers: 5 s is then a unit."""
    flagged, labelled = matches(cells, spellings.FLAGGED), matches(cells, spellings.LABELLED)
    if not (flagged | labelled).any():
        return flagged
    bare = matches(cells, spellings.NUMBER)
    found = flagged | labelled if _is_scale(where(cells, bare), where(cells, labelled & ~flagged)) else flagged
    return found if 5 * bare.sum() >= found.sum() else np.zeros_like(found)


def without_remarks(cells: Cells) -> Cells:
    for pattern in (spellings.FLAGGED, spellings.LABELLED):
        cells = pc.replace_substring_regex(cells, pattern, r"\1")
    return cells


def _is_scale(bare: Cells, labelled: Cells) -> bool:
    """A rating scale has small whole numbers, and each label belongs to one of them. A unit would go with several."""
    different = distinct(labelled)[0]
    labels = distinct(pc.utf8_ltrim(different, "-+0123456789"))[0]
    return len(labels) == len(different) and bool(matches(bare, r"^[-+]?\d\d?$").all())
