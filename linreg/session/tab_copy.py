"""The copy of the work that the browser's tab holds, so that the server may forget a visitor at any time.

A tab's own storage takes about 5.2 million characters, and is the only kind that does not outlive it.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

import msgspec

from linreg import limits
from linreg.notes import Note
from linreg.session import tables
from linreg.session.links import to_link
from linreg.session.packing import PackedFile, packed, unpacked, unpacked_file
from linreg.session.session import Session
from linreg.session.work import History, Work

FILE_ROOM = 4_400_000  # characters: enough for a file of 3 MiB that cannot be compressed
LARGEST_TRIED = 8_000_000  # bytes. A larger file seldom packs small enough
HISTORY_BYTES = 1_000_000  # before packing. The steps nearest the present are kept


@dataclass(frozen=True)
class _Copy:
    earlier: list[Work]  # the nearest first
    present: Work
    later: list[Work]
    file_names: dict[str, str]


class TabCopy:
    """What one session has to send to its tab."""

    def __init__(self) -> None:
        self.in_tab: set[str] = set()  # the digests of the files that it already has
        self._work: tuple[History | None, str] = (None, "")
        self._files: dict[str, str] = {}

    def work(self, session: Session) -> str:
        history = session.history
        if self._work[0] is not history:
            earlier, later = history.steps[: history.place][::-1], history.steps[history.place + 1 :]
            parts = {"earlier": _nearest(earlier), "present": history.present, "later": _nearest(later)}
            self._work = (history, packed(msgspec.json.encode(parts | {"file_names": session.files.names})))
        return self._work[1]

    def files(self, session: Session) -> dict[str, PackedFile | None]:
        """The files that there is room for, the most needed first. Those that the tab already has are None."""
        recipe, held, room, chosen = session.recipe, session.files.held, FILE_ROOM, {}
        self._files = {digest: text for digest, text in self._files.items() if digest in held}
        for digest in dict.fromkeys([recipe.source.digest, recipe.predicting.second_digest, *reversed(held)]):
            if (file := held.get(digest)) and len(file.raw) <= LARGEST_TRIED:
                if digest not in self._files:
                    self._files[digest] = packed(file.raw)
                if len(text := self._files[digest]) <= room:
                    chosen[digest] = None if digest in self.in_tab else PackedFile(file.name, text)
                    room -= len(text)
        return chosen


def _nearest(steps: Iterable[Work]) -> list[msgspec.Raw]:
    kept, room = [], HISTORY_BYTES // 2
    for step in steps:
        encoded = msgspec.json.encode(step)
        if (room := room - len(encoded)) < 0:
            break
        kept.append(msgspec.Raw(encoded))
    return kept


def take_back(session: Session, work: str, files: Iterable[object], resume: bool) -> None:
    """Restore a tab's copy into a new session.

    `resume` is true after a reload or a lost connection. Otherwise the user has come by an address, whose settings
    become the next step.
    """
    try:
        copy = msgspec.json.decode(unpacked(work, limits.FILE_BYTES), type=_Copy)
        for stored in files:
            session.files.add(unpacked_file(stored))
    except (ValueError, RecursionError, zlib.error, msgspec.MsgspecError):
        session.notices += (Note("restored", "This tab's copy of your earlier work is damaged, and was not used."),)
        return
    arrived, notices = session.work, session.notices
    if resume and len(session.history.steps) == 1:
        arrived = copy.present
    session.files.names |= copy.file_names
    session.history = History((*copy.earlier[::-1], copy.present, *copy.later), len(copy.earlier))
    session.notices = ()
    if to_link(arrived.recipe) != to_link(copy.present.recipe):
        aside = tables.put_aside(copy.present, session.pipeline)
        session.take_step(replace(arrived, other_tables=aside.other_tables, draft=aside.draft), notices)
