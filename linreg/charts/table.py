"""A small table of text, as real HTML, for the app and the exported page."""

import html
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from linreg.wording.glossary import HEADINGS

TABLE_STYLES = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def html_table(rows: Sequence[Mapping[str, str]], colours: Sequence[str] = (), explained: bool = False) -> str:
    """`colours` key the first rows to lines on a chart. Headings that are terms of art can be `explained`."""
    head = "".join(f"<th{_help(heading) if explained else ''}>{html.escape(heading)}</th>" for heading in rows[0])
    body = ""
    for place, row in enumerate(rows):
        edge = f' style="border-left-color: {colours[place]}"' if place < len(colours) else ""
        first, *rest = map(html.escape, row.values())
        body += f'<tr><th scope="row"{edge}>{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>'
    table = f'<div class="linreg-table" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'
    return f'<div class="linreg-explained">{table}</div>' if explained else table


def _help(heading: str) -> str:
    text = HEADINGS.get(re.sub(r"^[\d.]+% ", "", heading))
    return f' tabindex="0" data-help="{html.escape(text)}"' if text else ""


def table_to_paste(rows: Sequence[Mapping[str, str]], note: str) -> tuple[str, str]:
    """As text with tabs, and as HTML with its own styles, which a word processor takes as a table."""
    lines = [list(rows[0]), *([" ".join(cell.split()) for cell in row.values()] for row in rows)]
    # A spreadsheet would run a name that looks like a formula.
    lines = [[f"'{line[0]}" if line[0].startswith(tuple("=+-@")) else line[0], *line[1:]] for line in lines]
    body = ""
    for place, line in enumerate(lines):
        tag, rule = "td" if place else "th", "border-bottom:1px solid black;" if place in (0, len(rows)) else ""
        styles = (f"{rule}padding:2pt 8pt;text-align:{'right' if column else 'left'}" for column in range(len(line)))
        cells = (
            f'<{tag} style="{style}">{html.escape(cell)}</{tag}>' for style, cell in zip(styles, line, strict=True)
        )
        body += f"<tr>{''.join(cells)}</tr>"
    marked = (
        f'<table style="border-collapse:collapse;border-top:1px solid black">{body}</table><p>{html.escape(note)}</p>'
    )
    return "\n".join([*map("\t".join, lines), note]), marked
