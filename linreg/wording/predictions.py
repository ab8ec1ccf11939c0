"""Predictions in words, and as the text of a table."""

import math

import numpy as np

from linreg.analysis.outcome import Analysis
from linreg.analysis.predictions import Predictions
from linreg.analysis.summary import Summary
from linreg.data.cell_text import cell_texts, value_text
from linreg.data.table import Column, datetimes
from linreg.notes import Note, Refusal, counted
from linreg.wording.numbers import number


def cell(column: Column, value: float, digits: int = 6) -> str:
    """One of a column's values in print, and nothing for a missing one."""
    if math.isnan(value):
        return ""
    if column.kind == "date":
        moment = datetimes(np.array([value]))[0].astype("datetime64[s]")
        return str(moment).replace("T00:00:00", "").replace("NaT", "").replace("T", " ")
    return column.levels[int(value)] if column.kind == "text" else number(value, digits)


def asked_for(analysis: Analysis) -> tuple[Column, ...]:
    """The columns that a prediction needs: the features, and a separate column of weights."""
    design = analysis.design
    if design.weighting and design.weighting.role == "separate":
        return (*design.inputs, analysis.table.column(design.weighting.column))
    return design.inputs


def typical(analysis: Analysis) -> dict[str, str]:
    """For each column that a prediction needs, a middling value as it would be typed."""
    rows = analysis.training.rows
    places = np.searchsorted(analysis.table.rows, rows[:: len(rows) // 1000 + 1])
    texts = {}
    for column in (analysis.table.column(needed.name) for needed in asked_for(analysis)):
        values = column.values[places]
        if column.kind == "text":
            texts[column.name] = column.levels[np.bincount(values.astype(int)).argmax()]
            continue
        middle = places[np.argsort(values)[[len(values) // 2]]]
        value = float(column.values[middle][0])
        rounded = float(f"{value:.6g}") if column.kind == "number" and np.ptp(values) > 1e-3 * abs(value) else value
        as_written = rounded == value or column.notation.clock
        texts[column.name] = (
            cell_texts(analysis.table, column, middle)[0] if as_written else value_text(column, rounded)
        )
    return texts


def in_words(summary: Summary, found: Predictions) -> tuple[str, str]:
    """The first prediction, and how far to trust it."""
    remark = cell(found.remark, found.remark.values[0])
    if np.isnan(found.value.values[0]):
        too_far = not remark or remark.startswith("extrapolated")
        raise Refusal(f"There is no prediction, since {'it is too large to compute' if too_far else remark}.")
    width = found.mean[1].values[0] - found.mean[0].values[0]
    # Enough digits to tell the ends of the narrower interval apart.
    digits = int(np.clip(math.log10(abs(found.value.values[0]) / width + 1) + 3, 4, 15)) if width > 0 else 6
    value, low, high, least, most = (cell(column, column.values[0], digits) for column in found.added[:5])
    trust = ""
    if low and high:
        usual = "median" if summary.analysis.design.response.kind == "shaped" else "average"
        single = f", and a single one between {least} and {most}" if least and most else ""
        trust = f"With {summary.level} confidence, the {usual} of such rows lies between {low} and {high}{single}."
    return f"{summary.analysis.model.target} = {value}", trust


def warnings(found: Predictions) -> list[Note]:
    """On a typed row, which has no number to go by."""
    on_weight = [note for note in found.notes if note.kind == "weight"]
    return [*(Note("extrapolated", f"This is {remark}.") for remark in found.remark.levels), *on_weight]


def printed(summary: Summary, found: Predictions, most: int) -> tuple[list[dict[str, str]], str]:
    """The first rows as text, and a line on any others."""
    count, rows = len(found.given.rows), []
    for place in range(min(count, most)):
        value, low, high, least, greatest = (cell(c, c.values[place], 5) or "–" for c in found.added[:5])
        rows.append(
            {
                "Row": str(found.given.rows[place]),
                found.value.name: value,
                f"{summary.level} confidence": "–" if low == high == "–" else f"{low} to {high}",
                f"{summary.level} prediction": "–" if least == greatest == "–" else f"{least} to {greatest}",
                "Remark": cell(found.remark, found.remark.values[place]),
            }
        )
    return rows, f"The first {number(most)} of {counted(count, 'row')}." if count > most else ""
