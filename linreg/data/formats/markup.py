"""The web pages and XML spreadsheets that many systems export under the name .xls."""

import csv
import io
import re
from html.parser import HTMLParser

from linreg import limits
from linreg.notes import Refusal

ROWS, CELLS, TABLES = ("tr", "row"), ("td", "th", "cell"), ("table",)
WIDEST_SPAN = 100


def markup_as_csv(text: str) -> str:
    """Its tables, one under another."""
    if len(text) > limits.HTML_CHARACTERS:
        raise Refusal("The file is a web page or XML, and too long to read as such. Save it as CSV or xlsx.")
    parser = _Tables()
    parser.feed(text)
    if not any(parser.rows):
        raise Refusal("The file is a web page or XML with no table in it. Save the table as CSV or xlsx.")
    out = io.StringIO()
    csv.writer(out).writerows([" ".join(cell.split()) for cell in row] for row in parser.rows)
    return out.getvalue()


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.open: int | None = None  # the place of the cell being read
        self.hanging: dict[int, int] = {}  # place -> the last row that a cell from above reaches

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        sizes = {name: int(value) for name, value in attrs if value and re.fullmatch(r"[0-9]{1,4}", value)}
        if tag in ROWS or (tag in TABLES and self.rows):
            self.rows.append([])
            self.open = None
        elif tag in CELLS and self.rows and len(row := self.rows[-1]) <= limits.TABLE_COLUMNS:
            row += [""] * min(sizes.get("ss:index", 0) - 1 - len(row), WIDEST_SPAN)
            while self.hanging.get(len(row), 0) >= len(self.rows):
                above = self.rows[-2]
                row.append(above[len(row)] if len(row) < len(above) else "")
            self.open = len(row)
            self.hanging[self.open] = len(self.rows) + sizes.get("rowspan", 1) - 1
            row += [""] * min(max(sizes.get("colspan", 1), sizes.get("ss:mergeacross", 0) + 1), WIDEST_SPAN)
        elif tag in ("br", "sup"):
            self.handle_data(" " if tag == "br" else "^")

    def handle_endtag(self, tag: str) -> None:
        if tag in (*ROWS, *CELLS, *TABLES):
            self.open = None

    def handle_data(self, data: str) -> None:
        if self.open is not None:
            self.rows[-1][self.open] += data
