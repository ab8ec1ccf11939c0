"""A menu for each chosen column: its shape, or its own degree."""

from functools import partial

import streamlit as st

from linreg.data import Table
from linreg.recipe import SHAPE_SETTINGS, Model
from linreg.session import column_forms
from linreg.session.column_forms import Form
from linreg.ui import state, tags
from linreg.ui.text import literal
from linreg.ui.widgets import Controls, choose
from linreg.wording.numbers import short_names

MOST_MENUS = 6  # with more columns, one menu serves whichever is picked
SETTINGS = (*SHAPE_SETTINGS, "degrees")


def shape_menus(controls: Controls, table: Table, model: Model) -> None:
    names = column_forms.columns_with_forms(table, model)
    if len(names) > MOST_MENUS:
        _menu("as", table, model, st.selectbox("Column", names, key="shaped-column"))
        if controls.recipe.source.source != "generate":
            tags.row(controls, "shapes", SETTINGS)
        return
    with st.container(key="shapes", horizontal=True, gap="xsmall"):
        for name, short in zip(names, short_names(names, 14), strict=True):
            _menu(f"{literal(short)} as", table, model, name)


def _menu(label: str, table: Table, model: Model, name: str) -> None:
    options, form = column_forms.forms(table, model, name), column_forms.form_of(table, model, name)
    choose(label, f"shape-of-{name}", options, form, partial(_reshape, model, name))


def _reshape(model: Model, name: str, form: Form) -> None:
    session = state.session()
    table = session.pipeline.table(session.recipe)
    session.change(**column_forms.changes_for(table, model, name, form))
