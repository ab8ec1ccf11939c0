"""The figure for a report: the data, the fit, its band, the equation and R²."""

import re
import textwrap
from dataclasses import dataclass

import numpy as np

from linreg.analysis import Summary
from linreg.analysis.picture import Line, Points, lines_of, points_of
from linreg.charts.bands import ABOVE_LEGEND, LEGEND, legend_height, line_traces, own_axes, point_traces
from linreg.charts.style import Json, axis, figure, literal, on_screen, padded
from linreg.charts.thinning import thinned, thinning_caption
from linreg.recipe import Labels
from linreg.wording.curves import curve_equations
from linreg.wording.equation import written
from linreg.wording.measures import r_squared

MOST_POINTS = 2_000
NO_LABELS = Labels()
_LONGEST = 72  # characters in a line above the plot


@dataclass(frozen=True, eq=False)
class Report:
    """What the figure shows, as plain text and numbers. The workbook's chart is made from it too."""

    title: str
    x_name: str
    y_name: str
    captions: tuple[str, ...]  # the equations, and then R²
    points: list[Points]
    lines: list[Line]


def report_of(summary: Summary, labels: Labels = NO_LABELS) -> Report:
    """With several features, it is the actual against the predicted."""
    analysis, design, curves = summary.analysis, summary.analysis.design, summary.analysis.curves
    drawn = thinned(MOST_POINTS, curves.x if curves else analysis.predicted, design.y)
    points, target = points_of(analysis, drawn), design.response.column
    if curves:
        names, lines = (curves.term.columns[0], target), lines_of(summary, curves)
    else:
        ends = np.array([points[0].y.min(), points[0].y.max()])
        names, lines = (f"predicted {target}", f"actual {target}"), [Line(None, ends, ends)]
    thinning = thinning_caption(len(drawn), len(design.y))
    facts = [r_squared(summary), f"n = {analysis.problem.row_count:,}" + (f" ({thinning})" if thinning else "")]
    if curves and curves.group and lines[0].confidence:
        facts.append(f"bands: {summary.level} confidence")
    captions = (*_equations(summary), ", ".join(filter(None, facts)))
    return Report(
        labels.figure_title, labels.figure_x or names[0], labels.figure_y or names[1], captions, points, lines
    )


def report_figure(summary: Summary, labels: Labels = NO_LABELS) -> Json:
    report, curves = report_of(summary, labels), summary.analysis.curves
    scale = on_screen(curves.term) if curves else 1.0
    lines = line_traces(report.lines, scale, summary.level)
    axes = own_axes(curves, curves.x) if curves else {"xaxis": axis(""), "yaxis": axis("")}
    for name, text in (("xaxis", report.x_name), ("yaxis", report.y_name)):
        axes[name]["title"]["text"] = literal(text, 120 if labels.figure_x or labels.figure_y else 48)
        axes[name]["zeroline"] = False
    if curves is None:
        lines[0]["name"] = "predicted = actual"
    elif report.lines[0].confidence and curves.shaped:  # a band's far edge must not flatten the data
        heights = np.concatenate([each.y for each in report.points])
        axes["yaxis"]["range"] = padded(heights.min(), heights.max(), 0.1)
    text = "<br>".join(literal(caption, 2 * _LONGEST) for caption in report.captions)
    above = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom"}
    top = 12 + 16 * len(report.captions) + (28 if report.title else 0)
    return figure(
        [*lines, *point_traces(summary.analysis.table, report.points, scale)],
        **axes,
        title={
            "text": literal(report.title, 120),
            "font": {"size": 16, "weight": 600},
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 10},
        },
        annotations=[{"text": text, "align": "left", "showarrow": False, **above}],
        margin={**ABOVE_LEGEND, "t": top},
        height=290 + top + legend_height(report.lines),
        showlegend=True,
        legend=LEGEND,
    )


def _equations(summary: Summary) -> list[str]:
    """A line for each group, or one equation on up to three lines."""
    analysis, exact = summary.analysis, summary.analysis.problem.exact
    if len(found := curve_equations(analysis, brief=True)) > 1:
        return found
    text = found[0] if found else written(analysis, exact.coef, exact.intercept, 8)
    # Lines break only before a sign between two terms.
    terms = re.sub(r" (?![+−] )|(?<=\w) (?=[+−] [\d,.]+\))", "\N{NO-BREAK SPACE}", text)
    lines = textwrap.wrap(terms, _LONGEST, max_lines=3, placeholder=" + …", break_on_hyphens=False)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines]
