"""The columns of a model: what each is called, and how it is worked out from the table."""

from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from linreg.data.table import Column, Floats, Mask, Table
from linreg.notes import Refusal, quoted


@dataclass(frozen=True)
class Factor:
    """A table's column as it is, its logarithm, or the indicator of one of its levels."""

    column: str
    kind: Literal["number", "date", "indicator", "log"]
    level: str | None = None
    baseline: str | None = None  # None where every level has its own indicator

    @property
    def name(self) -> str:
        if self.kind == "indicator":
            return f"{self.column}: {self.level}"
        return f"log({self.column})" if self.kind == "log" else self.column

    def values(self, table: Table, used: Mask | slice) -> Floats:
        column = table.column(self.column)
        values = column.values[used]
        if self.level is not None:
            return np.equal(values, column.levels.index(self.level)).astype(np.float64)
        return np.log(values) if self.kind == "log" else values


@dataclass(frozen=True)
class Term:
    """One column of X: a factor, or the product of two."""

    factors: tuple[Factor, ...]

    @property
    def name(self) -> str:
        return " × ".join(factor.name for factor in self.factors)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(factor.column for factor in self.factors))

    @property
    def kind(self) -> Literal["number", "date", "indicator", "log", "product"]:
        return "product" if len(self.factors) > 1 else self.factors[0].kind

    @property
    def level(self) -> str | None:
        return self.factors[0].level if self.kind == "indicator" else None

    @property
    def baseline(self) -> str | None:
        return self.factors[0].baseline if self.kind == "indicator" else None


def levels_used(column: Column, used: Mask | slice) -> tuple[str, ...]:
    """The levels that occur in the rows used, none of which is missing."""
    counts = np.bincount(column.values[used].astype(np.int64))
    return tuple(column.levels[index] for index in np.flatnonzero(counts))


def factors_of(column: Column, levels: tuple[str, ...], *, log: bool, every_level: bool = False) -> list[Factor]:
    if column.kind != "text":
        return [Factor(column.name, "log" if log else column.kind)]
    if every_level:
        return [Factor(column.name, "indicator", level) for level in levels]
    return [Factor(column.name, "indicator", level, levels[0]) for level in levels[1:]]


def products_of(left: list[Factor], right: list[Factor]) -> list[Term]:
    return [Term(pair) for pair in product(left, right)]


def matrix(table: Table, terms: tuple[Term, ...], used: Mask | slice) -> Floats:
    """The terms' values in the rows used, a column at a time so that nothing is held twice."""
    X = np.empty((len(table.rows[used]), len(terms)), order="F")
    for term, out in zip(terms, X.T, strict=True):
        out[:] = term.factors[0].values(table, used)
        for factor in term.factors[1:]:
            with np.errstate(over="ignore"):
                out *= factor.values(table, used)
            if np.isinf(out).any():
                raise Refusal(f"{quoted(term.name)} is too large to compute. Use larger units for its columns.")
    return X
