"""The recipe's settings as keywords of `linreg.fit`, and remedies as the keywords that apply them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import partial
from typing import Annotated, Any, Literal, get_args, get_origin

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable

from linreg.analysis.sweeps.choosing import TUNABLE
from linreg.data.frames import column_name
from linreg.data.row_names import RowNames, label_text
from linreg.notes import Refusal, did_you_mean, listed, quoted
from linreg.recipe import PART_OF, TYPE_OF, CellValue, MethodName, Row, is_list
from linreg.wording.spelling import Spelling

_PARTS = ("model", "method", "report", "reading", "edits", "labels")
KEYWORDS = (*(name for part in _PARTS for name in PART_OF if PART_OF[name] == part and name != "chosen_from"), "tune")
READING = tuple(name for name in KEYWORDS if PART_OF[name] == "reading")
# The app has more of each.
_CHOICES = {"method": tuple(method for method in get_args(MethodName) if method != "hand"), "tune": tuple(TUNABLE)}
_AS_DICT = ("degrees", "baseline", "types")


def settings_of(keywords: Mapping[str, Any], known: tuple[str, ...], frame: pd.DataFrame | None) -> dict[str, Any]:
    """The keywords in the forms that a recipe holds. `None` is the default."""
    settings = {}
    for name, value in keywords.items():
        if name not in known:
            hint = did_you_mean(name, known) or f"The keywords are {listed(known, most=len(known))}."
            raise Refusal(f"There is no keyword {quoted(name)}. {hint}")
        if name == "degree" and isinstance(value, Mapping):
            name = "degrees"
        if value is not None:
            kind = Literal[_CHOICES[name]] if name in _CHOICES else TYPE_OF[name]
            settings[name] = _Keyword(name, frame).converted(value, kind)
    return settings


def texts_in(value: Any) -> Iterator[str]:
    """Every text in some settings, and so every column that they name."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from texts_in(each)


class _Keyword:
    """Turns one keyword's value into its setting's type."""

    def __init__(self, name: str, frame: pd.DataFrame | None) -> None:
        self.name, self.frame = name, frame

    def converted(self, value: Any, hint: Any) -> Any:
        if isinstance(value, np.generic):
            value = pd.Timestamp(value) if isinstance(value, np.datetime64) else value.item()
        if hint == Row and not self._is_many(value):
            return RowNames(None if self.frame is None else self.frame.index).number(value)
        if hint == CellValue:
            return _cell(value)
        if get_origin(hint) is Annotated or type(None) in get_args(hint):
            return self.converted(value, get_args(hint)[0])
        if get_origin(hint) is tuple:
            return self._list(value, get_args(hint)[0])
        if self._is_many(value):
            wanted = "a name" if hint is str else "one value"
            raise Refusal(f"`{self.name}` takes {wanted} where it was given a whole {type(value).__name__}.")
        if get_origin(hint) is Literal:
            return self._choice(value, get_args(hint))
        return column_name(value) if hint is str and not isinstance(value, str) else value

    def _list(self, value: Any, hint: Any) -> list[Any]:
        """One item stands for a list of it, and a dict for a list of pairs."""
        if get_origin(hint) is not tuple:
            return [self.converted(each, hint) for each in self._items(value)]
        hints = get_args(hint)
        entries = [*self._entries(value, len(hints))] if isinstance(value, Mapping) else self._items(value)
        if not all(map(self._is_many, entries)):
            entries = [entries]
        entries = [[*entry] for entry in entries]
        if any(len(entry) != len(hints) for entry in entries):
            raise Refusal(f"`{self.name}` takes a dict, or a list in which each entry has {len(hints)} values.")
        return [[*map(self.converted, entry, hints)] for entry in entries]

    def _entries(self, given: Mapping[Any, Any], size: int) -> Iterator[list[Any]]:
        for key, value in given.items():
            if size == 2:
                yield from ([key, each] for each in self._items(value))
            else:
                yield [*self._items(key), *self._items(value)]

    def _choice(self, value: Any, choices: tuple[Any, ...]) -> Any:
        choice = value.lower() if isinstance(value, str) else value
        if choice not in choices:
            hint = did_you_mean(str(value), map(str, choices))
            known = listed(map(repr, choices), most=len(choices))
            raise Refusal(f"`{self.name}` cannot be {value!r}. Its choices are {known}. {hint}".strip())
        return choice

    def _items(self, value: Any) -> list[Any]:
        if isinstance(value, set | frozenset):
            return sorted(value, key=str)
        return [*value] if self._is_many(value) else [value]

    def _is_many(self, value: Any) -> bool:
        """A tuple is one value if the frame has it as a label."""
        if isinstance(value, tuple) and self.frame is not None and is_hashable(value):
            is_row = PART_OF[self.name] == "edits" and value in self.frame.index.to_flat_index()
            return not (is_row or value in self.frame.columns.to_flat_index())
        return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _cell(value: Any) -> Any:
    """A value of a column, as it would be typed. Nothing is a missing cell, or the open end of a range."""
    if value is None or value is pd.NA or value is pd.NaT or (isinstance(value, float) and math.isnan(value)):
        return ""
    return label_text(value) if isinstance(value, bool | date) or value in (math.inf, -math.inf) else value


def spelling(rows: RowNames) -> Spelling:
    saving = '`save("rows.csv")`'
    # No lambda or inner function, so that a result can be pickled.
    return Spelling("`{}`".format, partial(_as_keywords, rows), saving, saving)


def _as_keywords(rows: RowNames, changed: Mapping[str, Any]) -> str:
    def row(number: int) -> Any:
        (label,) = rows.labels([number])
        return label_text(label) if isinstance(label, date) else label

    def typed(name: str, value: Any) -> Any:
        if PART_OF[name] == "edits":
            return [(row(each[0]), *each[1:]) if name == "cells" else row(each) for each in value]
        if name in _AS_DICT:
            return dict(value)
        return list(value) if is_list(name) and value is not None else value

    if not changed.keys() <= {*KEYWORDS}:
        return ""
    return ", ".join(f"{name}={typed(name, value)!r}" for name, value in changed.items())
