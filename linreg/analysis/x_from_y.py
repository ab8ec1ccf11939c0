"""Reading the one numeric feature from the target, as an unknown is read off a standard curve."""

from dataclasses import dataclass, replace

import numpy as np

from linreg import limits
from linreg.aliases import Array, Mask, RowNumbers
from linreg.analysis.groups import lacks_line
from linreg.analysis.new_weights import new_row_weights, weight_cells, weight_notes
from linreg.analysis.outcome import Analysis
from linreg.analysis.output_tables import note_on_rows
from linreg.analysis.summary import Summary
from linreg.data import Column, Table
from linreg.data.cell_text import value_text
from linreg.data.table import datetimes
from linreg.model.curves import Curves
from linreg.model.row_filter import RowFilter
from linreg.notes import Note, listed, quoted, rounded
from linreg.stats import inverse

EXTRAPOLATED = "Extrapolated beyond the data, where the pattern may not hold"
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
    """The model's curves, if x can be read from them: both x and y must be numbers or dates."""
    curves = analysis.curves
    return curves if curves and curves.term.is_numeric and analysis.target.kind != "text" else None


def needed(curves: Curves) -> list[str]:
    """The columns from which x is read."""
    return [curves.design.response.column, *filter(None, [curves.group])]


def asks_for_x(analysis: Analysis, second: Table) -> bool:
    """Whether a second file has the target, and no value of the feature."""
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
    row_filter, target = RowFilter(table, "the row is "), table.column(analysis.target.name)
    row_filter.drop_missing(target)
    target = row_filter.recoded_like(target, analysis.target)
    row_filter.drop_undefined(target, analysis.design.target_shape)
    groups = groups_of(curves, table, row_filter)
    without_line = [place for place, level in enumerate(curves.levels) if lacks_line(curves, level, analysis.problem)]
    row_filter.drop_silently(np.isin(groups, without_line), "its group has too few rows in the fit to give a line")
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
    most = limits.X_INTERVAL_WORK // analysis.problem.degree[curves.place] ** 2
    too_many = np.count_nonzero(row_filter.kept) > most
    for curve, own in in_use.items():
        if not too_many and (usable := own & row_filter.kept & ~np.isnan(weights)).any():
            ends[usable] = summary.stats.x_intervals(curve, shaped[usable], weights[usable])
    low, high = shape.undo_interval(shaped, ends[:, 0], ends[:, 1])
    bounded = np.isfinite(ends).all(axis=1) & np.isfinite(low) & np.isfinite(high)

    notes = [
        note_on_rows("x-from-y", f"No {name} where {reason}", table, rows)
        for reason, rows in row_filter.reasons.items()
    ]
    if beyond.any():
        notes.append(note_on_rows("x-from-y", EXTRAPOLATED, table, table.rows[beyond]))
    no_interval = _why_no_interval(summary, name, row_filter.kept & ~bounded, np.isnan(weights), np.isnan(ends[:, 0]))
    if too_many:
        no_interval = {f"no interval, since the limit at this degree is {most:,} rows at once": row_filter.kept}
    notes += [
        note_on_rows("x-from-y", f"There is {why}", table, table.rows[which]) for why, which in no_interval.items()
    ]
    if (weighting := analysis.design.weighting) and weighting.role == "separate":
        notes += weight_notes(analysis, table, table.rows[bounded], cells[bounded], weights[bounded])

    remarks = row_filter.reasons | _remarks(curves, table.rows, {**no_interval, "": bounded}, beyond)
    low, high, weights = np.where(bounded, [low, high, weights], np.nan)
    return Estimates(shape.undo(shaped), low, high, weights, remarks, notes)


def _remarks(curves: Curves, rows: RowNumbers, on_intervals: dict[str, Mask], beyond: Mask) -> dict[str, RowNumbers]:
    """The rows with each remark on their interval, apart from those among them that are extrapolated too."""
    whose = "its group's" if curves.group else "the data's"
    extrapolated, remarks = f"extrapolated: {quoted(curves.feature.name)} is outside {whose} range", {}
    for remark, which in on_intervals.items():
        remarks[extrapolated + AND_ALSO + remark if remark else extrapolated] = rows[which & beyond]
        remarks[remark] = rows[which & ~beyond]
    return {remark: numbers for remark, numbers in remarks.items() if remark and len(numbers)}


def groups_of(curves: Curves, table: Table, row_filter: RowFilter) -> Array:
    """Which curve each row is read from. A row with none is NaN, and is left out with the reason."""
    if curves.group is None:
        return np.zeros(len(table.rows))
    row_filter.drop_missing(column := table.column(curves.group))
    return row_filter.recoded_like(column, next(c for c in curves.design.inputs if c.name == curves.group)).values


def _roots(curves: Curves, curve: inverse.Curve, own: Mask, row_filter: RowFilter, target: Column) -> Array:
    """The model's column, for a curve's own rows. One with no root, or several, is left out with the reason."""
    shape, name = curves.x_shape, quoted(target.name)
    roots = inverse.roots(curve, np.where(own, curves.design.target_shape.apply(target.values), np.nan))
    count, first = np.isfinite(roots).sum(axis=1), roots[:, 0]
    if not count[own].all():
        row_filter.drop_silently(own & (count == 0), _out_of_reach(curves, curve, target))
    several = f"the curve reaches that {name} more than once"
    if len(roots) == 1 and count[0] > 1:
        several += f", at {listed(_printed(curves.feature, shape.undo(roots[0, : count[0]])))}"
    row_filter.drop_silently(count > 1, several)
    # No number has a negative square root, or a reciprocal of zero.
    x = shape.undo(first)
    impossible = ~(np.isfinite(x) & np.isclose(shape.apply(x), first, atol=1e-9 * np.ptp(curve.span)))
    if curves.feature.kind == "date":
        impossible |= np.isnat(datetimes(x))
    row_filter.drop_silently(
        own & impossible, f"the fit reaches that {name} at no possible {quoted(curves.feature.name)}"
    )
    return np.where(row_filter.kept, first, np.nan)


def _outside(analysis: Analysis, curves: Curves, groups: Array, shaped: Array) -> Mask:
    """Beyond the range of the rows to which their own curve was fitted."""
    x, members = analysis.problem.X[:, curves.place], curves.of_rows(analysis.table, analysis.training.places)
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
    """Each row's weight, and the value that gives it."""
    if (weighting := summary.analysis.design.weighting) is None:
        return np.ones(len(x)), x
    cells = {"feature": x, "target": target.values, "separate": weight_cells(summary.analysis, table)}[weighting.role]
    return new_row_weights(summary.stats, weighting, cells), cells


def _why_no_interval(summary: Summary, name: str, lacking: Mask, no_weight: Mask, no_error: Mask) -> dict[str, Mask]:
    if summary.stats.problem.penalty:
        return {"no interval under a penalty, which flattens the fit on purpose": lacking} if lacking.any() else {}
    weight = quoted(summary.analysis.model.weight or "")
    causes = {
        f"no interval, since that {weight} gives no weight": lacking & no_weight,
        "no interval, since the fit lacks standard errors": lacking & no_error & ~no_weight,
        f"no bounded interval, since the fit is too flat or uncertain to pin {name} down": lacking & ~no_error,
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
