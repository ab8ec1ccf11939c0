"""Notes on a model whose answer needs explaining: dependent or constant columns, or too few rows."""

from collections.abc import Iterator, Sequence

from linreg.analysis.outcome import Analysis, TrainingSet
from linreg.data import Table
from linreg.model.design import Design
from linreg.notes import Note, Remedy, counted, listed, quoted, rounded
from linreg.recipe import Model
from linreg.wording import equation

_LEAST_NORM = "many answers fit equally well, and the closed form takes the smallest"
_MOST_GROUPS = 5


def model_notes(analysis: Analysis) -> tuple[Note, ...]:
    """Notes on the model, on the rows that it uses, and on how its columns were read."""
    table = analysis.table
    return (*_cautions(analysis), *_rows_used(table, analysis.design), *_concerning(table.notes, analysis.model))


def _cautions(analysis: Analysis) -> Iterator[Note]:
    model, training, problem = analysis.model, analysis.training, analysis.problem
    fit, terms = problem.exact, training.design.terms
    if fit.constant:
        names = listed(quoted(terms[index].name) for index in fit.constant)
        verb = "varies" if len(fit.constant) == 1 else "vary"
        text = f"{names} never {verb} in the rows used, and so can explain nothing of the target's changes."
        yield on_columns("constant", text, model, training, fit.constant, ridge=False)
    if not problem.penalty and problem.width + problem.intercept > problem.row_count:
        numbers = counted(problem.width + problem.intercept, "coefficient")
        names = listed((quoted(term.name) for term in terms), len(terms), 4)
        text = f"There are {numbers}, for {names}, but only {counted(problem.row_count, 'row')}: {_LEAST_NORM}."
        yield on_columns("dependent", text, model, training, range(len(terms)))
    elif not problem.penalty:
        for group in fit.dependent[:_MOST_GROUPS]:
            names = listed(quoted(terms[index].name) for index in group)
            cause = (
                f"{names} carry the same information, since one follows from the rest"
                if len(group) > 1
                else f"{names} has too few different values for degree {model.degree}"
            )
            yield on_columns("dependent", f"{cause}: {_LEAST_NORM}.", model, training, group)
    if problem.y.min() == problem.y.max() and problem.intercept:
        text = f"{quoted(training.design.target)} never varies, so the line is flat and R² is undefined."
        yield Note("flat", text)
    if equation.needed_digits(training, problem).max() > equation.MOST_DIGITS:
        yield Note(
            "digits",
            "The terms of this equation cancel beyond the digits that a computer keeps. The drawn curve and "
            "the predictions are accurate, so use those rather than the printed coefficients.",
        )


def on_columns(
    kind: str, text: str, model: Model, training: TrainingSet, group: Sequence[int], ridge: bool = True
) -> Note:
    """A note on some columns of X, offering to drop the last of them or to add ridge."""
    terms = [training.design.terms[index] for index in group]
    last, features, remedies = terms[-1], model.features or (), []
    if last.kind == "product":
        kept = tuple(pair for pair in model.products if set(pair) != set(last.columns))
        remedies.append(Remedy(f"Drop {quoted(last.name, 30)}", {"products": kept}))
    elif len(features) > 1:
        others = tuple(name for name in features if name != last.columns[0])
        remedies.append(Remedy(f"Drop {quoted(last.columns[0], 30)}", {"features": others}))
    if ridge and model.degree > 1:
        remedies.append(Remedy(f"Use degree {model.degree - 1}", {"degree": model.degree - 1}))
    if ridge:
        # On standardised columns XᵀX has n on its diagonal, so this shrinks a sound coefficient by about 1%.
        penalty = rounded(training.problem.row_count / 100, 1)
        remedies.append(Remedy("Add ridge", {"ridge": penalty, "standardize_penalty": True}))
    columns = tuple(dict.fromkeys(name for term in terms for name in term.columns))
    return Note(kind, text, columns=columns, remedies=tuple(remedies))


def _rows_used(table: Table, design: Design) -> tuple[Note, ...]:
    """With several reasons the total comes first, since a page may have room for one note only."""
    if len(design.left_out) < 2:
        return design.notes
    total = f"Only {len(design.rows):,} of the {len(table.rows):,} rows are used, for {len(design.left_out)} reasons."
    return (Note("rows", total), *design.notes)


def _concerning(notes: tuple[Note, ...], model: Model) -> list[Note]:
    used = {model.target, *(model.features or ()), *(name for pair in model.products for name in pair)}
    return [note for note in notes if not note.columns or used.intersection(note.columns)]
