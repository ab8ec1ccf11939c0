"""One colour a meaning on every page, and the axes that all figures share.

The colours stay apart for colour-blind readers, and each reads on both the light and the dark background.
"""

import html
import math
from collections.abc import Sequence
from typing import Any

import msgspec

from linreg.aliases import Array, RowNumbers
from linreg.data import Table
from linreg.model.terms import Term
from linreg.wording.numbers import short_names

Json = dict[str, Any]

POINTS = "#7f8b9b"
EXACT = "#0f9d76"
TRUTH = "#cc79a7"
RUNS = ("#e05c00", "#2b8fd8", "#d9b300", "#8452d5")
GROUPS = ("#e69f00", "#3f9fdc", "#c9569b", "#009e73", "#8452d5", "#d5401e", "#9a9a1c", "#7f8b9b")

_TICKS = {"exponentformat": "power", "minexponent": 6, "separatethousands": True}

MILLISECONDS = 86_400_000.0  # in a day: Plotly's dates count these

# Enough for the usual labels: Plotly draws a figure again whenever it has to widen a margin.
MARGIN = {"l": 72, "r": 16, "t": 24, "b": 52}
_BUTTONS = [["toImage", "zoomIn2d", "zoomOut2d", "resetScale2d"]]
# Plotly's button for sharing a chart would upload the user's data.
_CONFIG = {"displaylogo": False, "showSendToCloud": False, "showTips": False, "modeBarButtons": _BUTTONS}


def see_through(colour: str, opacity: float) -> str:
    """For many points. A browser paints a colour like this far faster than one `opacity` for each."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"


def shortened(text: str, longest: int) -> str:
    return short_names([text], longest)[0]


def literal(text: str, longest: int = 48) -> str:
    """A user's text for Plotly, which would read HTML, `%{...}` and `$...$` in it."""
    return html.escape(shortened(text, longest), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def row_labels(table: Table, rows: RowNumbers) -> list[Any]:
    """What a chart calls these rows."""
    return [literal(cell) if isinstance(cell, str) else cell for cell in table.row_names.cells(rows)]


def padded(low: float, high: float, share: float = 0.06) -> list[float]:
    """A range with some room at each end, even around a single value."""
    room = share * (high - low) if high - low > 1e-13 * abs(high) else 0.1 * abs(high) or 1.0
    return [float(low - room), float(high + room)]


def axis(title: str, span: list[float] | None = None, **more: object) -> Json:
    ranged = {"range": span} if span else {}
    return {"title": {"text": literal(title), "standoff": 8}, **_TICKS, **ranged, **more}


def log_ticks(ratio: float) -> Json:
    """For a logarithmic axis whose ends have this ratio: too few to overlap, and each written out whole."""
    if ratio > 30:
        return {"type": "log", "dtick": math.ceil(math.log10(ratio) / 4)}
    return {"type": "log", "tickformat": ",.6~g", **({"dtick": "D2"} if ratio > 3 else {"nticks": 3})}


def literals(texts: Sequence[str], longest: int) -> list[str]:
    """Shortened together, so that they stay different."""
    return [literal(text, 2 * longest) for text in short_names(texts, longest)]


def on_screen(term: Term) -> float:
    """What a term's values are multiplied by, to place them on `term_axis`."""
    return MILLISECONDS if term.kind == "date" else 1.0


def term_axis(term: Term, span: list[float], straight: bool = True) -> Json:
    """An axis for a column of X, or for the table's own: dates as dates, and an indicator with its levels."""
    if term.kind == "date":
        return axis(term.name, [end * MILLISECONDS for end in span], type="date")
    if term.level is not None:
        levels = literals([term.baseline or "other", term.level], 20)
        return axis(term.columns[0], span, tickvals=[0, 1], ticktext=levels)
    return axis(term.columns[0] if term.kind == "shaped" and not straight else term.name, span)


def figure(traces: list[Json], **layout: object) -> Json:
    """A figure that stands on a page by itself."""
    return {"data": traces, "layout": {"margin": MARGIN, "showlegend": False, "hovermode": "closest", **layout}}


def as_json(data: Json) -> bytes:
    """Arrays become lists. NaN becomes null, which Plotly draws as a gap."""
    return msgspec.json.encode(data, enc_hook=lambda array: array.tolist())


def encoded(drawn: Json) -> str:
    """A figure as the player's `figure.js` takes it."""
    return as_json({**drawn, "config": _CONFIG}).decode()


def widened(y: Array, lines: Array) -> list[float]:
    """The data's range, widened to show the lines for as long as the data keeps half of it."""
    low, high = padded(y.min(), y.max(), 0.0)
    room = 0.78 * (high - low)
    lines = lines[(lines > low - room) & (lines < high + room)]
    below, above = low - lines.min(initial=low), lines.max(initial=high) - high
    share = min(1.0, room / (below + above or 1.0))
    return padded(low - share * below, high + share * above)
