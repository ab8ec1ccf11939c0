"""The signs that a row may be a total or an average: its label, and its place in the table."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.aliases import Array, RowNumbers
from linreg.data.cells import matches, where
from linreg.data.grid import BLANK, WORD
from linreg.data.layout.body import Body
from linreg.data.layout.outline import Outline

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
MOST = 2_000  # rows that are looked at one by one


@dataclass(frozen=True)
class Candidate:
    """A row that is labelled like a summary, or set apart."""

    index: int
    label: str  # empty if it is only set apart
    plain: bool  # whether the label can hardly mean anything else
    amid: bool  # whether it stands once among the data, with nothing to set it apart
    spans: list[tuple[int, int]]  # what it could sum up, besides the rows above it

    @property
    def bare(self) -> bool:
        return bool(re.fullmatch(BARE, self.label))


def find_candidates(labels: dict[int, str], apart: list[int], height: int) -> list[Candidate]:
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
        candidates.append(Candidate(index, label, plain, amid, spans if height > 3 or index == 0 else []))
    return candidates


def statistic_named(label: str) -> Callable[[Array], Any] | None:
    return next((compute for name, compute in STATISTICS.items() if re.fullmatch(f"({name})[ :.]*", label)), None)


def summary_labels(outline: Outline, body: Body, rows: RowNumbers) -> dict[int, str]:
    """Rows with a word near their start that names a summary."""
    labels: dict[int, str] = {}
    for place in body.with_labels[3::-1]:
        words = body.rows & (outline.values > 0) & (outline.kinds[:, place] == WORD)
        words[words] = matches(where(outline.grid.columns[place], words), LABEL)
        for row in np.flatnonzero(words)[-MOST:].tolist():
            labels[int(np.searchsorted(rows, row))] = outline.grid.cell(row, place).lower()
    # A statistic that recurs is a level or a name, such as N or Max, unless it stands in a block of several.
    repeats = Counter(labels.values())
    levels = {label for label, count in repeats.items() if count > 1 and statistic_named(label)}
    return {
        index: label
        for index, label in sorted(labels.items())
        if label not in levels or labels.get(index - 1, label) != label
    }


def set_apart(outline: Outline, body: Body, rows: RowNumbers) -> list[int]:
    """Rows after a blank row or without the label that the others have, and a first row before a blank."""
    apart = np.zeros(len(rows), dtype=bool)
    if not outline.double_spaced and 2 < len(rows) <= rows[-1] - rows[0]:  # if there are gaps
        apart[1:] = np.diff(rows) > 1
        apart[0] = apart[1]
    blank = outline.kinds[:, body.with_labels[0]][rows] == BLANK
    if blank.mean() < 0.5:
        apart |= blank
    found: list[int] = np.flatnonzero(apart).tolist()
    # Among very many such rows, some would look like an average by chance.
    return found if len(found) <= 50 else [index for index in found if index >= len(rows) - 2]
