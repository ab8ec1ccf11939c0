"""The findings in words, each with its remedies."""

from linreg.analysis.advice import Advice
from linreg.analysis.finding_remedies import Fix
from linreg.analysis.summary import Summary
from linreg.data.table import named
from linreg.model.weights import formula
from linreg.notes import Note, Remedy, counted, listed, quoted
from linreg.stats import Correlated, Curve, Influential, MissingIntercept, Outliers, Product, Spread, Streaks
from linreg.wording.measures import ERRORS
from linreg.wording.numbers import number, percent


def findings(summary: Summary) -> tuple[Note, ...]:
    """Those that have been dealt with come last."""
    notes, set_aside = [], list[int]()
    for advice in summary.advice:
        finding, rows = advice.finding, tuple[int, ...]()
        if isinstance(finding, Outliers | Influential):
            rows = tuple(summary.analysis.training.rows[[*finding.rows]].tolist())
        kind, text = _sentences(summary, advice, rows)
        if set_aside and not rows and not advice.allowed_for:
            those = summary.analysis.table.numbered(set_aside) if len(set_aside) <= 3 else "those rows"
            text = f"Even without {those}, {text[0].lower()}{text[1:]}"
        if isinstance(finding, Outliers) or (isinstance(finding, Influential) and finding.disputed):
            set_aside += rows
        remedies = tuple(Remedy(_label(summary, fix, rows), fix.changes) for fix in advice.fixes)
        columns = summary.analysis.checked.columns(finding)
        notes.append(Note(kind, text, rows, columns, remedies, calm=advice.allowed_for))
    return tuple(sorted(notes, key=lambda note: note.calm))


def _sentences(summary: Summary, advice: Advice, rows: tuple[int, ...]) -> tuple[str, str]:
    """The note's kind, and its text."""
    terms, columns = summary.analysis.design.terms, summary.analysis.checked.columns(advice.finding)
    match found := advice.finding:
        case Outliers():
            return "outliers", _outliers(summary, found, rows)
        case Influential():
            return "influential", _influential(summary, found, rows)
        case MissingIntercept():
            return "intercept", (
                f"The data does not pass through the origin. An intercept would remove {percent(found.share)} of "
                "the squared error."
            )
        case Curve():
            return "curve", (
                f"The data bends along {quoted(terms[found.column].name)} in a way that the fit misses. A curve of "
                f"degree {found.degree} would remove {percent(found.share)} of the squared error."
            )
        case Product():
            return "product", (
                f"How the target goes with {quoted(columns[0])} depends on {quoted(columns[-1])}. Their product would "
                f"remove about {percent(found.share)} of the squared error."
            )
        case Spread():
            return "spread", _spread(summary, found, advice.allowed_for)
        case Streaks():
            return "streaks", _streaks(summary, found, advice.allowed_for)
        case Correlated():
            verb = "move closely together" if len(columns) > 1 else "moves closely with the other features"
            return "correlated", (
                f"{named(columns)} {verb} (variance inflated up to {number(found.vif, 2)} times), so their separate "
                "coefficients are uncertain. Predictions are not harmed."
            )


def _outliers(summary: Summary, found: Outliers, rows: tuple[int, ...]) -> str:
    off = f"{number(abs(found.residual), 3)} {'above' if found.residual > 0 else 'below'} what the other rows predict"
    text = f"{off}, and pulls the fit toward itself." if found.drives else f"{off}."
    if found.column is not None:
        text += f" Its {quoted(summary.analysis.design.terms[found.column].name)} is far outside their range."
    names = summary.analysis.table.row_names
    if len(rows) == 1:
        return f"Row {names.of(rows[0])} lies {text} Check it for a mistake."
    return (
        f"{counted(len(rows), 'row')} lie far off the fit: {names.numbered(rows)}. The farthest is {text} "
        "Check them for mistakes, or for something that the model lacks."
    )


def _influential(summary: Summary, found: Influential, rows: tuple[int, ...]) -> str:
    verdict = "they predict something else for it" if found.disputed else "they are too far away to confirm it"
    names, cause = summary.analysis.table.row_names, "its features lie far from the rest"
    if summary.analysis.design.weighting:
        cause = f"it has much of the weight, or {cause}"
    text = (
        f"Row {names.of(rows[0])} drives the fit: {cause} (leverage {number(found.leverage, 2)}), "
        f"and {verdict}. Check it for a mistake."
    )
    if found.alone:
        text = (
            f"Row {names.of(rows[0])} decides a coefficient by itself: the fit passes through it whatever its value, "
            "and no other row can contradict it. Check it, and collect more rows like it."
        )
    return f"{text} The same goes for {names.numbered(rows[1:])}." if len(rows) > 1 else text


def _spread(summary: Summary, found: Spread, allowed_for: bool) -> str:
    term = None if found.column is None else summary.analysis.design.terms[found.column]
    along = quoted(term.name) if term else "the fitted value"
    times = number(max(found.ratio, 1 / found.ratio), 2)
    way, half = ("grows", "upper") if found.ratio > 1 else ("shrinks", "lower")
    residuals = "weighted residuals" if summary.analysis.design.weighting else "residuals"
    text = f"The spread {way} with {along}: {residuals} are {times} times as large in its {half} part."
    if term and term.level is not None:
        where = f"{quoted(term.columns[0])} is {'not ' if found.ratio < 1 else ''}{quoted(term.level)}"
        text = f"The spread is uneven: {residuals} are {times} times as large where {where}."
    if allowed_for:
        errors = ERRORS[summary.report.errors]
        return f"{text} {errors} errors allow for that. Only prediction intervals still assume an even spread."
    return f"{text} Classical standard errors assume an even spread." if summary.stats.has_std_errors else text


def _streaks(summary: Summary, found: Streaks, allowed_for: bool) -> str:
    resemblance = f"each resembles the one in the row before (correlation {number(found.correlation, 2)})"
    if allowed_for:
        return f"The residuals run in short streaks, which Newey-West errors largely allow for: {resemblance}."
    text = f"The residuals run in streaks: {resemblance}."
    if not summary.stats.has_std_errors:
        return f"{text} Something that changes along the rows is missing from the model."
    if found.short:
        return f"{text} These standard errors are then too small."
    text += " Standard errors are then likely to be too small, even Newey-West's. Add whatever changes along the rows"
    # Differences have a correlation of (ρ − 1) / 2, which is only much nearer to 0 if ρ is large.
    return f"{text}, or fit the changes from each row to the next." if found.correlation > 0.5 else f"{text}."


def _label(summary: Summary, fix: Fix, rows: tuple[int, ...]) -> str:
    names = listed(quoted(name, 30) for name in fix.columns)
    if fix.kind == "degree":
        which = f" for {names}" if len(summary.analysis.design.inputs) > 1 else ""
        return f"Use degree {fix.power}{which}"
    if fix.kind == "weights":
        return f"Weight by {formula(names, fix.power)}" if names else "Use no weights"
    if fix.kind == "errors":
        return f"Use {ERRORS[str(fix.changes['errors'])]} errors"
    return {
        "drop-rows": f"Leave out {summary.analysis.table.numbered(rows)}" if len(rows) == 1 else "Leave them out",
        "intercept": "Add the intercept",
        "log": f"Use ln of {names}",
        "product": "Add the product",
        "drop-columns": f"Drop {names}",
        "ridge": "Add ridge",
    }[fix.kind]
