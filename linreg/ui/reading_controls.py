"""Each guess about a file, as a control that overrules it, and the box for pasted cells."""

from collections.abc import Mapping
from typing import Any, get_args

import streamlit as st

from linreg.analysis import File
from linreg.analysis.sources import PASTED
from linreg.data import Table
from linreg.data.formats.encodings import CODE_PAGES
from linreg.recipe import ColumnType, Reading, Separator
from linreg.ui import state, tags, visitors
from linreg.ui.widgets import Controls, choose

_AUTOMATIC = "automatic"


def guesses(table: Table | None) -> None:
    """With no table, the controls are still there, since one of them may be what lets the file be read."""
    controls = Controls(state.session().recipe)
    found, asked = table.reading if table else Reading(), controls.recipe.reading

    def select(label: str, name: str, options: Mapping[Any, str], width: int = 150) -> None:
        guess = getattr(found, name) if getattr(asked, name) is None else None
        first = {None: _AUTOMATIC if guess is None else f"{options.get(guess, guess)} (guess)"}
        controls.select(label, name, {**first, **options}, width=width)

    if sheets := state.session().pipeline.sheets(controls.recipe):
        select("Sheet", "sheet", {name: f"“{name}”" for name in sheets}, 190)
    else:
        select("Encoding", "encoding", {name: name for name in ("utf-8", "utf-16", *CODE_PAGES)})
        select("Separator", "separator", {name: name for name in get_args(Separator)}, 170)
    if (tables := table.tables if table else asked.table) > 1:
        controls.select("Table", "table", {n: f"{n} of {tables}" for n in range(1, tables + 1)[:1000]}, width=100)
    header = _AUTOMATIC if found.header_row is None else f"{found.header_row or 'none'} (guess)"
    controls.whole("Header row", "header_row", placeholder=header, width=110, help="0 means that there is none.")
    select("Decimal mark", "decimal", {"point": "point", "comma": "comma"})
    with st.popover("Types and missing marks"):
        _columns(controls, table)
    tags.row(controls, "reading", ("types", "missing", "missing_in", "keep_codes", "keep_summary", "skip_hidden"))


def _columns(controls: Controls, table: Table | None) -> None:
    session, reading = state.session(), controls.recipe.reading
    if table:
        with st.container(horizontal=True):
            name = st.selectbox("Column", table.names, width=220)
            others = [(column, kind) for column, kind in reading.types if column != name]
            guess = f"{table.column(name).type} (guess)" if len(others) == len(reading.types) else _AUTOMATIC
            kinds = {None: guess} | {kind: kind for kind in get_args(ColumnType)}

            def read_as(kind: str | None) -> None:
                session.change(types=[*others, (name, kind)] if kind else others)

            choose("Read as", "type", kinds, dict(reading.types).get(name), read_as, width=200)
        controls.select_many("Columns where a code such as -999 is data", "keep_codes", table.names)
    hint = "Type one and press Enter"
    controls.select_many("More marks for a missing value", "missing", (), accept_new_options=True, placeholder=hint)
    controls.switch("Keep rows of totals and averages", "keep_summary")


def paste_box() -> None:
    with st.popover("Paste cells"), st.form("paste", clear_on_submit=True, border=False):
        st.text_area("Cells copied from a spreadsheet, with their header", key="pasted", height=200, width=420)
        st.form_submit_button("Use these cells", on_click=_use_pasted)


def _use_pasted() -> None:
    visitors.current().arriving.append(File(PASTED, st.session_state["pasted"].encode(errors="replace")))
