"""Whether a row's numbers are the sum, the mean or another statistic of other rows."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from linreg.aliases import Array, Mask
from linreg.data.layout.summary_signs import AVERAGE, MOST, Candidate

LOOSE = 0.05  # how far off a plainly labelled total may be
CLOSE = 0.01  # how far off any other may be


class Sums:
    """The count, sum and sum of squares of each column between any two candidates, each in one step."""

    def __init__(self, numeric: list[Array], candidates: list[int]) -> None:
        self.numeric = numeric
        self.edges = np.unique([0, *candidates, *(index + 1 for index in candidates), len(numeric[0])])
        self.running = np.zeros((len(self.edges), 3, len(numeric)))
        with np.errstate(all="ignore"):
            for column, values in enumerate(numeric):
                zeroed = np.nan_to_num(values)
                for power, terms in enumerate((1.0 * ~np.isnan(values), zeroed, zeroed**2)):
                    self.running[1:, power, column] = np.add.reduceat(terms, self.edges[:-1]).cumsum()

    def row(self, index: int) -> Array:
        return np.array([values[index] for values in self.numeric])

    @np.errstate(all="ignore")
    def is_sum_or_mean(self, candidate: Candidate, span: tuple[int, int], found: list[int]) -> bool:
        """Whether the row is the sum or the mean of the others in that span, earlier summaries aside."""
        index, label, plain = candidate.index, candidate.label, candidate.plain
        row, summaries = self.row(index), np.array([*found, index])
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
            # A formula stops one row short after a row was added.
            last = np.nan_to_num(self.row(index - 1))
            short = (span == (0, index)) & (count > 3) & (row != 0) & np.isclose(row, total - last, atol=0)
            return bool(is_total.any() or averaged or short.any())
        if label:
            return bool((is_mean if re.search(AVERAGE, label) else is_total).sum() > cells / 2)
        # A lone 1 among zeros is its own sum, and among many columns two add up by chance.
        sums = (is_total & ~np.isclose(total**2, squares, atol=0)).sum()
        return bool(sums > max(1, (np.abs(row) > 0).sum() / 3) or is_mean.sum() >= max(2, 0.75 * cells))

    @np.errstate(all="ignore")
    def is_statistic(self, index: int, statistic: Callable[[Array], Any], start: int, found: list[int]) -> bool:
        """Whether each number in the row is that statistic of the rows from `start` down to it."""
        hits, row = 0, self.row(index)
        for values, cell, rounding in zip(self.numeric, row, _rounding(row), strict=True):
            above = np.delete(values[start:index], [other - start for other in found if other >= start])
            above = above[~np.isnan(above)]
            if np.isfinite(cell) and len(above) > 1:
                expected = statistic(above)
                # Rounding is allowed for, but not so much that any small number would do.
                exact = statistic in (np.min, np.max, len)
                if not np.isclose(cell, expected, atol=0 if exact else min(rounding, LOOSE * abs(expected))):
                    return False
                hits += 1
        return hits > (not found)


@np.errstate(all="ignore")
def adding_up(numeric: list[Array], labelled: Mask) -> list[int]:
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
def sums_the_others(values: Array, index: int) -> bool:
    """To within the rounding of each. The last of 1, 2, 4, 8 is close to that too, but only twice the one before."""
    cell, others = values[index], values[1:] if index == 0 else values[:-1]
    size = abs(cell)
    if (np.abs(others[:MOST]) >= size).any():  # the first few rule out most rows
        return False
    if not size > (largest := np.fmax.reduce(np.abs(others))):
        return False
    miss, rounding = abs(cell - np.nansum(others)), _rounding(values[:200]).min() * len(values) ** 0.5
    return bool(miss <= 1e-9 * size or (miss <= min(rounding, size / 300) and size > 2.1 * largest))


def _rounding(row: Array) -> Array:
    """Half of the last digit that each number shows, up to the third decimal."""
    return np.select([row == row.round(digits) for digits in range(4)], 0.5 / 10 ** np.arange(4))
