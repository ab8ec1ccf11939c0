"""The columns of a model: what each is called, and how it is worked out from the table."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg.aliases import Array, Mask
from linreg.data.table import Column, Table
from linreg.model.shapes import PLAIN, Shape
from linreg.notes import Refusal, quoted


@dataclass(frozen=True)
class Variable:
    """A table's column as it is, in another shape, or the indicator of one of its levels."""

    column: str
    kind: Literal["number", "date", "indicator", "shaped"]
    level: str | None = None
    baseline: str | None = None  # None where every level has its own indicator
    shape: Shape = PLAIN

    @property
    def name(self) -> str:
        if self.kind == "indicator":
            return f"{self.column}: {self.level}"
        return self.shape.on_screen.format(self.column)

    @property
    def export_name(self) -> str:
        return self.shape.in_exports.format(self.column) if self.kind == "shaped" else self.name

    def values(self, table: Table, used: Mask | slice) -> Array:
        column = table.column(self.column)
        values = column.values[used]
        if self.level is not None:
            return np.equal(values, column.levels.index(self.level)).astype(np.float64)
        return self.shape.apply(values)


@dataclass(frozen=True)
class Term:
    """One column of X: a variable, or the product of two."""

    variables: tuple[Variable, ...]

    @property
    def name(self) -> str:
        return " × ".join(variable.name for variable in self.variables)

    @property
    def export_name(self) -> str:
        return " × ".join(variable.export_name for variable in self.variables)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(variable.column for variable in self.variables))

    @property
    def kind(self) -> Literal["number", "date", "indicator", "shaped", "product"]:
        return "product" if len(self.variables) > 1 else self.variables[0].kind

    @property
    def is_numeric(self) -> bool:
        """Whether it is one number or date, in any shape."""
        return self.kind not in ("indicator", "product")

    @property
    def level(self) -> str | None:
        return self.variables[0].level if self.kind == "indicator" else None

    @property
    def baseline(self) -> str | None:
        return self.variables[0].baseline if self.kind == "indicator" else None


def levels_used(column: Column, used: Mask | slice) -> tuple[str, ...]:
    """The levels that occur in the rows used, none of which is missing."""
    counts = np.bincount(column.values[used].astype(np.int64))
    return tuple(column.levels[index] for index in np.flatnonzero(counts))


def variables_of(column: Column, levels: tuple[str, ...], shape: Shape, every_level: bool) -> list[Variable]:
    if column.kind != "text":
        return [Variable(column.name, column.kind if shape is PLAIN else "shaped", shape=shape)]
    if every_level:
        return [Variable(column.name, "indicator", level) for level in levels]
    return [Variable(column.name, "indicator", level, levels[0]) for level in levels[1:]]


def matrix(table: Table, terms: tuple[Term, ...], used: Mask | slice) -> Array:
    """The terms' values in the rows used, a column at a time so that nothing is held twice."""
    if isinstance(used, np.ndarray) and used.all():
        used = slice(None)  # which picks the rows without a copy
    X = np.empty((len(table.rows[used]), len(terms)), order="F")
    for term, out in zip(terms, X.T, strict=True):
        out[:] = term.variables[0].values(table, used)
        for variable in term.variables[1:]:
            with np.errstate(over="ignore"):
                out *= variable.values(table, used)
            if np.isinf(out).any():
                raise Refusal(f"{quoted(term.name)} is too large to compute. Use larger units for its columns.")
    return X
