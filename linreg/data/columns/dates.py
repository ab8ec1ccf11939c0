"""Cells as dates. The order of day and month is decided once for a column."""

import contextlib
import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from linreg.aliases import Array, Mask
from linreg.data import spellings
from linreg.data.cells import FEW, Cells, distinct, matches, parts, to_arrow, to_numpy, where
from linreg.data.columns.times import clock_hours, floats
from linreg.data.notation import Notation, Order

EPOCH = date(1970, 1, 1).toordinal()
SPREADSHEET_EPOCH = date(1899, 12, 30).toordinal() - EPOCH
SERIAL = "serial"  # a spreadsheet's count of days
LATEST_YEAR = 2068  # that two digits can stand for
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
    notation: Notation = field(default_factory=Notation)
    ambiguous: str = ""  # a cell that the other order would read too, where no cell rules that out
    short_years: tuple[int, int] | None = None  # the first and the last year that had two digits
    converted: bool = False  # whether any time was moved to the column's zone


def read_dates(cells: Cells, given: Order | None, known: Notation | None = None, past: bool = False) -> Dates:
    """The century of two-digit years and the time zone are those of `known`, or else the cells' own.

    `past` says that no date can lie in the future.
    """
    with contextlib.suppress(pa.ArrowInvalid):  # the quick way, for ISO 8601
        cells.slice(0, FEW).cast(pa.timestamp("us"))
        return Dates(to_numpy(cells.cast(pa.timestamp("us")), np.int64) / 86_400_000_000)
    values = np.full(len(cells), np.nan)
    fits, found = _date_parts(cells)
    if not fits.any():
        return Dates(values)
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
    read, notation, short_years = (
        days[order][which],
        replace(known or Notation(), order=order if ordered else None),
        None,
    )
    short = np.array(["Y" not in shape for shape, _ in split])[which] & ~np.isnan(read)
    if short.any():
        read[short], first_year, short_years = _with_centuries(read[short], known.first_year if known else None, past)
        notation = replace(notation, first_year=first_year)
    east = floats(found["east"])
    east += np.copysign(floats(found["east_minutes"]) / 60, east)
    ahead, zone = _hours_ahead(found, notation.zone)
    values[fits] = read + (clock_hours(found) - east - ahead) / 24
    return Dates(values, replace(notation, zone=zone), ambiguous, short_years, bool(ahead.any()))


def _date_parts(cells: Cells) -> tuple[Mask, dict[str, Cells]]:
    """Which cells are dates, and the parts of those."""
    if len(cells) > FEW and not matches(cells.slice(0, FEW), ":").any():
        different, which = distinct(cells)  # days without a time come again and again
        if len(different) < len(cells):
            fits, found = _date_parts(different)
            picks = to_arrow((fits.cumsum() - 1)[which[fits[which]]])
            return fits[which], {name: part.take(picks) for name, part in found.items()}
    fits = matches(cells, spellings.DATE)
    return fits, parts(where(cells, fits), spellings.DATE)


def digits_format(numbers: Array) -> str:
    """How plain numbers are dates: as 20210304, 202103, a year, or else a spreadsheet's count of days."""
    forms = ((1e7, 1e8, "%Y%m%d"), (1e5, 3e5, "%Y%m"), (1500, 2500, "%Y"))
    return next((form for low, high, form in forms if low <= numbers.min() and numbers.max() < high), SERIAL)


def numbers_as_dates(numbers: Array, form: str) -> Array:
    if form == SERIAL:
        return np.where(np.isfinite(numbers), numbers + SPREADSHEET_EPOCH, np.nan)
    different, which = np.unique(numbers, return_inverse=True)
    if len(different) > MOST_DAYS:
        return np.full(len(numbers), np.nan)
    width = len(date(2000, 1, 1).strftime(form))  # or 20211 would pass for January
    return np.array([_day(text, form) if len(text := f"{n:.15g}") == width else np.nan for n in different])[which]


def _with_centuries(days: Array, first_year: int | None, past: bool) -> tuple[Array, int, tuple[int, int]]:
    """Dates with two-digit years in their likely century, that century's first year, and the years that they span."""
    dates = days.astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    years = months.astype(np.int64) // 12 + 1970
    start = first_year or _first_year(np.unique(years % 100), past)
    meant = start + (years - start) % 100
    counted = np.unwrap(years, period=100)
    steps = np.diff(counted)
    if not first_year and np.ptp(counted) >= 100 and np.abs(steps).max() <= 10 and steps.min() * steps.max() >= 0:
        meant = counted - counted.max() + meant[counted.argmax()]  # a series in order, of over a century
    moved = (months + 12 * (meant - years)).astype("datetime64[D]") + (dates - months)
    return moved.astype(np.float64), start, (int(meant.min()), int(meant.max()))


def _first_year(years: NDArray[np.int64], past: bool) -> int:
    """As in a spreadsheet, unless the years run on across its break. Then the century breaks in their widest gap."""
    latest = date.today().year if past else LATEST_YEAR
    usual, gaps = min(Notation.first_year, latest - 99), np.diff(years, append=years[0] + 100)
    if 2 * gaps[np.searchsorted(years, usual % 100) - 1] >= gaps.max():
        return usual
    last = 2000 + years[gaps.argmax()]
    return int((last if last <= latest else last - 100) + gaps.max() // 2 - 99)


def _hours_ahead(found: dict[str, Cells], zone: str) -> tuple[Array, str]:
    """How far each time's named zone is ahead of the column's, which is the commonest unless it is given."""
    different, which = distinct(found["zone"])
    names = np.array([name.lower() for name in different.to_pylist()])
    named = np.isin(names, [*spellings.ZONES])[which] & ~matches(found["east"], ".")
    if not named.any():
        return np.zeros(len(which)), zone
    zone = zone or str(names[np.bincount(which[named]).argmax()])
    offsets = np.array([spellings.ZONES.get(name, 0) for name in names])
    return np.where(named, offsets[which] - spellings.ZONES[zone], 0.0), zone


def _split(text: str) -> tuple[str, str]:
    """A date's shape, and its parts as numbers with one space between them."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)|(?<=[\d -])mm?(?=\d)| de ", " ", text.lower())
    text = re.sub(r"(?<![a-zà-ÿ])[qtk]([1-4])|([1-4])\. quartal", lambda q: f" {3 * int(q[1] or q[2]) - 2} ", text)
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
