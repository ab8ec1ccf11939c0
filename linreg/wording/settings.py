"""A setting and its value in a few words."""

from typing import Any

from linreg.data import Table
from linreg.model.selection import condition_on
from linreg.notes import Refusal, listed
from linreg.recipe import SECOND, CellValue, Model
from linreg.wording.measures import ERRORS
from linreg.wording.methods import RULE_TITLES
from linreg.wording.numbers import number, percent, short_names

_TEMPLATES = {
    "decay": "Decay τ = {}",
    "start": "Start {}",
    "start_intercept": "Start intercept {}",
    "batch_size": "Batches of {}",
    "seed": "Seed {}",
    "weights": "True weights {}",
    "data_seed": "Seed {}",
    "x_min": "x from {}",
    "x_max": "x to {}",
    "header_row": "Header row {}",
    "decimal": "Decimal {}",
    "outliers": "{} outliers",
    "correlation": "Correlation {}",
    "growing_noise": "Growing noise {}",
    "curvature": "Curvature {}",
    "target": "Target {}",
    "features": "Features {}",
    "chosen_from": "Chosen from {}",
    "intercept": "No intercept",
    "orthonormal": "Powers one by one",
    "logs": "ln of {}",
    "log10": "log₁₀ of {}",
    "sqrt": "√ of {}",
    "reciprocal": "1 over {}",
    "products": "Product {}",
    "weight": "Weights {}",
    "baseline": "Baseline of {}",
    "confidence": "{} confidence",
    "holdout": "{} held out",
    "types": "Type of {}",
    "missing": "Missing: {}",
    "missing_in": "Missing in {}",
    "keep_codes": "Codes kept in {}",
    "keep_summary": "Totals kept",
    "skip_hidden": "Hidden rows left out",
    "degrees": "Degree of {}",
}


def in_brief(name: str, value: Any) -> str:
    name = name.removeprefix(SECOND)
    if name == "errors":
        return f"{ERRORS[value]} errors"
    if name == "rule":
        return RULE_TITLES[value]
    if name == "between":
        return f"Only {listed((_range(*entry) for entry in value), len(value), 3)}"
    if name in ("outliers", "holdout", "confidence"):
        value = percent(value)
    text = _plain(value, " × " if name == "products" else ": ")
    return _TEMPLATES.get(name, name.replace("_", " ").capitalize() + " {}").format(short_names([text], 30)[0])


def filter_in_brief(table: Table, model: Model, name: str) -> str:
    """One column's filter, even if it cannot be used."""
    try:
        allowed = condition_on(table, model, table.column(name)).allowed
    except Refusal:
        allowed = "?"
    return f"Only {short_names([name], 16)[0]}: {short_names([allowed], 32)[0]}"


def _range(column: str, low: CellValue, high: CellValue) -> str:
    ends = (f"{word} {_plain(end, '')}" for word, end in (("from", low), ("up to", high)) if end not in ("", "-"))
    return " ".join([*short_names([column], 16), *ends])


def _plain(value: Any, between: str, outer: bool = True) -> str:
    if not isinstance(value, tuple):
        return value if isinstance(value, str) else number(value)
    parts = (_plain(each, between, outer=False) for each in value)
    return (listed(parts, len(value), 3) or "none") if outer else between.join(parts)
