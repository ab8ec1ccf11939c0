"""A lesson's words on the page, and the form that saves one. Its text is never read as Markdown."""

from typing import Any

import streamlit as st

from linreg.session.lessons import LONGEST_TEXT, Lesson, LessonText, write_lesson
from linreg.ui import state
from linreg.ui.text import formula, literal


def explain(words: LessonText) -> None:
    st.subheader(literal(" ".join(words.title.split())), anchor=False)
    for paragraph in filter(None, words.text.strip().split("\n\n")):
        st.text(" ".join(paragraph.split()))
    if words.formula:
        st.latex(formula(words.formula))


def question(words: LessonText) -> None:
    """The question, kept in view above the page."""
    with st.container(key="asked", horizontal=True, vertical_alignment="center"):
        st.text(" ".join((words.question or words.title).split()), width="stretch")
        if words.text or words.formula:
            with st.popover("Lesson"):
                explain(words)
        if words.answer:
            with st.popover("Answer"):
                st.text(" ".join(words.answer.split()))
        st.button("Close", on_click=state.session().close_lesson, type="tertiary")


def save_form() -> None:
    session = state.session()
    typing: dict[str, Any] = {"max_chars": LONGEST_TEXT, "persist_state": "session"}
    pages: dict[Any, str] = {"fit": "The run on the Fit page", "compare": "The race on the Compare page"}
    # A form, because a box that is still being typed in would report too late for a download beside it.
    with st.form("lesson-form", border=False):
        words = LessonText(
            title=st.text_input("Title", "My lesson", key="lesson-title", **typing),
            question=st.text_input("Question", key="lesson-question", **typing),
            answer=st.text_input("Answer", key="lesson-answer", placeholder="optional", **typing),
            text=st.text_area("Text", key="lesson-text", placeholder="optional", **typing),
            page=st.radio("Opens on", list(pages), format_func=pages.__getitem__, horizontal=True),
        )
        if session.recipe.source.source == "file":
            st.caption("The lesson holds the whole of your uploaded file: every sheet and every column.")
        if not st.form_submit_button("Save as lesson"):
            return
    lesson = Lesson(words, session.recipe, session.pipeline.file)
    st.download_button(
        "Download lesson.toml", lambda: write_lesson(lesson), "lesson.toml", on_click="ignore", type="primary"
    )
