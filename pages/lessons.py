"""Lessons: ten short ones to open, and a way to save one's own."""

import streamlit as st

from linreg.session.lessons import built_in
from linreg.ui import lessons, state
from linreg.ui.text import literal

titles = [f"{number}\\. {lesson.words.title}" for number, lesson in enumerate(built_in(), start=1)]
st.space("xxsmall")
menu, body = st.columns([2, 3], gap="large")

with menu:
    title = st.radio("Ten short lessons", titles, key="lesson", persist_state="session")

with body:
    lesson = built_in()[titles.index(title)]
    lessons.explain(lesson.words)
    st.info(literal(lesson.words.question))
    st.button("Open this lesson", type="primary", on_click=state.session().open_lesson, args=(lesson,))

st.space("small")
with st.expander("Save your own data and settings as a lesson"):
    lessons.save_form()
