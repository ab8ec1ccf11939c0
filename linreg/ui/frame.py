"""What is around every page: navigation, the sidebar, the link, and a lesson's question."""

from pathlib import Path

import streamlit as st

from linreg.charts.table import TABLE_STYLES
from linreg.ui import lessons, notes, state, visitors
from linreg.ui.model_controls import model_controls
from linreg.ui.sidebar import data_controls

PAGES = ("fit", "data", "compare", "results", "lessons")
_HERE = Path(__file__).parent
_STYLES = f"<style>{(_HERE / 'frame.css').read_text(encoding='utf-8')}{TABLE_STYLES}</style>"
_SCRIPT = f"<i id='linreg-script'></i><script>{(_HERE / 'navigation.js').read_text(encoding='utf-8')}</script>"
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")


def run(folder: Path) -> None:
    """Draw the frame, and inside it the chosen page of those in `folder`."""
    st.set_page_config(page_title="linreg", page_icon=_ICON, layout="wide")
    pages = {name: st.Page(folder / f"{name}.py", title=name.title(), default=name == "fit") for name in PAGES}
    page = st.navigation(list(pages.values()), position="top")
    st.html(_STYLES)
    st.html(_SCRIPT, unsafe_allow_javascript=True)

    visitor = visitors.current()
    session = visitor.session
    with st.spinner("Reading and fitting…", show_time=True):
        visitor.open_arrivals()
        state.analysis_or_refusal()
    if visitor.lessons_shown < session.lessons_opened and session.lesson:
        visitor.lessons_shown = session.lessons_opened
        st.switch_page(pages[session.lesson.page])

    with st.sidebar:
        data_controls()
        model_controls()
        if not state.write_link():
            st.caption("Your edits are too many for a link. To keep them, save a lesson.")
    with st.container(key="question"):
        if session.lesson and page.title != "Lessons":
            lessons.question(session.lesson)
    notes.show_notices()
    page.run()
