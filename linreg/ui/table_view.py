"""The table as understood, to be corrected in place, and the target against each other column."""

from typing import Any

import numpy as np
import streamlit as st

from linreg.analysis import Analysis
from linreg.charts.scatter import scatter
from linreg.data import Column, Table
from linreg.model.guesses import usable
from linreg.notes import Refusal, counted
from linreg.session import table_editor
from linreg.ui import figures, state, visitors

_PLOTS = 9


def _undo_buttons() -> None:
    session = state.session()
    st.button("Undo", on_click=session.undo, disabled=not session.undos)
    st.button("Restore", on_click=session.restore, disabled=not session.edited)


def summary(table: Table, analysis: Analysis | None) -> str:
    used = f", of which {len(analysis.design.rows):,} are used" if analysis else ""
    cut = (
        f" The first {table_editor.PAGE_COLUMNS} columns are shown."
        if len(table.columns) > table_editor.PAGE_COLUMNS
        else ""
    )
    return f"{counted(len(table.columns), 'column')} and {counted(len(table.rows), 'row')}{used}.{cut}"


def editor(table: Table, analysis: Analysis | None) -> None:
    visitor, design = visitors.current(), analysis.design if analysis else None
    session, left_out = visitor.session, table_editor.places_left_out(table, design)
    with st.container(key="sheet-tools", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(summary(table, analysis), width="stretch", help="Double-click a cell to correct it.")
        only = st.toggle("Only rows left out", disabled=not len(left_out)) and len(left_out) > 0
        _undo_buttons()
        places = _page(left_out if only else np.arange(len(table.rows)), table_editor.page_rows(table), "Rows")
    rows = table.rows[places].tolist()

    # The widget lays its own record of edits over the table. That record must go once it is out of date.
    showing = (session.recipe.source, session.recipe.generator, session.recipe.reading, session.recipe.edits, rows)
    if showing != visitor.sheet_shows:
        visitor.sheets, visitor.sheet_shows = visitor.sheets + 1, showing
    key = f"sheet-{visitor.sheets}"

    def correct() -> None:
        before = session.recipe
        try:
            edited = st.session_state[key]["edited_rows"]
            session.adopt(table_editor.corrected(session.recipe, session.pipeline.table(session.recipe), rows, edited))
        except Refusal as refusal:
            session.complain(str(refusal))
        # A change that did nothing, such as a tick on a row that cannot be used, must not stay on show.
        visitor.sheet_shows = None if session.recipe == before else (*showing[:3], session.recipe.edits, rows)

    config = {
        "row": st.column_config.NumberColumn("Row", disabled=True, pinned=True, format="%d", width=60),
        "use": st.column_config.CheckboxColumn("Use", pinned=True, width=65),
        "why": st.column_config.TextColumn("Left out because", disabled=True, width=160),
    } | {str(place): _config(column) for place, column in enumerate(table.columns[: table_editor.PAGE_COLUMNS])}
    st.data_editor(
        table_editor.page_of(table, design, places),
        column_config=config,
        hide_index=True,
        height=min(300, 30 * len(rows) + 40),
        row_height=30,
        placeholder="",
        key=key,
        on_change=correct,
    )


def _config(column: Column) -> Any:
    label = f"{column.name} [{column.unit}]" if column.unit and column.unit != "%" else column.name
    if column.kind == "date":
        timed = bool(np.any(column.values[:1000] % 1 > 0))
        return st.column_config.DatetimeColumn(label, format="YYYY-MM-DD" + (" HH:mm:ss" if timed else ""))
    if column.kind == "text":
        return st.column_config.TextColumn(label)
    return st.column_config.NumberColumn(label, format="%.10g")


def _page(items: Any, size: int, label: str) -> Any:
    """The items, or if they are many, the page of them that the user picks."""
    if len(items) <= size:
        return items
    pages = -(-len(items) // size)
    label = f"{label}: page (of {pages:,})"
    page = st.number_input(label, 1, pages, width=150)
    return items[(page - 1) * size : page * size]


def scatters(table: Table, analysis: Analysis) -> None:
    target, features = analysis.model.target or "", analysis.model.features or ()
    others = state.cached("usable", None, lambda: usable(table))
    names = [name for name in dict.fromkeys([*features, *others]) if name != target]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("The target against each column.", width="stretch")
        names = _page(names, _PLOTS, "Plots")
    charts = state.cached(
        "scatters",
        tuple(names),
        lambda: [chart for name in names if (chart := scatter(table, name, target, name in features))],
    )
    for first in range(0, len(charts), 3):
        for place, column in zip(range(first, len(charts)), st.columns(min(3, max(2, len(charts)))), strict=False):
            with column:
                figures.show(charts[place], f"scatter-{place}")
