"""Results as pandas data frames."""

from dataclasses import replace

import pandas as pd

from linreg.analysis import Summary
from linreg.analysis.predictions import Predictions
from linreg.data import Table
from linreg.data.table import unique


def coefficient_frame(summary: Summary) -> pd.DataFrame:
    """Terms have the names that they have in JSON."""
    stats = summary.stats
    terms = unique([*summary.analysis.design.export_names, "Intercept"])[: len(stats.estimates)]
    columns = {"estimate": stats.estimates, "std_error": stats.std_errors, "t": stats.t, "p": stats.p}
    ends = {"low": stats.intervals[:, 0], "high": stats.intervals[:, 1]}
    return pd.DataFrame(columns | ends, index=pd.Index(terms, name="term"))


def prediction_frame(found: Predictions) -> pd.DataFrame:
    """A row for each of a frame's, under its index. A file's rows go by their numbers there."""
    columns = {"value": found.value}
    for kind, ends in {"confidence": found.confidence, "prediction": found.prediction}.items():
        if ends:
            columns[f"{kind}_low"], columns[f"{kind}_high"] = ends
    if found.weight:
        columns["weight"] = found.weight
    renamed = tuple(replace(column, name=name) for name, column in (columns | {"remark": found.remark}).items())
    frame = Table(renamed, found.given.rows).frame
    if (index := found.given.row_names.index) is not None:
        frame = frame.reindex(range(1, len(index) + 1)).set_axis(index.copy())
    return frame.assign(remark=frame["remark"].astype(str).fillna(""))
