"""Cells in, a typed column out."""

from collections.abc import Sequence

import numpy as np

from linreg.data.table import Column, Floats, Mask


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan


def read_column(name: str, cells: Sequence[str]) -> Column:
    values = np.array([_number(cell) for cell in cells])
    if np.isfinite(values).mean() > 0.5:
        return Column(name, "number", np.where(np.isfinite(values), values, np.nan))
    levels = {level: float(place) for place, level in enumerate(sorted(set(cells) - {""}))}
    return Column(
        name, "text", np.array([levels.get(cell, np.nan) for cell in cells]), tuple(levels), type="text"
    )


def read_like(column: Column, texts: Sequence[str], missing: Sequence[str]) -> tuple[Floats, Mask]:
    """Typed cells as the column would read them, and which of them it could not."""
    values = np.array([_number(text) for text in texts])
    return values, np.isnan(values) & np.array([text not in ("", *missing) for text in texts], dtype=bool)
