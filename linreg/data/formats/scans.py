"""Questions about every byte of a file. Each is answered several times faster than in the plainest way."""

from collections.abc import Iterator

import numpy as np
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


def _blocks(data: bytes | memoryview) -> Iterator[NDArray[np.uint8]]:
    array = np.frombuffer(data, np.uint8)
    return (array[start : start + BLOCK] for start in range(0, len(array), BLOCK))
