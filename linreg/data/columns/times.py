"""Cells as times of day or as durations, in hours."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from linreg.aliases import Array
from linreg.data import spellings
from linreg.data.cells import FEW, Cells, distinct, matches, parts, to_numpy, where
from linreg.data.notation import Notation

TWO_PARTS = r"^-?\d+:\d\d$"
PADDED = r"^[1-5]\d:\d\d:00$"  # as a spreadsheet stores 59:55, which it takes for hours
LAP_TIME = r"^-?\d+:\d\d[.,]\d+$"  # 1:23.45 is always minutes and seconds
RANGE = r"(?P<low>\d{1,9}):(?P<high>\d{1,9})"
CHANCE = 0.001


def read_times(cells: Cells, notation: Notation) -> Array:
    values = np.full(len(cells), np.nan)
    fits = matches(cells, spellings.TIME) & ~matches(cells, r"^-?\d+\.\d+$")
    if not fits.any():
        return values
    cells = where(cells, fits)
    in_minutes = f"{LAP_TIME}|{TWO_PARTS}|{PADDED}" if notation.clock == "minutes-seconds" else LAP_TIME
    found = parts(cells, spellings.TIME)
    hours = clock_hours(found)
    if (short := matches(cells, in_minutes)).any():
        laps = parts(where(cells, short), r"(?P<minute>\d+):(?P<second>[^:]*)")
        hours[short] = floats(laps["minute"]) / 60 + floats(laps["second"]) / 3600
    hours += 24 * (hours < notation.day_start)
    values[fits] = np.where(matches(cells, "^-"), -hours, hours)
    return values


def are_ranges_or_ratios(cells: Cells) -> bool:
    """Ranges such as 1:5, 6:10 and 11:15 follow one another. Dilutions such as 1:10, 1:20 and 1:40 all start with 1."""
    if not all(matches(some, f"^{RANGE}$").all() for some in (cells.slice(0, FEW), cells)):
        return False
    different = distinct(cells)[0]
    found = parts(different, RANGE)
    order = np.lexsort([floats(found["high"]), floats(found["low"])])
    low, high = floats(found["low"])[order], floats(found["high"])[order]
    if len(low) < 3 or not (low <= high).all():
        return False
    if (low == 1).all():
        serial = (high[1:] % high[:-1] == 0).all()
        return bool(serial or not matches(different, r":[0-5]\d$").all())
    return bool((low < high).all() and np.isin(low[1:] - high[:-1], (0, 1)).all())


def guess_clock(cells: Cells, hours: Array) -> Notation:
    """From the cells, and their values as hours and minutes. Beside 1:01:30, 59:55 is nearer as minutes."""
    notation = Notation(clock="hours-minutes")
    short = matches(cells, TWO_PARTS) & (hours > 0)
    if ((padded := matches(cells, PADDED)) & (hours > 24)).any():
        short |= padded
    full = ~short & (hours > 0) & ~matches(cells, "(?i)[ap]m")
    # Either no clock shows such hours, or the others are written in full because they reach an hour.
    if short.any() and full.any() and (hours[short].max() > 24 or hours[full].min() >= 1):
        nearer = np.median(hours[short]) > 60**0.5 * np.median(hours[full])
        just_over = not padded.any() and hours[full].min() < 2
        if (nearer or just_over) and not (padded.any() and matches(where(cells, full), ":00$").all()):
            return Notation(clock="minutes-seconds")
    times = hours[~np.isnan(hours)]
    for ordered in (times, times[::-1]):
        if midnights(ordered) == 1 and ordered[-1] < ordered[0]:
            return replace(notation, day_start=float(times[-1] + times[0]) / 2)
    return replace(notation, day_start=_day_start(np.unique(times)))


def _day_start(times: Array) -> float:
    """The middle of the day, if sorted times lie closer around midnight than chance would put them, as bedtimes do."""
    if len(times) < 3 or times[0] < 0 or times[-1] >= 24:
        return 0.0
    gaps = np.diff(times)
    night = 1 - gaps.max() / 24
    by_chance = night > 0.5 or gaps.argmax() in (0, len(gaps) - 1) or len(times) * night ** (len(times) - 1) > CHANCE
    return 0.0 if by_chance else float(times[gaps.argmax()] + gaps.max() / 2)


def midnights(times: Array) -> int:
    """How often a clock passes midnight, if it goes forward in steps that are too small for chance."""
    steps = np.diff(times)
    forward = steps[steps != 0] % 24
    if not len(forward) or times.min() < 0 or times.max() > 24 or (forward.max() / 24) ** len(forward) > CHANCE:
        return 0
    return int((steps < 0).sum()) if forward.max() < 12 else 0


def clock_hours(found: dict[str, Cells]) -> Array:
    """From the parts of a time, as the patterns of `spellings` name them."""
    hours = floats(found["hour"])
    half, afternoon = matches(found["half"], "."), matches(found["half"], "[pP]")
    hours = np.where(half, hours % 12 + 12 * afternoon, hours)
    return hours + floats(found["minute"]) / 60 + floats(found["second"]) / 3600


def floats(cells: Cells) -> Array:
    """A part of a time, which is zero where it is not given."""
    return to_numpy(pc.utf8_lpad(pc.replace_substring(cells, ",", "."), 1, "0"), np.float64)
