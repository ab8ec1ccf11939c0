"""A table and a model in, the design matrix out, with an account of every row that is not in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from linreg import limits
from linreg.aliases import Array, Indices, Mask, RowNumbers
from linreg.data.table import Column, Table, named, read_only, unique, varies
from linreg.model.baselines import baselines_first
from linreg.model.row_filter import RowFilter
from linreg.model.selection import ALL_ROWS, Condition, apply_conditions, conditions_of
from linreg.model.shapes import PLAIN, Shape, shapes_of
from linreg.model.terms import Term, Variable, levels_used, matrix, variables_of
from linreg.model.weights import UNWEIGHTED, Weighting, weighting_of
from linreg.notes import Note, Refusal, Remedy, counted, quoted
from linreg.recipe import Model
from linreg.solvers import Problem, make_problem

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Design:
    X: Array  # before powers, which the solver takes itself
    y: Array
    rows: RowNumbers  # the file's numbers for the rows of X
    degrees: tuple[int, ...]
    response: Variable  # what y is
    terms: tuple[Term, ...]
    left_out: Mapping[str, RowNumbers]
    notes: tuple[Note, ...]
    inputs: tuple[Column, ...]  # the columns that X comes from, with the levels used and no values
    weighting: Weighting | None
    weights: Array | None  # for the rows of X, in the unit that the table gives them
    conditions: tuple[Condition, ...]  # of the filter

    @property
    def target(self) -> str:
        return self.response.name

    @property
    def target_shape(self) -> Shape:
        return self.response.shape

    @property
    def powers(self) -> list[tuple[Term, int]]:
        """For each coefficient, the term that it multiplies, and the power to which that is raised."""
        terms = zip(self.terms, self.degrees, strict=True)
        return [(term, power) for term, degree in terms for power in range(1, degree + 1)]

    @property
    def names(self) -> tuple[str, ...]:
        """One for each coefficient."""
        return unique(with_power(term.name, power) for term, power in self.powers)

    @property
    def export_names(self) -> tuple[str, ...]:
        return unique(with_power(term.export_name, power) for term, power in self.powers)

    @property
    def column_names(self) -> list[str]:
        """The table's columns that give y, X and the weights."""
        names = [self.response.column, *(column.name for column in self.inputs)]
        return [*names, self.weighting.column] if self.weighting and self.weighting.role == "separate" else names

    @property
    def baselines(self) -> dict[str, str]:
        """By text column, the level that has no term."""
        return {v.column: v.baseline for term in self.terms for v in term.variables if v.baseline is not None}

    @property
    def has_deviations(self) -> bool:
        """Whether the table gives each y's standard deviation. It does not if y is, say, the target's logarithm."""
        return self.weighting is not None and self.weighting.is_deviation and self.target_shape is PLAIN

    def error_bars(self, rows: Indices) -> Array | None:
        """For some rows of X, y less and plus its standard deviation."""
        if self.weights is None or not self.has_deviations:
            return None
        return np.asarray(self.y[rows, None] + np.outer(self.weights[rows] ** -0.5, [-1, 1]))

    def weights_of(self, rows: Mask | Indices | None) -> Array | None:
        """Of some of the rows or, for None, of all."""
        return self.weights if self.weights is None or rows is None else self.weights[rows]

    def problem(self, intercept: bool, rows: Mask | None = None) -> Problem:
        """The unpenalised problem of some of the rows or, for None, of all."""
        X, y = (self.X, self.y) if rows is None else (self.X[rows], self.y[rows])
        names = [term.name for term in self.terms]
        return make_problem(X, y, weights=self.weights_of(rows), intercept=intercept, degree=self.degrees, names=names)

    def encode(self, table: Table) -> tuple[Array, dict[str, RowNumbers]]:
        """X for every row of a table, and the rows that cannot be encoded (they are NaN), by reason."""
        found = [table.column(column.name) for column in self.inputs]
        _check_cells(len(table.rows), len(self.terms))
        shapes = {variable.column: variable.shape for term in self.terms for variable in term.variables}
        row_filter = RowFilter(table, "the row is ")
        columns = []
        for column, model in zip(found, self.inputs, strict=True):
            row_filter.drop_missing(column)
            columns.append(row_filter.recoded_like(column, model))
            row_filter.drop_undefined(columns[-1], shapes.get(model.name, PLAIN))
        encoded = matrix(Table(tuple(columns), table.rows), self.terms, row_filter.used)
        if not row_filter.reasons:
            return encoded, {}
        X = np.full((len(table.rows), len(self.terms)), np.nan, order="F")
        X[row_filter.used] = encoded
        return X, row_filter.reasons


def with_power(name: str, power: int) -> str:
    return name + str(power).translate(SUPERSCRIPTS) if power > 1 else name


def build_design(table: Table, model: Model) -> Design:
    """The design matrix of a model whose target and features are filled in."""
    target = table.column(model.target or "")
    features = list(dict.fromkeys(map(table.column, model.features or ())))
    products = (tuple(map(table.column, names)) for names in model.products)
    pairs = list({frozenset(pair): pair for pair in products}.values())  # a × b and b × a are one
    inputs = list(dict.fromkeys([*features, *(column for pair in pairs for column in pair)]))
    _check_roles(target, inputs)
    shapes = shapes_of(table, model, [target, *inputs])
    weighting = weighting_of(table, model, target, inputs)

    row_filter = RowFilter(table)
    conditions = conditions_of(table, model)
    apply_conditions(row_filter, conditions)
    for column in (target, *inputs):
        row_filter.drop_missing(column)
    for column, shape in shapes.items():
        row_filter.drop_undefined(column, shape)
    if weighting:
        weighting.leave_out(row_filter, table.column(weighting.column))
    used, rows = row_filter.used, table.rows[row_filter.used]
    _check_rows(row_filter, inputs, weighting, [ALL_ROWS] if conditions else [])

    levels = {c: levels_used(c, used) if c.kind == "text" else () for c in inputs}
    own_degrees = {table.find(name): degree for name, degree in model.degrees}
    asked = {column.name: own_degrees.get(column, model.degree) for column in inputs}
    ordered, baseline_notes = baselines_first(table, model, levels)
    terms = _terms(features, pairs, ordered, shapes, asked, model.intercept, len(rows))
    X = matrix(table, terms, used)
    degrees = tuple(_degree(term, values, asked[term.columns[0]]) for term, values in zip(terms, X.T, strict=True))
    y = Variable(target.name, "number" if shapes[target] is PLAIN else "shaped", shape=shapes[target])
    return Design(
        X=read_only(X),
        y=read_only(y.values(table, used)),
        rows=read_only(rows),
        degrees=degrees,
        response=y,
        terms=terms,
        left_out=row_filter.reasons,
        notes=(*row_filter.notes, *_level_notes(target, levels), *baseline_notes),
        inputs=tuple(replace(c, values=np.empty(0), levels=levels[c], missing_reasons={}) for c in inputs),
        weighting=weighting,
        weights=read_only(weighting.of(table.column(weighting.column).values[used])) if weighting else None,
        conditions=conditions,
    )


def _check_roles(target: Column, inputs: Sequence[Column]) -> None:
    name = quoted(target.name)
    if target.kind == "text" and not target.is_yes_no:
        raise Refusal(f"{name} holds text, such as {named(target.levels[:3])}. Choose a target of numbers.")
    if not inputs:
        raise Refusal(f"There is no feature to predict {name} from. Choose at least one.")
    if target in inputs:
        raise Refusal(f"{name} is the target, so it cannot be a feature too. Choose another feature.")


def _check_rows(kept: RowFilter, inputs: Sequence[Column], weighting: Weighting | None, remedies: list[Remedy]) -> None:
    """Refuse rows that cannot give a slope."""
    if (count := len(kept.rows[kept.used])) < 2:
        have = f"only {count} of {len(kept.rows):,} can be used" if kept.reasons else "there is only one"
        text = " ".join([f"A fit needs at least 2 rows, and {have}.", *(note.text for note in kept.notes[:3])])
        if weighting and any(weighting.column in note.columns for note in kept.notes):
            raise Refusal(text, UNWEIGHTED, *remedies)
        raise Refusal(text, *remedies)
    if not any(varies(column.values[kept.used]) for column in inputs):
        text = f"{never_vary([column.name for column in inputs])}, so there is no slope. Choose another feature."
        raise Refusal(text, *remedies)


def never_vary(names: Sequence[str]) -> str:
    return f"{named(names)} never {'varies' if len(names) == 1 else 'vary'} in the rows used"


def _terms(
    features: Sequence[Column],
    pairs: Sequence[tuple[Column, ...]],
    levels: Mapping[Column, tuple[str, ...]],
    shapes: Mapping[Column, Shape],
    degrees: Mapping[str, int],
    intercept: bool,
    rows: int,
) -> tuple[Term, ...]:
    # Without an intercept, the first text column's indicators stand in for one.
    no_baseline = None if intercept else next((c for c in features if c.kind == "text"), None)
    widths = {c: len(levels[c]) - 1 if c.kind == "text" else 1 for c in levels}
    width = sum(degrees[c.name] if c.kind != "text" else widths[c] + (c is no_baseline) for c in features)
    width += sum(widths[left] * widths[right] for left, right in pairs)
    widest = max(levels, key=widths.__getitem__)
    to_blame = width > 20 and widths[widest] > width / 4
    cause = f"{quoted(widest.name)} has {len(levels[widest]):,} levels. " if to_blame else ""
    if width > limits.MODEL_COLUMNS:
        text = f"The model would have {width:,} columns, and the limit is {limits.MODEL_COLUMNS:,}."
        raise Refusal(f"{cause}{text} Use fewer features or a lower degree.")
    _check_cells(rows, width, cause)

    def variables(column: Column, every_level: bool = False) -> list[Variable]:
        return variables_of(column, levels[column], shapes[column], every_level)

    terms = [Term((variable,)) for column in features for variable in variables(column, column is no_baseline)]
    terms += [Term(both) for left, right in pairs for both in product(variables(left), variables(right))]
    if not terms:
        raise Refusal("A product with a text column of one level has no slope. Choose another feature.")
    return tuple(terms)


def _check_cells(rows: int, width: int, cause: str = "") -> None:
    if rows * width > limits.CELLS:
        size = f"{counted(rows, 'row')} by {counted(width, 'model column')}"
        raise Refusal(f"{cause}{size} is past the limit of {limits.CELLS:,} cells. Use fewer features or rows.")


def _degree(term: Term, values: Array, degree: int) -> int:
    return degree if degree > 1 and has_powers(term, values) else 1


def has_powers(term: Term, values: Array) -> bool:
    """Powers of a two-valued column would only repeat it."""

    def has_third_value(some: Array) -> bool:
        return bool(((some > some.min()) & (some < some.max())).any())

    return term.is_numeric and (has_third_value(values[:100]) or has_third_value(values))  # the first is quicker


def _level_notes(target: Column, levels: Mapping[Column, tuple[str, ...]]) -> list[Note]:
    texts = {
        column: f"{quoted(column.name)} is {quoted(found[0])} in every row used, so it has no effect to measure."
        for column, found in levels.items()
        if len(found) == 1
    }
    if target.is_yes_no:
        no, yes = map(quoted, target.levels)
        texts[target] = f"The target {quoted(target.name)} counts {yes} as 1 and {no} as 0."
    return [Note("levels", text, columns=(column.name,)) for column, text in texts.items()]
