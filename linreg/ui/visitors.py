"""Each visitor's own memory, and the sweep that frees it once they have gone.

Streamlit keeps a departed visitor's state until some later visitor happens to leave too, which on a quiet
server is never. So the session, and with it any upload, is closed here.
"""

import asyncio
import gc
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from linreg.aliases import RowNumbers
from linreg.analysis import File
from linreg.analysis.cache import Cache
from linreg.session.session import Session
from linreg.session.tab_copy import TabCopy
from linreg.session.work import Work
from linreg.ui import streamlit_internals


@dataclass(eq=False)
class Visitor:
    id: str
    session: Session
    editions: dict[str, int]  # a widget's key is its name and its edition; see widgets.mirror
    shown: dict[str, object] = field(default_factory=dict)  # the value that each widget was last drawn with
    last_values: dict[str, object] = field(default_factory=dict)  # by key, as the browser last reported them
    entered: dict[str, Work] = field(default_factory=dict)  # the step that each widget has just made
    opened: set[str] = field(default_factory=set)  # the popovers that have ever been open
    tab_copy: TabCopy = field(default_factory=TabCopy)
    restored: bool = False  # the tab has handed over its copy, or had none
    waited: bool = False  # the page was drawn without the copy, which is still taken if it comes
    woken: bool = False  # the page is still a lost session's, and has not been drawn by this one
    last_message: int = 0
    last_gesture: int = 0
    paused_at: int | None = None
    gif: dict[str, Any] | None = None  # the camera's request and then the answer too, until the browser has it
    arriving: list[File] = field(default_factory=list)  # dropped on the box or pasted, and not yet opened
    busy: Lock = field(default_factory=Lock)  # a click during a long read starts a second run, which must wait
    grid_order: Cache[RowNumbers] = field(default_factory=lambda: Cache(1))
    grid_cells: Cache[list[dict[str, Any]]] = field(default_factory=lambda: Cache(1))
    lessons_shown: int = 0
    lessons_saved: int = 0

    def key(self, name: str) -> str:
        return f"{name}-{self.editions.get(name, 0)}"

    def renew(self, name: str) -> None:
        """Replace a widget by a new one, which has forgotten what the user did to it."""
        self.editions[name] = self.editions.get(name, 0) + 1

    def note_values(self) -> None:
        simple = (str, int, float, list)
        self.last_values |= {str(key): value for key, value in st.session_state.items() if isinstance(value, simple)}

    def open_arrivals(self) -> None:
        with self.busy:
            while self.arriving:
                self.session.open_file(self.arriving.pop(0))


_last_seen: WeakKeyDictionary[Visitor, float] = WeakKeyDictionary()
_arrivals = Lock()  # visitors arrive on other threads than the sweep's


def current() -> Visitor:
    visitor: Visitor | None = st.session_state.get("visitor")
    if visitor is None:
        keys = streamlit_internals.keys_in_browser()
        editions = {parts[1]: int(parts[2]) for key in keys if (parts := re.fullmatch(r"(.*)-([0-9]{1,9})", key))}
        visitor = Visitor(
            streamlit_internals.session_id(), Session(st.query_params.to_dict()), editions, woken=bool(keys)
        )
        visitor.lessons_shown = visitor.session.lessons_opened  # a link names its own page
        with _arrivals:
            _last_seen[visitor] = time.monotonic()
        st.session_state["visitor"] = visitor
    return visitor


def upload_box(label: str, name: str, receive: Callable[[File], None]) -> None:
    """A box that hands its file on and is then empty again, so that Streamlit keeps no copy of its own."""
    visitor = current()
    key = visitor.key(name)

    def take() -> None:
        # Until the box is drawn anew, the browser may report its file a second time.
        if (upload := st.session_state[key]) is None or key != visitor.key(name):
            return
        visitor.renew(name)
        streamlit_internals.forget_uploads()
        if isinstance(upload, BytesIO):
            receive(File(upload.name, upload.getvalue()))
        else:
            visitor.session.complain("The file was lost when the connection broke. Drop it on the box again.")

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
    with _arrivals:
        now, known = time.monotonic(), list(_last_seen.items())
    for visitor, seen in known:
        if streamlit_internals.is_connected(visitor.id):
            _last_seen[visitor] = now
        elif now - seen > grace:
            streamlit_internals.close_session(visitor.id)
            del _last_seen[visitor]
            # Streamlit's main loop goes on referring to the last session that it served.
            vars(visitor.session).clear()
            vars(visitor).clear()
