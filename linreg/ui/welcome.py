"""What a newcomer sees first: what this is, and two ways on."""

import streamlit as st

from linreg.data.samples import BLANK
from linreg.ui import reading_controls, state, visitors
from linreg.ui.widgets import popover
from linreg.wording import glossary


def introduction() -> None:
    """Only on generated data, outside any lesson."""
    session = state.session()
    recipe = session.recipe
    with st.container(key="welcome", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if recipe.source.source == "generate" and not session.work.lesson:
            st.markdown(glossary.introduction(recipe.method.method), width="stretch")
            st.button(
                "Try it by hand",
                on_click=session.change,
                kwargs={"method": "hand"},
                disabled=recipe.method.method == "hand",
            )
            if box := popover("Use my data", "own-data"):
                with box:
                    visitors.upload_box("Upload a spreadsheet", "own-upload", visitors.current().arriving.append)
                    st.button(
                        "Click or type my own points",
                        on_click=session.change,
                        kwargs={"source": "sample", "sample": BLANK},
                    )
                    reading_controls.paste_form(height=110)
