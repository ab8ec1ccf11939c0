"""Cells as the levels of a text column."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from linreg.aliases import Array
from linreg.data import spellings
from linreg.data.cells import FEW, Cells, among, distinct, matches, to_arrow, to_numpy
from linreg.data.table import NO, YES, folded


@dataclass(frozen=True, eq=False)
class Levels:
    values: Array  # indices into `levels`
    levels: tuple[str, ...]
    merged: tuple[tuple[str, str], ...]  # some spellings, each with the level that it was taken for


def read_levels(cells: Cells) -> Levels:
    """Each level is spelled as it most often is. NA is a label, except among yes and no."""
    written, which = distinct(cells)
    counts = np.bincount(which, minlength=len(written))
    spaced = pc.replace_substring_regex(written, f"[{spellings.SPACES}]+", " ")
    lower = pc.utf8_rtrim(pc.utf8_lower(spaced), ".")
    yes, no, marks = among(lower, [*YES]), among(lower, [*NO]), matches(spaced, spellings.MISSING)
    if yes_no := bool(yes.any() and no.any() and (yes | no | marks).all()):
        group = np.where(marks, -1, yes)
    else:
        errors = matches(spaced, f"^(?:{spellings.ERROR})$")
        group = distinct(pc.utf8_normalize(lower, "NFKD"))[1]
        if len(np.unique(group[~errors])) == 1:  # case is all that tells them apart, as in AA, Aa and aa
            group = distinct(spaced)[1]
        group[errors] = -1

    by_use = np.lexsort((-counts, group))
    by_use = by_use[group[by_use] >= 0]
    leaders = by_use[np.diff(group[by_use], prepend=-1) > 0]
    if not yes_no:
        leaders = leaders[to_numpy(pc.array_sort_indices(spaced.take(to_arrow(leaders))), np.int64)]
    levels = tuple(spaced.take(to_arrow(leaders)).to_pylist())
    code = np.full(len(written) + 2, np.nan)
    code[group[leaders]] = np.arange(len(leaders))
    others = by_use[~np.isin(by_use, leaders)][:FEW].tolist()
    merged = [(spaced[index].as_py(), levels[int(code[group[index]])]) for index in others]
    return Levels(code[group][which], levels, tuple(pair for pair in merged if pair[0] != pair[1]))


def level_finder(levels: Sequence[str]) -> Callable[[str], str | None]:
    """A function from a text to the level that it spells, by the rules that merged the column's own spellings."""

    def key(text: str) -> str:
        return folded(text).rstrip(".")

    exact, by_key = set(levels), {key(level): level for level in levels}
    if len(by_key) < len(levels):  # case is all that tells them apart
        by_key = {}
    elif len(levels) == 2 and key(levels[0]) in NO and key(levels[1]) in YES:
        by_key = dict.fromkeys(NO, levels[0]) | dict.fromkeys(YES, levels[1])
    return lambda text: text if text in exact else by_key.get(key(text))
