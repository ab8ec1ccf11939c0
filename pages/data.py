"""Data: the table as it was understood, each guess about it, and the target against each column."""

import streamlit as st

from linreg.data.samples import BLANK
from linreg.notes import Refusal
from linreg.session import table_editor
from linreg.ui import filter_controls, notes, reading_controls, state, table_view

session = state.session()
table, found = state.table_if_any(), state.analysis_or_refusal()
analysis = None if isinstance(found, Refusal) else found

with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    if session.recipe.source.source == "file" and session.pipeline.file:
        reading_controls.guesses(table, session.pipeline.sheets(session.recipe))
    with st.popover("Paste cells"):
        reading_controls.paste_form()
    st.button("Blank table", on_click=session.change, kwargs={"source": "sample", "sample": BLANK})
    if table:
        filter_controls.filter_menu(table)

# The table comes before the notes, or a note on one click would move it under the next.
if table:
    table_view.editor(table, analysis)
notes.show_notices()
if state.blank_table():
    st.caption("Click a cell and type, or paste a block of cells. Two points make a line.")
elif isinstance(found, Refusal):
    notes.show_refusal(found)
if table:
    notes.show(table_editor.all_notes(table, analysis), "data", most=3)
if table and analysis:
    table_view.scatters(table, analysis)
