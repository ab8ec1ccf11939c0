"""One series given by year, by quarter and by month. Each is a table of its own, or every period would count twice."""

from dataclasses import replace

import numpy as np

from linreg.data import spellings
from linreg.data.cells import FEW, distinct, matches, parts, strings, to_arrow, where
from linreg.data.layout.outline import Outline
from linreg.data.layout.spans import Span

YEAR = r"(?P<year>\d{4})"


def by_period(outline: Outline, span: Span) -> list[Span]:
    """A span for each length of period in the first column, the shortest first, if they cover the same years."""
    rows = outline.data[np.searchsorted(outline.data, span.start) : np.searchsorted(outline.data, span.stop)]
    if len(rows) < 2:
        return [span]
    column = outline.grid.columns[int(outline.kinds[rows[-1]].astype(bool).argmax())]
    sample = [str(column[int(row)].as_py()) for row in rows[:: len(rows) // FEW + 1]]
    if sum(matches(strings(sample), pattern).any() for pattern in spellings.PERIODS.values()) < 2:
        return [span]
    cells = column.take(to_arrow(rows))
    found = {name: mask for name, pattern in spellings.PERIODS.items() if (mask := matches(cells, pattern)).any()}
    years = [set(distinct(parts(where(cells, mask), YEAR)["year"])[0].to_pylist()) for mask in found.values()]
    overlap = all(2 * len(years[0] & other) >= min(len(years[0]), len(other)) for other in years[1:])
    known = np.any([*found.values()], axis=0)
    if not overlap or known.mean() < 0.5:
        return [span]
    if not known[0]:  # lines such as a date of release, of which one was taken for the header
        span = Span(None, int(rows[known.argmax()]), span.stop)
    return [replace(span, period=name, without=rows[known & ~mask]) for name, mask in found.items()]
