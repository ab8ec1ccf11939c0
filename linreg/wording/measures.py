"""The figures of a fit: a row for each coefficient, and the measures of the whole."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array
from linreg.analysis.summary import Summary
from linreg.model import Term
from linreg.notes import counted, quoted
from linreg.wording.equation import digits_of, names_of
from linreg.wording.numbers import number, percent
from linreg.wording.penalty import how_penalised
from linreg.wording.weights import how_weighted

ERRORS = {"classical": "Classical", "hc3": "HC3", "newey-west": "Newey-West"}
JOINT_TESTS = "A joint F tests all of a feature's terms at once: its levels, powers and products."


@dataclass(frozen=True)
class Measure:
    key: str  # in JSON
    name: str
    value: float  # NaN where it is undefined
    about: str

    @property
    def text(self) -> str:
        if self.key == "f_p":
            return p_value(self.value)
        if self.key in ("aic", "bic"):  # only differences matter, and one of 2 does at any size
            return number(round(self.value, 2), 15)
        return share(self.value) if self.key.endswith("r_squared") else number(self.value, 4)


def share(value: float) -> str:
    """An R², with enough digits that a fit which is only nearly perfect does not read as 1."""
    return number(value, 8 if value > 0.9999 else 4)


def p_value(p: float) -> str:
    return "< 0.0001" if p < 1e-4 else number(p, 2)


def p_equals(p: float) -> str:
    return f"p {'= ' if p >= 1e-4 else ''}{p_value(p)}"


def r_squared(summary: Summary) -> str:
    """'R² = 0.853', which says so if it is that of a shaped target. Nothing for a constant one."""
    value, design = summary.stats.r_squared, summary.analysis.design
    of = f" of {design.target}" if design.response.kind == "shaped" else ""
    if value > 0.99999 and not summary.stats.fit.perfect:
        return f"R²{of} > 0.99999"
    return f"R²{of} = {number(value, 5 if value > 0.999 else 3)}" if math.isfinite(value) else ""


def term_names(summary: Summary, export: bool = False) -> list[str]:
    return names_of(summary.analysis, export=export) + (["Intercept"] if summary.analysis.problem.intercept else [])


def coefficient_columns(summary: Summary) -> dict[str, Array]:
    """By heading, a value for each of `term_names`. NaN where there is none."""
    stats, outcome, count = summary.stats, summary.outcome, len(summary.stats.estimates)
    columns = {"Estimate": stats.estimates}
    if summary.stopped_elsewhere:
        heading = "Your line" if outcome.method.method == "hand" else "This run"
        columns[heading] = np.append(outcome.coef, outcome.intercept)[:count]
    columns |= {
        "Std. error": stats.std_errors,
        "t": stats.t,
        "p": stats.p,
        f"{summary.level} low": stats.intervals[:, 0],
        f"{summary.level} high": stats.intervals[:, 1],
        "Standardised": np.append(stats.standardized, np.nan)[:count],
    }
    if len(summary.analysis.design.terms) > 1:  # a lone feature has no others to inflate its variance
        columns["VIF"] = np.append(stats.vif, np.nan)[:count]
    return columns


def coefficient_rows(summary: Summary) -> list[dict[str, str]]:
    """The same, as it is printed, with a row for each baseline above the first level that is compared with it."""
    columns, rows, baselines = coefficient_columns(summary), [], _baseline_terms(summary)
    for place, (name, needed) in enumerate(zip(term_names(summary), digits_of(summary.analysis), strict=False)):
        for term in baselines.get(place, ()):
            rows.append({"Term": term, **dict.fromkeys(columns, "–"), "Estimate": "baseline"})
        digits = dict.fromkeys(("Estimate", "This run", "Your line"), max(needed, 6))
        digits |= dict.fromkeys(("t", "Standardised", "VIF"), 3)
        digits["Std. error"] = 4
        cells = {head: number(values[place], digits.get(head, needed)) for head, values in columns.items()}
        rows.append({"Term": name, **cells, "p": p_value(columns["p"][place])})
    return rows


def baseline_cells(summary: Summary) -> list[str]:
    """For each of `term_names`, the level that it is compared with, if any."""
    terms = [term for term, _ in summary.analysis.design.powers]
    cells = [" × ".join(v.baseline for v in term.variables if v.baseline) for term in terms]
    return cells + ([""] if summary.analysis.problem.intercept else [])


def _baseline_terms(summary: Summary) -> dict[int, list[str]]:
    """The name that each baseline's term would have, by the place of its column's first coefficient."""
    waiting, found = summary.analysis.design.baselines, defaultdict(list)
    for place, (term, _) in enumerate(summary.analysis.design.powers):
        for variable in term.variables:
            if variable.column in waiting and variable.baseline is not None:
                del waiting[variable.column]
                others = (replace(v, level=v.baseline) if v is variable else v for v in term.variables)
                name = Term(tuple(others)).name
                found[place].append(f"[{name}]" if term.kind == "indicator" else name)
    return found


def freedom(summary: Summary) -> str:
    stats = summary.stats
    lags = "" if stats.lags is None else f"{counted(stats.lags, 'lag')} and "
    return f"{lags}{counted(stats.dof, 'degree')} of freedom"


def errors_used(summary: Summary) -> str:
    """Nothing, where there are no standard errors."""
    if not summary.stats.has_std_errors:
        return ""
    return f"{ERRORS[summary.report.errors]} standard errors, with {freedom(summary)}."


def measures(summary: Summary) -> list[Measure]:
    stats, analysis, test = summary.stats, summary.analysis, summary.stats.f_test
    centred, squares = analysis.problem.intercept, stats.sums_of_squares
    kind, around = ("", "") if centred else (" (uncentred)", " around zero")
    weighted, scaled, at_one = "", "", ""
    if analysis.design.weighting:
        weighted, scaled, at_one = "weighted ", ", with weights that average 1", " in a row of weight 1"
    found = [
        Measure("rows_used", "Rows", analysis.problem.row_count, "used in the fit"),
        Measure("r_squared", f"R²{kind}", stats.r_squared, f"share of the {weighted}variation{around} accounted for"),
        Measure(
            "adjusted_r_squared", f"Adjusted R²{kind}", stats.adjusted_r_squared, "the same, discounted for each term"
        ),
        Measure("rmse", "RMSE", stats.rmse, f"{weighted}root mean square of the residuals"),
        Measure("mae", "MAE", stats.mae, f"{weighted}mean size of the residuals"),
        Measure("sigma", "Residual std. error", stats.sigma, f"estimate of the noise's σ{at_one}"),
    ]
    if analysis.design.has_deviations:
        ratio = stats.chi_squared / (stats.dof or math.nan)
        found += [
            Measure("chi_squared", "χ²", stats.chi_squared, "sum of (residual / its standard deviation)²"),
            Measure("reduced_chi_squared", "χ² / df", ratio, "near 1 if the standard deviations are right"),
        ]
    found.append(_on_unseen_rows(summary))
    if held := analysis.training.held_out:
        about = f"on the {counted(len(held.y), 'row')} held out"
        found.append(Measure("held_out_rmse", "Held-out RMSE", held.rmse(stats.fit), about))
    return [
        *found,
        Measure("f", "F", test.f, f"on {test.tested:,} and {test.dof:,} degrees of freedom"),
        Measure("f_p", "p of F", test.p, "chance of such an F with no real pattern"),
        Measure("ss_regression", "Regression SS", squares.regression, "sum of squares that the fit accounts for"),
        Measure("ss_residual", "Residual SS", squares.residual, f"sum of the squared residuals{scaled}"),
        Measure("ss_total", "Total SS", squares.total, f"sum of squares{around or ' around the mean'}"),
        Measure("aic", "AIC", stats.aic, "less is better, for the same rows, weights and target"),
        Measure("bic", "BIC", stats.bic, "the same, with a higher price for each term"),
    ]


def _on_unseen_rows(summary: Summary) -> Measure:
    if summary.analysis.problem.penalty.lasso:
        about = "predicting each tenth of the rows from the others, at this λ"
        about = about if summary.analysis.can_cross_validate else "too much work for so many coefficients"
        return Measure("cv_rmse", "10-fold RMSE", summary.analysis.unseen_rmse, about)
    alone = len(summary.stats.diagnostics.alone)
    unjudged = f", except {counted(alone, 'row')} that they cannot predict" if alone else ""
    about = f"predicting each row from the others{unjudged}"
    return Measure("loo_rmse", "Leave-one-out RMSE", summary.analysis.unseen_rmse, about)


def measure_rows(summary: Summary) -> list[dict[str, str]]:
    return [{"Measure": each.name, "Value": each.text, "Meaning": each.about} for each in measures(summary)]


def joint_rows(summary: Summary) -> list[dict[str, str]]:
    """Each feature's joint test. None where every feature is one number, whose own p says the same."""
    design = summary.analysis.design
    plain = len(design.names) == len(design.terms) and all(term.is_numeric for term in design.terms)
    if plain or not summary.stats.has_std_errors:
        return []
    return [
        {"Feature": name, "df": f"{test.tested:,}", "Joint F": number(test.f, 4), "p": p_value(test.p)}
        for name, test in summary.joint_tests.items()
    ]


def quality(summary: Summary) -> str:
    """How well the model fits and predicts, and whether chance could explain that."""
    stats, target = summary.stats, quoted(summary.analysis.design.target)
    sentences = [*how_weighted(summary), *how_penalised(stats.problem)]
    if math.isfinite(share := stats.r_squared):
        part = "all" if stats.fit.perfect else "over 99%" if share > 0.99 else percent(max(share, 0))
        around = "" if stats.problem.intercept else " around zero"
        sentences.append(f"The fit accounts for {part} of the variation in {target}{around}.")
    if math.isfinite(summary.analysis.unseen_rmse) and not stats.fit.perfect:
        # Beside a curve in the data's own units, this error would be taken to be in those.
        of = f" of {target}" if summary.analysis.design.response.kind == "shaped" else ""
        text = f"Predictions{of} for new rows are typically off by about {number(summary.analysis.unseen_rmse, 3)}"
        weighted = " at the average weight, and by more at a lower one" if summary.analysis.design.weighting else ""
        sentences.append(f"{text}{weighted}.")
    if math.isfinite(p := stats.f_test.p):
        often = "would rarely" if p < 1 - stats.confidence else "could well"
        sentences.append(f"Chance alone {often} give so good a fit ({p_equals(p)}).")
    return " ".join(sentences)
