"""A table's values as Arrow text, some rows at a time: a loop over a million rows in Python would take minutes."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.aliases import Array, Progress
from linreg.data import Column, Table
from linreg.data.cells import as_bytes
from linreg.data.table import datetimes

Texts = Any  # an Arrow array of strings, null where a cell is blank
CELLS_AT_ONCE = 400_000
LEAST_ROWS = 500  # at once, or a wide table would spend its time in calls to Arrow


def in_pieces(write: Callable[[slice], bytes], table: Table, rows: range, progress: Progress) -> Iterator[bytes]:
    """What `write` makes of these rows, in order. Two threads work a few pieces ahead of whoever takes them."""
    size = max(CELLS_AT_ONCE // len(table.columns), LEAST_ROWS)
    ahead: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(2) as pool:
        for first in rows[::size]:
            progress(first, len(table.rows))
            ahead.append(pool.submit(write, slice(first, min(first + size, rows.stop))))
            if len(ahead) > 2:
                yield ahead.popleft().result()
        yield from (piece.result() for piece in ahead)


def are_bare(texts: Texts) -> bool:
    """Whether the cells hold only digits and points, but for a minus at the start."""
    starts, data = as_bytes(texts)
    firsts = data[starts[:-1][np.diff(starts) > 0]]
    others = np.count_nonzero((data - ord("0") >= 10) & (data != ord(".")))
    return bool(others == np.count_nonzero(firsts == ord("-")))


def numbers(values: Array) -> Texts:
    """The shortest digits that read back as the same number."""
    return pc.cast(pa.array(values, mask=~np.isfinite(values)), pa.string())


def dates(column: Column, rows: slice) -> Texts:
    """2024-03-01, with a time of day if any of these rows has one."""
    moments = datetimes(column.values[rows])
    if np.all(np.isnat(moments) | (moments == moments.astype("datetime64[D]"))):
        moments = moments.astype("datetime64[D]")
    elif np.all(np.isnat(moments) | (moments == moments.astype("datetime64[s]"))):
        moments = moments.astype("datetime64[s]")
    return pc.cast(pa.array(moments, mask=np.isnat(moments)), pa.string())


def chosen(levels: Texts, codes: Array) -> Texts:
    """A text column's cells, from its levels as they are to be written."""
    return levels.take(pa.array(np.nan_to_num(codes).astype(np.int64), mask=np.isnan(codes)))


def own(column: Column, table: Table, rows: slice) -> Texts:
    """The cells as the user wrote or corrected them, and null where linreg worked out the value."""
    return column.written.at(table.rows[rows])


def joined(parts: list[Texts | str]) -> bytes:
    """Each row's parts side by side, and the rows one after another."""
    rows = pc.binary_join_element_wise(*parts, "", null_handling="replace")
    whole = pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), "")
    return bytes(whole[0].as_buffer())
