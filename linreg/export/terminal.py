"""The result as plain text, safe to print on any terminal."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from linreg.analysis import Summary
from linreg.analysis.predictions import Predictions, for_blank_targets, for_unknowns
from linreg.notes import Note
from linreg.wording import measures, methods
from linreg.wording.curves import curve_equations
from linreg.wording.equation import exact_equation
from linreg.wording.findings import findings
from linreg.wording.groups import slopes_differ
from linreg.wording.meaning import with_caveat
from linreg.wording.predictions import printed, unknowns_heading
from linreg.wording.spelling import Spelling
from linreg.wording.summary import inference_notes, summary_notes, where_run_stopped

MOST_SENTENCES = 6
MOST_PREDICTIONS = 20

# These could move the cursor, recolour the screen or turn the line's direction around.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_STAND_INS = {"−": "-", "–": "-", "×": "*", "“": '"', "”": '"', "…": "...", "²": "^2", "³": "^3"}
_STAND_INS |= {"λ": "lambda", "σ": "sigma", "√": "sqrt", "₁₀": "10", "·": "*", "τ": "tau", "χ": "chi"}
_LEFT = ("Term", "Feature", "Measure", "Meaning", "Remark")


def encoding(stream: object) -> str:
    return getattr(stream, "encoding", None) or "utf-8"


def printable(text: str, encoding: str) -> str:
    """One line, with an escape or a stand-in for whatever the terminal would obey or cannot show."""
    text = _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    for sign, stand_in in _STAND_INS.items():
        if not sign.encode(encoding, "ignore"):
            text = text.replace(sign, stand_in)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def readable(
    summary: Summary, guesses: Sequence[Note], second: Predictions | None, spelling: Spelling, encoding: str
) -> str:
    """A second file's predictions take the place of the table's own."""
    word = spelling.note

    def lines(*texts: str) -> list[str]:
        return [printable(text, encoding) for text in texts if text]

    def notes(heading: str, some: Sequence[Note]) -> list[str]:
        return lines(heading, *(f"- {word(note)}" for note in some)) if some else []

    def listing(heading: str, some: Predictions, saving: str) -> list[str]:
        rows, rest = printed(summary, some, MOST_PREDICTIONS)
        more = rest and f"{rest} {saving} writes them all."
        return lines(heading) + _aligned(rows, encoding) + lines(more, *map(word, some.notes))

    analysis, found, joint = summary.analysis, findings(summary), measures.joint_rows(summary)
    blocks = [
        lines(exact_equation(analysis), *curve_equations(analysis), *map(word, where_run_stopped(summary))),
        lines(*with_caveat(analysis, MOST_SENTENCES), slopes_differ(summary), measures.quality(summary)),
        _aligned(measures.coefficient_rows(summary), encoding)
        + lines(measures.errors_used(summary), *map(word, inference_notes(summary))),
        _aligned(joint, encoding) + lines(measures.JOINT_TESTS) if joint else [],
        _aligned(measures.measure_rows(summary), encoding),
        notes("Findings", [note for note in found if not note.calm]),
        notes("Allowed for", [note for note in found if note.calm]),
        notes("Notes", [n for n in (*guesses, *summary_notes(summary)) if n.kind not in ("elsewhere", "no-inference")]),
        lines(methods.described(summary.outcome)) if summary.outcome.run else [],
    ]
    if predictions := second or for_blank_targets(summary):
        blocks.append(listing("Predictions", predictions, spelling.saving_predictions))
    if not second and (unknowns := for_unknowns(summary)):
        blocks.append(listing(unknowns_heading(analysis, unknowns), unknowns, spelling.saving_rows))
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _aligned(rows: Sequence[Mapping[str, str]], encoding: str) -> list[str]:
    columns = []
    for heading in rows[0]:
        cells = [printable(text, encoding) for text in (heading, *(row[heading] for row in rows))]
        widest = max(map(_width, cells))
        gaps = [" " * (widest - _width(text)) for text in cells]
        pairs = zip(cells, gaps, strict=True)
        columns.append([text + gap if heading in _LEFT else gap + text for text, gap in pairs])
    return ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]


def _width(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two and an accent none."""
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
