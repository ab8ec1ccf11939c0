"""A lesson's words on the page, and the form that saves one. Its text is never read as Markdown."""

from typing import Any

import streamlit as st

from linreg.notes import Refusal
from linreg.session.lessons import HEADINGS, Lesson, LessonText, built_in, checked_lesson, write_lesson
from linreg.ui import state, visitors
from linreg.ui.text import formula, literal
from linreg.ui.visitors import Visitor
from linreg.ui.widgets import mirror


def menu() -> Lesson:
    """The built-in lessons under their headings. Gives the one that is chosen."""
    chosen: int = st.session_state.setdefault("lesson", 1)

    def title(number: int) -> str:
        return f"{number}\\. {built_in()[number - 1].words.title}"

    def choose(key: str) -> None:
        st.session_state["lesson"] = st.session_state[key] or chosen

    with st.container(key="lesson-menu", gap="xxsmall"):
        for heading, numbers in HEADINGS.items():
            key = f"lessons-from-{numbers[0]}"
            st.session_state[key] = chosen if chosen in numbers else None
            st.radio(f"**{heading}**", numbers, None, title, key=key, on_change=choose, args=(key,))
    return built_in()[chosen - 1]


def explain(words: LessonText) -> None:
    st.subheader(literal(" ".join(words.title.split())), anchor=False)
    for paragraph in filter(None, words.text.strip().split("\n\n")):
        st.text(paragraph)
    if words.formula:
        st.latex(formula(words.formula))


def question(words: LessonText) -> None:
    """The question, kept in view above the page."""
    with st.container(key="asked", horizontal=True, vertical_alignment="center"):
        st.text(words.question.strip() or words.title, width="stretch")
        if words.text or words.formula:
            with st.popover("Lesson"):
                explain(words)
        if words.answer:
            with st.popover("Answer"):
                st.text(words.answer.strip())
        st.button("Close", on_click=state.session().close_lesson, type="tertiary")


def save_form() -> None:
    visitor = visitors.current()
    session, draft = visitor.session, visitor.session.draft

    def bound(name: str) -> dict[str, Any]:
        return mirror(f"lesson-{name}", getattr(draft, name), lambda value: session.write_draft(**{name: value}))

    st.text_input("Title", draft.title, **bound("title"))
    for name, hint in {"question": None, "answer": "optional", "text": "optional"}.items():
        st.text_area(name.title(), getattr(draft, name), "content", placeholder=hint, **bound(name))
    st.text_input("Formula, in LaTeX", draft.formula, placeholder="optional", **bound("formula"))
    pages: dict[Any, str] = {
        "fit": "The run on the Fit page",
        "compare": "The race on the Compare page",
        "tune": "The sweep on the Tune page",
    }
    st.radio(
        "Opens on", list(pages), list(pages).index(draft.page), pages.__getitem__, horizontal=True, **bound("page")
    )
    if session.recipe.source.source == "file":
        st.caption("The lesson holds the whole of your uploaded file: every sheet and every column.")
    st.button("Save as lesson", type="primary", on_click=_save)
    # Hidden, and pressed by tab.js. Pressed directly, it could overtake the text that was typed just before.
    st.download_button(
        "lesson.toml", lambda: write_lesson(_lesson(visitor)), "lesson.toml", key="lesson-file", on_click="ignore"
    )


def _lesson(visitor: Visitor) -> Lesson:
    session = visitor.session
    return checked_lesson(session.draft, session.recipe, session.pipeline)


def _save() -> None:
    visitor = visitors.current()
    try:
        _lesson(visitor)
    except Refusal as refusal:
        visitor.session.complain(str(refusal))
    else:
        visitor.session.notices = ()
        visitor.lessons_saved += 1
