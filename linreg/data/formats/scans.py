"""Questions about every byte of a file. Each is answered several times faster than in the plainest way."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

BLOCK = 1 << 18  # bytes that stay in the processor's cache


def holds(data: bytes, part: bytes) -> bool:
    """As `in`, whose search for one byte is far quicker than for several, and rules out most files."""
    return all(byte in data for byte in part) and part in data


def count_lines(data: bytes) -> int:
    ends = sum(int(np.count_nonzero(block == ord("\n"))) for block in _blocks(data))
    return ends + (not data.endswith(b"\n"))


def has_lone_return(data: bytes) -> bool:
    """Whether any carriage return lacks the line feed that follows it on Windows."""
    pairs = zip(_blocks(memoryview(data)[:-1]), _blocks(memoryview(data)[1:]), strict=True)
    return data.endswith(b"\r") or any(((one == ord("\r")) & (after != ord("\n"))).any() for one, after in pairs)


def is_plain_utf8(data: bytes) -> bool:
    """Whether it is valid UTF-8, without the control characters (0 to 8, 14 to 31) of UTF-16 or a binary file."""
    if any(block.min() <= 8 or (block - 14).min() <= 31 - 14 for block in _blocks(data)):
        return False
    ends = pa.py_buffer(np.array([0, len(data)], np.int64))
    try:
        pa.LargeStringArray.from_buffers(1, ends, pa.py_buffer(data)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _blocks(data: bytes | memoryview) -> Iterator[NDArray[np.uint8]]:
    array = np.frombuffer(data, np.uint8)
    return (array[start : start + BLOCK] for start in range(0, len(array), BLOCK))
