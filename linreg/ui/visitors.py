"""Each visitor's own memory, and the sweep that frees it once they have gone.

Streamlit keeps a departed visitor's state until some later visitor happens to leave too, which on a quiet
server is never. So the session, and with it any upload, is closed here.
"""

import asyncio
import gc
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from weakref import WeakKeyDictionary

import streamlit as st

from linreg.analysis import File
from linreg.session.session import Session
from linreg.ui import streamlit_internals


@dataclass(eq=False)
class Visitor:
    id: str
    session: Session
    mirrors: dict[str, tuple[int, object]] = field(default_factory=dict)  # see widgets.mirror
    last_gesture: float = 0
    paused_at: int | None = None
    arriving: list[File] = field(default_factory=list)  # dropped on the box or pasted, and not yet opened
    opening: Lock = field(default_factory=Lock)
    second_file: File | None = None  # rows to predict
    uploads: int = 0  # a new count makes a new, empty upload box
    sheets: int = 0  # likewise for the Data page's table
    sheet_shows: object = None
    lessons_shown: int = 0

    def open_arrivals(self) -> None:
        # A click while a large file is being read starts another run, which must not draw the old data.
        with self.opening:
            while self.arriving:
                self.session.open_file(self.arriving.pop(0))


_last_seen: WeakKeyDictionary[Visitor, float] = WeakKeyDictionary()


def current() -> Visitor:
    if "visitor" not in st.session_state:
        visitor = Visitor(streamlit_internals.session_id(), Session(st.query_params.to_dict()))
        visitor.lessons_shown = visitor.session.lessons_opened  # a link names its own page
        _last_seen[visitor] = time.monotonic()
        st.session_state["visitor"] = visitor
    found: Visitor = st.session_state["visitor"]
    return found


def upload_box(label: str, name: str, receive: Callable[[File], None]) -> None:
    """A box that hands its file on and is then empty again, so that Streamlit keeps no copy of its own."""
    visitor = current()
    key = f"{name}-{visitor.uploads}"

    def take() -> None:
        if (upload := st.session_state[key]) is None:
            return
        visitor.uploads += 1
        streamlit_internals.forget_uploads()
        receive(File(upload.name, upload.getvalue()))

    st.file_uploader(label, key=key, on_change=take)


async def sweep() -> None:
    """Runs for as long as the server does."""
    # Once Streamlit's own time for a reconnection is up, it can no longer find the session to close it.
    grace = st.get_option("server.disconnectedSessionTTL") / 2
    while True:
        await asyncio.sleep(grace / 4)
        _close_the_departed(grace)
        streamlit_internals.forget_downloads()
        gc.collect()


def _close_the_departed(grace: float) -> None:
    now = time.monotonic()
    for visitor, seen in list(_last_seen.items()):
        if streamlit_internals.is_connected(visitor.id):
            _last_seen[visitor] = now
        elif now - seen > grace:
            streamlit_internals.close_session(visitor.id)
            del _last_seen[visitor]
            # Streamlit's main loop goes on referring to the last session that it served.
            vars(visitor.session).clear()
            vars(visitor).clear()
