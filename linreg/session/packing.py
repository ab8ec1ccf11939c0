"""Bytes as text, for a lesson file or a browser tab to hold."""

import base64
import zlib
from dataclasses import dataclass
from typing import Annotated

import msgspec

from linreg import limits
from linreg.analysis import File


@dataclass(frozen=True)
class PackedFile:
    name: Annotated[str, msgspec.Meta(max_length=10_000)]
    zlib_base64: str


def packed(raw: bytes) -> str:
    return base64.b64encode(zlib.compress(raw, 1)).decode()


def unpacked(text: str, most: int) -> bytes:
    unpacker = zlib.decompressobj()
    raw = unpacker.decompress(base64.b64decode(text, validate=True), most + 1)
    if not unpacker.eof:
        raise ValueError(f"its data is cut short, or over {most // 10**6} MB")
    return raw


def unpacked_file(stored: object) -> File:
    file = msgspec.convert(stored, PackedFile)
    return File(file.name, unpacked(file.zlib_base64, limits.FILE_BYTES))
