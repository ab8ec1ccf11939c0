"""How a column is written. It is found once, and every later text for that column is read by it."""

from dataclasses import dataclass
from typing import Literal

from linreg.recipe import DecimalMark

Order = Literal["day-first", "month-first"]
Clock = Literal["hours-minutes", "minutes-seconds"]


@dataclass(frozen=True)
class Notation:
    """`None` means that no cell showed it."""

    missing: tuple[str, ...] = ()  # marks for a missing value, besides the usual ones

    # Numbers
    decimal: DecimalMark | None = None
    unit: str = ""  # as it stands in the cells
    multiples: bool = False  # whether 1.2K is 1200
    remarks: bool = False  # whether 13.1* is 13.1
    codes: tuple[float, ...] = ()  # numbers that stand for a missing value

    # Times, which are numbers of hours
    clock: Clock | None = None  # what 12:30 means
    day_start: float = 0.0  # an earlier time is on the next day

    # Dates
    order: Order | None = None
    date_digits: str = ""  # the format of dates that are plain numbers, such as %Y%m
    first_year: int = 1930  # of the century that two-digit years lie in
    zone: str = ""  # a time in another named zone is converted to this one
