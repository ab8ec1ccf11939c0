"""The results as an Excel workbook, in which numbers are numbers and text is never a formula."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any

import xlsxwriter

from linreg.aliases import Progress
from linreg.analysis import Summary
from linreg.analysis.predictions import Predictions, for_blank_targets, for_unknowns
from linreg.analysis.result_tables import fitted_rows
from linreg.data import Table
from linreg.export.excel_chart import add_figure
from linreg.export.long_sheets import LongSheet, filled
from linreg.notes import Note, Refusal
from linreg.recipe import Labels
from linreg.wording import measures, methods
from linreg.wording.curves import curve_equations
from linreg.wording.equation import exact_equation
from linreg.wording.findings import findings
from linreg.wording.groups import slopes_differ
from linreg.wording.meaning import caveat, meaning
from linreg.wording.summary import inference_notes, summary_notes, where_run_stopped

SHEET_ROWS = 1_048_575  # Excel's limits, less the header
SHEET_COLUMNS = 16_384


def workbook(
    summary: Summary, guesses: Sequence[Note], second: Predictions | None, labels: Labels, progress: Progress
) -> bytes:
    out = io.BytesIO()
    predictions = dict(
        zip(("Predictions", "Rows without a target"), filter(None, [second, for_blank_targets(summary)]), strict=False)
    )
    if unknowns := for_unknowns(summary):
        predictions["x from y"] = unknowns
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:  # or it would use temporary files
        writer = _Writer(book)
        writer.summary(summary)
        columns = {heading: values.tolist() for heading, values in measures.coefficient_columns(summary).items()}
        if summary.analysis.design.baselines:
            columns["Baseline"] = measures.baseline_cells(summary)
        rows = zip(measures.term_names(summary, export=True), *columns.values(), strict=True)
        writer.sheet("Coefficients", ["Term", *columns], rows, [32] + [14] * len(columns))
        tests = [(name, test.tested, test.f, test.p) for name, test in summary.joint_tests.items()]
        writer.sheet("Joint tests", ["Feature", "df", "Joint F", "p"], tests, [32, 14, 14, 14])
        notes = (
            *findings(summary),
            *guesses,
            *summary_notes(summary),
            *(n for p in predictions.values() for n in p.notes),
        )
        texts = [(note.text, "; ".join(remedy.label for remedy in note.remedies)) for note in notes]
        writer.sheet("Notes", ["Note", "Remedies"], texts, [110, 45])
        long = writer.long_sheets("Rows", fitted_rows(summary))
        for name, found in predictions.items():
            long += writer.long_sheets(name, found.table)
        add_figure(book, _write_text, summary, labels)
    return filled(out.getvalue(), long, progress)


def _write_text(sheet: Any, row: int, place: int, text: str, style: Any = None) -> None:
    # XlsxWriter would take <r>…</r> for its own markup.
    sheet.write_string(row, place, text + (" " if text.endswith("</r>") else ""), style)


class _Writer:
    def __init__(self, book: Any) -> None:
        self.book = book
        self.bold = book.add_format({"bold": True, "bottom": 1})
        self.wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        self.day = book.add_format({"num_format": "yyyy-mm-dd"})
        self.moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})

    def summary(self, summary: Summary) -> None:
        sentences = [
            *(note.text for note in where_run_stopped(summary)),
            *curve_equations(summary.analysis),
            *meaning(summary.analysis),
            caveat(summary.analysis),
            measures.quality(summary),
            *filter(None, [slopes_differ(summary), measures.errors_used(summary)]),
            *(note.text for note in inference_notes(summary)),
            *(note.text for note in summary.analysis.design.notes if note.kind == "filter"),
            f"Method: {methods.described(summary.outcome)}",
        ]
        rows: list[Sequence[str | float]] = [(each.name, each.value, each.about) for each in measures.measures(summary)]
        rows += [(), *((sentence,) for sentence in sentences)]
        self.sheet("Summary", [exact_equation(summary.analysis, export=True)], rows, [26, 14, 60], wrap=False)

    def sheet(
        self,
        name: str,
        headings: Sequence[str],
        rows: Iterable[Sequence[str | float]],
        widths: Sequence[float],
        wrap: bool = True,
    ) -> Any:
        sheet = self.book.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        for place, width in enumerate(widths):
            sheet.set_column(place, place, width)
        for row, values in enumerate([headings, *rows]):
            style = self.bold if row == 0 else self.wrapped if wrap else None
            for place, value in enumerate(values):
                if isinstance(value, str):
                    _write_text(sheet, row, place, value, style)
                elif math.isfinite(value):
                    sheet.write_number(row, place, value)
                else:
                    sheet.write_string(row, place, "–")
        return sheet

    def long_sheets(self, name: str, table: Table) -> list[LongSheet]:
        """Sheets with only their header so far, as many as the table needs."""
        if len(table.columns) > SHEET_COLUMNS:
            raise Refusal(f"The rows have more than the {SHEET_COLUMNS:,} columns of a workbook. Save a .csv.")
        sheets = []
        widths = [min(max(len(heading) + 2, 12), 40) for heading in table.names]
        for part, first in enumerate(range(0, len(table.rows), SHEET_ROWS), start=1):
            sheet = self.sheet(name if part == 1 else f"{name} {part}", table.names, [], widths)
            styles = {}
            for place, column in enumerate(table.columns):
                if column.kind == "date":
                    timed = bool((column.values % 1 > 0).any())
                    styles[column] = self.moment if timed else self.day
                    sheet.set_column(place, place, max(widths[place], 20 if timed else 0), styles[column])
            rows = range(first, min(first + SHEET_ROWS, len(table.rows)))
            sheets.append(LongSheet(sheet.index + 1, table, rows, styles))
        return sheets
