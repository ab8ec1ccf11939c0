"""Totals and averages among the rows. A row is one only if it is labelled or set apart, and its numbers add up."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.aliases import Array, Mask, RowNumbers
from linreg.data.cells import matches, where
from linreg.data.grid import BLANK, WORD
from linreg.data.layout.body import Body
from linreg.data.layout.outline import Outline
from linreg.data.row_names import RowNames
from linreg.data.table import Column, row_note
from linreg.notes import Note, Remedy, counted

REASON = "a total or an average"
TOTAL = (
    r"(sub-?|grand )?totals?|totale|totaal|totalt|sums?|[a-zäöü]*summe|suma|summa|somme|soma|gesamt"
    r"|insgesamt|gesamtergebnis|ergebnis|razem|celkem|toplam|yhteensä|összesen|[Ии]того|[Вв]сего|[Σσ∑]|합계|合计|总计|小计|合計"
)
AVERAGE = r"averages?|avg|mean|mittelwert|durchschnitt|moyenne|promedio|média|gemiddelde|平均值?"
STATISTICS: dict[str, Callable[[Array], Any]] = {
    r"median": np.median,
    r"min(imum)?": np.min,
    r"max(imum)?": np.max,
    r"range": np.ptp,
    r"n|count": len,
    r"sd|std|std?\.? ?dev|standard deviation": lambda values: values.std(ddof=1),
    r"se|sem": lambda values: values.std(ddof=1) / len(values) ** 0.5,
    r"variance": lambda values: values.var(ddof=1),
}
BARE = rf"({TOTAL}|{AVERAGE}|overall|all|{'|'.join(STATISTICS)})[ :.]*"
LABEL = rf"(?i)^({BARE}|({TOTAL}|{AVERAGE}|all)[ :(].*|.* ({TOTAL}|{AVERAGE}):?)$"

LOOSE = 0.05  # how far off a plainly labelled total may be
CLOSE = 0.01  # how far off any other may be
MOST = 2_000  # rows that are looked at one by one


@dataclass(frozen=True)
class Summaries:
    """Indices among the table's rows."""

    found: tuple[int, ...] = ()
    suspected: tuple[int, ...] = ()  # with the label or the numbers of one, but not both
    stop: int | None = None  # where a summary at the foot ends the table
    stray: tuple[int, ...] = ()  # a labelled row or two after a last blank row, which may be scratch work

    def notes(self, rows: RowNumbers, names: RowNames) -> list[Note]:
        ending = ""
        if self.stop is not None:
            rest = rows[self.stop :]
            after = f"{counted(len(rest), 'row')} after it ({names.numbered(rest)})"
            ending = f" The table ends there, without the {after}."

        def note(kind: str, indices: tuple[int, ...], text: str, remedy: Remedy | None = None) -> Note:
            numbers = rows[[*indices]].tolist()
            remedy = remedy or Remedy("Leave it out" if len(numbers) == 1 else "Leave them out", {"dropped": numbers})
            return row_note(kind, lambda left: text.replace("{}", names.numbered(left), 1), numbers, None, remedy)

        notes = []
        if self.found:
            text = f"Left out {{}}: {REASON} of other rows, not an observation.{ending}"
            notes.append(note("summary", self.found, text, Remedy("Keep as data", {"keep_summary": True})))
        if self.suspected:
            notes.append(
                note("summary", self.suspected, f"Kept {{}} as data, though it may be {REASON} of other rows.")
            )
        if self.stray:
            notes.append(note("set-apart", self.stray, "Kept {} as data, though a blank row sets it apart."))
        return notes


@dataclass(frozen=True)
class _Candidate:
    """A row that is labelled like a summary, or set apart."""

    index: int
    label: str  # empty if it is only set apart
    plain: bool  # whether the label can hardly mean anything else
    amid: bool  # whether it stands once among the data, with nothing to set it apart
    spans: list[tuple[int, int]]  # what it could sum up, besides the rows above it

    @property
    def bare(self) -> bool:
        return bool(re.fullmatch(BARE, self.label))


def find_summaries(outline: Outline, body: Body, columns: Sequence[Column]) -> Summaries:
    rows = np.flatnonzero(body.rows)
    numeric = [column.values for column in columns if column.kind == "number"]
    apart = _set_apart(outline, body, rows)
    adding_up = _adding_up(numeric, outline.words[rows] > 0)
    candidates = _candidates(_labels(outline, body, rows), [*apart, *adding_up], len(rows)) if numeric else []
    found, stop = _confirmed(candidates, numeric) if candidates else ([], None)

    by_label = [c.index for c in candidates if c.plain and re.search(f"{TOTAL}|{AVERAGE}", c.label)]
    by_numbers = []
    for index in (0, len(rows) - 1) if len(rows) > 3 and not found else ():
        # Columns in proportion, such as a count and its price, are one piece of evidence.
        sums = len({round(values[1] / values[index], 6) for values in numeric if _sums_the_others(values, index)})
        filled = sum(not np.isnan(values[index]) for values in numeric)
        # With a label of its own it is a total in any language. One column needs more rows to rule out chance.
        if outline.words[rows[index]] and 3 * sums >= filled and sums >= (1 if len(rows) > 8 and filled == 1 else 2):
            found.append(index)
        elif sums > 1 and len(rows) > 5:
            by_numbers.append(index)
    suspected = {index for index in by_label + by_numbers if index not in found and index < (stop or len(rows))}
    stray = _stray(outline, rows, apart[-1]) if apart and numeric and not (found or suspected) else ()
    return Summaries(tuple(found), tuple(sorted(suspected)), stop, stray)


def _candidates(labels: dict[int, str], apart: list[int], height: int) -> list[_Candidate]:
    repeats = Counter(labels.values())
    bare = {index for index, label in labels.items() if re.fullmatch(BARE, label) or re.search(TOTAL, label)}
    next_label = dict(zip(labels, [*labels, height][1:], strict=True))
    candidates = []
    for index in sorted({*labels, *apart}):
        label = labels.get(index, "")
        # "Total Recall" in the midst of a table is a film, and "Average" all down a column is a rating.
        placed = re.fullmatch(BARE, label) or index in (0, height - 1, *apart)
        plain = bool(label and placed and (repeats[label] == 1 or re.match(TOTAL, label)))
        beside = {index - 1, index + 1} & bare or {index, index + 1} & {*apart}
        amid = plain and repeats[label] == 1 and 0 < index < height - 1 and not beside
        # Its group below it, or the whole table. The middle one of three rows is their mean too easily.
        spans = [(index + 1, next_label.get(index, height)), (0, height)] if label or index == 0 else []
        candidates.append(_Candidate(index, label, plain, amid, spans if height > 3 or index == 0 else []))
    return candidates


def _confirmed(candidates: list[_Candidate], numeric: list[Array]) -> tuple[list[int], int | None]:
    """The candidates whose numbers add up, and where the table ends if one of them is its foot."""
    sums = _Sums(numeric, [candidate.index for candidate in candidates])
    labels = {candidate.index: candidate.label for candidate in candidates}
    used = Counter(labels.values())
    running_on = Counter(label for index, label in labels.items() if label and labels.get(index - 1) == label)
    found: list[int] = []
    stop, group, height = None, 0, len(numeric[0])  # `group` is where the latest run of data starts
    for candidate in candidates:
        index, since = candidate.index, found[-1] + 1 if found else 0
        if since < index:
            group = since
        if statistic := _statistic(candidate.label):
            once = used[candidate.label] == 1
            of_all = once and sums.is_statistic(index, statistic, 0, found)
            # In a block of statistics at the foot, it is enough that the row before it is a summary.
            in_foot = once and stop == index and (index + 1 in labels or index + 1 == height)
            of_part = in_foot or (since == index and sums.is_statistic(index, statistic, group, found))
        else:
            of_all = sums.is_sum_or_mean(candidate, (0, index), found)
            of_part = any(sums.is_sum_or_mean(candidate, span, found) for span in [(since, index), *candidate.spans])
        if (of_all or of_part) and running_on[candidate.label] < 2:  # row after row of it is a group's name
            found.append(index)
            stop = index + 1 if of_all or stop == index else None

    # A label that is used again and again must be right more often than chance makes it.
    right = Counter(labels[index] for index in found)
    found = [index for index in found if not labels[index] or 2 * right[labels[index]] >= used[labels[index]]]
    if found == [2] and not labels[2] and height > 3:  # 1, 2, 3, 4 holds no total
        found = []
    return found, stop if stop and stop - 1 in found and _is_foot(stop, numeric) else None


def _statistic(label: str) -> Callable[[Array], Any] | None:
    return next((compute for name, compute in STATISTICS.items() if re.fullmatch(f"({name})[ :.]*", label)), None)


def _stray(outline: Outline, rows: RowNumbers, start: int) -> tuple[int, ...]:
    """The labelled rows from `start` on, if they are just one or two after a blank row."""
    if len(rows) - start > min(2, len(rows) / 4) or outline.filled[rows[start] - 1]:
        return ()
    return tuple(index for index in range(start, len(rows)) if outline.words[rows[index]])


def _labels(outline: Outline, body: Body, rows: RowNumbers) -> dict[int, str]:
    """Rows with a word near their start that names a summary."""
    labels: dict[int, str] = {}
    for place in body.with_labels[3::-1]:
        words = body.rows & (outline.values > 0) & (outline.kinds[:, place] == WORD)
        words[words] = matches(where(outline.grid.columns[place], words), LABEL)
        for row in np.flatnonzero(words)[-MOST:].tolist():
            labels[int(np.searchsorted(rows, row))] = outline.grid.cell(row, place).lower()
    # A statistic that recurs is a level or a name, such as N or Max, unless it stands in a block of several.
    repeats = Counter(labels.values())
    levels = {label for label, count in repeats.items() if count > 1 and _statistic(label)}
    return {
        index: label
        for index, label in sorted(labels.items())
        if label not in levels or labels.get(index - 1, label) != label
    }


def _set_apart(outline: Outline, body: Body, rows: RowNumbers) -> list[int]:
    """Rows after a blank row or without the label that the others have, and a first row before a blank."""
    apart = np.zeros(len(rows), dtype=bool)
    if not outline.double_spaced and len(rows) > 2:
        apart[1:] = np.diff(rows) > 1
        apart[0] = apart[1]
    blank = outline.kinds[:, body.with_labels[0]][rows] == BLANK
    if blank.mean() < 0.5:
        apart |= blank
    found: list[int] = np.flatnonzero(apart).tolist()
    # Among very many such rows, some would look like an average by chance.
    return found if len(found) <= 50 else [index for index in found if index >= len(rows) - 2]


@np.errstate(all="ignore")
def _adding_up(numeric: list[Array], labelled: Mask) -> list[int]:
    """The labelled rows that sum up the rows since the last such row, whatever they are called."""
    if len(numeric) < 2 or not labelled[:MOST].any():
        return []
    table = np.nan_to_num(np.column_stack([values[:MOST] for values in numeric[:30]]))
    rounding, start = _rounding(table).min(axis=0), 0
    found: list[int] = []
    while len(rest := table[start:]) > 3 and len(found) < 50:
        cells, sums, largest = rest[3:], rest.cumsum(axis=0)[2:-1], np.maximum.accumulate(rest)[2:-1]
        # Small counts add up by chance, and so do 1, 1, 2, 4.
        fits = (np.abs(cells - sums) <= 2 * rounding) & (
            cells > np.maximum((1 if found else 2.1) * largest, 100 * rounding)
        )
        totals = (fits.sum(axis=1) >= max(2, table.shape[1] / 3)) & labelled[start + 3 : len(table)]
        if not totals.any():
            break
        found.append(start + 3 + int(totals.argmax()))
        start = found[-1] + 1
    # A row or two after the last may be a grand total or an average.
    return [*found, *range(start, len(labelled))] if found and len(labelled) - start < 3 else found


@np.errstate(all="ignore")
def _sums_the_others(values: Array, index: int) -> bool:
    """To within the rounding of each. The last of 1, 2, 4, 8 is close to that too, but only twice the one before."""
    cell, others = values[index], values[1:] if index == 0 else values[:-1]
    size, largest = abs(cell), np.fmax.reduce(np.abs(others))
    if not size > largest:
        return False
    miss, rounding = abs(cell - np.nansum(others)), _rounding(values[:200]).min() * len(values) ** 0.5
    return bool(miss <= 1e-9 * size or (miss <= min(rounding, size / 300) and size > 2.1 * largest))


def _is_foot(stop: int, numeric: list[Array]) -> bool:
    """Whether what follows a summary of all the rows above is scratch work, and not more of the table."""
    filled = np.sum([~np.isnan(values) for values in numeric], axis=0)
    alike = np.count_nonzero(filled[stop:] >= np.median(filled[:stop]))
    return bool(stop < len(filled) and (alike <= 1 or alike < min(stop / 2, 10)))


def _rounding(row: Array) -> Array:
    """Half of the last digit that each number shows, up to the third decimal."""
    return np.select([row == row.round(digits) for digits in range(4)], 0.5 / 10 ** np.arange(4))


class _Sums:
    """The count, sum and sum of squares of each column between any two candidates, each in one step."""

    def __init__(self, numeric: list[Array], candidates: list[int]) -> None:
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
    def is_sum_or_mean(self, candidate: _Candidate, span: tuple[int, int], found: list[int]) -> bool:
        """Whether the row is the sum or the mean of the others in that span, earlier summaries aside."""
        index, label, plain = candidate.index, candidate.label, candidate.plain
        row, summaries = self.cells[index], np.array([*found, index])
        aside = self.edges.searchsorted(summaries[(summaries >= span[0]) & (summaries < span[1])])
        start, stop = self.running[self.edges.searchsorted(span)]
        count, total, squares = stop - start - (self.running[aside + 1] - self.running[aside]).sum(axis=0)
        mean = total / count
        spread = np.sqrt(squares / count - mean**2)
        rounding = _rounding(row)

        margin = np.maximum(LOOSE * np.abs(total), rounding) if plain else CLOSE * np.abs(total)
        is_total: Mask = (count > (not label)) & (row != 0) & (np.abs(row - total) <= margin)
        near = np.maximum(rounding, CLOSE * np.abs(mean))
        margin = np.maximum(rounding, spread / 10) if plain else np.minimum(near, spread / 10)
        is_mean: Mask = (count > 1) & (spread > 1e-7 * np.abs(mean)) & (np.abs(row - mean) <= margin)
        cells = np.isfinite(row).sum()
        averages = re.search(f"{AVERAGE}|^(overall|all)\\b", label)
        if candidate.amid:
            # A firm can be called Total, and a grade Average. So all columns must fit, or one sum be exact.
            if averages:
                return bool(span[1] == index and (is_mean & (count > 2)).sum() == cells)
            exact = is_total & (np.abs(row - total) <= rounding) & (count > 2)
            return bool(exact.any() or (is_total & (np.abs(row - total) <= CLOSE * np.abs(total))).sum() == cells)
        if plain:
            # A row is near the mean of a column or two by chance, but seldom equal to it in its last digit.
            equal = is_mean & (np.abs(row - mean) <= rounding)
            telling = equal & (rounding < spread / 10)
            averaged = equal.sum() == cells or is_mean.sum() > max(2, cells / 2)
            averaged |= bool(averages) and candidate.bare and 2 * telling.sum() >= cells
            return bool(is_total.any() or averaged or (span == (0, index) and self._is_one_row_short(index)))
        if label:
            return bool((is_mean if re.search(AVERAGE, label) else is_total).sum() > cells / 2)
        # A lone 1 among zeros is its own sum, and among many columns two add up by chance.
        sums = (is_total & ~np.isclose(total**2, squares, atol=0)).sum()
        return bool(sums > max(1, (np.abs(row) > 0).sum() / 3) or is_mean.sum() >= max(2, 0.75 * cells))

    @np.errstate(all="ignore")
    def is_statistic(self, index: int, statistic: Callable[[Array], Any], start: int, found: list[int]) -> bool:
        """Whether each number in the row is that statistic of the rows from `start` down to it."""
        hits = 0
        for values, cell, rounding in zip(self.numeric, self.cells[index], _rounding(self.cells[index]), strict=True):
            above = np.delete(values[start:index], [row - start for row in found if row >= start])
            above = above[~np.isnan(above)]
            if np.isfinite(cell) and len(above) > 1:
                expected = statistic(above)
                # Rounding is allowed for, but not so much that any small number would do.
                exact = statistic in (np.min, np.max, len)
                if not np.isclose(cell, expected, atol=0 if exact else min(rounding, LOOSE * abs(expected))):
                    return False
                hits += 1
        return hits > (not found)

    def _is_one_row_short(self, index: int) -> bool:
        """A total whose formula stops one row short, as after a row was added."""
        if index < 4 or len(self.cells) > 50:
            return False
        totals = np.array([np.nansum(values[: index - 1]) for values in self.numeric])
        return bool((np.isclose(totals, self.cells[index], atol=0) & (totals != 0)).any())
