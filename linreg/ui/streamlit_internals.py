"""All the Python that reaches inside Streamlit, for what its settings and public functions cannot do.

Streamlit is bound to one minor version for this file's sake. A name that has gone raises an error here, rather than
leaving a patch without effect.
"""

import time
from collections import deque
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime import forward_msg_queue
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.media_file_manager import MediaFileManager, MediaFileMetadata
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state.common import user_key_from_element_id
from streamlit.runtime.state.session_state import WStates
from streamlit.web import cli
from streamlit.web.server.starlette import starlette_gzip_middleware, starlette_websocket

DOWNLOAD_SECONDS = 25  # for a browser to start fetching a file that was made for it
_ANSWERS = {"file_urls_response", "backend_operation_response"}
BATCH_SECONDS = 0.04  # how long a message may wait, so that it goes together with the next ones


def _is_long_unused(facts: Any) -> bool:
    """`facts` is the dict that Streamlit keeps on a file or a button. The clock starts when this is first asked."""
    return bool(time.monotonic() - facts.setdefault("unused_since", time.monotonic()) > DOWNLOAD_SECONDS)


def _mark_if_old(file: MediaFileMetadata) -> None:
    file._is_marked_for_delete = _is_long_unused(vars(file))


def _forget_old_buttons(manager: MediaFileManager) -> None:
    shown = {file_id for places in manager._files_by_session_and_coord.values() for file_id in places.values()}
    for file_id, button in list(manager._deferred_callables.items()):
        if file_id not in shown and _is_long_unused(button):
            manager._drop_deferred_id(file_id)


def _hand_over_in_batches(session: AppSession, sender: Any, **event: Any) -> None:
    """Pass a run's events to the server's thread. Messages are held for a moment, or until a run starts or ends."""
    held = vars(session).setdefault("held_events", deque())

    def hand_over() -> None:
        while held:
            session._handle_scriptrunner_event_on_event_loop(**held.popleft())

    def hand_over_later() -> None:
        session._event_loop.call_later(BATCH_SECONDS, hand_over)

    held.append({"sender": sender, **event})
    if "forward_msg" not in event:  # no message for the browser, but a run's start or end
        session._call_soon_on_event_loop(hand_over)
    elif len(held) == 1:  # the first of a batch
        session._call_soon_on_event_loop(hand_over_later)


PATCHES: tuple[tuple[Any, str, object], ...] = (
    # Starlette would spool an upload of over 1 MB to a temporary file.
    (MultiPartParser, "spool_max_size", 2**62),
    # To learn this computer's addresses, Streamlit would turn to hosts on the internet.
    (net_util, "get_external_ip", lambda: None),
    (net_util, "get_internal_ip", lambda: None),
    # Streamlit would delete a download once any two runs had ended, which in a class takes a moment.
    (MediaFileMetadata, "mark_for_delete", _mark_if_old),
    # It would also forget a download button as soon as a rerun replaced it, though a click may be on its way.
    (MediaFileManager, "_remove_orphaned_deferred_callables", _forget_old_buttons),
    # A rerun drops the messages that are still waiting. An upload or a download would wait for its answer for ever.
    (forward_msg_queue, "_LIFECYCLE_MSG_TYPES", forward_msg_queue._LIFECYCLE_MSG_TYPES | _ANSWERS),
    # It would compress each download, which for a large one takes longer than making it. This leaves them as they are.
    (starlette_gzip_middleware, "_STARLETTE_HANDLES_MEDIA_AND_RANGE", False),
    # Streamlit would wake the server's thread for every widget, and that looks at every visitor each time.
    (AppSession, "_on_scriptrunner_event", _hand_over_in_batches),
    (runtime.runtime, "MESSAGE_FLUSH_INTERVAL_SECS", BATCH_SECONDS / 2),
)


def apply_patches() -> None:
    for owner, name, value in PATCHES:
        if not hasattr(owner, name):
            raise AttributeError(f"{owner.__name__} no longer has {name}, which linreg must replace.")
        setattr(owner, name, value)


def run(script: str, options: list[str]) -> None:
    """`streamlit run`, in this process."""
    apply_patches()
    cli.main(["run", script, *options], prog_name="linreg")


def is_host_allowed(host: str) -> bool:
    return starlette_websocket.is_host_allowed(host)


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def close_session(session: str) -> None:
    runtime.get_instance().close_session(session)


def forget_uploads() -> None:
    """Drop Streamlit's own copy of this visitor's uploads."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def forget_downloads() -> None:
    """Drop the downloads that have been fetched."""
    runtime.get_instance().media_file_mgr.remove_orphaned_files()


def keys_in_browser() -> list[str]:
    """The keys of the widgets that the page already shows. A new session has some only if it replaces a lost one."""
    return [key for widget in _widgets().states if (key := user_key_from_element_id(widget))]


def call_missed_callbacks() -> None:
    """Act on each widget of this run that the user has moved off its default.

    A new session has no callbacks until it has drawn its page, so it would ignore the change that woke it.
    """
    widgets, context = _widgets(), get_script_run_ctx()
    drawn = context.shared.widget_ids_this_run.snapshot() if context else ()
    known = [widgets.widget_metadata[widget] for widget in drawn if widget in widgets.states]
    values = [each for each in known if each.callback and each.value_type != "trigger_value"]
    missed = [each.id for each in values if widgets[each.id] != each.deserializer(None)]
    for widget in missed:
        widgets.call_callback(widget)


def _widgets() -> WStates:
    context = get_script_run_ctx()
    return context.session_state._state._new_widget_state if context else WStates()
