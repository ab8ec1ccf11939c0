"""Read one sheet of a workbook, in a process of its own.

Calamine aborts its process when memory runs out, which a tiny file can bring about. So this runs as a script
that imports nothing else of weight. It takes its request on standard input, and answers on standard output.
"""

import contextlib
import datetime
import gc
import io
import marshal
import math
import mmap
import os
import re
import sys
import threading
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import python_calamine as calamine

MEMORY_BYTES = 2_000_000_000
BYTES_A_CELL, BYTES_A_BYTE = 36, 12  # that calamine may take for any cell, and for a byte of the unpacked file
ENOUGH_NUMBERS = 5  # in one column, for a sheet to be data and not a cover
PROBED_BYTES = 1_000_000  # in a larger file, opening the other sheets to see if they are empty is too slow
LONG_DURATION = re.compile(r"PT(\d+)H(\d\d)M([\d.]+)S")  # as calamine leaves one of a day or more in an ods


def main() -> None:
    gc.disable()  # there are millions of cells to search, and no garbage
    with contextlib.suppress(ImportError, AttributeError, ValueError, OSError):  # Windows has no such limits
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the file on disk
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    raw, wanted, most_cells, unpacked = marshal.loads(sys.stdin.buffer.read())
    room = min(BYTES_A_CELL * most_cells + BYTES_A_BYTE * unpacked, MEMORY_BYTES)
    try:
        with _watched(room):
            book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(raw))
        open_sheet = partial(_open, book, room)
        sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
        answer = _read(open_sheet, [s.name for s in sheets], visible, wanted, most_cells)
    except MemoryError:
        answer = {"fault": "large"}
    except BaseException as error:  # a panic in Rust is not an Exception
        answer = {"fault": "large" if re.search("limit|alloc|memory", str(error)) else "damaged"}
    _send(answer)
    # The other sheets are opened last, so that what was sent stands even if one of them brings the process down.
    if "fault" not in answer and wanted is None:
        others = [name for name in visible if name != answer["sheet"]]
        _send(others)
        if len(raw) <= PROBED_BYTES:
            _send([name for name in others if _numbers(open_sheet(name)) > 2])


@contextlib.contextmanager
def _watched(room: int) -> Iterator[None]:
    """End this process if it grows by more than that. Calamine fills in a sheet up to its last cell, however far."""
    most, done = _memory() + room, threading.Event()

    def watch() -> None:
        while not done.wait(0.01):
            if _memory() > most:
                print("out of memory", file=sys.stderr, flush=True)
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _memory() -> int:
    """The bytes that this process holds. Linux tells them in less time than psutil takes to load."""
    with contextlib.suppress(OSError), io.FileIO("/proc/self/statm") as pages:
        return int(pages.readall().split()[1]) * mmap.PAGESIZE
    import psutil

    return int(psutil.Process().memory_info().rss)


def _send(answer: dict[str, Any] | list[str]) -> None:
    sys.stdout.buffer.write(marshal.dumps(answer))
    sys.stdout.buffer.flush()


def _read(
    open_sheet: Callable[[str], Any], names: list[str], visible: list[str], wanted: str | None, most: int
) -> dict[str, Any]:
    if wanted is None:
        sheet, best = None, -1.0
        for name in visible or names:
            candidate = open_sheet(name)
            if (score := _numbers(candidate)) > best:
                sheet, best = candidate, score
            if best >= ENOUGH_NUMBERS:
                break
    else:
        alike = [name for name in names if name.casefold().split() == wanted.casefold().split()]
        if not alike:
            return {"fault": "sheet", "sheets": names}
        sheet = open_sheet(wanted if wanted in names else alike[0])
    if sheet is None or sheet.start is None:
        return {"fault": "empty", "sheets": names}
    if sheet.height * sheet.width > most:
        return {"fault": "large"}

    rows = sheet.to_python(preserve_errors=True)
    top, left = sheet.start
    with contextlib.suppress(calamine.MergedCellsNotSupported, calamine.MergedCellsNotLoaded):
        # A cell merged downwards fills each of its rows.
        for (first, place), (last, end) in sheet.merged_cell_ranges:
            if first >= top and place == end and 0 <= place - left < sheet.width:
                for row in rows[first - top + 1 : last - top + 1]:
                    row[place - left] = rows[first - top][place - left]
    columns = [_column(cells) for cells in zip(*rows, strict=True)]
    return {"sheet": sheet.name, "sheets": names, "top": top, "columns": columns}


def _open(book: Any, room: int, name: str) -> Any:
    with _watched(room):
        try:
            return book.get_sheet_by_name(name, load_merged_cells=True)
        except calamine.MergedCellsNotSupported:
            return book.get_sheet_by_name(name, load_merged_cells=False)


def _numbers(sheet: Any) -> float:
    """The most numbers in any column near the top of the sheet."""
    if sheet.start is None:
        return 0
    rows = sheet.to_python(nrows=min(200, 1 + 100_000 // sheet.width))
    number = re.compile(r"\W{0,3}\d[\d.,\s]*\D{0,5}").fullmatch
    most = max(sum(bool(number(str(cell)[:40])) for cell in cells) for cells in zip(*rows, strict=True))
    return 0.5 + (most if sheet.width > 1 else min(most, 1))


def _column(cells: tuple[Any, ...]) -> tuple[bytes, dict[int, str]]:
    """Its numbers, with NaN for any other cell, and the others as text by their index."""
    numbers, others = list(cells), {}
    for i in [i for i, cell in enumerate(cells) if type(cell) is not float and type(cell) is not int]:
        numbers[i] = math.nan
        if cells[i] != "":
            others[i] = cells[i]
    # Under a format such as h:mm, a time of 24 hours or more comes as a date early in 1900.
    dates = {i: cell for i, cell in others.items() if isinstance(cell, datetime.date)}
    timed = any(isinstance(cell, datetime.time | datetime.timedelta | datetime.datetime) for cell in others.values())
    if timed and all(cell.year == 1900 for cell in dates.values()):
        others |= {i: _since_day_zero(cell) for i, cell in dates.items()}
    return array("d", numbers).tobytes(), {i: _text(cell) for i, cell in others.items()}


def _since_day_zero(day: datetime.date) -> datetime.timedelta:
    """A spreadsheet's calendar has a 29 February 1900."""
    return datetime.datetime.fromisoformat(str(day)) - datetime.datetime(1899, 12, 31 if day.month < 3 else 30)


def _text(cell: Any) -> str:
    if isinstance(cell, calamine.CellError):
        return cell.value
    if isinstance(cell, str) and (long := LONG_DURATION.fullmatch(cell)):
        return ":".join(long.groups())
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds()), 3), 60)
        sign = "-" if cell.days < 0 else ""
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


if __name__ == "__main__":
    main()
