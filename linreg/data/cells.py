"""Columns of text in Arrow, and the ways between them and NumPy.

`pa.array`, `pa.scalar` and `to_numpy` import pandas, which would nearly double the time that the command line
takes on a small file. So `strings`, `to_arrow` and `to_numpy` stand in for them, and Arrow is given no Python value.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import DTypeLike, NDArray

from linreg.aliases import Array, Mask

Cells: TypeAlias = Any  # strings without nulls, in an Array or a ChunkedArray
T = TypeVar("T")

MANY = 50_000  # rows that are worth a second thread
FEW = 200  # cells that Python matches in less time than Arrow takes to compile a pattern


def each(job: Callable[[Any], T], columns: Iterable[Any], height: int) -> list[T]:
    """The job's result for each column. Arrow releases the GIL, so two can run at once."""
    if height < MANY:
        return [*map(job, columns)]
    with ThreadPoolExecutor(2) as pool:
        return [*pool.map(job, columns)]


def strings(texts: Sequence[str]) -> Cells:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def repeated(text: str, count: int) -> Cells:
    return pa.repeat(strings([text])[0], count)


def to_arrow(array: NDArray[Any]) -> Any:
    data = np.packbits(array, bitorder="little") if array.dtype == bool else np.ascontiguousarray(array)
    return pa.Array.from_buffers(pa.from_numpy_dtype(array.dtype), len(array), [None, pa.py_buffer(data)])


def to_numpy(array: Any, dtype: DTypeLike) -> NDArray[Any]:
    """A copy of an array without nulls."""
    stored = pa.uint8() if dtype is bool else pa.from_numpy_dtype(dtype)  # Arrow packs booleans into bits
    copy, start = np.empty(len(array), dtype), 0
    for chunk in chunks(array):  # one at a time, so that each reuses the memory of the last
        copy[start : start + len(chunk)] = np.from_dlpack(chunk.cast(stored))
        start += len(chunk)
    return copy


def chunks(array: Any) -> list[Any]:
    return [chunk for chunk in getattr(array, "chunks", [array]) if len(chunk)]


def as_bytes(chunk: Cells) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Where each cell starts and the last one ends, and the bytes of all of them in a row."""
    _, offsets, data = chunk.buffers()
    starts = np.frombuffer(offsets, np.int32, len(chunk) + 1, 4 * chunk.offset)
    return starts - starts[0], np.frombuffer(data or b"", np.uint8)[starts[0] : starts[-1]]


def has_points(cells: Cells) -> bool:
    return any((as_bytes(chunk)[1] == ord(".")).any() for chunk in chunks(cells))


def commas_as_points(cells: Cells) -> Cells:
    """Ten times as fast as Arrow's own replacing."""
    pieces = []
    for starts, data in map(as_bytes, chunks(cells)):
        changed = data + (data == ord(",")) * np.uint8(ord(".") - ord(","))
        pieces.append(pa.StringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), pa.py_buffer(changed)))
    return joined(pieces)


def joined(parts: Sequence[Cells]) -> Cells:
    return pa.chunked_array([chunk for part in parts for chunk in chunks(part)], pa.string())


def where(cells: Cells, wanted: Mask) -> Cells:
    """The cells wanted, without a copy where they lie together."""
    count, first = int(np.count_nonzero(wanted)), int(wanted.argmax()) if len(wanted) else 0
    return cells.slice(first, count) if wanted[first : first + count].all() else cells.filter(to_arrow(wanted))


def matches(cells: Cells, pattern: str) -> Mask:
    """Which cells the pattern is found in. It must mean the same to Python's `re` and to RE2."""
    if len(cells) > FEW:
        return to_numpy(pc.match_substring_regex(cells, pattern), bool)
    return np.array([found is not None for found in _searched(cells, pattern)], dtype=bool)


def _searched(cells: Cells, pattern: str) -> list[re.Match[str] | None]:
    """As in RE2, \\d is only 0 to 9, and yet (?i) holds for every alphabet."""
    texts = cells.to_pylist()
    if not texts:  # which spares compiling the pattern
        return []
    return [*map(re.compile(pattern, re.ASCII).search, map(str.lower, texts) if pattern[:4] == "(?i)" else texts)]


def among(cells: Cells, texts: Sequence[str]) -> Mask:
    return to_numpy(pc.is_in(cells, value_set=strings(texts)), bool)


def among_marks(cells: Cells, marks: Sequence[str]) -> Mask:
    """As `among`, despite letter case and padding."""
    if not marks:
        return np.zeros(len(cells), dtype=bool)
    return among(pc.utf8_lower(cells), [mark.strip().lower() for mark in marks if mark.strip()])


def parts(cells: Cells, pattern: str) -> dict[str, Cells]:
    """The named groups of a pattern that every cell matches. Under (?i) they may come in lower case."""
    if len(cells) > FEW:
        groups = pc.extract_regex(cells, pattern)
        return {field.name: pc.struct_field(groups, field.name) for field in groups.type}
    found = [match.groupdict("") for match in _searched(cells, pattern) if match]
    return {name: strings([each[name] for each in found]) for name in re.compile(pattern).groupindex}


def distinct(cells: Cells) -> tuple[Cells, NDArray[np.int64]]:
    """The different cells in order of appearance, and each cell's index among them."""
    encoded = pc.dictionary_encode(joined([cells]).combine_chunks())
    return encoded.dictionary, to_numpy(encoded.indices, np.int64)


def plain_floats(cells: Cells) -> Array | None:
    """The cells as numbers, if all are written as a program would write them."""
    try:
        # A cast that fails still visits every cell, and slowly.
        cells.slice(0, FEW).cast(pa.float64())
        return to_numpy(cells, np.float64)
    except pa.ArrowInvalid:
        return None
