"""A table's names and units, from a header of one row or two."""

import re
from collections import Counter

from linreg.data.grid import BLANK, VALUE, WORD
from linreg.data.layout.outline import NEARBY, Outline
from linreg.data.table import named
from linreg.notes import Note, Remedy, counted

IN_ORDER = "The names go to the first columns, so check that each is over its own data."


def naming_row(outline: Outline, header: int) -> int:
    """The row under the header, if that names columns which the header leaves blank; or else the header."""
    row = header + 1
    if outline.grid.reading.header_row or row >= len(outline.filled) or outline.is_units(row):
        return header
    blanks = (outline.kinds[header] == BLANK) & (outline.kinds[row] != BLANK)
    if outline.values[row]:
        return row if blanks[1:].any() and outline.is_numbered(row, fewest=2) else header
    return row if outline.filled[row] and (blanks & outline.covered(row)).any() else header


def read_names(outline: Outline, header: int, used: list[bool]) -> tuple[list[str], list[Note]]:
    """A name, perhaps empty, for each of the grid's columns. `used` says which hold data."""
    grid = outline.grid
    names = grid.row(header)
    if outline.comments[header]:
        names[0] = re.sub(r"^(#|//) ?(?! ?of |$)", "", names[0])  # but "% fat" is a name
    if grid.reading.separator in ("spaces", "tab") and (lined_up := _lined_up(outline, header, names, used)):
        return lined_up
    if grid.fields is None or not any(used[int(grid.fields[header]) :]):
        return _with_upper_row(outline, header, names, used), []

    if sum(used) == sum(map(bool, names)) + 1 and _has_row_names(outline, header):
        way = "The first column is taken to be the one without a name."
        return ["", *names[:-1]], [_miscounted(names, used, way)]
    return names, [_miscounted(names, used, IN_ORDER)]


def _has_row_names(outline: Outline, header: int) -> bool:
    """R and pandas leave the first column, which names or counts the rows, out of the header."""
    grid, rows = outline.grid, outline.below(header, NEARBY)
    cells = [grid.cell(row, 0) for row in rows]
    named_rows = bool((grid.kinds[rows[:1], 0] == WORD).any())
    if grid.reading.separator in ("spaces", "tab") and (named_rows or cells[:1] in (["0"], ["1"])):
        return True
    counting = any(cells == [str(start + step) for step in range(len(cells))] for start in (0, 1))
    return len({*cells}) == len(cells) > 1 and (counting or named_rows or grid.quotes_text)


def _lined_up(outline: Outline, header: int, names: list[str], used: list[bool]) -> tuple[list[str], list[Note]] | None:
    """For a header that reaches past its data: one with spaces inside its names, or with tabs to align them."""
    fields, given = outline.grid.fields, [name for name in names if name]
    if fields is None or not any(used) or not any(names[len(used) - used[::-1].index(True) :]):
        return None
    if (fields[outline.below(header, NEARBY)] >= fields[header]).all():
        return None
    if outline.grid.reading.separator == "spaces":
        # "Time (s)" is one name.
        given = re.sub(r"\n(?=[(\[])", " ", "\n".join(given)).split("\n")
    if len(given) == sum(used) + 1 and given[0].endswith(":"):  # as in "Columns: x y"
        del given[0]
    if len(given) == sum(used):
        rest = iter(given)
        return [next(rest) if holds_data else "" for holds_data in used], []
    if outline.grid.reading.separator == "tab":  # the last columns are just empty
        return None
    return names, [_miscounted(names, used, IN_ORDER)]


def _miscounted(names: list[str], used: list[bool], way: str) -> Note:
    return Note("header", f"The header has {counted(sum(map(bool, names)), 'name')} for {sum(used)} columns. {way}")


def _with_upper_row(outline: Outline, header: int, names: list[str], used: list[bool]) -> list[str]:
    """The row above fills blanks and tells repeats apart. Each of its cells reaches to the next."""
    if not (header and any(used)) or outline.grid.reading.separator == "spaces":
        return names
    row = header - 1
    if sum(holds_data and not name for name, holds_data in zip(names, used, strict=True)) > 1:
        # Several columns lack a name, so a full row of names may stand a little higher.
        nearby = range(header - 1, max(header - 4, -1), -1)
        row = next((r for r in nearby if outline.filled[r] and (outline.kinds[r][used] == WORD).all()), row)
    if not outline.filled[row]:
        return names
    upper = outline.grid.row(row)
    if not any(upper[used.index(True) + 1 :]):  # a title
        return names
    counts, group, merged = Counter(names), "", []
    for name, above, holds_data in zip(names, upper, used, strict=True):
        group = above or group
        if above and name in ("Response", "Open-Ended Response"):  # as surveys put under a question
            merged.append(above)
        elif name and group != name and counts[name] > 1:
            merged.append(f"{group} {name}".strip())
        else:
            merged.append(name or (above if holds_data else ""))
    return merged


def header_notes(outline: Outline, header: int | None, first: int) -> list[Note]:
    """A note where another row could as well be the header. `first` is the first row of data."""
    grid, row = outline.grid, first if header is None else header
    cells, number = outline.texts(row, outline.kinds[row] != BLANK), row + grid.first_row
    if grid.reading.header_row is not None:
        return []
    if header is None:
        below = [cell for r in outline.below(row) for cell in outline.texts(r, outline.kinds[r] == VALUE)]
        whole = all(map(str.isdigit, cells))
        if whole and len(cells) == 2 and grid.reading.separator == "comma" and row and outline.filled[row - 1] == 1:
            text = f"Read row {number} as two numbers under a title. It could be one, {','.join(cells)}, under a name."
            return [Note("header", text, remedies=(Remedy("Read one column", {"separator": "semicolon"}),))]
        # pandas calls its columns 0, 1, ...
        unlike = any if cells == [str(place) for place in range(len(cells))] else all
        stands_out = whole and below and unlike(not cell.isdigit() for cell in below)
        text = f"Found no header, and read row {number} as data."
        return [_header_note(text, number)] if outline.words[row] or stands_out else []
    if outline.values[row]:
        values = named([grid.cell(row, place) for place, kind in enumerate(outline.kinds[row]) if kind == VALUE], 4)
        return [_header_note(f"Read row {number} as the header, though some names are values: {values}.", 0)]
    if row and outline.words[row - 1] and _could_name(outline, row - 1, row):
        return [
            _header_note(f"Took the names from row {number}, though the row above could hold them too.", number - 1)
        ]
    return []


def _could_name(outline: Outline, upper: int, header: int) -> bool:
    """Whether the upper row has a word over each of the header's names, and not the same ones."""
    if outline.grid.reading.separator == "spaces" and outline.filled[upper] > outline.filled[header]:
        return False  # the words of a title
    names = outline.kinds[header] != BLANK
    pairs = zip(outline.texts(upper, names), outline.texts(header, names), strict=True)
    return bool((outline.kinds[upper][names] == WORD).all()) and any(above != name for above, name in pairs)


def _header_note(text: str, other: int) -> Note:
    label = f"Use row {other} as the header" if other else "Read it as data"
    return Note("header", text, remedies=(Remedy(label, {"header_row": other}),))
