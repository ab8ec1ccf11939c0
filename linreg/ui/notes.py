"""Notes and refusals on the page, with their remedies as buttons."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from linreg.notes import Note, Refusal, Remedy, counted
from linreg.ui import state
from linreg.ui.text import literal


def show(notes: Sequence[Note], key: str, most: int = 30) -> None:
    """Up to `most` notes, with any others folded away beside the last."""
    with st.container(key=f"notes-{key}", gap="xsmall"):
        for place, note in enumerate(notes[:most]):
            name = f"note-calm-{key}-{place}" if note.calm else f"note-{key}-{place}"
            with st.container(key=name, horizontal=True, vertical_alignment="center"):
                st.text(note.text, width="stretch")
                _buttons(note.remedies, f"{key}-{place}")
                if place == most - 1 and (rest := notes[most:]):
                    with st.popover(counted(len(rest), "more note")):
                        show(rest, f"{key}-more")


def show_notices() -> None:
    """What the last change had to say. The container is always there, so that what follows keeps its place."""
    notices = state.session().notices
    with st.container(key="notices", gap="xsmall"):
        for notice in notices:
            if notice.kind == "refusal":
                show_refusal(Refusal(notice.text), "notice")
        if others := [notice for notice in notices if notice.kind != "refusal"]:
            show(others, "notices", most=1)


def show_refusal(refusal: Refusal, key: str = "refusal") -> None:
    with st.container(key=f"refusal-{key}", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.error(literal(str(refusal)))
        _buttons(refusal.remedies, key)
        undo_and_redo(key, only_if_possible=True)


def undo_and_redo(key: str, only_if_possible: bool = False) -> None:
    session = state.session()
    for label, action, possible in (("Undo", session.undo, session.can_undo), ("Redo", session.redo, session.can_redo)):
        if possible or not only_if_possible:
            st.button(label, key=f"{label.lower()}-{key}", on_click=action, disabled=not possible)


@contextmanager
def refusals() -> Iterator[None]:
    """A refusal ends the block, and is shown in place of the rest of it."""
    try:
        yield
    except Refusal as refusal:
        show_refusal(refusal)


def _buttons(remedies: Iterable[Remedy], key: str) -> None:
    for place, remedy in enumerate(remedies):
        # The key says what the button does, so that a late click cannot land on the remedy that replaced it.
        its_key = f"remedy-{key}-{place}-{zlib.crc32(repr(remedy).encode()):08x}"
        st.button(literal(remedy.label), key=its_key, on_click=_apply, args=(remedy,))


def _apply(remedy: Remedy) -> None:
    state.session().change(**remedy.changes)
