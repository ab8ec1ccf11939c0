"""Notes on a model whose answer needs explaining: dependent or constant columns, or too few rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from linreg.analysis import surplus_columns, x_from_y
from linreg.analysis.finding_remedies import slight_ridge
from linreg.analysis.outcome import Analysis
from linreg.data import Table
from linreg.data.table import named
from linreg.model.design import Design, never_vary
from linreg.notes import Note, Remedy, counted, listed, quoted
from linreg.solvers.numerics.lasso_ties import lasso_ties
from linreg.wording import equation

_LEAST_NORM = "many answers fit equally well, and the closed form takes the smallest"
_CANCELLING = (
    "The powers of x nearly cancel, so their coefficients need more digits than a computer keeps. The drawn curve "
    "and the predictions are accurate, so use those rather than the printed coefficients."
)
_MOST_GROUPS = 5


def model_notes(analysis: Analysis) -> tuple[Note, ...]:
    """Notes on the model, on the rows that it uses, and on how its columns were read."""
    table = analysis.table
    return (
        *_cautions(analysis),
        *_with_unknowns(analysis, _rows_used(table, analysis.design)),
        *_on_columns_in_use(table.notes, analysis.design),
    )


def _cautions(analysis: Analysis) -> Iterator[Note]:
    problem, design = analysis.problem, analysis.design
    if constant := problem.exact.constant:
        text = f"{never_vary([design.terms[j].name for j in constant])}, and so can explain nothing of the target."
        yield _on_columns("constant", text, analysis, constant)
    yield from _on_dependent_columns(analysis)
    if problem.y.min() == problem.y.max() and problem.intercept:
        yield Note("flat", f"{quoted(design.target)} never varies, so the line is flat and R² is undefined.")
    if equation.needed_digits(analysis).max() > equation.MOST_DIGITS:
        yield Note("digits", _CANCELLING)


def _on_dependent_columns(analysis: Analysis) -> Iterator[Note]:
    problem, terms = analysis.problem, analysis.design.terms

    def names(group: Sequence[int], most: int = 8) -> str:
        return named([terms[j].name for j in group], most)

    if not problem.penalty and problem.width + problem.intercept > problem.row_count:
        numbers = counted(problem.width + problem.intercept, "coefficient")
        group, rows = range(len(terms)), counted(problem.row_count, "row")
        text = f"There are {numbers}, for {names(group, 4)}, but only {rows}: {_LEAST_NORM}."
        yield _on_columns("dependent", text, analysis, group)
    elif not problem.penalty:
        for tied in problem.exact.dependent[:_MOST_GROUPS]:
            cause = "carry the same information, since one follows from the rest"
            if len(tied) == 1:
                cause = f"has too few different values for degree {problem.degree[tied[0]]}"
            yield _on_columns("dependent", f"{names(tied)} {cause}: {_LEAST_NORM}.", analysis, tied)
    elif problem.penalty.lasso and not problem.factor.full_rank and (ties := lasso_ties(problem.coordinates(True))):
        alike = sorted(set(problem.exact.basis.owner[ties.columns[: problem.width]].tolist()))
        text = f"The terms of {names(alike)} can replace each other, so the lasso's choice among them is arbitrary."
        yield _on_columns("dependent", text, analysis, alike)


def _on_columns(kind: str, text: str, analysis: Analysis, group: Sequence[int]) -> Note:
    """A note on some columns of X, with remedies that leave none of them constant or dependent."""
    terms, remedies = [analysis.design.terms[index] for index in group], []
    if dropping := surplus_columns.dropping(analysis, group):
        names, changes = dropping
        remedies.append(Remedy(f"Drop {listed((quoted(name, 30) for name in names), most=3)}", changes))
    if kind == "dependent":
        if lowering := surplus_columns.lowering(analysis, group):
            degree, changes = lowering
            remedies.append(Remedy(f"Use degree {degree}", changes))
        remedies.append(Remedy("Add ridge", slight_ridge(analysis.problem)))
    columns = tuple(dict.fromkeys(name for term in terms for name in term.columns))
    return Note(kind, text, columns=columns, remedies=tuple(remedies))


def _rows_used(table: Table, design: Design) -> tuple[Note, ...]:
    """With several reasons the total comes first, since a page may have room for one note only."""
    asked_for = {condition.fault for condition in design.conditions}
    if len(design.left_out) < 2 or asked_for.issuperset(design.left_out):
        return design.notes
    total = f"Only {len(design.rows):,} of the {len(table.rows):,} rows are used, for {len(design.left_out)} reasons."
    return (Note("rows", total), *design.notes)


def _with_unknowns(analysis: Analysis, notes: tuple[Note, ...]) -> Iterator[Note]:
    """A row that is left out for lack of x is still of use, if it has its y."""
    curves, target = analysis.curves, analysis.target.name
    for note in notes:
        on_feature = note.kind == "left-out" and curves and note.columns == (curves.feature.name,)
        if on_feature and x_from_y.unknowns(analysis)[np.searchsorted(analysis.table.rows, note.rows)].all():
            yield replace(note, text=f"{note.text} There it is estimated from {quoted(target)}.")
        else:
            yield note


def _on_columns_in_use(notes: tuple[Note, ...], design: Design) -> list[Note]:
    used = {*design.column_names, *(condition.column.name for condition in design.conditions)}
    return [note for note in notes if not note.columns or used.intersection(note.columns)]
