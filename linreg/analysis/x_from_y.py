"""Reading the one feature from the target, as an unknown is read off a standard curve."""

from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, Mask, RowNumbers
from linreg.analysis.new_weights import weight_cells, weight_notes
from linreg.analysis.outcome import Analysis
from linreg.analysis.summary import Summary
from linreg.data import Column, Table
from linreg.data.cell_text import value_text
from linreg.data.table import datetimes
from linreg.model.row_filter import RowFilter
from linreg.model.terms import Variable
from linreg.notes import Note, listed, quoted, rounded
from linreg.stats import inverse

AND_ALSO = "; there is "  # between two remarks on one row


@dataclass(frozen=True, eq=False)
class Estimates:
    """An entry for each row, in the feature's own units, and NaN where there is none."""

    x: Array
    low: Array
    high: Array
    weights: Array  # that each interval took
    remarks: dict[str, RowNumbers]
    notes: list[Note]


def readable_feature(analysis: Analysis) -> Variable | None:
    """The model's only term, if it is a number or a date that the target can give."""
    terms, target = analysis.design.terms, analysis.table.column(analysis.design.response.column)
    if len(terms) > 1 or terms[0].kind in ("indicator", "product") or target.kind == "text":
        return None
    return terms[0].variables[0]


def asks_for_x(analysis: Analysis, second: Table) -> bool:
    """Whether a second file has the target, and not one value of the feature."""
    if (feature := readable_feature(analysis)) is None or second.find(analysis.design.response.column) is None:
        return False
    column = second.find(feature.column)
    return column is None or bool(np.isnan(column.values).all())


def unknowns(analysis: Analysis) -> Mask:
    """The table's own rows that have the target and lack the one feature."""
    if (feature := readable_feature(analysis)) is None:
        return np.zeros(len(analysis.table.rows), dtype=bool)
    return analysis.lacking(feature.column) & ~np.isnan(analysis.table.column(analysis.design.response.column).values)


def estimates(summary: Summary, feature: Variable, table: Table) -> Estimates:
    analysis, shape, name = summary.analysis, feature.shape, quoted(feature.column)
    row_filter, target = RowFilter(table), table.column(analysis.design.response.column)
    shaped = _roots(summary, feature, row_filter, target, table)
    x, found = shape.undo(shaped), row_filter.kept
    notes = [_note(table, f"No {name} where {reason}", rows) for reason, rows in row_filter.reasons.items()]

    weights, cells = _weights(summary, table, x, target)
    ends, usable = np.full((len(x), 2), np.nan), found & ~np.isnan(weights)
    ends[usable] = summary.stats.x_intervals(shaped[usable], weights[usable])
    low, high = shape.undo_interval(shaped, ends[:, 0], ends[:, 1])
    bounded = np.isfinite(ends).all(axis=1) & np.isfinite(low) & np.isfinite(high)

    least, most = summary.stats.diagnostics.ranges
    margin = 2 * inverse.ROUNDING * (most - least)
    beyond = found & ((shaped < least - margin) | (shaped > most + margin))
    remarks, extrapolated = dict(row_filter.reasons), f"extrapolated: {name} is outside the data's range"
    if beyond.any():
        notes.append(_note(table, "Extrapolated beyond the data, where the pattern may not hold", table.rows[beyond]))
    lacks = _why_no_interval(summary, feature, found & ~bounded, np.isnan(weights))
    notes += [_note(table, f"There is {why}", table.rows[which]) for why, which in lacks.items()]
    for why, which in {**lacks, "": bounded}.items():
        remarks[AND_ALSO.join(filter(None, [extrapolated, why]))] = table.rows[which & beyond]
        remarks[why] = table.rows[which & ~beyond]
    remarks = {remark: rows for remark, rows in remarks.items() if remark and len(rows)}
    if (weighting := analysis.design.weighting) and weighting.role == "separate":
        notes += weight_notes(analysis, table, table.rows[bounded], cells[bounded], weights[bounded])
    low, high, weights = np.where(bounded, [low, high, weights], np.nan)
    return Estimates(x, low, high, weights, remarks, notes)


def _roots(summary: Summary, feature: Variable, row_filter: RowFilter, target: Column, table: Table) -> Array:
    """The model's column for each row. A row with no root, or several, is left out with the reason."""
    analysis, response = summary.analysis, summary.analysis.design.response
    row_filter.left_out({row: f"the row is {reason}" for row, reason in table.left_out.items()})
    row_filter.missing(target)
    target = row_filter.conformed(target, analysis.table.column(response.column))
    row_filter.without_shape(target, response.shape)
    roots = inverse.roots(
        summary.stats.diagnostics, np.where(row_filter.kept, response.shape.apply(target.values), np.nan)
    )
    count, first = np.isfinite(roots).sum(axis=1), roots[:, 0]
    if not count[row_filter.kept].all():
        row_filter.take(count == 0, _out_of_reach(summary, target))
    several = f"the curve reaches that {quoted(target.name)} more than once"
    if len(roots) == 1 and count[0] > 1:
        several += f", at {listed(_printed(analysis.design.inputs[0], feature.shape.undo(roots[0, : count[0]])))}"
    row_filter.take(count > 1, several)
    # No number has a negative square root, or a reciprocal of zero.
    x = feature.shape.undo(first)
    rounding = 1e-9 * np.ptp(summary.stats.diagnostics.ranges)
    impossible = ~(np.isfinite(x) & np.isclose(feature.shape.apply(x), first, atol=rounding))
    if feature.kind == "date":
        impossible |= np.isnat(datetimes(x))
    row_filter.take(impossible, f"the fit reaches that {quoted(target.name)} at no possible {quoted(feature.column)}")
    return np.where(row_filter.kept, first, np.nan)


def _out_of_reach(summary: Summary, target: Column) -> str:
    stats, shape = summary.stats, summary.analysis.design.target_shape
    heights = shape.undo(stats.fit.predict(inverse.turning_points(stats.diagnostics)[:, None]))
    if heights.min() == heights.max():
        return f"the line is flat, and so never crosses that {quoted(target.name)}"
    low, high = _printed(target, np.array([heights.min(), heights.max()]))
    return f"{quoted(target.name)} is beyond the curve, which runs from {low} to {high} over the data"


def _weights(summary: Summary, table: Table, x: Array, target: Column) -> tuple[Array, Array]:
    """Each row's weight, and the value that gives it. A row that lacks a separate one takes the median."""
    if (weighting := summary.analysis.design.weighting) is None:
        return np.ones(len(x)), x
    cells = {"feature": x, "target": target.values, "separate": weight_cells(summary.analysis, table)}[weighting.role]
    weights = weighting.of(cells)
    if weighting.role == "separate":
        weights[np.isnan(weights)] = summary.stats.diagnostics.median_weight
    return weights, cells


def _why_no_interval(summary: Summary, feature: Variable, lacking: Mask, weightless: Mask) -> dict[str, Mask]:
    if summary.stats.problem.penalty:
        causes = {"no interval under a penalty, which flattens the fit on purpose": lacking}
    elif summary.stats.reason:
        causes = {"no interval, since the fit lacks standard errors": lacking}
    else:
        weight = quoted(summary.analysis.model.weight or "")
        causes = {
            f"no interval, since that {weight} gives no weight": lacking & weightless,
            f"no bounded interval, since the fit is too flat or uncertain to pin {quoted(feature.column)} down": (
                lacking & ~weightless
            ),
        }
    return {why: which for why, which in causes.items() if which.any()}


def _printed(column: Column, values: Array) -> list[str]:
    """To four digits, or as many more as tell them apart. Dates are whole days if those do."""
    column = replace(column, notation=replace(column.notation, decimal=None))
    for digits in range(5 if column.kind == "date" else 4, 16):
        texts = [value_text(column, rounded(value, digits)) for value in values.tolist()]
        if len(set(texts)) == len(texts):
            break
    return texts


def _note(table: Table, text: str, rows: RowNumbers) -> Note:
    return Note("x-from-y", f"{text}: {table.numbered(rows)}.", tuple(rows.tolist()))
