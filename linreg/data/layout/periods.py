"""One series given by year, by quarter and by month. Each is a table of its own, or every period would count twice."""

from dataclasses import replace

import numpy as np

from linreg.aliases import Indices
from linreg.data import spellings
from linreg.data.cells import FEW, Cells, distinct, matches, parts, strings, to_arrow, where
from linreg.data.layout.outline import Outline
from linreg.data.layout.spans import Span

YEAR = r"(?P<year>\d{4})"


def by_period(outline: Outline, span: Span) -> list[Span]:
    """A span for each length of period in an early column, the shortest first, if they cover the same years."""
    rows = outline.data_in(span.start, span.stop)
    columns = [outline.grid.columns[place] for place in np.flatnonzero(outline.kinds[rows[-1:]])[:8]]
    column = next((cells for cells in columns if _mixes_periods(cells, rows)), None)
    if column is None:
        return [span]
    cells = column.take(to_arrow(rows))
    found = {name: mask for name, pattern in spellings.PERIODS.items() if (mask := matches(cells, pattern)).any()}
    years = [set(distinct(parts(where(cells, mask), YEAR)["year"])[0].to_pylist()) for mask in found.values()]
    overlap = all(2 * len(years[0] & other) >= min(len(years[0]), len(other)) for other in years[1:])
    known = np.any([*found.values()], axis=0)
    finest, *coarser = (mask.sum() for mask in found.values())
    if not overlap or known.mean() < 0.5 or finest <= 2 * max(coarser):
        return [span]
    if not known[0]:  # lines such as a date of release, of which one was taken for the header
        span = Span(None, int(rows[known.argmax()]), span.stop)
    return [replace(span, period=name, without=rows[known & ~mask]) for name, mask in found.items()]


def _mixes_periods(cells: Cells, rows: Indices) -> bool:
    sample = strings([str(cells[int(row)].as_py()) for row in rows[:: len(rows) // FEW + 1]])
    return sum(bool(matches(sample, pattern).any()) for pattern in spellings.PERIODS.values()) > 1
