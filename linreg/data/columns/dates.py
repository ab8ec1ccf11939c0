"""Cells as dates and times. The order of day and month is decided once for a column."""

import contextlib
import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.aliases import Array
from linreg.data import spellings
from linreg.data.cells import FEW, Cells, distinct, matches, parts, to_numpy, where

Order = Literal["day-first", "month-first"]

EPOCH = date(1970, 1, 1).toordinal()
SPREADSHEET_EPOCH = date(1899, 12, 30).toordinal() - EPOCH
MOST_DAYS = 100_000  # different ones in a column: three centuries

# By the shape of a date's parts: Y is four digits, n one or two, and b a month's name.
FORMATS = {
    "Ynn": "%Y %m %d",
    "Ybn": "%Y %m %d",
    "nbY": "%d %m %Y",
    "bnY": "%m %d %Y",
    "nbn": "%d %m %y",
    "bnn": "%m %d %y",
    "Yn": "%Y %m",
    "nY": "%m %Y",
    "Yb": "%Y %m",
    "bY": "%m %Y",
    "bn": "%m %y",
}
ORDERS: dict[Order, dict[str, str]] = {
    "day-first": {"nnY": "%d %m %Y", "nnn": "%d %m %y"},
    "month-first": {"nnY": "%m %d %Y", "nnn": "%m %d %y"},
}


@dataclass(frozen=True, eq=False)
class Dates:
    values: Array  # days since 1970
    order: Order | None = None  # None if it made no difference
    ambiguous: str = ""  # a cell that the other order would read too, where no cell rules that out
    short_years: bool = False


def read_dates(cells: Cells, given: Order | None) -> Dates:
    with contextlib.suppress(pa.ArrowInvalid):  # the quick way, for ISO 8601
        cells.slice(0, FEW).cast(pa.timestamp("us"))
        return Dates(to_numpy(cells.cast(pa.timestamp("us")), np.int64) / 86_400_000_000)
    values = np.full(len(cells), np.nan)
    fits = matches(cells, spellings.DATE)
    if not fits.any():
        return Dates(values)
    found = parts(where(cells, fits), spellings.DATE)
    different, which = distinct(found["day"])
    if len(different) > MOST_DAYS:
        return Dates(values)

    texts = different.to_pylist()
    split = [_split(text) for text in texts]
    if len(split) > 1 and all(shape == "Yn" and (int(text[:4]) + 1) % 100 == int(text[5:]) for shape, text in split):
        return Dates(values)  # 2009/10 and 2010/11 are seasons, and not October and November
    ordered = any(shape in ORDERS["day-first"] for shape, _ in split)
    orders: list[Order] = [given] if given else [*ORDERS] if ordered else ["day-first"]
    days = {
        order: np.array([_day(text, (FORMATS | ORDERS[order]).get(shape, "")) for shape, text in split])
        for order in orders
    }
    order = min(days, key=lambda order: _implausibility(days[order][which], order, texts[0]))
    ambiguous = ""
    if len(days) > 1 and len({np.isnan(read[which]).sum() for read in days.values()}) == 1:
        differing = np.flatnonzero(np.abs(days["day-first"] - days["month-first"]) > 0)
        ambiguous = texts[differing[0]] if len(differing) else ""
    east = _floats(found["east"])
    east += np.copysign(_floats(found["east_minutes"]) / 60, east)
    values[fits] = days[order][which] + (_hours(found) - east) / 24
    return Dates(values, order if ordered else None, ambiguous, any("Y" not in shape for shape, _ in split))


def read_times(cells: Cells) -> Array:
    """Times of day, and durations, in hours."""
    values = np.full(len(cells), np.nan)
    fits = matches(cells, spellings.TIME) & ~matches(cells, r"^\d+\.\d+$")
    if fits.any():
        values[fits] = _hours(parts(where(cells, fits), spellings.TIME))
    return values


def numbers_as_dates(numbers: Array) -> Array:
    """20210304, a year, or else a spreadsheet's count of days."""
    different, which = np.unique(numbers, return_inverse=True)
    for low, high, form in ((1e7, 1e8, "%Y%m%d"), (1e5, 3e5, "%Y%m"), (1500, 2500, "%Y")):
        if low <= different[0] and np.fmax.reduce(different) < high and len(different) <= MOST_DAYS:
            return np.array([_day(f"{number:.15g}", form) for number in different])[which]
    return np.where(np.isfinite(numbers), numbers + SPREADSHEET_EPOCH, np.nan)


def _split(text: str) -> tuple[str, str]:
    """A date's shape, and its parts as numbers with one space between them."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)|(?<=\d{4})m(?=\d)| de ", " ", text.lower())
    text = re.sub(r"q([1-4])", lambda quarter: f" {3 * int(quarter[1]) - 2} ", text)
    words = re.findall(r"\d+|[a-zà-ÿ]+", text)
    shape = "".join("b" if word.isalpha() else "Y" if len(word) == 4 else "n" for word in words)
    return shape, " ".join(str(spellings.MONTHS.get(word, word)) for word in words)


def _day(text: str, form: str) -> float:
    try:
        return float(datetime.strptime(text, form).toordinal() - EPOCH)
    except ValueError:
        return np.nan


def _implausibility(days: Array, order: Order, example: str) -> tuple[float, ...]:
    """Less is likelier: fewest impossible dates, then the most even steps, then what is usual for the mark."""
    steps = np.abs(np.diff(days[~np.isnan(days)]))
    steps = steps[steps > 0]
    # The first of each month reads as well as the first days of January, but is far more often meant.
    monthly = len(steps) > 1 and bool(((steps >= 28) & (steps <= 31)).all())
    uneven = np.mean(np.abs(steps - np.median(steps)) > 3) if len(steps) > 2 else 1
    usual = "month-first" if "/" in example else "day-first"
    return np.isnan(days).sum(), uneven > 0.2, not monthly, order != usual


def _hours(found: dict[str, Cells]) -> Array:
    hours = _floats(found["hour"])
    half, afternoon = matches(found["half"], "."), matches(found["half"], "[pP]")
    hours = np.where(half, hours % 12 + 12 * afternoon, hours)
    return hours + _floats(found["minute"]) / 60 + _floats(found["second"]) / 3600


def _floats(cells: Cells) -> Array:
    """A part of a time, which is zero where it is not given."""
    return to_numpy(pc.utf8_lpad(pc.replace_substring(cells, ",", "."), 1, "0"), np.float64)
