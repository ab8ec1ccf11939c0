"""Which separator a text file uses, and the rewriting that lets a CSV tokeniser read every one of them."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import numpy as np

from linreg.data import spellings
from linreg.data.cells import matches, strings, where
from linreg.data.formats.scans import holds
from linreg.recipe import Separator

HEAD_BYTES, HEAD_LINES, HEAD_CELLS = 1_000_000, 400, 60
# What the wrong separator leaves in a cell, and how much that counts against its row.
LEFTOVERS = {
    re.compile(r'\S +"[^"]*$|^[^"]*"[ ,;|\t]|"[ ,;|\t]"'): 0.5,  # the quotes of another cell
    re.compile(r"[\t;|]\W{0,2}\d|\d\W{0,2}[\t;|]|\d +-?\d+[.,]\d"): 0.3,  # a better separator beside a number
}


@dataclass(frozen=True)
class Splitting:
    name: Separator
    mark: bytes
    weight: float  # a tab is rarely there by chance, and a space often is

    def prepared(self, data: bytes) -> bytes:
        """The text with exactly one mark between cells, and any opening quote right after it."""
        if self.name != "spaces":
            return re.sub(re.escape(self.mark) + b' +"', self.mark + b'"', data) if holds(data, b' "') else data
        data = b"\n" + data.replace(b"\t", b"  ") + b"\n"
        run = b" " if self.mark == b" " else b"  "
        while run + b" " in data:
            data = data.replace(run + b" ", run)
        for edge in (run, b" "):
            data = data.replace(b"\n" + edge, b"\n").replace(edge + b"\n", b"\n")
        return data.replace(b"\n# ", b"\n#").replace(b"\n% ", b"\n#")[1:-1].replace(run, self.mark)


SPLITTINGS = (
    Splitting("tab", b"\t", 1.0),
    Splitting("semicolon", b";", 0.95),
    Splitting("bar", b"|", 0.9),
    Splitting("comma", b",", 0.8),
    Splitting("spaces", b" ", 0.5),
    Splitting("spaces", b"\t", 0.49),  # two or more, between cells that hold single ones
)


def guess_splitting(data: bytes, given: Separator | None) -> tuple[Splitting, int]:
    """The splitting that gives most rows of one width with values in them, and that width."""
    filled = [*filter(bytes.strip, data[:HEAD_BYTES].splitlines())]
    lines = [*islice((line for line in filled if not line.startswith((b"# ", b"##"))), HEAD_LINES)]
    lines = lines or filled[:HEAD_LINES]
    choices = [splitting for splitting in SPLITTINGS if given in (None, splitting.name)]
    if not given:  # a mark that is not there splits nothing
        head = b"".join(lines)
        choices = [s for s in choices if s.mark in head or (s.name == "spaces" and re.search(rb"[ \t]", head))]
    scores = {splitting: _score(splitting, lines) for splitting in choices or SPLITTINGS[:1]}
    best = max(scores, key=lambda splitting: scores[splitting][0])
    if not given and not scores[best][0]:
        # One column. Its cells may hold commas or spaces, but no semicolons.
        return SPLITTINGS[1], 1
    return best, scores[best][1]


def _score(splitting: Splitting, lines: list[bytes]) -> tuple[float, int]:
    # Each line by itself, and without its quotes if one is stray.
    lines = [line.replace(b'"', b"") if line.count(b'"') % 2 else line for line in lines]
    texts = [splitting.prepared(line[:100_000]).decode(errors="replace") for line in lines]
    rows = [next(csv.reader([text], delimiter=splitting.mark.decode()), []) for text in texts]
    values = _count_values(rows)
    widths = Counter(len(row) for row, count in zip(rows, values, strict=True) if count and len(row) > 1)
    if not widths:
        width, count = Counter(map(len, rows)).most_common(1)[0]
        return (splitting.weight / 10 * count if width > 1 and splitting.mark != b" " else 0), width

    width = max(widths, key=lambda width: (widths[width], width))
    alike = [(row, count) for row, count in zip(rows, values, strict=True) if len(row) == width]
    most = max(count for _, count in alike)
    headed = alike[0][1] < most / 2
    if (splitting.name == "spaces" and not headed and most < 2) or (splitting.name == "comma" and _one_column(texts)):
        return 0, width
    score = sum(1 - _leftover_cost(row) for row, count in alike if count)
    # A header of the same width is worth as much as the rows, unless it is badly split itself.
    return splitting.weight * score * (2 - 2 * _leftover_cost(alike[0][0]) if headed else 1), width


def _count_values(rows: list[list[str]]) -> list[int]:
    """How many of each row's first cells are numbers, amounts or dates."""
    cells = strings([cell.strip()[:60] for row in rows for cell in row[:HEAD_CELLS]])
    found = np.zeros(len(cells), dtype=bool)
    for pattern in (spellings.NUMBER, spellings.AMOUNT, spellings.DATE):
        found[~found] = matches(where(cells, ~found), pattern)
    owners = np.arange(len(rows)).repeat([min(len(row), HEAD_CELLS) for row in rows])
    return [*map(int, np.bincount(owners[found], minlength=len(rows)))]


def _leftover_cost(row: list[str]) -> float:
    cells = [cell[:200].strip() for cell in row[:HEAD_CELLS] if cell.strip("0123456789.-")]  # a number leaves none
    return next((cost for pattern, cost in LEFTOVERS.items() if any(map(pattern.search, cells))), 0)


def _one_column(lines: list[str]) -> bool:
    """One short name over numbers such as 1,5 and 2, of which some have no comma."""
    below = lines[1:]
    return (
        len(lines[0].split(",")) == 1
        and all(re.match(spellings.NUMBER, line[:60]) for line in below)
        and any("," not in s for s in below)
    )
