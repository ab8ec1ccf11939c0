"""Lessons: short ones to open, and a way to save one's own."""

import streamlit as st

from linreg.ui import lessons, state
from linreg.ui.text import literal

st.space("xxsmall")
menu, body = st.columns([2, 3], gap="large")

with menu:
    lesson = lessons.menu()

with body:
    lessons.explain(lesson.words)
    st.info(literal(lesson.words.question))
    st.button("Open this lesson", type="primary", on_click=state.session().open_lesson, args=(lesson,))
    st.space("small")
    with st.expander("Save your own data and settings as a lesson"):
        lessons.save_form()
