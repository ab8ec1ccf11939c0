"""A small table of text, as real HTML, for the app and the exported page."""

import html
from collections.abc import Mapping, Sequence
from pathlib import Path

TABLE_STYLES = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def html_table(rows: Sequence[Mapping[str, str]], colours: Sequence[str] = ()) -> str:
    """`colours` key the first rows to lines on a chart."""
    head = "".join(f"<th>{html.escape(heading)}</th>" for heading in rows[0])
    body = ""
    for place, row in enumerate(rows):
        edge = f' style="border-left-color: {colours[place]}"' if place < len(colours) else ""
        first, *rest = map(html.escape, row.values())
        body += f'<tr><th scope="row"{edge}>{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>'
    return f'<div class="linreg-table" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'
