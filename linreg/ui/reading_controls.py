"""Each guess about a file, as a control that overrules it, and the box for pasted cells."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

import streamlit as st

from linreg.analysis import File
from linreg.analysis.sources import PASTED
from linreg.data import Table
from linreg.data.formats.encodings import CODE_PAGES
from linreg.recipe import ColumnType, DecimalMark, Reading, Separator
from linreg.ui import state, tags, visitors
from linreg.ui.widgets import Controls, choose

_AUTOMATIC = "automatic"
_FOLDED = (
    "encoding",
    "separator",
    "header_row",
    "decimal",
    "types",
    "missing",
    "missing_in",
    "keep_codes",
    "keep_summary",
    "skip_hidden",
)


def guesses(table: Table | None, sheets: Sequence[str], prefix: str = "") -> None:
    """With no table, the controls are still there, since one of them may be what lets the file be read.

    A second file's settings have the first's names after a prefix.
    """
    controls, found = Controls(state.session().recipe), table.reading if table else Reading()

    def select(label: str, name: str, options: Mapping[Any, str], width: int = 150) -> None:
        asked = controls.get(prefix + name)
        guess = getattr(found, name) if asked is None else None
        first = {None: _AUTOMATIC if guess is None else f"{options.get(guess, guess)} (guess)"}
        last = {} if asked is None or asked in options else {asked: asked}
        controls.select(label, prefix + name, {**first, **options, **last}, width=width)

    if sheets:
        select("Sheet", "sheet", {name: f"“{name}”" for name in sheets}, 190)
    if (tables := table.tables if table else controls.get(prefix + "table")) > 1:
        numbers = {n: f"{n} of {tables}" for n in range(1, tables + 1)[:1000]}
        controls.select("Table", prefix + "table", numbers, width=100)
    with st.popover("How the file is read"):
        with st.container(horizontal=True, width=620):
            if not sheets:
                spelled = table.code_pages if table else {}
                encodings = {name: name for name in ("utf-8", "utf-16", *(spelled or CODE_PAGES))}
                encodings |= {name: f"{name}: {spelling}" for name, spelling in spelled.items()}
                select("Encoding", "encoding", encodings, 250 if spelled else 140)
                select("Separator", "separator", {name: name for name in get_args(Separator)}, 170)
            header = _AUTOMATIC if found.header_row is None else f"{found.header_row or 'none'} (guess)"
            none = "0 means that there is none."
            controls.whole("Header row", prefix + "header_row", placeholder=header, width=110, help=none)
            select("Decimal mark", "decimal", {mark: mark for mark in get_args(DecimalMark)})
        _columns(controls, table, prefix)
    tags.row(controls, prefix + "reading", [prefix + name for name in _FOLDED])


def _columns(controls: Controls, table: Table | None, prefix: str) -> None:
    if table:
        with st.container(horizontal=True):
            name, types = st.selectbox("Column", table.names, width=220), dict(controls.get(prefix + "types"))
            others = [(column, kind) for column, kind in types.items() if column != name]
            guess = _AUTOMATIC if name in types else f"{table.column(name).type} (guess)"
            kinds = {None: guess} | {kind: kind for kind in get_args(ColumnType)}

            def read_as(kind: str | None) -> None:
                controls.set(prefix + "types", [*others, (name, kind)] if kind else others)

            choose("Read as", prefix + "type", kinds, types.get(name), read_as, width=200)
        controls.select_many("Columns where a code such as -999 is data", prefix + "keep_codes", table.names)
    label, hint = "More marks for a missing value", "Type one and press Enter"
    controls.select_many(label, prefix + "missing", (), accept_new_options=True, placeholder=hint)
    controls.switch("Keep rows of totals and averages", prefix + "keep_summary")


def paste_form(height: int = 200) -> None:
    with st.form("paste", clear_on_submit=True, border=False):
        st.text_area("Cells copied from a spreadsheet, with their header", key="pasted", height=height, width=420)
        st.form_submit_button("Use these cells", on_click=_use_pasted)


def _use_pasted() -> None:
    visitors.current().arriving.append(File(PASTED, st.session_state["pasted"].encode(errors="replace")))
