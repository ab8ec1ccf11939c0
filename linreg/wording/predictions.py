"""Predictions in words, and as the text of a table."""

import math

import numpy as np

from linreg.analysis import x_from_y
from linreg.analysis.outcome import Analysis
from linreg.analysis.predictions import ESTIMATED, Predictions
from linreg.analysis.summary import Summary
from linreg.data.cell_text import cell_texts, value_text
from linreg.data.table import Column, Table, datetimes, unique
from linreg.notes import Note, Refusal, counted, quoted, rounded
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
    """For each column that a prediction needs, its median or its commonest level, as it would be typed."""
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
        # Six digits will do, unless the column's values differ only in later ones.
        short = rounded(value, 6) if column.kind == "number" and np.ptp(values) > 1e-3 * abs(value) else value
        as_written = short == value or column.notation.clock
        texts[column.name] = cell_texts(analysis.table, column, middle)[0] if as_written else value_text(column, short)
    return texts


def in_words(summary: Summary, found: Predictions) -> tuple[str, str]:
    """The first prediction, and how far to trust it."""
    remark = cell(found.remark, found.remark.values[0])
    if np.isnan(found.value.values[0]):
        too_far = not remark or remark.startswith("extrapolated")
        cause = "it is too large to compute" if too_far else remark
        raise Refusal(f"There is no {'prediction' if found.confidence else 'estimate'}, since {cause}.")
    narrower = found.confidence or found.prediction
    width = narrower[1].values[0] - narrower[0].values[0]
    # Enough digits to tell the ends of the narrower interval apart.
    digits = int(np.clip(math.log10(abs(found.value.values[0]) / width + 1) + 3, 4, 15)) if width > 0 else 6
    value, low, high, least, most = (cell(c, c.values[0], digits) for c in (found.value, *narrower, *found.prediction))
    trust = ""
    if found.confidence is None:
        if low and high:
            trust = f"With {summary.level} confidence, for a single reading, it lies between {low} and {high}."
        return f"{found.value.name.removeprefix(ESTIMATED)} = {value}", trust
    if low and high:
        usual = "median" if summary.analysis.design.response.kind == "shaped" else "average"
        single = f", and a single one between {least} and {most}" if least and most else ""
        trust = f"With {summary.level} confidence, the {usual} of such rows lies between {low} and {high}{single}."
    return f"{summary.analysis.model.target} = {value}", trust


def warnings(found: Predictions) -> list[Note]:
    """The notes for a typed row, which has no row number for the usual ones to name."""
    on_weight = [note for note in found.notes if note.kind == "weight"]
    parts = (part for remark in found.remark.levels for part in remark.split(x_from_y.AND_ALSO))
    texts = (f"{'This' if part.startswith('extrapolated') else 'There'} is {part}." for part in parts)
    return [*(Note("extrapolated", text) for text in texts), *on_weight]


def unknowns_heading(analysis: Analysis, found: Predictions) -> str:
    feature, target = quoted(found.value.name.removeprefix(ESTIMATED)), quoted(analysis.target.name)
    return f"{feature} read from {target}, for {counted(len(found.given.rows), 'row')}"


def printed(summary: Summary, found: Predictions, most: int) -> tuple[list[dict[str, str]], str]:
    """The first rows as text, and a line on any others."""
    count = len(found.given.rows)
    places = np.arange(min(count, most))

    def texts(column: Column) -> list[str]:
        return [cell(column, value, 5) or "–" for value in column.values[places].tolist()]

    def spans(low: Column, high: Column) -> list[str]:
        return ["–" if a == b == "–" else f"{a} to {b}" for a, b in zip(texts(low), texts(high), strict=True)]

    columns = [("Row", [*map(str, found.given.row_names.cells(found.given.rows[places]))])]
    if found.confidence is None:
        columns += [(c.name, cell_texts(found.given, c, places)) for c in _identifying(summary.analysis, found.given)]
        columns += [(found.value.name, texts(found.value)), (f"{summary.level} interval", spans(*found.prediction))]
    else:
        columns += [(found.value.name, texts(found.value)), (f"{summary.level} confidence", spans(*found.confidence))]
        columns.append((f"{summary.level} prediction", spans(*found.prediction)))
    columns.append(("Remark", [cell(found.remark, code) for code in found.remark.values[places]]))
    headings = unique(heading for heading, _ in columns)
    rows = [dict(zip(headings, row, strict=True)) for row in zip(*(cells for _, cells in columns), strict=True)]
    return rows, f"The first {number(most)} of {counted(count, 'row')}." if count > most else ""


def _identifying(analysis: Analysis, given: Table) -> list[Column]:
    """What tells unknowns apart: their first column of text, their group, and their y."""
    target = given.column(analysis.target.name)
    texts = [column for column in given.columns if column.kind == "text" and column is not target]
    groups = [given.column(analysis.curves.group)] if analysis.curves and analysis.curves.group else []
    return [*dict.fromkeys([*texts[:1], *groups]), target]
