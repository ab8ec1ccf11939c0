"""Totals and averages among the rows. A row is one only if it is labelled or set apart, and its numbers add up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array, RowNumbers
from linreg.data.layout.body import Body
from linreg.data.layout.outline import Outline
from linreg.data.layout.summary_signs import (
    AVERAGE,
    TOTAL,
    Candidate,
    find_candidates,
    set_apart,
    statistic_named,
    summary_labels,
)
from linreg.data.layout.sums import Sums, adding_up, sums_the_others
from linreg.data.row_names import RowNames
from linreg.data.table import Column, row_note
from linreg.notes import Note, Remedy, counted

REASON = "a total or an average"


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


def find_summaries(outline: Outline, body: Body, columns: Sequence[Column]) -> Summaries:
    rows = np.flatnonzero(body.rows)
    numeric = [column.values for column in columns if column.kind == "number"]
    apart = set_apart(outline, body, rows)
    by_sums = adding_up(numeric, outline.words[rows] > 0)
    candidates = find_candidates(summary_labels(outline, body, rows), [*apart, *by_sums], len(rows)) if numeric else []
    found, stop = _confirmed(candidates, numeric) if candidates else ([], None)

    by_label = [c.index for c in candidates if c.plain and re.search(f"{TOTAL}|{AVERAGE}", c.label)]
    by_numbers = []
    for index in (0, len(rows) - 1) if len(rows) > 3 and not found else ():
        # Columns in proportion, such as a count and its price, are one piece of evidence.
        sums = len({round(values[1] / values[index], 6) for values in numeric if sums_the_others(values, index)})
        filled = sum(not np.isnan(values[index]) for values in numeric)
        # With a label of its own it is a total in any language. One column needs more rows to rule out chance.
        if outline.words[rows[index]] and 3 * sums >= filled and sums >= (1 if len(rows) > 8 and filled == 1 else 2):
            found.append(index)
        elif sums > 1 and len(rows) > 5:
            by_numbers.append(index)
    suspected = {index for index in by_label + by_numbers if index not in found and index < (stop or len(rows))}
    stray = _stray(outline, rows, apart[-1]) if apart and numeric and not (found or suspected) else ()
    return Summaries(tuple(found), tuple(sorted(suspected)), stop, stray)


def _confirmed(candidates: list[Candidate], numeric: list[Array]) -> tuple[list[int], int | None]:
    """The candidates whose numbers add up, and where the table ends if one of them is its foot."""
    sums = Sums(numeric, [candidate.index for candidate in candidates])
    labels = {candidate.index: candidate.label for candidate in candidates}
    used = Counter(labels.values())
    running_on = Counter(label for index, label in labels.items() if label and labels.get(index - 1) == label)
    found: list[int] = []
    stop, group, height = None, 0, len(numeric[0])  # `group` is where the latest run of data starts
    for candidate in candidates:
        index, since = candidate.index, found[-1] + 1 if found else 0
        if since < index:
            group = since
        if statistic := statistic_named(candidate.label):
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


def _stray(outline: Outline, rows: RowNumbers, start: int) -> tuple[int, ...]:
    """The labelled rows from `start` on, if they are just one or two after a blank row."""
    if len(rows) - start > min(2, len(rows) / 4) or outline.filled[rows[start] - 1]:
        return ()
    return tuple(index for index in range(start, len(rows)) if outline.words[rows[index]])


def _is_foot(stop: int, numeric: list[Array]) -> bool:
    """Whether what follows a summary of all the rows above is scratch work, and not more of the table."""
    filled = np.sum([~np.isnan(values) for values in numeric], axis=0)
    alike = np.count_nonzero(filled[stop:] >= np.median(filled[:stop]))
    return bool(stop < len(filled) and (alike <= 1 or alike < min(stop / 2, 10)))
