"""Using only some rows: the menu on the Data page, and the tags that show the filter on every page."""

import math
from functools import partial

import streamlit as st

from linreg.analysis import choices
from linreg.data import Column, Table
from linreg.data.table import number_text
from linreg.model import selection
from linreg.recipe import CellValue
from linreg.ui import state
from linreg.ui.text import literal
from linreg.ui.widgets import choose_many, mirror
from linreg.wording.settings import filter_in_brief


def filter_menu(table: Table) -> None:
    model = state.session().recipe.model
    with st.popover("Use only some rows"):
        first = table.names.index(choices.first_to_filter(table, model))
        name = st.selectbox("Filter by", table.names, first, key=f"filter-column-{hash(table.names)}", width=380)
        column = table.column(name)
        chosen = [_text(value) for its, value in model.only if table.find(its) is column]
        if (values := choices.filter_values(column)) or chosen:
            more = {"accept_new_options": len(values) < len(column.levels), "placeholder": "Any", "width": 380}
            choose_many("Keep these values", f"only-{name}", values, chosen, partial(_keep, name), **more)
        if column.kind != "text":
            _range(table, column)
        st.caption("A row must pass the filter of every column that has one.")


def filter_tags(table: Table) -> None:
    """A click lifts that column's filter."""
    session = state.session()
    model = session.recipe.model
    with st.container(key="tags-filter", horizontal=True, gap="xxsmall", width="content"):
        for place, name in enumerate(selection.filtered_columns(model)):
            lift = partial(session.change, **selection.without_filter(table, model, name))
            st.button(f"{literal(filter_in_brief(table, model, name))} ✕", key=f"tag-filter-{place}", on_click=lift)


def _range(table: Table, column: Column) -> None:
    ends, hints = _ends(table, column), selection.extremes(column)
    with st.container(horizontal=True, width=380):
        for side, label in enumerate(("From", "To")):
            text = _text(ends[side])
            binding = mirror(f"between-{side}-{column.name}", text, partial(_set_end, column.name, side))
            st.text_input(label, text, placeholder=hints[side], autocomplete="off", **binding)


def _ends(table: Table, column: Column) -> list[CellValue]:
    between = state.session().recipe.model.between
    return next(([low, high] for name, low, high in between if table.find(name) is column), ["", ""])


# Streamlit keeps a callback after its visitor has gone, so these are given a column's name and none of its data.


def _set_end(name: str, side: int, text: str) -> None:
    session = state.session()
    table = session.pipeline.table(session.recipe)
    is_open = math.isinf(selection.read_end(table, table.column(name), text, (-math.inf, math.inf)[side]))
    ends = _ends(table, table.column(name))
    ends[side] = "" if is_open else text.strip()
    _replace(name, "between", [] if ends == ["", ""] else [(name, *ends)])


def _keep(name: str, values: list[str]) -> None:
    _replace(name, "only", [(name, value) for value in values])


def _replace(name: str, setting: str, entries: list[tuple[CellValue, ...]]) -> None:
    """A column is filtered by a range or by a list of values, so setting one clears the other."""
    session = state.session()
    table = session.pipeline.table(session.recipe)
    lifted = session.recipe.change(**selection.without_filter(table, session.recipe.model, name))
    session.adopt(lifted.change(**{setting: [*lifted.get(setting), *entries]}))


def _text(cell: CellValue) -> str:
    return cell if isinstance(cell, str) else number_text(cell)
