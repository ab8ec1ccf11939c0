"""One HTML file with the player and the results, which needs no server and asks for nothing."""

import html
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from linreg.analysis.results import Summary, measures
from linreg.analysis.results.meaning import caveat
from linreg.charts import assets
from linreg.charts.results.estimates import intervals
from linreg.charts.results.residuals import diagnostics
from linreg.charts.style import Json, encoded
from linreg.charts.table import TABLE_STYLES, html_table
from linreg.recipe import View

MOST_SENTENCES = 8
# Nothing may be fetched or sent. Pictures are made in the page itself.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data: blob:; base-uri 'none'; form-action 'none'"
)
_HERE = Path(__file__).parent


def web_page(summary: Summary, scene: Json, view: View, standings: Sequence[Mapping[str, str]] = ()) -> bytes:
    """The scene is a run or, with `standings`, a race."""
    figures = [*filter(None, [intervals(summary)]), *diagnostics(summary)]
    content = {"scene": scene, "views": asdict(view), "figures": [*map(encoded, figures)]}
    data = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    meaning = summary.meaning[:MOST_SENTENCES]
    notes = (*summary.findings, *summary.elsewhere, *summary.no_inference, *summary.analysis.notes)
    styles, start = ((_HERE / f"web_page.{kind}").read_text(encoding="utf-8") for kind in ("css", "js"))
    start = re.sub(r"(?m)^import .*", "", start)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(summary.analysis.design.target)}: a linear fit</title>
<link rel="icon" href="data:,">
<style>{assets.player_styles()}{TABLE_STYLES}{styles}</style>
</head>
<body>
<div id="player"></div>
{html_table(standings) if standings else ""}
<h1><small>The exact fit</small>{html.escape(summary.equation)}</h1>
{_paragraphs([*meaning, caveat(summary.analysis) * bool(meaning), measures.quality(summary)])}
<div class="notes">{_paragraphs(note.text for note in notes)}</div>
{html_table(measures.coefficient_rows(summary))}
{"" if summary.no_inference else _paragraphs([measures.errors_used(summary)])}
<div id="figures">{html_table(measures.measure_rows(summary))}</div>
<script id="content" type="application/json">{data}</script>
<script>{_inline(assets.plotly_script().decode())}</script>
<script type="module">{_inline(assets.player_script() + start)}</script>
</body>
</html>
""".encode()


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in texts if text)


def _inline(script: str) -> str:
    """A closing tag in one of a script's strings would end it there."""
    return re.sub("(?i)</(?=script)", r"<\\/", script)
