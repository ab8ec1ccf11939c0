"""What is around every page: navigation, Undo, the sidebar, the link, and a lesson's question."""

from collections.abc import Callable
from copy import copy
from functools import cache
from pathlib import Path

import streamlit as st

from linreg.charts.table import TABLE_STYLES
from linreg.ui import lessons, notes, player, state, tab, turns, visitors
from linreg.ui.model_controls import model_controls
from linreg.ui.sidebar import data_controls
from linreg.ui.text import literal

PAGES = ("fit", "data", "compare", "tune", "results", "lessons")
_HERE = Path(__file__).parent
# On one line, or Streamlit would work out its indentation on every rerun.
_STYLES = " ".join(f"<style>{(_HERE / 'frame.css').read_text(encoding='utf-8')}{TABLE_STYLES}</style>".split())
_SCRIPT = f"<i id='linreg-script'></i><script>{(_HERE / 'page.js').read_text(encoding='utf-8')}</script>"
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
_RERUNS = turns.Line()


def run(folder: Path) -> None:
    """Draw the frame, and inside it the chosen page of those in `folder`."""
    with _RERUNS.turn() as give_way:
        _draw(folder, give_way)


@cache
def _page(folder: Path, name: str) -> st.Page:
    """Made once, since that looks at the disk. Each rerun marks the one that it shows, and so needs its own copy."""
    return st.Page(folder / f"{name}.py", title=name.title(), default=name == "fit")


def _draw(folder: Path, give_way: Callable[[], None]) -> None:
    st.set_page_config(page_title="linreg", page_icon=_ICON, layout="wide")
    pages = {name: copy(_page(folder, name)) for name in PAGES}
    page = st.navigation(list(pages.values()), position="top")
    st.html(_STYLES)
    st.html(_SCRIPT, unsafe_allow_javascript=True)

    visitor, hidden = visitors.current(), st.container(key="hidden")
    session = visitor.session
    visitor.note_values()
    with hidden:
        tab.listen(visitor)
        tab.wait_for_copy(visitor, give_way)
        visitor.open_arrivals()
        files_sent = tab.send(visitor)
        state.analysis_or_refusal()
    if visitor.lessons_shown < session.lessons_opened and session.work.lesson:
        visitor.lessons_shown = session.lessons_opened
        st.switch_page(pages[session.work.lesson.page])

    with st.container(key="history", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.caption(literal(session.undone), width="content")
        notes.undo_and_redo("history")
    with st.sidebar:
        data_controls()
        model_controls()
        if not state.write_link():
            st.caption("Your edits are too many for a link. To hand them on, save a lesson.")
    with st.container(key="question"):
        if session.work.lesson and page.title != "Lessons":
            lessons.question(session.work.lesson)
    if page.title != "Data":  # which shows them under its grid, so that they never move it
        notes.show_notices()
    page.run()
    with hidden:
        player.answer_camera()
    tab.finish(visitor, files_sent)
