"""The figure for a report as a real Excel chart, on a sheet with the numbers that it draws."""

from collections.abc import Callable
from typing import Any

import numpy as np
from xlsxwriter.utility import xl_range_abs

from linreg.aliases import Array
from linreg.analysis import Summary
from linreg.charts.report import report_of
from linreg.charts.style import EXACT, GROUPS, POINTS
from linreg.export.long_sheets import EPOCH
from linreg.recipe import Labels

SHEET = "Figure"
FIRST_COLUMN = 12  # of the numbers, which lie to the right of the chart


def add_figure(book: Any, write: Callable[[Any, int, int, str], None], summary: Summary, labels: Labels) -> None:
    """Every text reaches the chart from a cell, since XlsxWriter would take a name such as =A1 for a formula."""
    report, curves = report_of(summary, labels), summary.analysis.curves
    sheet, chart = book.add_worksheet(SHEET), book.add_chart({"type": "scatter"})
    dated, place = curves is not None and curves.term.kind == "date", FIRST_COLUMN
    day = book.add_format({"num_format": "yyyy-mm-dd"})

    def column(heading: str, values: Array, is_x: bool = False) -> dict[str, list[Any]]:
        nonlocal place
        place += 1
        write(sheet, 0, place, heading)
        sheet.set_column(place, place, 14, day if dated and is_x else None)
        shown = values + EPOCH if dated and is_x else values
        sheet.write_column(1, place, [value if np.isfinite(value) else None for value in shown.tolist()])
        return {"name": [SHEET, 0, place], "values": [SHEET, 1, place, max(len(values), 1), place]}

    series, unlisted = [], []
    for points, line, colour in zip(report.points, report.lines, GROUPS, strict=False):
        name, alone = line.level or "", len(report.lines) == 1
        dots = {"type": "circle", "size": 5, "fill": {"color": POINTS if alone else colour}, "border": {"none": True}}
        rows: dict[str, Any] = {
            "categories": column(f"{name} x".strip(), points.x, is_x=True)["values"],
            "marker": dots,
        }
        rows |= column(name or "data", points.y)
        if points.bars is not None:
            *_, first, at, last, _ = column("standard deviation", points.bars[:, 1] - points.y)["values"]
            sizes = f"={SHEET}!{xl_range_abs(first, at, last, at)}"
            rows["y_error_bars"] = {"type": "custom", "plus_values": sizes, "minus_values": sizes}
        series.append(rows)
        along = {
            "categories": column(f"{name} x of the fit".strip(), line.x, is_x=True)["values"],
            "marker": {"type": "none"},
        }
        stroke = {"color": EXACT if alone else colour, "width": 2}
        series.append(
            along | column(f"{name} fit".strip() if curves else "predicted = actual", line.y) | {"line": stroke}
        )
        for heading, edge in zip((f"{summary.level} confidence", "its high edge"), line.confidence or (), strict=False):
            series.append(along | column(heading, edge) | {"line": stroke | {"width": 0.75, "dash_type": "dash"}})
            if not alone or heading == "its high edge":
                unlisted.append(len(series) - 1)
    for each in series:
        chart.add_series(each)
    heading = "\n".join(filter(None, [report.title, *report.captions]))
    for row, text in enumerate((heading, report.x_name, report.y_name)):
        write(sheet, row, FIRST_COLUMN, text)
    grid = {"visible": True, "line": {"color": "#e4e6ea"}}
    x_axis, y_axis = (
        {"name": [SHEET, row, FIRST_COLUMN], "major_gridlines": grid, "crossing": "min"} for row in (1, 2)
    )
    if dated:
        days = np.concatenate([line.x for line in report.lines]) + EPOCH
        dates: dict[str, Any] = {
            "num_format": "yyyy-mm-dd",
            "min": float(np.floor(days.min())),
            "max": float(np.ceil(days.max())),
        }
        x_axis |= dates
    chart.set_title({"name": [SHEET, 0, FIRST_COLUMN], "name_font": {"size": 11, "bold": False}})
    chart.set_x_axis(x_axis)
    chart.set_y_axis(y_axis)
    chart.set_legend({"position": "bottom", "delete_series": unlisted})
    chart.set_size({"width": 720, "height": 440 + 18 * len(report.captions)})
    sheet.insert_chart(0, 0, chart, {"x_offset": 8, "y_offset": 8})
