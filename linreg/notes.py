"""What linreg tells its user: notes, their remedies, and refusals.

All of it is plain text. Whoever shows it escapes it, since it quotes the user's own names and cells.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice

Changes = Mapping[str, object]  # new values of settings, by their names in `linreg.recipe`


@dataclass(frozen=True)
class Remedy:
    """Settings to change: a button in the app, flags on the command line."""

    label: str
    changes: Changes


@dataclass(frozen=True)
class Note:
    """Something the user should know. `rows` are numbered as in the file."""

    kind: str
    text: str
    rows: Sequence[int] = ()
    columns: tuple[str, ...] = ()
    remedies: tuple[Remedy, ...] = ()
    calm: bool = field(default=False, kw_only=True)  # it has been dealt with, and is no warning


class Refusal(ValueError):
    """Input that cannot be used. The message names the cause and the way out."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies


def quoted(text: str, longest: int = 80) -> str:
    """A name or a cell, on one line, as a sentence quotes it."""
    text = " ".join(text[: 2 * longest].split())
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def listed(items: Iterable[object], total: int | None = None, most: int = 8, last: str = "and") -> str:
    """'a, b and c', or past `most` items 'a, b and 12 more'. Given their `total`, it reads only those it shows."""
    words = [str(item) for item in (items if total is None else islice(items, most))]
    rest = (len(words) if total is None else total) - most
    if rest > 0:
        words = [*words[:most], f"{rest:,} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question that offers the known name nearest to a wrong one, if any is near."""
    spellings, typed = {each.casefold(): each for each in known}, name.casefold()
    within = [each for each in spellings if min(len(each), len(typed)) > 2 and (each in typed or typed in each)]
    nearest = get_close_matches(typed, spellings, 1) or get_close_matches(typed, within, 1, cutoff=0)
    return f"Did you mean {quoted(spellings[nearest[0]])}?" if nearest else ""


def counted(count: int, noun: str) -> str:
    """'1 row', '1,200 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rounded(value: float, digits: int) -> float:
    """To so many significant digits, as a value that is offered to the user."""
    return float(f"{value:.{digits}g}")
