"""The server's side of `tab.js`: the work goes to the tab after each change, and comes back to a new session."""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from linreg.session.session import NO_FILE_IN_LINK
from linreg.session.tab_copy import take_back
from linreg.ui import component, gestures, streamlit_internals
from linreg.ui.visitors import Visitor


def listen(visitor: Visitor) -> None:
    """Act on the tab's last message. Each repeats what has not been confirmed, since Streamlit may skip one."""
    message = (st.session_state.get("tab") or {}).get("message") or {}
    with visitor.busy:
        if message.get("visitor") != visitor.id:
            return
        if not visitor.restored and (copy := message.get("copy")):
            take_back(visitor.session, copy["work"], copy["files"], copy["resume"])
            visitor.lessons_shown = visitor.session.lessons_opened
        if message["number"] > visitor.last_message:
            visitor.restored, visitor.last_message = True, message["number"]
            visitor.tab_copy.in_tab = set(message["files"])
        if visitor.woken:
            return  # until the page is drawn, or a widget that a gesture changes would seem changed back by the user
        for gesture in message["gestures"]:
            if gesture["number"] > visitor.last_gesture:
                visitor.last_gesture = gesture["number"]
                gestures.apply(visitor, gesture)


def wait_for_copy(visitor: Visitor, give_way: Callable[[], None]) -> None:
    """Where the address cannot say what the work was, draw nothing yet. The tab's answer starts another run."""
    needed = visitor.woken or visitor.session.notices[-1:] == (NO_FILE_IN_LINK,)
    if visitor.restored or visitor.waited or not needed:
        return
    _mount({"visitor": visitor.id, "waiting": True})
    give_way()
    # Stopping here would clear the page, and with it the focus and the action that woke it.
    deadline = time.monotonic() + (120 if visitor.woken else 3)
    while time.monotonic() < deadline:
        st.session_state.get("tab")  # which lets Streamlit abandon this run
        time.sleep(0.01)
    visitor.waited, visitor.woken = True, False
    st.rerun()


def send(visitor: Visitor) -> list[str]:
    """Send the tab its copy of the work. Returns the digests of the files that it will then have."""
    session, files = visitor.session, visitor.tab_copy.files(visitor.session)
    copy = {"work": visitor.tab_copy.work(session), "files": files}
    # A woken page is drawn twice, and the tab holds back its last click until it is heard.
    confirmed = {"heard": 0 if visitor.woken else visitor.last_message, "done": visitor.last_gesture}
    _mount({"visitor": visitor.id, "copy": copy, "saved": visitor.lessons_saved, **confirmed})
    return list(files)


def finish(visitor: Visitor, files_sent: list[str]) -> None:
    """Called once the whole page is drawn. A new session then acts on the change that woke it."""
    visitor.tab_copy.in_tab = set(files_sent)
    if visitor.woken:
        visitor.woken = False
        streamlit_internals.call_missed_callbacks()
        st.rerun()


def _mount(data: dict[str, Any]) -> None:
    component.mount_script("tab", "tab", data, on_message_change=lambda: None)
