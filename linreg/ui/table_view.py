"""The table as understood, to be corrected in place, and the target against each other column."""

import streamlit as st

from linreg.analysis import Analysis
from linreg.charts.scatter import scatter
from linreg.data import Table
from linreg.model.guesses import usable
from linreg.notes import counted
from linreg.session import table_editor
from linreg.ui import component, figures, state, visitors
from linreg.ui.widgets import paged

_PLOTS = 9
_HELP = "Click a cell and type to correct it, or paste a block of cells. Click a column's name to sort by it."


def summary(table: Table, analysis: Analysis | None) -> str:
    used = f", of which {len(analysis.design.rows):,} are used" if analysis else ""
    return f"{counted(len(table.columns), 'column')} and {counted(len(table.rows), 'row')}{used}."


def editor(table: Table, analysis: Analysis | None) -> None:
    visitor, design = visitors.current(), analysis.design if analysis else None
    session = visitor.session
    sort = (st.session_state.get("grid") or {}).get("sort")
    if not sort or sort["by"] not in (None, *table.names):
        sort = {"by": None, "descending": False}
    with st.container(key="grid-tools", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(summary(table, analysis), width="stretch", help=_HELP)
        only = st.toggle("Only rows left out")
        st.button("Restore", on_click=session.restore, disabled=not session.edited)
        # The order is not worked out again after an edit, or a row would move away under the user's hand.
        recipe = session.recipe
        shown = (recipe.model.only, recipe.model.between) if only else None
        view = (recipe.source, recipe.generator, recipe.reading, shown, sort["by"], sort["descending"])
        order = visitor.grid_order.get(
            (*view, len(table.rows), int(table.rows[-1])),
            lambda: table_editor.row_order(table, design, only, sort["by"], sort["descending"]),
        )
        rows = paged(order, table_editor.page_rows(table), "Rows")
        names = paged(table.names, table_editor.PAGE_COLUMNS, "Columns")
    at_the_end = not (only or sort["by"] or sort["descending"]) and bool(rows[-1] == order[-1])
    columns = visitor.grid_cells.get(
        (recipe.source, recipe.generator, recipe.reading, recipe.edits, rows.tobytes(), names),
        lambda: table_editor.columns_of(table, rows, names, generated=recipe.source.source == "generate"),
    )
    page = {"rows": rows.tolist(), "why": table_editor.why_left_out(table, design, rows), "columns": columns}
    about = {"view": str(hash((*view, *rows[:1]))), "sort": sort, "mayAdd": at_the_end, "done": visitor.last_gesture}
    component.mount_script("grid", "grid", page | about, on_sort_change=lambda: None)


def scatters(table: Table, analysis: Analysis) -> None:
    target, features = analysis.target.name, analysis.model.features or ()
    others = state.cached("usable", None, lambda: usable(table))
    names = [name for name in dict.fromkeys([*features, *others]) if name != target]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("The target against each column.", width="stretch")
        names = paged(names, _PLOTS, "Plots")
    charts = state.cached(
        "scatters",
        tuple(names),
        lambda: [
            chart for name in names if (chart := scatter(table, analysis.selected, name, target, name in features))
        ],
    )
    for first in range(0, len(charts), 3):
        for place, column in zip(range(first, len(charts)), st.columns(min(3, max(2, len(charts)))), strict=False):
            with column:
                figures.show(charts[place], f"scatter-{place}", may_wait=True)
