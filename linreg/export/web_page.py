"""One HTML file with the player and the results, which needs no server and asks for nothing."""

import base64
import gzip
import html
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path

from linreg.analysis import Summary
from linreg.analysis.predictions import for_unknowns
from linreg.charts.estimates import intervals
from linreg.charts.report import NO_LABELS, report_figure
from linreg.charts.residuals import diagnostics
from linreg.charts.style import Json, encoded
from linreg.charts.table import TABLE_STYLES, html_table
from linreg.notes import Note
from linreg.player import assets
from linreg.recipe import Labels, View
from linreg.session.lessons import LessonText
from linreg.wording import measures
from linreg.wording.cautions import model_notes
from linreg.wording.curves import curve_equations
from linreg.wording.equation import exact_equation
from linreg.wording.findings import findings
from linreg.wording.groups import slopes_differ
from linreg.wording.meaning import with_caveat
from linreg.wording.plain_formula import plain_formula
from linreg.wording.predictions import printed, unknowns_heading
from linreg.wording.summary import inference_notes, where_run_stopped

MOST_SENTENCES = 8
MOST_UNKNOWNS = 200
# Nothing may be fetched or sent. Pictures are made in the page itself.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data: blob:; base-uri 'none'; form-action 'none'"
)
_HERE = Path(__file__).parent
_PLAYER = '<div id="player"></div>'
_BLANK_LINE = "\n\n"


def web_page(
    summary: Summary,
    scene: Json,
    view: View,
    standings: Sequence[Mapping[str, str]] = (),
    *,
    labels: Labels = NO_LABELS,
    lesson: LessonText | None = None,
    guesses: Sequence[Note] = (),
    word: Callable[[Note], str] = lambda note: note.text,
) -> bytes:
    """The scene is a run, a sweep or, with `standings`, a race. `word` spells a note out."""
    found = findings(summary)
    figures = [report_figure(summary, labels), *filter(None, [intervals(summary)]), *diagnostics(summary, found)]
    content = {"scene": scene, "views": asdict(view), "figures": [*map(encoded, figures)]}
    data = _packed(json.dumps(content, separators=(",", ":")).encode())
    notes = (*found, *where_run_stopped(summary), *inference_notes(summary), *guesses, *model_notes(summary.analysis))
    results = (html_table(standings, explained=True) if standings else "") + _results(summary, notes, word)
    title = lesson.title if lesson else f"{summary.analysis.design.target}: a linear fit"
    styles, start = ((_HERE / f"web_page.{kind}").read_text(encoding="utf-8") for kind in ("css", "js"))
    start = re.sub(r"(?m)^import .*", "", start)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(title)}</title>
<link rel="icon" href="data:,">
<style>{assets.player_styles()}{TABLE_STYLES}{styles}</style>
</head>
<body>
{_lesson(lesson, results) if lesson else _PLAYER + results}
<script id="content" type="application/gzip">{data}</script>
<script id="plotly" type="application/gzip">{_packed_plotly()}</script>
<script type="module">{_inline(assets.player_script() + start)}</script>
</body>
</html>
""".encode()


def _lesson(words: LessonText, results: str) -> str:
    """The results would give the answer away, so they are folded with it."""

    def text(typed: str) -> str:
        return f'<div class="lesson">{_paragraphs(typed.split(_BLANK_LINE))}</div>'

    return f"""<header id="question"><h1>{html.escape(words.title)}</h1>{text(words.question)}</header>
{_PLAYER}
{text(words.text)}
<div class="lesson formula">{_paragraphs([plain_formula(words.formula)])}</div>
<details id="answer">
<summary>{"Show the answer and the results" if words.answer.strip() else "Show the results"}</summary>
{text(words.answer)}
{results}
</details>"""


def _results(summary: Summary, notes: Sequence[Note], word: Callable[[Note], str]) -> str:
    return f"""
<h1><small>The exact fit</small>{html.escape(exact_equation(summary.analysis))}</h1>
{_paragraphs(curve_equations(summary.analysis))}
{_paragraphs(with_caveat(summary.analysis, MOST_SENTENCES))}
{_paragraphs([slopes_differ(summary), measures.quality(summary)])}
<div class="notes">{_paragraphs(word(note) for note in notes if not note.calm)}</div>
<div class="notes calm">{_paragraphs(word(note) for note in notes if note.calm)}</div>
{html_table(measures.coefficient_rows(summary), explained=True)}
{_paragraphs([measures.errors_used(summary)])}
{_unknowns(summary)}
<div id="figures">{html_table(measures.measure_rows(summary))}{_joint_tests(summary)}</div>
"""


def _packed(raw: bytes) -> str:
    """As `web_page.js` unpacks it."""
    return base64.b64encode(gzip.compress(raw, compresslevel=6, mtime=0)).decode()


@cache
def _packed_plotly() -> str:
    return _packed(assets.plotly_script())


def _joint_tests(summary: Summary) -> str:
    rows = measures.joint_rows(summary)
    return f"<div>{html_table(rows)}{_paragraphs([measures.JOINT_TESTS])}</div>" if rows else ""


def _unknowns(summary: Summary) -> str:
    if (found := for_unknowns(summary)) is None:
        return ""
    rows, rest = printed(summary, found, MOST_UNKNOWNS)
    texts = [rest, *(note.text for note in found.notes)]
    return f"<h3>{html.escape(unknowns_heading(summary.analysis, found))}</h3>{html_table(rows)}{_paragraphs(texts)}"


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in texts if text)


def _inline(script: str) -> str:
    """A closing tag in one of a script's strings would end it there."""
    return re.sub("(?i)</(?=script)", r"<\\/", script)
