"""Reading the one numeric feature from the target, as an unknown is read off a standard curve."""

from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, Mask, RowNumbers
from linreg.analysis.groups import lacks_line
from linreg.analysis.new_weights import weight_cells, weight_notes
from linreg.analysis.outcome import Analysis
from linreg.analysis.summary import Summary
from linreg.data import Column, Table
from linreg.data.cell_text import value_text
from linreg.data.table import datetimes
from linreg.model.curves import Curves
from linreg.model.row_filter import RowFilter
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


def readable_curves(analysis: Analysis) -> Curves | None:
    """The model's curves, if they run along a number or a date that the target can give."""
    curves, target = analysis.curves, analysis.target
    if curves is None or curves.term.kind in ("indicator", "product") or target.kind == "text":
        return None
    return curves


def needed(curves: Curves) -> list[str]:
    """The columns from which x is read."""
    return [curves.design.response.column, *filter(None, [curves.group])]


def asks_for_x(analysis: Analysis, second: Table) -> bool:
    """Whether a second file has the target, and not one value of the feature."""
    if (curves := readable_curves(analysis)) is None or second.find(analysis.target.name) is None:
        return False
    column = second.find(curves.feature.name)
    return column is None or bool(np.isnan(column.values).all())


def unknowns(analysis: Analysis) -> Mask:
    """The table's own rows that have the target and any group, and lack the feature."""
    if (curves := readable_curves(analysis)) is None:
        return np.zeros(len(analysis.table.rows), dtype=bool)
    lacking = analysis.lacking(curves.feature.name)
    for name in needed(curves):
        lacking &= ~np.isnan(analysis.table.column(name).values)
    return lacking


def estimates(summary: Summary, curves: Curves, table: Table) -> Estimates:
    analysis, shape, name = summary.analysis, curves.x_shape, quoted(curves.feature.name)
    row_filter, response = RowFilter(table), analysis.design.response
    row_filter.left_out({row: f"the row is {reason}" for row, reason in table.left_out.items()})
    row_filter.missing(target := table.column(response.column))
    target = row_filter.conformed(target, analysis.target)
    row_filter.without_shape(target, response.shape)
    groups = groups_of(curves, table, row_filter)
    lineless = [place for place, level in enumerate(curves.levels) if lacks_line(curves, level, analysis.problem)]
    row_filter.take(np.isin(groups, lineless), "its group has too few rows in the fit to give a line")
    in_use = {
        inverse.Curve(summary.stats.diagnostics, *curves.parts(level), curves.place): own
        for place, level in enumerate(curves.levels)
        if (own := (groups == place) & row_filter.kept).any()
    }

    shaped = np.full(len(groups), np.nan)
    for curve, own in in_use.items():
        shaped[own] = _roots(curves, curve, own, row_filter, target)[own]
    beyond = _outside(analysis, curves, groups, shaped)
    weights, cells = _weights(summary, table, shape.undo(shaped), target)
    ends = np.full((len(groups), 2), np.nan)
    for curve, own in in_use.items():
        if (usable := own & row_filter.kept & ~np.isnan(weights)).any():
            ends[usable] = summary.stats.x_intervals(curve, shaped[usable], weights[usable])
    low, high = shape.undo_interval(shaped, ends[:, 0], ends[:, 1])
    bounded = np.isfinite(ends).all(axis=1) & np.isfinite(low) & np.isfinite(high)

    notes = [_note(table, f"No {name} where {reason}", rows) for reason, rows in row_filter.reasons.items()]
    if beyond.any():
        notes.append(_note(table, "Extrapolated beyond the data, where the pattern may not hold", table.rows[beyond]))
    lacks = _why_no_interval(summary, name, row_filter.kept & ~bounded, np.isnan(weights), np.isnan(ends[:, 0]))
    notes += [_note(table, f"There is {why}", table.rows[which]) for why, which in lacks.items()]
    if (weighting := analysis.design.weighting) and weighting.role == "separate":
        notes += weight_notes(analysis, table, table.rows[bounded], cells[bounded], weights[bounded])

    whose = "its group's" if curves.group else "the data's"
    remarks, extrapolated = dict(row_filter.reasons), f"extrapolated: {name} is outside {whose} range"
    for why, which in {**lacks, "": bounded}.items():
        remarks[AND_ALSO.join(filter(None, [extrapolated, why]))] = table.rows[which & beyond]
        remarks[why] = table.rows[which & ~beyond]
    remarks = {remark: rows for remark, rows in remarks.items() if remark and len(rows)}
    low, high, weights = np.where(bounded, [low, high, weights], np.nan)
    return Estimates(shape.undo(shaped), low, high, weights, remarks, notes)


def groups_of(curves: Curves, table: Table, row_filter: RowFilter) -> Array:
    """Which curve each row is read from. A row with none is NaN, and is left out with the reason."""
    if curves.group is None:
        return np.zeros(len(table.rows))
    row_filter.missing(column := table.column(curves.group))
    return row_filter.conformed(column, next(c for c in curves.design.inputs if c.name == curves.group)).values


def _roots(curves: Curves, curve: inverse.Curve, own: Mask, row_filter: RowFilter, target: Column) -> Array:
    """The model's column, for a curve's own rows. One with no root, or several, is left out with the reason."""
    shape, name = curves.x_shape, quoted(target.name)
    roots = inverse.roots(curve, np.where(own, curves.design.target_shape.apply(target.values), np.nan))
    count, first = np.isfinite(roots).sum(axis=1), roots[:, 0]
    if not count[own].all():
        row_filter.take(own & (count == 0), _out_of_reach(curves, curve, target))
    several = f"the curve reaches that {name} more than once"
    if len(roots) == 1 and count[0] > 1:
        several += f", at {listed(_printed(curves.feature, shape.undo(roots[0, : count[0]])))}"
    row_filter.take(count > 1, several)
    # No number has a negative square root, or a reciprocal of zero.
    x = shape.undo(first)
    impossible = ~(np.isfinite(x) & np.isclose(shape.apply(x), first, atol=1e-9 * np.ptp(curve.span)))
    if curves.feature.kind == "date":
        impossible |= np.isnat(datetimes(x))
    row_filter.take(own & impossible, f"the fit reaches that {name} at no possible {quoted(curves.feature.name)}")
    return np.where(row_filter.kept, first, np.nan)


def _outside(analysis: Analysis, curves: Curves, groups: Array, shaped: Array) -> Mask:
    """Beyond the range of the rows to which their own curve was fitted."""
    x, fitted = analysis.problem.X[:, curves.place], analysis.training.fitted
    members = curves.of_rows(analysis.table, np.arange(len(x)) if fitted is None else np.flatnonzero(fitted))
    beyond = np.zeros(len(shaped), dtype=bool)
    for place in range(len(curves.levels)):
        if len(own := x[members == place]):
            margin = 2 * inverse.ROUNDING * np.ptp(own)
            beyond |= (groups == place) & ((shaped < own.min() - margin) | (shaped > own.max() + margin))
    return beyond


def _out_of_reach(curves: Curves, curve: inverse.Curve, target: Column) -> str:
    heights = curves.design.target_shape.undo(curve.height(inverse.turning_points(curve)))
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


def _why_no_interval(summary: Summary, name: str, lacking: Mask, weightless: Mask, errorless: Mask) -> dict[str, Mask]:
    if summary.stats.problem.penalty:
        return {"no interval under a penalty, which flattens the fit on purpose": lacking} if lacking.any() else {}
    weight = quoted(summary.analysis.model.weight or "")
    causes = {
        f"no interval, since that {weight} gives no weight": lacking & weightless,
        "no interval, since the fit lacks standard errors": lacking & errorless & ~weightless,
        f"no bounded interval, since the fit is too flat or uncertain to pin {name} down": lacking & ~errorless,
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
