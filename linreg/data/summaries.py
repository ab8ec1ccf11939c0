"""Totals and averages among the rows. One needs a sign that it is a summary, and numbers that bear it out."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from linreg.data.body import Body
from linreg.data.cells import matches, where
from linreg.data.grid import BLANK, WORD
from linreg.data.layout import Outline
from linreg.data.table import Column, Floats, Mask, Rows, numbered
from linreg.notes import Note, Remedy, counted

REASON = "a total or an average"
TOTAL = r"(sub-?|grand )?totals?|totale|totaal|sums?|summe|suma|somme|gesamt|insgesamt|合计|总计|小计|合計"
AVERAGE = r"averages?|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均值?"
EXTREMES: dict[str, Callable[[Floats], np.float64]] = {"med": np.median, "min": np.min, "max": np.max}
SPREAD = r"sd|se|sem|std|std?\.? ?dev|standard deviation|variance|range|count"
WORDS = rf"{TOTAL}|{AVERAGE}|overall|all|median|min(imum)?|max(imum)?|{SPREAD}"
LABEL = rf"(?i)^(({WORDS})[ :.]*|({TOTAL}|{AVERAGE}|all)[ :(].*|.* ({TOTAL}|{AVERAGE}):?)$"

STALE = 0.05  # how far off a plainly labelled total may be
CLOSE = 0.01  # and any other
MOST = 2_000  # rows that are looked at one by one


@dataclass(frozen=True)
class Summaries:
    """Indices among the table's rows."""

    found: tuple[int, ...] = ()
    suspected: tuple[int, ...] = ()  # with the label or the numbers of one, but not both
    stop: int | None = None  # where a summary at the foot ends the table
    stray: tuple[int, ...] = ()  # a labelled row or two after a last blank row, which may be scratch work

    def notes(self, rows: Rows) -> list[Note]:
        notes = []
        if found := tuple(rows[[*self.found]].tolist()):
            text = f"Left out {numbered(found)}: {REASON} of other rows, not an observation."
            if self.stop is not None:
                rest = rows[self.stop :]
                text += f" The table ends there, without the {counted(len(rest), 'row')} after it"
                text += f" ({numbered(rest)})."
            notes.append(Note("summary", text, found, (), (Remedy("Keep as data", {"keep_summary": True}),)))
        if kept := tuple(rows[[*self.suspected]].tolist()):
            text = f"Kept {numbered(kept)} as data: like {REASON} by its label or by its numbers, but not by both."
            notes.append(Note("summary", text, kept))
        if stray := tuple(rows[[*self.stray]].tolist()):
            text = f"Kept {numbered(stray)} as data, though set apart from the table by a blank row."
            notes.append(Note("set-apart", text, stray))
        return notes


def find_summaries(outline: Outline, body: Body, columns: Sequence[Column]) -> Summaries:
    rows = np.flatnonzero(body.rows)
    numeric = [column.values for column in columns if column.kind == "number"]
    labels, apart = _labels(outline, body, rows), _set_apart(outline, body, rows)
    candidates = sorted({*labels, *apart})
    unsigned = (len(rows) - 1,) if len(rows) > 5 and sum(map(_ends_in_sum, numeric)) > 1 else ()
    if not (numeric and candidates):
        return Summaries(suspected=unsigned)

    # "Total Recall" in the midst of a table is a film, and "Average" all down a column is a rating.
    repeats = Counter(labels.values())
    plain = {
        index: label
        for index, label in labels.items()
        if (re.fullmatch(rf"({WORDS})[ :.]*", label) or index in (0, len(rows) - 1, *apart))
        and (repeats[label] == 1 or re.match(TOTAL, label))
    }
    sums = _Sums(numeric, candidates)
    ends = dict(zip(labels, [*labels, len(rows)][1:], strict=True))
    found: list[int] = []
    stop = None
    for index in candidates:
        since = found[-1] + 1 if found else 0
        # All that is above it, its group above it, its group below it, or the whole table.
        spans = [(0, index), (since, index), (index + 1, ends.get(index, len(rows))), (0, len(rows))]
        spans = spans if index in labels or index == 0 else spans[:2]
        borne_out = [sums.bear_out(index, span, found, labels.get(index), index in plain) for span in spans]
        # One of a block of statistics needs only the one before it to be borne out.
        in_block = since == index > 0 and re.match(f"{SPREAD}|med|min|max", plain.get(index, ""))
        if any(borne_out) or in_block:
            found.append(index)
            stop = index + 1 if borne_out[0] or stop == index else None
    # A label that is used again and again must be right more often than chance makes it.
    right = Counter(labels.get(index, "") for index in found)
    found = [i for i in found if i not in labels or 2 * right[labels[i]] >= repeats[labels[i]]]
    if stop is None or stop - 1 not in found or not _is_foot(stop, numeric):
        stop = None
    suspected = [i for i, label in plain.items() if re.search(f"{TOTAL}|{AVERAGE}", label)]
    kept = {index for index in (*suspected, *unsigned) if index not in found and index < (stop or len(rows))}
    tail = range(apart[-1], len(rows)) if apart and not (found or kept) else range(0)
    is_stray = 0 < len(tail) <= min(2, len(rows) / 4) and not outline.filled[rows[tail[0]] - 1]
    stray = tuple(index for index in tail if outline.words[rows[index]]) if is_stray else ()
    return Summaries(tuple(found), tuple(sorted(kept)), stop, stray)


def _labels(outline: Outline, body: Body, rows: Rows) -> dict[int, str]:
    """Rows with a word near their start that names a summary."""
    labels: dict[int, str] = {}
    for place in body.places[3::-1]:
        words = body.rows & (outline.values > 0) & (outline.kinds[:, place] == WORD)
        words[words] = matches(where(outline.grid.columns[place], words), LABEL)
        for row in np.flatnonzero(words)[-MOST:].tolist():
            labels[int(np.searchsorted(rows, row))] = outline.grid.cell(row, place).lower()
    return dict(sorted(labels.items()))


def _set_apart(outline: Outline, body: Body, rows: Rows) -> list[int]:
    """Rows after a blank row or without the label that the others have, and a first row before a blank."""
    apart = np.zeros(len(rows), dtype=bool)
    if not outline.double_spaced and len(rows) > 2:
        apart[1:] = np.diff(rows) > 1
        apart[0] = apart[1]
    blank = outline.kinds[:, body.places[0]][rows] == BLANK
    if blank.mean() < 0.5:
        apart |= blank
    found: list[int] = np.flatnonzero(apart).tolist()
    # Among very many such rows, some would look like an average by chance.
    return found if len(found) <= 50 else [index for index in found if index >= len(rows) - 2]


@np.errstate(all="ignore")
def _ends_in_sum(values: Floats) -> bool:
    return bool(values[-1] > np.fmax.reduce(values[:-1]) and np.isclose(values[-1], np.nansum(values[:-1]), atol=0))


def _is_foot(stop: int, numeric: list[Floats]) -> bool:
    """Whether what follows a summary of all the rows above is scratch work, and not more of the table."""
    filled = np.sum([~np.isnan(values) for values in numeric], axis=0)
    alike = np.count_nonzero(filled[stop:] >= np.median(filled[:stop]))
    return bool(stop < len(filled) and (alike <= 1 or alike < min(stop / 2, 10)))


class _Sums:
    """The count, sum and sum of squares of each column between any two candidates, each in one step."""

    def __init__(self, numeric: list[Floats], candidates: list[int]) -> None:
        self.numeric = numeric
        self.edges = np.unique([0, *candidates, *(index + 1 for index in candidates), len(numeric[0])])
        self.cells = dict(zip(candidates, np.array([v[candidates] for v in numeric]).T, strict=True))
        self.running = np.zeros((len(self.edges), 3, len(numeric)))
        with np.errstate(all="ignore"):
            for column, values in enumerate(numeric):
                zeroed = np.nan_to_num(values)
                for power, terms in enumerate((1.0 * ~np.isnan(values), zeroed, zeroed**2)):
                    self.running[1:, power, column] = np.add.reduceat(terms, self.edges[:-1]).cumsum()

    @np.errstate(all="ignore")
    def bear_out(self, index: int, span: tuple[int, int], found: list[int], label: str | None, plain: bool) -> bool:
        """Whether the row sums up the others in that span, earlier summaries aside."""
        row, summaries = self.cells[index], np.array([*found, index])
        if plain and label and re.fullmatch(rf"({SPREAD})[ :.]*", label):
            return False
        if plain and label and label[:3] in EXTREMES:
            return span == (0, index) and self._are_extremes(index, label[:3], found)
        aside = self.edges.searchsorted(summaries[(summaries >= span[0]) & (summaries < span[1])])
        start, stop = self.running[self.edges.searchsorted(span)]
        count, total, squares = stop - start - (self.running[aside + 1] - self.running[aside]).sum(axis=0)
        mean = total / count
        spread = np.sqrt(squares / count - mean**2)
        rounding = np.select([row == row.round(digits) for digits in range(4)], 0.5 / 10 ** np.arange(4))

        margin = np.maximum(STALE * np.abs(total), rounding) if plain else CLOSE * np.abs(total)
        is_total: Mask = (count > (label is None)) & (row != 0) & (np.abs(row - total) <= margin)
        near = np.maximum(rounding, CLOSE * np.abs(mean))
        margin = np.maximum(rounding, spread / 10) if plain else np.minimum(near, spread / 10)
        is_mean: Mask = (count > 1) & (spread > 1e-7 * np.abs(mean)) & (np.abs(row - mean) <= margin)
        cells = np.isfinite(row).sum()
        if plain:
            return bool(is_total.any() or is_mean.any() or (span == (0, index) and self._is_behind(index)))
        if label:
            return bool((is_mean if re.search(AVERAGE, label) else is_total).sum() > cells / 2)
        return bool(is_total.sum() >= 2 or is_mean.sum() >= max(2, 0.75 * cells))

    def _are_extremes(self, index: int, name: str, found: list[int]) -> bool:
        above = [np.delete(values[:index], found) for values in self.numeric]
        hits = [
            np.isclose(EXTREMES[name](values[~np.isnan(values)]), cell)
            for values, cell in zip(above, self.cells[index], strict=True)
            if np.isfinite(cell) and np.isfinite(values).sum() > 2
        ]
        return len(hits) > (not found) and all(hits)

    def _is_behind(self, index: int) -> bool:
        """A total whose formula stops one row short, as after a row was added."""
        if index < 4 or len(self.cells) > 50:
            return False
        totals = np.array([np.nansum(values[: index - 1]) for values in self.numeric])
        return bool((np.isclose(totals, self.cells[index], atol=0) & (totals != 0)).any())
