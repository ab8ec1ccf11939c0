"""Notes on a model whose answer needs explaining: dependent or constant columns, or too few rows."""

from collections.abc import Iterator, Sequence

from linreg.analysis import equation
from linreg.analysis.outcome import Posed
from linreg.notes import Note, Remedy, counted, listed, quoted
from linreg.recipe import Model
from linreg.solvers import Problem

_LEAST_NORM = "many answers fit equally well, and the closed form takes the smallest"
_MOST_GROUPS = 5


def about(model: Model, posed: Posed, problem: Problem) -> Iterator[Note]:
    fit, terms = problem.exact, posed.design.terms
    if fit.constant:
        names = listed(quoted(terms[index].name) for index in fit.constant)
        verb = "varies" if len(fit.constant) == 1 else "vary"
        text = f"{names} never {verb} in the rows used, and so can explain nothing of the target's changes."
        yield on_columns("constant", text, model, posed, fit.constant, ridge=False)
    if not model.ridge and problem.width + problem.intercept > problem.rows:
        numbers = counted(problem.width + problem.intercept, "coefficient")
        names = listed((quoted(term.name) for term in terms), len(terms), 4)
        text = f"There are {numbers}, for {names}, but only {counted(problem.rows, 'row')}: {_LEAST_NORM}."
        yield on_columns("dependent", text, model, posed, range(len(terms)))
    elif not model.ridge:
        for group in fit.dependent[:_MOST_GROUPS]:
            names = listed(quoted(terms[index].name) for index in group)
            cause = (
                f"{names} carry the same information, since one follows from the rest"
                if len(group) > 1
                else f"{names} has too few different values for degree {model.degree}"
            )
            yield on_columns("dependent", f"{cause}: {_LEAST_NORM}.", model, posed, group)
    if problem.y.min() == problem.y.max() and problem.intercept:
        text = f"{quoted(posed.design.target)} never varies, so the line is flat and R² is undefined."
        yield Note("flat", text)
    if equation.needed_digits(posed, problem).max() > equation.MOST_DIGITS:
        yield Note(
            "digits",
            "The terms of this equation cancel beyond the digits that a computer keeps. The drawn curve and "
            "the predictions are accurate, so use those rather than the printed coefficients.",
        )


def on_columns(kind: str, text: str, model: Model, posed: Posed, group: Sequence[int], ridge: bool = True) -> Note:
    """A note on some columns of X, offering to drop the last of them or to add ridge."""
    terms = [posed.design.terms[index] for index in group]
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
        penalty = equation.rounded(posed.problem.rows / 100, 1)
        remedies.append(Remedy("Add ridge", {"ridge": penalty, "standardize_penalty": True}))
    columns = tuple(dict.fromkeys(name for term in terms for name in term.columns))
    return Note(kind, text, columns=columns, remedies=tuple(remedies))
