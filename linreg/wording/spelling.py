"""How settings are written where they are typed: as flags on the command line, and as keywords in Python."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from linreg.notes import Note, Remedy


@dataclass(frozen=True)
class Spelling:
    setting: Callable[[str], str]  # a setting's name, in a sentence
    changes: Callable[[Mapping[str, Any]], str]  # what to type for a remedy, or nothing if it cannot be typed
    saving_rows: str  # what writes every row to a file
    saving_predictions: str

    def with_remedies(self, text: str, remedies: Iterable[Remedy]) -> str:
        """A message, then each remedy in brackets with what applies it."""
        offers = [f"[{remedy.label}: {typed}]" for remedy in remedies if (typed := self.changes(remedy.changes))]
        return " ".join([text, *offers])

    def note(self, note: Note) -> str:
        return self.with_remedies(note.text, note.remedies)
