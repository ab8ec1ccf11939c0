"""A model that can be drawn against one column: as a line or a curve, or as one for each level of a text column."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices, Mask
from linreg.data.table import Column, Table
from linreg.model.design import Design
from linreg.model.shapes import PLAIN, Shape
from linreg.model.terms import Term, Variable

MOST_GROUPS = 8


@dataclass(frozen=True, eq=False)
class Curves:
    design: Design
    place: int  # in the design, of the term on the x axis
    group: str | None = None  # the text column
    levels: tuple[str | None, ...] = (None,)  # one for each curve

    @property
    def term(self) -> Term:
        return self.design.terms[self.place]

    @property
    def feature(self) -> Column:
        """The design's input that gives that term."""
        return next(column for column in self.design.inputs if column.name == self.term.columns[0])

    @property
    def x_shape(self) -> Shape:
        return self.term.variables[0].shape if len(self.term.variables) == 1 else PLAIN

    @cached_property
    def x(self) -> Array:
        """Each row's, in the data's own units."""
        return self.x_shape.undo(self.design.X[:, self.place])

    @property
    def shaped(self) -> bool:
        return (self.x_shape, self.design.target_shape) != (PLAIN, PLAIN)

    def rows_at(self, x: Array, level: str | None) -> Array:
        """Rows of X on one curve, for values of its term."""
        along, constant = self.parts(level)
        return np.outer(x, along) + constant

    def of_rows(self, table: Table, chosen: Indices) -> Indices:
        """Which curve each of some of the design's rows belongs to."""
        if self.group is None:
            return np.zeros(len(chosen), dtype=np.intp)
        column = table.column(self.group)
        codes = column.values[np.searchsorted(table.rows, self.design.rows[chosen])]
        own: Indices = np.equal.outer(codes, [column.levels.index(level or "") for level in self.levels]).argmax(axis=1)
        return own

    def parts(self, level: str | None) -> tuple[Array, Array]:
        """On one curve each term is x, 1 or 0. This gives a 1 for each that is x, and then for each that is 1."""
        if self.group is None:
            return np.ones(1), np.zeros(1)
        terms = self.design.terms
        on = np.array([all(each.level in (None, level) for each in term.variables) for term in terms], dtype=float)
        return on * self.has_x, on * ~self.has_x

    @property
    def has_x(self) -> Mask:
        """The terms that hold the numeric feature."""
        return np.array([bool(_numeric(term)) for term in self.design.terms])


def curves_of(design: Design) -> Curves | None:
    """None where the fit can only be shown as predicted against actual."""
    if len(design.terms) == 1:
        return Curves(design, 0)
    texts = [column for column in design.inputs if column.kind == "text"]
    numeric = [place for place, term in enumerate(design.terms) if _numeric(term) == list(term.variables)]
    if len(design.inputs) != 2 or len(texts) != 1 or len(numeric) != 1:
        return None
    if not design.terms[numeric[0]].is_numeric or len(texts[0].levels) > MOST_GROUPS:
        return None
    return Curves(design, numeric[0], texts[0].name, texts[0].levels)


def _numeric(term: Term) -> list[Variable]:
    return [variable for variable in term.variables if variable.kind != "indicator"]
