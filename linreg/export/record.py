"""The result as one object of strict JSON."""

import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Summary
from linreg.analysis.predictions import Predictions
from linreg.data import Column
from linreg.wording.measures import measures
from linreg.wording.predictions import cell


def record(summary: Summary, notes: Sequence[str], predictions: Predictions | None, full: bool) -> str:
    """The coefficients and R² are those of the chosen method. Only `full` reads the rows again."""
    outcome, stats, names = summary.outcome, summary.stats, summary.analysis.design.export_names

    def by_name(values: Array) -> dict[str, Any]:
        return dict(zip(names, _plain(values), strict=False))

    found: dict[str, Any] = {
        "target": summary.analysis.design.response.export_name,
        "rows_used": stats.problem.row_count,
        "intercept": _plain(outcome.intercept),
        "coefficients": by_name(outcome.coef),
        "std_errors": by_name(stats.std_errors),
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
        columns = {"estimates": stats.estimates, "t": stats.t, "p": stats.p, "intervals": stats.intervals}
        found["statistics"] = {
            **{measure.key: _plain(measure.value) for measure in measures(summary)},
            **{key: by_name(values) for key, values in columns.items()},
            "standardized": by_name(stats.standardized),
            "vif": by_name(stats.vif),
            "terms": {
                name: {"df": test.tested, "f": _plain(test.f), "p": _plain(test.p)}
                for name, test in summary.joint_tests.items()
            },
            "intercept": {key: _plain(values[-1]) for key, values in columns.items()}
            if stats.problem.intercept
            else None,
        }
    if predictions:
        rows = zip(predictions.given.rows.tolist(), *map(_values, predictions.added), strict=True)
        found["predictions"] = [
            {"row": row, "value": value, "confidence": ends[:2], "prediction": ends[2:], "remark": remark}
            for row, value, *ends, remark in rows
        ]
        if predictions.weight:
            for each, weight in zip(found["predictions"], _values(predictions.weight), strict=True):
                each["weight"] = weight
    return json.dumps(found, allow_nan=False)


def _plain(values: Array | float) -> Any:
    """Python's own numbers, with None for NaN."""
    if isinstance(values, np.ndarray):
        return np.where(np.isfinite(values), values.astype(object), np.array(None)).tolist()
    return values if math.isfinite(values) else None


def _values(column: Column) -> Any:
    if column.kind == "number":
        return _plain(column.values)
    return [cell(column, value) or None for value in column.values.tolist()]
