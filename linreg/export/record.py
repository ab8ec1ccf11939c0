"""The result as one object of strict JSON."""

import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Summary
from linreg.analysis.predictions import Predictions, for_unknowns
from linreg.data import Column
from linreg.wording.measures import measures
from linreg.wording.predictions import cell


def record(summary: Summary, notes: Sequence[str], predictions: Predictions | None, full: bool) -> str:
    """The coefficients and R² are those of the chosen method. Only `full` reads the rows again."""
    outcome, stats = summary.outcome, summary.stats
    found: dict[str, Any] = {
        "target": summary.analysis.design.response.export_name,
        "rows_used": stats.problem.row_count,
        "intercept": _plain(outcome.intercept),
        "coefficients": _by_name(summary, outcome.coef),
        "std_errors": _by_name(summary, stats.std_errors),
        "intercept_std_error": _plain(stats.std_errors[-1]) if stats.problem.intercept else None,
        "r_squared": _plain(outcome.r_squared),
        "status": outcome.status,
        "notes": notes,
    }
    if weighting := summary.analysis.design.weighting:
        found |= {"weight": weighting.column, "weight_power": weighting.power}
    if baselines := summary.analysis.design.baselines:
        found["baselines"] = baselines
    found |= {name: value for name in ("only", "between") if (value := getattr(summary.analysis.model, name))}
    if penalty := stats.problem.penalty:
        found |= {"ridge": penalty.ridge, "lasso": penalty.lasso, "standardize_penalty": penalty.standardized}
    if full:
        found["statistics"] = _statistics(summary)
        if unknowns := for_unknowns(summary):
            found["x_from_y"] = _listed(unknowns)
    if predictions:
        found["predictions"] = _listed(predictions)
    return json.dumps(found, allow_nan=False)


def _statistics(summary: Summary) -> dict[str, Any]:
    stats, tests = summary.stats, summary.joint_tests.items()
    columns = {"estimates": stats.estimates, "t": stats.t, "p": stats.p, "intervals": stats.intervals}
    intercept = {key: _plain(values[-1]) for key, values in columns.items()}
    columns |= {"standardized": stats.standardized, "vif": stats.vif}
    return {
        **{measure.key: _plain(measure.value) for measure in measures(summary)},
        **{key: _by_name(summary, values) for key, values in columns.items()},
        "terms": {name: {"df": test.tested, "f": _plain(test.f), "p": _plain(test.p)} for name, test in tests},
        "intercept": intercept if stats.problem.intercept else None,
    }


def _by_name(summary: Summary, values: Array) -> dict[str, Any]:
    """One for each coefficient. The intercept's, which may follow them, is left out."""
    return dict(zip(summary.analysis.design.export_names, _plain(values), strict=False))


def _listed(found: Predictions) -> list[dict[str, Any]]:
    def pairs(ends: tuple[Column, Column] | None) -> list[Any]:
        return [*zip(*map(_values, ends), strict=True)] if ends else [(None, None)] * len(found.given.rows)

    columns = {
        "row": found.given.row_names.cells(found.given.rows),
        "value": _values(found.value),
        "confidence": pairs(found.confidence),
        "prediction": pairs(found.prediction),
        "remark": _values(found.remark),
    }
    if found.weight:
        columns["weight"] = _values(found.weight)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _plain(values: Array | float) -> Any:
    """Python's own numbers, with None for NaN."""
    if isinstance(values, np.ndarray):
        return np.where(np.isfinite(values), values.astype(object), np.array(None)).tolist()
    return values if math.isfinite(values) else None


def _values(column: Column) -> Any:
    if column.kind == "number":
        return _plain(column.values)
    return [cell(column, value) or None for value in column.values.tolist()]
