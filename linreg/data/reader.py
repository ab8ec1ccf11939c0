"""Bytes in, a table out."""

import csv
import io
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from linreg.data.columns import read_column
from linreg.data.table import Table, unique
from linreg.notes import Refusal
from linreg.recipe import Reading, Recipe


def read_table(path: str | PathLike[str], **options: Any) -> Table:
    return read_bytes(Path(path).read_bytes(), Recipe().change(**options).reading)


def read_bytes(raw: bytes, reading: Reading = Reading()) -> Table:  # noqa: B008
    lines = [line for line in csv.reader(io.StringIO(raw.decode(errors="replace"), newline="")) if line]
    if len(lines) < 2:
        raise Refusal("The file has no rows of data.")
    cells = zip(*lines[1:], strict=False)
    columns = tuple(read_column(name, c) for name, c in zip(unique(lines[0]), cells, strict=False))
    found = Reading(encoding="utf-8", separator="comma", header_row=1, decimal="point")
    return Table(columns, np.arange(2, len(lines) + 1), reading=found)
