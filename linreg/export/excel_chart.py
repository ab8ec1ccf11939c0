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
DAY = "yyyy-mm-dd"

Options = dict[str, Any]  # XlsxWriter's
Write = Callable[[Any, int, int, str], None]  # a text into a sheet's cell, as text


class _Numbers:
    """The columns that the chart draws, added from left to right."""

    def __init__(self, book: Any, write: Write, dated: bool) -> None:
        self.sheet, self._write, self._place = book.add_worksheet(SHEET), write, FIRST_COLUMN
        self._x_format = book.add_format({"num_format": DAY}) if dated else None

    def y(self, heading: str, values: Array, cell_format: Any = None) -> Options:
        self._place = place = self._place + 1
        self._write(self.sheet, 0, place, heading)
        self.sheet.set_column(place, place, 14, cell_format)
        self.sheet.write_column(1, place, [value if np.isfinite(value) else None for value in values.tolist()])
        return {"name": [SHEET, 0, place], "values": [SHEET, 1, place, max(len(values), 1), place]}

    def x(self, heading: str, values: Array) -> Options:
        shown = values + EPOCH if self._x_format else values
        return {"categories": self.y(heading, shown, self._x_format)["values"]}

    def error_bars(self, sizes: Array) -> Options:
        cells = f"={SHEET}!{xl_range_abs(*self.y('standard deviation', sizes)['values'][1:])}"
        return {"y_error_bars": {"type": "custom", "plus_values": cells, "minus_values": cells}}


def add_figure(book: Any, write: Write, summary: Summary, labels: Labels) -> None:
    """Every text reaches the chart from a cell, since XlsxWriter would take a name such as =A1 for a formula."""
    report, curves = report_of(summary, labels), summary.analysis.curves
    dated, alone = curves is not None and curves.term.kind == "date", len(report.lines) == 1
    numbers, chart = _Numbers(book, write, dated), book.add_chart({"type": "scatter"})

    series, not_in_legend = [], []
    for points, line, colour in zip(report.points, report.lines, GROUPS, strict=False):
        name = line.level or ""
        dots = {"type": "circle", "size": 5, "fill": {"color": POINTS if alone else colour}, "border": {"none": True}}
        rows = numbers.x(f"{name} x".strip(), points.x) | numbers.y(name or "data", points.y) | {"marker": dots}
        if points.bars is not None:
            rows |= numbers.error_bars(points.bars[:, 1] - points.y)
        along = numbers.x(f"{name} x of the fit".strip(), line.x) | {"marker": {"type": "none"}}
        fit = numbers.y(f"{name} fit".strip() if curves else "predicted = actual", line.y)
        stroke = {"color": EXACT if alone else colour, "width": 2}
        series += [rows, along | fit | {"line": stroke}]
        for heading, edge in zip((f"{summary.level} confidence", "its high edge"), line.confidence or (), strict=False):
            series.append(along | numbers.y(heading, edge) | {"line": stroke | {"width": 0.75, "dash_type": "dash"}})
            if not alone or heading == "its high edge":
                not_in_legend.append(len(series) - 1)
    for each in series:
        chart.add_series(each)

    title = "\n".join(filter(None, [report.title, *report.captions]))
    for row, text in enumerate((title, report.x_name, report.y_name)):
        write(numbers.sheet, row, FIRST_COLUMN, text)
    axis: Options = {"major_gridlines": {"visible": True, "line": {"color": "#e4e6ea"}}, "crossing": "min"}
    x_axis = axis | {"name": [SHEET, 1, FIRST_COLUMN]}
    if dated:
        days = np.concatenate([line.x for line in report.lines]) + EPOCH
        x_axis |= {"num_format": DAY, "min": float(np.floor(days.min())), "max": float(np.ceil(days.max()))}
    chart.set_title({"name": [SHEET, 0, FIRST_COLUMN], "name_font": {"size": 11, "bold": False}})
    chart.set_x_axis(x_axis)
    chart.set_y_axis(axis | {"name": [SHEET, 2, FIRST_COLUMN]})
    chart.set_legend({"position": "bottom", "delete_series": not_in_legend})
    chart.set_size({"width": 720, "height": 440 + 18 * len(report.captions)})
    numbers.sheet.insert_chart(0, 0, chart, {"x_offset": 8, "y_offset": 8})
