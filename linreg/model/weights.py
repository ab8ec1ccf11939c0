"""Each row's weight, which is one of the table's columns raised to a power."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg.aliases import Array
from linreg.data.table import Column, Table
from linreg.model.row_filter import RowFilter
from linreg.notes import Refusal, Remedy, quoted
from linreg.recipe import NO_WEIGHTS, Model

UNWEIGHTED = Remedy("Use no weights", NO_WEIGHTS)
LARGEST = 1e250  # leaves room to add weights up, and to divide by them
MEANINGS = {1: "weight", -1: "variance", -2: "standard deviation"}  # of a column, by its power
_LIKE = {
    1: re.compile(r"\b(weights?|wt|inverse|inv)\b"),
    -1: re.compile(r"\b(var|variance)\b"),
    -2: re.compile(r"\b(sd|std|stdev|stddev|sdev|deviation|sigma|σ|sem?|stderr|err|error|unc|uncertainty)\b|±"),
}


@dataclass(frozen=True)
class Weighting:
    """The weights come from the column as it is, before any shape. `role` is what else the model uses it for."""

    column: str
    power: int
    role: Literal["target", "feature", "separate"]

    @property
    def is_deviation(self) -> bool:
        """Whether the column is each row's own standard deviation, rather than something that it grows with."""
        return self.power == -2 and self.role == "separate"

    def of(self, values: Array) -> Array:
        """The weight that each of the column's values gives, and NaN where it gives none above 0."""
        with np.errstate(all="ignore"):
            weights = values ** float(self.power)
        usable = (weights > 1 / LARGEST) & (weights < LARGEST)
        if self.is_deviation:
            usable &= values > 0
        return np.where(usable, weights, np.nan)

    def leave_out(self, row_filter: RowFilter, column: Column) -> None:
        """The rows that have no weight."""
        row_filter.drop_missing(column)
        if (faulty := np.isnan(self.of(column.values))).any():
            zero = "is 0, so the row has no weight" if self.power > 0 else "is 0, and a weight cannot be 1/0"
            meaning = MEANINGS[self.power] if self.role == "separate" else "weight"
            row_filter.drop(column.values == 0, column, zero)
            row_filter.drop(faulty & (column.values < 0), column, f"is negative, which a {meaning} cannot be")
            row_filter.drop(faulty, column, "is too small or too large to give a weight")


def weighting_of(table: Table, model: Model, target: Column, inputs: list[Column]) -> Weighting | None:
    if model.weight is None:
        return None
    try:
        column = table.column(model.weight)
    except Refusal as refusal:
        raise Refusal(str(refusal), UNWEIGHTED) from None
    if column.kind != "number":
        text = f"{quoted(column.name)} is a {column.kind} column, and weights must be numbers."
        raise Refusal(text, UNWEIGHTED)
    if column is target:
        return Weighting(column.name, model.weight_power, "target")
    return Weighting(column.name, model.weight_power, "feature" if column in inputs else "separate")


def formula(name: str, power: int) -> str:
    """'n', '1/x' or '1/x²'."""
    return {1: name, -1: f"1/{name}", -2: f"1/{name}²"}[power]


def likely_power(name: str, model: Model) -> int:
    """A first guess, from the column's name. Noise that grows with x or y is most often in proportion to it."""
    if name == model.target or name in (model.features or ()):
        return -2
    words = " ".join(re.findall(r"[^\W\d_]+|±", name.lower()))
    return next((power for power, pattern in _LIKE.items() if pattern.search(words)), 1)
